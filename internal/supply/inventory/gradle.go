package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/osv-scalibr/extractor/filesystem/language/java/gradlelockfile"

	"github.com/sluice/sluice/internal/supply"
)

// isBuildOnly reports whether a Gradle configuration serves only tests or the build.
func isBuildOnly(configuration string) bool {
	lower := strings.ToLower(configuration)
	return lower == "classpath" || strings.Contains(configuration, "Test") || strings.Contains(lower, "annotationprocessor") ||
		slices.ContainsFunc([]string{"test", "kapt", "ksp", "checkstyle", "pmd", "spotbugs", "jacoco", "detekt", "errorprone", "developmentonly"},
			func(prefix string) bool { return strings.HasPrefix(lower, prefix) })
}

func readGradleLock(f *file) error {
	packages, err := f.extractByLine(gradlelockfile.New)
	if err != nil {
		return err
	}
	direct := map[string]bool{}
	if build := cmp.Or(f.neighbour("build.gradle"), f.neighbour("build.gradle.kts")); build != nil {
		direct = build.known
	}
	for _, line := range outline(f.data).children {
		name, configurations, _ := strings.Cut(line.text, "=")
		p := packages[line.line]
		if p == nil && name != "empty" {
			return fmt.Errorf("line %d is not part of a Gradle lockfile", line.line)
		}
		if p != nil {
			e := f.add(p.Name, p.Version, line.line)
			e.Development = all(strings.Split(configurations, ","), isBuildOnly)
			if direct[p.Name] { // the rest may be direct too, by way of a catalog or a plugin
				e.Relation = supply.Direct
			}
		}
	}
	return nil
}

// readVersionCatalog does without the extractor, which fails on a version such as { strictly = "1.0" }.
func readVersionCatalog(f *file) error {
	var catalog struct{ Versions, Libraries map[string]any }
	if err := f.toml(&catalog); err != nil {
		return err
	}
	versionOf := func(value any) string {
		plain, _ := value.(string)
		return cmp.Or(plain, field(value, "strictly"), field(value, "require"), field(value, "prefer"))
	}
	for _, alias := range slices.Sorted(maps.Keys(catalog.Libraries)) {
		library := catalog.Libraries[alias]
		coordinates, _ := library.(string)
		if table, ok := library.(map[string]any); ok {
			coordinates = cmp.Or(field(table, "module"), field(table, "group")+":"+field(table, "name")) + ":" +
				cmp.Or(versionOf(table["version"]), versionOf(catalog.Versions[field(table["version"], "ref")]))
		}
		parts := strings.Split(coordinates+"::", ":")
		f.declare(parts[0]+":"+parts[1], exactInBrackets(parts[2]), f.lineNaming(parts[1]), false)
	}
	return nil
}

var (
	// As in implementation("group:name:1.0"), or testImplementation group: 'group', name: 'name', version: '1.0'.
	gradleDependency = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^|[{;])[ \t]*(\w+)[ \t(]+\s*(?:\w*[pP]latform\()?(?:["']([\w.-]+):([\w.-]+)(?::([^"':@]+))?[^"'\n]*["']|` +
			`group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*(["']?[^"',)\s]+))?)`)
	})
	gradleVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)\s*=\s*["']([^"'\n]+)["']`) })
	bareVariable   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\w+)`) })
)

// readGradleBuild reads the coordinates that a build script writes out. The script is never run.
func readGradleBuild(f *file) error {
	variables := map[string]string{}
	for _, folder := range slices.Backward(slices.Collect(upFrom(path.Dir(f.path)))) {
		maps.Copy(variables, assignments(f.source.optional(path.Join(folder, "gradle.properties"))))
		for _, match := range gradleVariable().FindAllStringSubmatch(f.source.optional(path.Join(folder, path.Base(f.path))), -1) {
			variables[match[1]] = match[2]
		}
	}
	text := string(f.data)
	for _, at := range gradleDependency().FindAllStringSubmatchIndex(text, -1) {
		part := func(i int) string { return text[max(0, at[2*i]):max(0, at[2*i+1])] }
		if configuration := part(1); configuration == "exclude" || configuration == "project" || configuration == "dependsOn" || configuration == "include" {
			continue
		}
		version := part(4) + strings.TrimLeft(part(7), `"'`)
		if part(7) != "" && part(7) == version {
			version = "${" + version + "}"
		}
		version = expand(bareVariable().ReplaceAllString(version, "$${$1}"), "${", "}", func(name string) (string, bool) {
			value, ok := variables[name[strings.LastIndexByte(name, '.')+1:]] // as in rootProject.ext.name
			return value, ok
		})
		f.declare(part(2)+part(5)+":"+part(3)+part(6), exactInBrackets(version), f.lineAt(at[2]), isBuildOnly(part(1)))
	}
	return nil
}
