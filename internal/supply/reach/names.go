package reach

import (
	"embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/supply"
)

// Language returns the analyzer's id of the language that imports an ecosystem's packages, or "".
func Language(ecosystem supply.Ecosystem) string {
	switch ecosystem {
	case supply.Go:
		return "go"
	case supply.NPM:
		return "javascript"
	case supply.PyPI:
		return "python"
	case supply.Maven:
		return "java"
	case supply.NuGet:
		return "csharp"
	case supply.Packagist:
		return "php"
	case supply.RubyGems:
		return "ruby"
	}
	return ""
}

// importsPaths is true where an import spells the package's name exactly, and a member is never a module.
func importsPaths(ecosystem supply.Ecosystem) bool {
	return ecosystem == supply.Go || ecosystem == supply.NPM
}

// fold writes an import name with slashes, and in one spelling of the several that its ecosystem has.
func fold(ecosystem supply.Ecosystem, name string) string {
	if importsPaths(ecosystem) {
		return name
	}
	return strings.Trim(strings.Map(func(r rune) rune {
		switch r {
		case '.', '\\':
			return '/'
		case '-', '_':
			return -1
		}
		return r
	}, strings.ReplaceAll(strings.ToLower(name), "::", "/")), "/")
}

//go:embed names
var nameFiles embed.FS

// irregular holds the packages whose import names no convention gives.
var irregular = sync.OnceValue(func() map[supply.Package][]string {
	names := map[supply.Package][]string{}
	files, _ := nameFiles.ReadDir("names") // embedded files are always there
	for _, file := range files {
		text, _ := nameFiles.ReadFile("names/" + file.Name())
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); len(words) > 1 && words[0] != "#" {
				names[supply.Package{Ecosystem: supply.Ecosystem(strings.TrimSuffix(file.Name(), ".txt")), Name: words[0]}.Key()] = words[1:]
			}
		}
	}
	return names
})

// importNames returns the names that a package is imported under. A guess gives way to another package's own name.
func importNames(key supply.Package) (own, guesses []string) {
	if names := irregular()[key]; names != nil {
		return names, nil
	}
	name := key.Name
	switch key.Ecosystem {
	case supply.PyPI:
		// Dashes may stand for underscores, or for the dots of a namespace package.
		return []string{name, strings.ReplaceAll(name, "-", "."), strings.Replace(name, "-", ".", 1), strings.Replace(name, "-", ".", 2)},
			trimmed(name, "python- python3- django- py-", "-python -py -binary -headless -cpu -gpu -sdk -client")
	case supply.Maven:
		return javaPackages(name)
	case supply.NuGet:
		if service, ok := strings.CutPrefix(name, "awssdk."); ok {
			return []string{"amazon." + service}, nil
		}
		if strings.HasPrefix(name, "magick.net") {
			return []string{"imagemagick"}, nil
		}
		return []string{name}, trimmed(name, "", ".core .abstractions .net -net sharp .netcore .signed .strongname .client")
	case supply.Packagist:
		return phpNamespaces(name)
	case supply.RubyGems:
		return []string{name, strings.ReplaceAll(name, "-", "/")}, trimmed(name, "ruby-", "-ruby -rb")
	}
	return []string{name}, nil
}

// trimmed returns a name without each of the affixes that it has.
func trimmed(name, prefixes, suffixes string) (names []string) {
	for prefix := range strings.FieldsSeq(prefixes) {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			names = append(names, rest)
		}
	}
	for suffix := range strings.FieldsSeq(suffixes) {
		if rest, ok := strings.CutSuffix(name, suffix); ok {
			names = append(names, rest)
		}
	}
	return names
}

