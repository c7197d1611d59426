package lookup

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/comment"
	"github.com/sluice/sluice/internal/scope"
)

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// A Kind is a sort of file that a hunt looks at.
type Kind int

// The kinds. Data and prose are Other.
const (
	Other Kind = iota
	Source
	Template
	// Settings files say how the code is served, deployed or built.
	Settings
)

// KindOf judges a file by its name.
func KindOf(name string) Kind {
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	stem := strings.TrimSuffix(base, extension)
	isYAML := extension == ".yml" || extension == ".yaml"
	switch {
	case strings.HasSuffix(base, ".d.ts"):
		return Other
	case analysis.Language(name) != "" || scope.OtherLanguage(name) != "":
		return Source
	case isOneOf(extension, comment.TemplateExtensions):
		return Template
	case isOneOf(stem, "dockerfile containerfile caddyfile"), isOneOf(base, ".htaccess web.xml web.config"), isOneOf(extension, ".conf .tf .rules"),
		extension == ".xml" && (strings.Contains(stem, "security") || strings.HasSuffix(stem, "mapper")),
		(isYAML || extension == ".properties") && strings.HasPrefix(stem, "application"),
		isYAML && (strings.Contains(stem, "compose") || isOneOf(stem, "security serverless") || strings.HasPrefix(name, ".github/workflows/")),
		(isYAML || extension == ".json") && (strings.HasPrefix(stem, "openapi") || strings.HasPrefix(stem, "swagger")):
		return Settings
	}
	return Other
}

// IsProse reports whether a file is documentation, which shows nothing about what code does.
func IsProse(name string) bool {
	base := strings.ToLower(path.Base(name))
	if strings.HasPrefix(base, "requirements") {
		return false
	}
	return isOneOf(path.Ext(base), ".md .mdx .markdown .rst .txt .adoc") || isOneOf(base, "readme security notes changelog license")
}

// IsCredentials reports whether a file exists to hold secrets. Masking may miss a weak one, so no model should see it.
func IsCredentials(name string) bool {
	base := strings.ToLower(path.Base(name))
	return base == ".env" || strings.HasPrefix(base, ".env.") || isOneOf(path.Ext(base), ".env .pem .key .ppk .tfvars .tfstate") ||
		isOneOf(base, "id_rsa id_dsa id_ecdsa id_ed25519 .netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials credentials")
}
