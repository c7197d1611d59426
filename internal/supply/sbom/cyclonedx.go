// Package sbom writes a project's packages as CycloneDX, and what is known of their advisories as OpenVEX.
package sbom

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"time"

	cdx "github.com/CycloneDX/cyclonedx-go"
	"github.com/google/uuid"

	"github.com/sluice/sluice/internal/supply"
)

const toolName = "Sluice"

// A Subject is the project that a document describes, and the scan that wrote it.
type Subject struct {
	Name string
	// Version is the commit, if there is one.
	Version     string
	ToolVersion string
	Time        time.Time
}

// url names the project in both documents, so that a reader can join them.
func (s Subject) url() string {
	return supply.Package{Name: s.name(), Version: s.Version}.URL()
}

func (s Subject) name() string { return cmp.Or(s.Name, "project") }

func (s Subject) timestamp() string { return s.Time.UTC().Format(time.RFC3339) }

// A listing is all that is known of one package.
type listing struct {
	supply.Package
	declared []supply.Dependency
	shipped  []supply.Component
}

// CycloneDX writes an SBOM in CycloneDX 1.6 JSON, with one component for each version of a package that is declared or shipped.
func CycloneDX(w io.Writer, s Subject, declared []supply.Dependency, shipped []supply.Component) error {
	listings := map[string]*listing{}
	listingOf := func(p supply.Package) *listing {
		key := p.Key()
		key.Version = p.Version
		id := key.URL()
		if listings[id] == nil {
			listings[id] = &listing{Package: p}
		}
		return listings[id]
	}
	for _, d := range declared {
		if !d.Local {
			l := listingOf(d.Package)
			l.declared = append(l.declared, d)
		}
	}
	for _, c := range shipped {
		if c.Kind != supply.Own {
			l := listingOf(c.Package)
			l.shipped = append(l.shipped, c)
		}
	}

	components, direct := []cdx.Component{}, []string{}
	for _, id := range slices.Sorted(maps.Keys(listings)) {
		l := listings[id]
		components = append(components, l.component())
		if slices.ContainsFunc(l.declared, func(d supply.Dependency) bool { return d.Relation == supply.Direct }) {
			direct = append(direct, l.URL())
		}
	}
	bom := cdx.NewBOM()
	bom.SerialNumber = uuid.New().URN()
	bom.Metadata = &cdx.Metadata{
		Timestamp: s.timestamp(),
		Tools:     &cdx.ToolsChoice{Components: &[]cdx.Component{{Type: cdx.ComponentTypeApplication, Name: toolName, Version: s.ToolVersion}}},
		Component: &cdx.Component{BOMRef: s.url(), Type: cdx.ComponentTypeApplication, Name: s.name(), Version: s.Version, PackageURL: s.url()},
	}
	bom.Components = &components
	if len(direct) > 0 { // an empty list would claim that there are none
		bom.Dependencies = &[]cdx.Dependency{{Ref: s.url(), Dependencies: &direct}}
	}
	return cdx.NewBOMEncoder(w, cdx.BOMFileFormatJSON).SetPretty(true).SetEscapeHTML(false).EncodeVersion(bom, cdx.SpecVersion1_6)
}

func (l *listing) component() cdx.Component {
	c := cdx.Component{BOMRef: l.URL(), Type: cdx.ComponentTypeLibrary, Name: l.Name, Version: l.Version, PackageURL: l.URL(), Scope: cdx.ScopeExcluded}
	var occurrences []cdx.EvidenceOccurrence
	var properties []cdx.Property
	note := func(name, value string, when bool) {
		if property := (cdx.Property{Name: "sluice:" + name, Value: value}); when && !slices.Contains(properties, property) {
			properties = append(properties, property)
		}
	}
	for _, d := range l.declared {
		at := cdx.EvidenceOccurrence{Location: d.Path}
		if d.Line > 0 {
			at.Line = &d.Line
		}
		if occurrences = append(occurrences, at); !d.Development {
			c.Scope = cdx.ScopeRequired
		}
		note("declared", cmp.Or(string(d.Relation), "listed"), true)
		note("private", "true", d.Private)
	}
	for _, shipped := range l.shipped {
		if c.Scope = cdx.ScopeRequired; shipped.Path != "" {
			occurrences = append(occurrences, cdx.EvidenceOccurrence{Location: shipped.Path})
		}
		note("shipped", string(shipped.Kind), true)
		note("installed-as", shipped.Installed, shipped.Installed != "")
		note("private", "true", shipped.Private)
	}
	if c.Properties = &properties; len(occurrences) > 0 {
		occurrences = slices.Compact(occurrences)
		c.Evidence = &cdx.Evidence{Occurrences: &occurrences}
	}
	return c
}
