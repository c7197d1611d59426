package scope

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/textual"
)

// byPath applies the conventions to file. Only the folders in below, its part inside the named folder, count against it.
func byPath(file, below string) run.SkipReason {
	parts := strings.Split(file, "/")
	folders, base := parts[:len(parts)-1], parts[len(parts)-1]
	lower := strings.ToLower(base)
	extension := path.Ext(lower)
	first := len(folders) - strings.Count(below, "/")

	var reason run.SkipReason
	inMain := false
	for i, folder := range folders {
		// Below src/main/java, folders are packages: com.shop.vendor is the project's own code.
		if i >= 2 && folders[i-2] == "src" && folders[i-1] == "main" && slices.Contains([]string{"java", "kotlin", "scala", "groovy"}, folder) {
			inMain = true
			break
		}
		if i < first {
			continue
		}
		found := byFolder(strings.ToLower(folder), extension)
		if i > 0 && folders[i-1] == "src" && slices.Contains([]string{"androidTest", "integrationTest", "testFixtures"}, folder) {
			found = run.SkipTest
		}
		if found == run.SkipVendored {
			return found
		}
		if reason == "" {
			reason = found
		}
	}
	switch {
	case isBinary(extension):
		return run.SkipBinary
	case reason != "":
		return reason
	case extension == ".java":
		if !inMain && textual.HasAnySuffix(base, "Test.java", "Tests.java") {
			return run.SkipTest
		}
		return ""
	}
	return byName(lower, extension)
}

func byFolder(folder, extension string) run.SkipReason {
	switch folder {
	case "test", "tests", "__tests__", "spec", "e2e", "cypress":
		return run.SkipTest
	case "testdata", "test-data", "test_data", "fixtures", "__fixtures__", "__mocks__", "__snapshots__":
		return run.SkipFixture
	case "vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty", "node_modules", "bower_components",
		"jspm_packages", "site-packages", "venv", ".venv", ".tox", ".yarn":
		return run.SkipVendored
	case "__generated__", "generated-sources", ".next", ".nuxt", ".svelte-kit":
		return run.SkipGenerated
	case "dist":
		if isScript(extension) || extension == ".css" {
			return run.SkipGenerated
		}
	case "locale", "locales", "i18n", "l10n", "translations":
		if slices.Contains([]string{".json", ".yaml", ".yml", ".properties", ".xml", ".toml", ".ini"}, extension) {
			return run.SkipTranslated
		}
	case "obj":
		if extension == ".cs" {
			return run.SkipGenerated
		}
	}
	if textual.HasAnySuffix(folder, ".test", ".tests", ".unittests", ".integrationtests") { // .NET's test projects
		return run.SkipTest
	}
	return ""
}

func byName(name, extension string) run.SkipReason {
	stem := strings.TrimSuffix(name, extension)
	switch {
	case extension == ".py" && (strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || stem == "tests" || stem == "conftest"),
		isScript(extension) && textual.HasAnySuffix(stem, ".test", ".spec", ".e2e-spec", ".cy"),
		textual.HasAnySuffix(name, "_test.go", "_test.rb", "_spec.rb"):
		return run.SkipTest
	case extension == ".snap":
		return run.SkipFixture
	case (isScript(extension) || extension == ".css") && textual.HasAnySuffix(stem, ".min", "-min", ".bundle"):
		return run.SkipMinified
	case textual.HasAnySuffix(name, ".pb.go", ".pb.gw.go", "_pb2.py", "_pb2_grpc.py", "_pb.js", ".g.cs", ".js.map", ".css.map", ".lock"),
		name == "package-lock.json", name == "pnpm-lock.yaml", name == "go.sum":
		return run.SkipGenerated
	case textual.HasAnySuffix(name, ".po", ".pot", ".xlf", ".xliff", ".arb"):
		return run.SkipTranslated
	}
	return ""
}

func isScript(extension string) bool {
	switch extension {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return true
	}
	return false
}

// isBinary names the common formats that are not worth opening. Any other is known by its content.
func isBinary(extension string) bool {
	switch extension {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".bmp", ".tif", ".tiff", ".psd", ".pdf",
		".woff", ".woff2", ".ttf", ".otf", ".eot", ".mp3", ".mp4", ".ogg", ".wav", ".webm", ".mov",
		".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".jar", ".war", ".whl",
		".class", ".pyc", ".mo", ".o", ".so", ".dll", ".dylib", ".exe", ".wasm":
		return true
	}
	return false
}
