package inventory

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// maxPOMs bounds the parents of one POM, and the bills of materials that it imports. Either may form a loop.
const maxPOMs = 32

// A pom is a Maven project with what it inherits from parents in the repository.
// The extractor for POMs is not used: it links gRPC, which every command would pay for at start-up,
// and it drops a dependency whose version is a property of a parent.
type pom struct {
	// lineage starts with the project itself.
	lineage    []*element
	paths      []string
	properties map[string]string
}

func mavenName(e *element) string {
	return cmp.Or(e.get("groupId"), e.get("parent", "groupId")) + ":" + e.get("artifactId")
}

// findPOMs maps the name of each Maven project in the repository to its file.
func (s *source) findPOMs() map[string]string {
	paths := map[string]string{}
	for _, name := range s.byName()["pom.xml"] {
		if project, err := s.document(name, "project"); err == nil {
			paths[mavenName(project)] = cmp.Or(paths[mavenName(project)], name)
		}
	}
	return paths
}

func (s *source) pom(name string) (*pom, error) {
	project, err := s.document(name, "project")
	if err != nil {
		return nil, err
	}
	p := &pom{properties: map[string]string{}}
	for ; project != nil && len(p.lineage) < maxPOMs; project, name = s.parentOf(project, name) {
		p.lineage, p.paths = append(p.lineage, project), append(p.paths, name)
	}
	// A nearer POM wins, and in each a default profile wins over the body. Other profiles only fill in.
	for _, project := range slices.Backward(p.lineage) {
		for _, property := range project.all("profiles", "profile", "properties", "*") {
			p.properties[property.name] = cmp.Or(p.properties[property.name], property.text)
		}
		holders := []*element{project}
		for _, profile := range project.all("profiles", "profile") {
			if profile.get("activation", "activeByDefault") == "true" {
				holders = append(holders, profile)
			}
		}
		for _, holder := range holders {
			for _, property := range holder.all("properties", "*") {
				p.properties[property.name] = property.text
			}
		}
	}
	for _, key := range []string{"groupId", "artifactId", "version"} {
		inherited := p.lineage[0].get("parent", key)
		for _, prefix := range []string{"project.", "pom."} {
			p.properties[prefix+key], p.properties[prefix+"parent."+key] = cmp.Or(p.lineage[0].get(key), inherited), inherited
		}
	}
	return p, nil
}

// parentOf returns nil for a parent that lies in a registry.
func (s *source) parentOf(project *element, name string) (*element, string) {
	parents := project.all("parent")
	if len(parents) == 0 {
		return nil, ""
	}
	wanted := mavenName(parents[0])
	relative := cmp.Or(parents[0].get("relativePath"), "..")
	if !strings.HasSuffix(relative, ".xml") {
		relative += "/pom.xml"
	}
	if near, ok := inside(path.Dir(name), relative); ok {
		if parent, err := s.document(near, "project"); err == nil && mavenName(parent) == wanted {
			return parent, near
		}
	}
	if elsewhere := s.poms()[wanted]; elsewhere != "" {
		parent, _ := s.document(elsewhere, "project")
		return parent, elsewhere
	}
	return nil, ""
}

func (p *pom) expand(text string) string {
	return expand(text, "${", "}", func(name string) (string, bool) {
		value, ok := p.properties[name]
		return value, ok
	})
}

// dependenciesOf returns the dependencies at a path of a project and of all its profiles, any of which may be built.
func dependenciesOf(project *element, names ...string) []*element {
	names = append(names, "dependencies", "dependency")
	return append(project.all(names...), project.all(append([]string{"profiles", "profile"}, names...)...)...)
}

type managed struct{ version, scope string }

// managedBy returns the versions and scopes that a project sets for its dependencies, itself or by importing a POM of the repository.
func (s *source) managedBy(project *pom) map[string]managed {
	settings := map[string]managed{}
	for i, queue := 0, []*pom{project}; i < len(queue); i++ {
		p := queue[i]
		for _, ancestor := range p.lineage {
			for _, d := range dependenciesOf(ancestor, "dependencyManagement") {
				name := p.expand(mavenName(d))
				if _, ok := settings[name]; ok {
					continue
				}
				settings[name] = managed{p.expand(d.get("version")), d.get("scope")}
				if d.get("scope") == "import" && len(queue) < maxPOMs && s.poms()[name] != "" {
					imported, _ := s.pom(s.poms()[name]) // findPOMs has parsed it
					queue = append(queue, imported)
				}
			}
		}
	}
	return settings
}

func readPOM(f *file) error {
	p, err := f.source.pom(f.path)
	if err != nil {
		return err
	}
	f.own = append(f.own, p.expand(mavenName(p.lineage[0])))
	settings, nearer := f.source.managedBy(p), map[string]int{}
	for generation, project := range p.lineage {
		for _, d := range dependenciesOf(project) {
			name := p.expand(mavenName(d))
			if declaredIn, ok := nearer[name]; ok && declaredIn < generation {
				continue
			}
			nearer[name] = generation
			version := cmp.Or(p.expand(d.get("version")), settings[name].version)
			scope := p.expand(cmp.Or(d.get("scope"), settings[name].scope))
			e := f.declare(name, exactInBrackets(version), d.line, scope == "test")
			e.Path, e.Local = p.paths[generation], f.source.poms()[name] != ""
			e.Private = scope == "system" || strings.HasSuffix(version, "-SNAPSHOT")
			if strings.Contains(name, "${") {
				e.Version, e.Private = "", true
			}
		}
	}
	return nil
}

// exactInBrackets is exact for Maven and NuGet, where [1.0] is one version and a name such as r09 can be another.
func exactInBrackets(version string) string {
	if strings.HasPrefix(version, "[") && strings.HasSuffix(version, "]") {
		version = version[1 : len(version)-1]
	}
	if !strings.ContainsAny(version, "0123456789") || exact("0"+version) == "" {
		return ""
	}
	return version
}
