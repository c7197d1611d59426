package artifact

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/google/osv-scalibr/extractor"
	"github.com/google/osv-scalibr/extractor/filesystem/language/dotnet/depsjson"
	"github.com/google/osv-scalibr/extractor/filesystem/language/ruby/gemspec"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/extract"
)

// A record is a text file that a package manager leaves beside what it installs.
type record struct {
	scanner *scanner
	*found
	at   place
	data []byte
}

func (r record) extract(kind extract.Kind) ([]*extractor.Package, error) {
	return extract.Run(r.scanner.ctx, kind, r.at.name, bytes.NewReader(r.data), nil)
}

// recordReader returns nil for a file that is no record.
func recordReader(name string) func(record) error {
	folder, base := path.Split("/" + name)
	switch {
	case base == "package.json" && isNpmPackage(folder):
		return readNpmPackage
	case base == "METADATA" && strings.HasSuffix(folder, ".dist-info/"), strings.HasSuffix(base, ".egg-info"),
		base == "PKG-INFO" && (strings.HasSuffix(folder, ".egg-info/") || strings.HasSuffix(folder, "/EGG-INFO/")):
		return readPythonPackage
	case strings.HasSuffix(base, ".gemspec") && strings.Contains(folder, "/specifications/"):
		return readGem
	case strings.HasSuffix(base, ".deps.json"):
		return readDotnetProgram
	case base == "installed.json" && strings.HasSuffix(folder, "/composer/"):
		return readComposerPackages
	case base == "pom.properties" && strings.Contains(folder, "/META-INF/maven/"):
		return readPOMProperties
	}
	return systemRecordReader(name)
}

// isNpmPackage is false for a folder deeper inside an installed package, which holds fixtures and entry points.
func isNpmPackage(folder string) bool {
	const modules = "/node_modules/"
	at := strings.LastIndex(folder, modules)
	if at < 0 {
		return true
	}
	name := folder[at+len(modules):]
	return strings.Count(name, "/") == 1 || strings.Count(name, "/") == 2 && name[0] == '@'
}

func readNpmPackage(r record) error {
	var manifest struct{ Name, Version, Private any }
	installed := strings.Contains(r.at.name, "node_modules/")
	if err := json.Unmarshal(r.data, &manifest); err != nil && installed {
		return fmt.Errorf("it is not valid JSON: %w", err)
	}
	name, _ := manifest.Name.(string)
	if version, _ := manifest.Version.(string); name != "" && version != "" {
		c := r.add(r.at, supply.NPM, name, version)
		c.Private = manifest.Private == true
		c.subject = r.at.depth == 1 && (r.at.name == "package.json" || r.at.name == "package/package.json")
	}
	return nil
}

func readPythonPackage(r record) error {
	head, _, _ := bytes.Cut(r.data, []byte("\n\n")) // the description follows
	fields := map[string]string{}
	for line := range strings.Lines(string(head)) {
		if key, value, _ := strings.Cut(line, ":"); key == "Name" || key == "Version" {
			fields[key] = cmp.Or(fields[key], strings.TrimSpace(value))
		}
	}
	if fields["Name"] == "" || fields["Version"] == "" {
		return errors.New("it lacks a name or a version")
	}
	r.add(r.at, supply.PyPI, fields["Name"], fields["Version"])
	return nil
}

func readGem(r record) error {
	packages, err := r.extract(gemspec.New)
	for _, p := range packages {
		r.add(r.at, supply.RubyGems, p.Name, p.Version)
	}
	return err
}

func readDotnetProgram(r record) error {
	if !json.Valid(r.data) { // the extractor would find nothing and say nothing
		return errors.New("it is not valid JSON")
	}
	packages, err := r.extract(depsjson.New)
	for _, p := range packages {
		details, _ := p.Metadata.(*depsjson.Metadata)
		if details.Type == "reference" { // an assembly, with no package's name or version
			continue
		}
		if c := r.add(r.at, supply.NuGet, strings.TrimPrefix(p.Name, "runtimepack."), p.Version); details.Type == "project" {
			c.Kind = supply.Own
		}
	}
	return err
}

func readComposerPackages(r record) error {
	var installed struct {
		Packages []struct {
			Name, Version string
			Repository    string `json:"notification-url"`
		}
	}
	var into any = &installed
	if bytes.HasPrefix(bytes.TrimSpace(r.data), []byte("[")) { // Composer 1
		into = &installed.Packages
	}
	if err := json.Unmarshal(r.data, into); err != nil {
		return fmt.Errorf("it is not valid JSON: %w", err)
	}
	for _, p := range installed.Packages {
		if strings.HasPrefix(p.Version, "dev-") || strings.HasSuffix(p.Version, "-dev") {
			r.gap(r.at.path(), supply.Unpinned, p.Name+" is installed from a branch")
			p.Version = ""
		}
		r.add(r.at, supply.Packagist, strings.ToLower(p.Name), p.Version).Private = !strings.HasPrefix(p.Repository, "https://packagist.org/")
	}
	return nil
}

func readPOMProperties(r record) error {
	fields := headers(string(r.data), "=")
	if fields["groupId"] != "" && fields["artifactId"] != "" && fields["version"] != "" {
		r.add(r.at, supply.Maven, fields["groupId"]+":"+fields["artifactId"], fields["version"])
	}
	return nil
}
