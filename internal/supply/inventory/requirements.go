package inventory

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/python/requirements"

	"github.com/sluice/sluice/internal/supply"
)

// maxIncludes bounds the files that one requirements file brings in with -r.
const maxIncludes = 64

// require records a requirement such as `name[extra]==1.0; marker`, and returns nil if it names no package.
func (f *file) require(requirement string, line int) *entry {
	requirement = strings.TrimSpace(requirement)
	name := requirementName(requirement)
	rest := strings.TrimSpace(requirement[len(name):])
	if _, afterExtras, ok := strings.Cut(rest, "]"); ok && rest[0] == '[' {
		rest = strings.TrimSpace(afterExtras)
	}
	if name == "" || name[0] == '.' || name[0] == '-' || rest != "" && !strings.ContainsAny(rest[:1], "=<>!~;@(-") {
		return nil
	}
	e := f.add(name, "", line)
	if address, ok := strings.CutPrefix(rest, "@"); ok {
		e.Private, e.Local = true, strings.HasPrefix(strings.TrimSpace(address), "file:")
		return e
	}
	constraint, _, _ := strings.Cut(rest, " --")
	// Given one line, the extractor has nothing to fail on but its length, and then there is no pin.
	if p, _ := f.extractOne(requirements.New, name, strings.NewReplacer("(", "", ")", "").Replace(constraint)); p != nil {
		if details, ok := p.Metadata.(*requirements.Metadata); ok && strings.HasPrefix(details.VersionComparator, "==") {
			e.Version = exact(p.Version)
		}
	}
	return e
}

func requirementName(requirement string) string {
	if end := strings.IndexFunc(requirement, isNotInName); end >= 0 {
		return requirement[:end]
	}
	return requirement
}

func readRequirements(f *file) error {
	development := forDevelopment(path.Base(f.path)) || forDevelopment(path.Base(path.Dir(f.path)))
	f.unlocked = true
	files := []string{f.path}
	var constraints []string
	for i := 0; i < len(files); i++ {
		data, err := f.source.read(files[i])
		if err != nil {
			f.gap(supply.Unreadable, "it includes %s, which could not be read: %v", files[i], err)
			continue
		}
		first := len(f.entries)
		options := f.readRequirementLines(files[i], string(data))
		for j := first; j < len(f.entries); j++ {
			f.entries[j].Path, f.entries[j].Development = files[i], development
		}
		for _, option := range options {
			if address, ok := optionValue(option, "-i", "--index-url"); ok {
				f.privateIndex = !isPublic(address)
			} else if option == "--no-index" {
				f.privateIndex = true
			} else if relative, ok := optionValue(option, "-c", "--constraint"); ok {
				if name, ok := inside(path.Dir(files[i]), relative); ok && !slices.Contains(constraints, name) {
					constraints = append(constraints, name)
				}
			} else if relative, ok := optionValue(option, "-r", "--requirement"); ok {
				name, ok := inside(path.Dir(files[i]), relative)
				if !ok || strings.Contains(relative, "://") {
					f.gap(supply.Unreadable, "%s includes a file from outside the repository", files[i])
				} else if !slices.Contains(files, name) {
					files = append(files, name)
				}
			}
			if len(files)+len(constraints) > maxIncludes {
				return fmt.Errorf("it includes more than %d files", maxIncludes)
			}
		}
	}
	f.constrain(constraints)
	var loose []string
	for _, e := range f.entries {
		if e.Version == "" && !e.Local && e.Path != f.path && !IsManifest(e.Path) {
			loose = append(loose, e.Name)
		}
	}
	if len(loose) > 0 {
		f.gap(supply.Unpinned, "it includes files that pin no version of %s; %s", some(loose), f.format.advice)
	}
	return nil
}

// constrain moves each requirement that has no version to its pin in a constraints file. Such a file installs nothing itself.
func (f *file) constrain(constraints []string) {
	pins := map[string]supply.Dependency{}
	for _, name := range constraints {
		other := &file{source: f.source, contents: &contents{path: name, format: f.format}}
		other.readRequirementLines(name, f.source.optional(name))
		for _, e := range other.entries {
			if e.Version != "" {
				pins[e.Name] = e.Dependency
			}
		}
	}
	for i := range f.entries {
		e := &f.entries[i]
		if pin, ok := pins[e.Name]; ok && e.Version == "" && !e.Private {
			e.Version, e.Path, e.Line = pin.Version, pin.Path, pin.Line
		}
	}
}

// readRequirementLines records one file's requirements, and returns its lines of options.
func (f *file) readRequirementLines(name, text string) (options []string) {
	lines := strings.Split(text, "\n")
	last, inVia, unknown := -1, false, 0
	for i := 0; i < len(lines); i++ {
		number, parts := i+1, []string{lines[i]}
		for ; strings.HasSuffix(lines[i], `\`) && i+1 < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[i]), "#"); i++ {
			parts[len(parts)-1] = strings.TrimSuffix(lines[i], `\`)
			parts = append(parts, lines[i+1])
		}
		line, comment, _ := strings.Cut(" "+strings.ReplaceAll(strings.Join(parts, ""), "\t", " "), " #")
		line, comment = strings.TrimSpace(line), strings.TrimSpace(comment)
		target, editable := optionValue(line, "-e", "--editable")
		if line != "" {
			last, inVia = -1, false
		}
		switch _, egg, hasEgg := strings.Cut(line, "#egg="); {
		case line == "":
		case line[0] == '-' && !editable:
			options = append(options, line)
		case strings.HasPrefix(target, "."), strings.HasPrefix(target, "file:"): // the project's own code
		case hasEgg:
			f.add(requirementName(egg), "", number).Private = true
		case f.require(target, number) != nil:
			last = len(f.entries) - 1
			f.unlocked = f.unlocked && !strings.Contains(line, "--hash") // pip then insists on the whole tree
		case unknown == 0:
			unknown = number
		}

		// pip-compile notes under each package who asked for it.
		parent, startsVia := strings.CutPrefix(comment, "via")
		if inVia = comment != "" && (inVia || startsVia && (parent == "" || parent[0] == ' ')); !inVia || last < 0 {
			continue
		}
		f.unlocked = false
		switch e, parent := &f.entries[last], strings.TrimSpace(parent); {
		case strings.HasPrefix(parent, "-r ") || strings.HasSuffix(parent, ")"):
			e.Relation, e.Via = supply.Direct, ""
		case parent != "" && parent[0] != '-' && e.Relation == "":
			e.Relation = supply.Transitive
		}
	}
	if unknown > 0 {
		f.gaps = append(f.gaps, supply.Gap{Path: name, Kind: supply.Unpinned, Reason: fmt.Sprintf("line %d names no package and version", unknown)})
	}
	return options
}

// optionValue returns the value of an option in its short or long form, or else the whole line.
func optionValue(line, short, long string) (string, bool) {
	for _, prefix := range []string{long, short} {
		if value, ok := strings.CutPrefix(line, prefix); ok {
			return strings.Trim(value, ` ="'`), true
		}
	}
	return line, false
}
