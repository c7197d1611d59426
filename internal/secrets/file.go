package secrets

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

// A file is what a path tells about the text.
type file struct {
	name   string // the lower-case base name
	format format
	role   role
	// translated is set for a message catalog, where "password" names a label.
	translated bool
}

type format int

const (
	formatCode     format = iota // a value needs quotes
	formatData                   // JSON, XML, TOML: a value needs quotes or tags
	formatYAML                   // a bare value runs to the end of its line
	formatSettings               // env, ini, properties, dotfiles: likewise
	formatShell                  // a bare value ends at a space
)

// A role is a file's purpose. The later it is here, the less its values are believed.
type role int

const (
	roleLive        role = iota
	roleDevelopment      // local services and CI, whose simple passwords protect nothing
	roleTest
	roleExample
)

const (
	dataExtensions     wordList = " json jsonc json5 xml toml plist csproj tf tfvars tfstate hcl "
	settingsExtensions wordList = " env ini cfg cnf conf config properties txt secret secrets credentials service "
	shellExtensions    wordList = " sh bash zsh ksh fish bat cmd mk dockerfile "
	proseExtensions    wordList = " md mdx markdown rst adoc asciidoc textile rdoc pod tex man "
	catalogExtensions  wordList = " po pot xlf xliff resx strings arb ftl "

	developmentWords wordList = " dev development local compose devcontainer workflows ci circleci travis vagrantfile seed seeds seeder seeders "
	productionWords  wordList = " prod production staging deploy "
	testWords        wordList = " test tests testing testdata testutil testutils unittest spec specs fixture fixtures mock mocks fake fakes " +
		"stub stubs conftest cypress snapshots snap cassettes stories benchmark benchmarks factories "
	exampleWords wordList = " example examples sample samples demo demos doc docs documentation tutorial tutorials " +
		"readme changelog openapi swagger "
	templateExtensions wordList = " dist template tmpl tpl default defaults "
	translationWords   wordList = " locale locales lang langs language languages translation translations intl "
)

func describe(filePath string) file {
	name := strings.ToLower(path.Base(filePath))
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return file{name, formatOf(name, extension), roleOf(filePath, extension), isCatalog(filePath, name, extension)}
}

func formatOf(name, extension string) format {
	switch {
	case extension == "yml" || extension == "yaml":
		return formatYAML
	case dataExtensions.has(extension):
		return formatData
	case shellExtensions.has(extension) || proseExtensions.has(extension) || textual.HasAnyPrefix(name, "dockerfile", "containerfile", "makefile"):
		return formatShell
	case extension == "" || name == "."+extension || settingsExtensions.has(extension) || strings.HasPrefix(name, ".env."):
		return formatSettings
	case templateExtensions.has(extension) || exampleWords.has(extension) || textual.HoldsAny(extension, "bak", "orig", "j2", "local"):
		inner := strings.TrimSuffix(name, "."+extension)
		return formatOf(inner, strings.TrimPrefix(path.Ext(inner), "."))
	}
	return formatCode
}

var localeName = pattern{source: `(?:^(?:messages|labels|\w*strings|\w*bundle)|_[a-z]{2}(?:_[a-z]{2})?)\.properties$|^[a-z]{2}(?:[-_][a-z]{2})?\.(?:json|ya?ml)$`}

func isCatalog(filePath, name, extension string) bool {
	return catalogExtensions.has(extension) || textual.HoldsAny(filePath, "i18n", "l10n") || name == "strings.xml" ||
		translationWords.hasAny(splitWords(path.Dir(filePath))) ||
		textual.HasAnySuffix(name, ".properties", ".json", ".yml", ".yaml") && localeName.matches(name) && !textual.HoldsAny(name, "db.", "ci.", "qa.")
}

func roleOf(filePath, extension string) role {
	// In com/example/app, "example" is a Java package and says nothing about the file.
	words := splitWords(strings.ReplaceAll(filePath, "com/example/", ""))
	switch {
	case proseExtensions.has(extension) || templateExtensions.has(extension) || exampleWords.hasAny(words):
		return roleExample
	case testWords.hasAny(words) || strings.Contains(filePath, "e2e/"):
		return roleTest
	case developmentWords.hasAny(words) && !productionWords.hasAny(words):
		return roleDevelopment
	}
	return roleLive
}

// illustrative reports whether values in the file are usually made up.
func (f file) illustrative() bool { return f.role >= roleTest }

// temper hides a match in a file whose values are usually made up.
func (f file) temper(r rank) rank {
	if f.illustrative() && r != (rank{}) {
		return doubtful
	}
	return r
}
