package advisory

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/supply"
)

// A record is the part of an OSV record that Sluice reads.
type record struct {
	ID        string     `json:"id"`
	Modified  string     `json:"modified"`
	Withdrawn string     `json:"withdrawn"`
	Aliases   []string   `json:"aliases"`
	Summary   string     `json:"summary"`
	Details   string     `json:"details"`
	Severity  []rating   `json:"severity"`
	Affected  []affected `json:"affected"`
	Database  freeForm   `json:"database_specific"`
}

type affected struct {
	Package struct {
		Ecosystem supply.Ecosystem `json:"ecosystem"`
		Name      string           `json:"name"`
	} `json:"package"`
	Severity  []rating       `json:"severity"`
	Ranges    []versionRange `json:"ranges"`
	Versions  []string       `json:"versions"`
	Ecosystem freeForm       `json:"ecosystem_specific"`
	Database  freeForm       `json:"database_specific"`
}

type rating struct {
	Score string `json:"score"`
}

// freeForm holds the fields that OSV leaves to each database.
type freeForm struct {
	Severity      string   `json:"severity"`
	Urgency       string   `json:"urgency"`
	Informational string   `json:"informational"`
	CWEs          []string `json:"cwe_ids"`
	Imports       []struct {
		Path      string   `json:"path"`
		Symbols   []string `json:"symbols"`
		Attribute string   `json:"attribute"`
		Modules   []string `json:"modules"`
	} `json:"imports"`
	Affects struct {
		Functions []string `json:"functions"`
	} `json:"affects"`
}

// UnmarshalJSON keeps the fields that have the expected type. Another database may use a name for something else.
func (f *freeForm) UnmarshalJSON(data []byte) error {
	type fields freeForm
	_ = json.Unmarshal(data, (*fields)(f))
	return nil
}

func (f *freeForm) imports() []Import {
	var imports []Import
	for _, i := range f.Imports {
		if i.Path != "" {
			imports = append(imports, Import{i.Path, i.Symbols})
		}
		for _, module := range i.Modules {
			imports = append(imports, Import{module, strings.Fields(i.Attribute)})
		}
	}
	for _, function := range f.Affects.Functions {
		if i := strings.LastIndex(function, "::"); i > 0 {
			imports = append(imports, Import{function[:i], []string{function[i+2:]}})
		}
	}
	return imports
}

// modified is the zero time when the record gives none.
func (r *record) modified() time.Time {
	t, _ := time.Parse(time.RFC3339, r.Modified)
	return t
}

// A text is what a record says of all its packages alike.
type text struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Details string   `json:"details,omitempty"`
	CWEs    []string `json:"cwes,omitempty"`
	// Ratings are CVSS vectors, and words such as "moderate".
	Ratings []string `json:"ratings,omitempty"`
}

func (r *record) text() *text {
	return &text{r.ID, r.Aliases, r.Summary, r.Details, r.Database.CWEs, ratings(r.Severity, r.Database.Severity)}
}

func ratings(given []rating, words ...string) []string {
	for _, r := range given {
		words = append(words, r.Score)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// An entry is what a record says of one package.
type entry struct {
	// key has no release in its ecosystem.
	key     supply.Package
	release string
	ranges  []versionRange
	// versions are listed one by one, each between line feeds. Some records list thousands, and this is searched without being split.
	versions string
	notes
}

// notes matter only once an entry has matched.
type notes struct {
	Imports []Import `json:"imports,omitempty"`
	Ratings []string `json:"ratings,omitempty"`
}

func (r *record) entries() []*entry {
	var entries []*entry
	for _, a := range r.Affected {
		base, release := split(a.Package.Ecosystem)
		if base == "" || a.Package.Name == "" {
			continue
		}
		e := &entry{key: supply.Package{Ecosystem: base, Name: a.Package.Name}.Key(), release: release}
		e.ranges = slices.DeleteFunc(slices.Clone(a.Ranges), func(r versionRange) bool { return r.Type != semverRange && r.Type != ecosystemRange })
		if len(a.Versions) > 0 {
			e.versions = "\n" + strings.Join(a.Versions, "\n") + "\n"
		}
		e.notes = notes{a.Ecosystem.imports(), ratings(a.Severity, cmp.Or(a.Ecosystem.Severity, a.Ecosystem.Urgency), a.Database.Informational)}
		entries = append(entries, e)
	}
	return entries
}