// javaPackages adds to the group what the artifact's name says beyond it: org.springframework:spring-jdbc is org.springframework.jdbc.
func javaPackages(name string) (own, guesses []string) {
	group, artifact, _ := strings.Cut(strings.ToLower(name), ":")
	if strings.HasPrefix(group, "commons-") {
		group = "org.apache.commons"
	}
	artifact, _, _ = strings.Cut(artifact, "_") // Scala's version
	fillers := strings.Fields("core api all impl java client runtime common lib library sdk")
	words := slices.DeleteFunc(strings.FieldsFunc(artifact, func(r rune) bool { return r == '-' || r == '.' }), func(word string) bool {
		return slices.Contains(fillers, word) || slices.ContainsFunc(strings.Split(group, "."), func(part string) bool {
			return part == word || len(word) > 3 && strings.Contains(part, word)
		})
	})
	// Some libraries leave the domain out, as io.springfox:springfox-core does.
	if first, _, _ := strings.Cut(artifact, "-"); strings.HasSuffix(group, "."+first) && first != "java" && first != "javax" && first != "jakarta" {
		guesses = []string{first}
	}
	if len(words) == 0 {
		return []string{group}, guesses
	}
	own = []string{group + "." + strings.Join(words, "."), group + "." + strings.Join(words, "")}
	// Under these groups each artifact is a library of its own, so the group alone says nothing.
	umbrellas := strings.Fields("org.apache.commons org.springframework org.springframework.boot org.springframework.cloud org.springframework.data " +
		"com.google.cloud com.google.apis com.amazonaws software.amazon.awssdk com.azure com.alibaba io.quarkus org.apache.camel org.webjars")
	if guesses = append(guesses, group+"."+words[0]); !slices.Contains(umbrellas, group) {
		guesses = append(guesses, group)
	}
	return own, guesses
}

func phpNamespaces(name string) (own, guesses []string) {
	vendor, project, _ := strings.Cut(name, "/")
	switch {
	case vendor == "symfony" && strings.HasSuffix(project, "-bundle"):
		return []string{"symfony/bundle/" + project}, nil
	case vendor == "symfony":
		return []string{"symfony/component/" + project, "symfony/component/" + strings.Replace(project, "-", "/", 1), "symfony/bridge/" + strings.TrimSuffix(project, "-bridge")}, nil
	case vendor == project:
		return []string{vendor}, nil
	}
	project = strings.TrimPrefix(project, vendor+"-")
	return []string{vendor + "/" + project, vendor + "/" + strings.ReplaceAll(project, "-", "/")}, append(trimmed(project, "php-", "-php"), project)
}

// autoloaded reads the namespaces that a composer.lock gives each package.
func autoloaded(lockfile []byte) map[supply.Package][]string {
	type entry struct {
		Name     string
		Autoload struct {
			PSR4 map[string]any `json:"psr-4"`
			PSR0 map[string]any `json:"psr-0"`
		}
	}
	var lock struct {
		Packages    []entry
		Development []entry `json:"packages-dev"`
	}
	_ = json.Unmarshal(lockfile, &lock) // a package whose entry cannot be read goes by its name
	namespaces := map[supply.Package][]string{}
	for _, e := range slices.Concat(lock.Packages, lock.Development) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(e.Autoload.PSR4)), maps.Keys(e.Autoload.PSR0))
		// The empty prefix is a folder for any namespace.
		namespaces[supply.Package{Ecosystem: supply.Packagist, Name: e.Name}.Key()] = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	}
	return namespaces
}

// owners maps the folded import names of one ecosystem to the packages that provide them.
type owners map[string][]supply.Package

func newOwners(keys []supply.Package, stated map[supply.Package][]string) owners {
	sure, guessed := owners{}, owners{}
	for _, key := range keys {
		own, guesses := importNames(key)
		if len(stated[key]) > 0 {
			own, guesses = stated[key], nil
		}
		sure.add(key, own)
		guessed.add(key, guesses)
	}
	maps.Copy(guessed, sure)
	return guessed
}

func (o owners) add(key supply.Package, names []string) {
	for _, name := range names {
		if name = fold(key.Ecosystem, name); name != "" && !slices.Contains(o[name], key) {
			o[name] = append(o[name], key)
		}
	}
}

// of returns the packages with the longest name that a folded name starts with.
func (o owners) of(name string) []supply.Package {
	for o[name] == nil {
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return nil
		}
		name = name[:slash]
	}
	return o[name]
}
