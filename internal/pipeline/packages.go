package pipeline

import (
	"cmp"
	"context"
	"go/version"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/analysis/outside"
	"github.com/sluice/sluice/internal/diff"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/judge"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/artifact"
	"github.com/sluice/sluice/internal/supply/inventory"
	"github.com/sluice/sluice/internal/supply/reach"
	"github.com/sluice/sluice/internal/textual"
)

// The most that a finding keeps of an advisory's description, in code points, and of its symbols.
const maxDetails, maxSymbols = 4000, 50

// findPackages returns the findings of the deps or the artifact stage, with their ids and the ledger's verdicts.
func (s *scan) findPackages(ctx context.Context, stage run.Stage) ([]finding.Finding, error) {
	st, err := s.stock()
	if err != nil {
		return nil, err
	}
	var findings []finding.Finding
	if s.coverAdvisories(st); stage == run.StageDeps {
		s.coverDeps(st)
		findings = s.flawedDependencies(ctx, st)
	} else {
		s.coverArtifact(st)
		findings = append(s.flawedComponents(ctx, st), st.mismatches()...)
	}
	maps.Copy(s.record.Anchors, identify.AssignToPackages(findings))
	s.citePackages(findings)
	identify.Sort(findings)
	judge.Remember(findings, s.policy.ledger, s.view, s.policy.limits)
	if s.change != nil && stage == run.StageDeps && len(findings) > 0 {
		err = s.compareDependencies(ctx, st, findings)
	}
	return findings, err
}

// shipped returns each version of a package in the artifact once, but for the project's own.
func (st *stock) shipped() (components []supply.Component) {
	seen := map[supply.Package]bool{}
	// A library comes first, since the runtime may bring the same version of it.
	for _, kind := range []supply.Kind{supply.Library, supply.Runtime, supply.System} {
		for _, c := range st.artifact.Components {
			if c.Kind == kind && !seen[c.Package] {
				seen[c.Package], components = true, append(components, c)
			}
		}
	}
	return components
}

// importable reports whether the project's code could import a component.
func importable(c supply.Component) bool {
	return c.Kind == supply.Library || c.Ecosystem == supply.Go && c.Name == supply.GoLibrary
}

// reachIn returns what tells how near the code comes to the packages.
func (s *scan) reachIn(ctx context.Context, st *stock) *reach.Code {
	if s.reach == nil {
		all := slices.Clone(st.Dependencies)
		if st.artifact != nil {
			for _, c := range slices.DeleteFunc(st.shipped(), func(c supply.Component) bool { return !importable(c) }) {
				all = append(all, supply.Dependency{Package: c.Package})
			}
		}
		// Generated code runs like any other. Generated scripts are mostly bundles, which hold their packages and import none.
		var generated []string
		for _, f := range s.files {
			if (f.Named || s.whole) && f.Skip == run.SkipGenerated && f.language != "" && !analysis.Serves(f.path, map[string]bool{reach.Language(supply.NPM): true}) {
				generated = append(generated, f.path)
			}
		}
		s.reach = reach.New(all, func(language string) []outside.File { return s.analyzer.Outside(ctx, language, generated, s.read) }, s.read)
	}
	return s.reach
}

// callsAFlaw reports whether a finding will need a trace, which only solving gives.
func (s *scan) callsAFlaw(ctx context.Context) bool {
	st, _ := s.stock() // chooseLanguages has seen the error
	return s.reachIn(ctx, st).CallsAny(st.matched.Flaws)
}

func (s *scan) flawedDependencies(ctx context.Context, st *stock) (findings []finding.Finding) {
	for _, d := range st.Dependencies {
		for _, flaw := range st.matched.Flaws[d.Package] {
			if !d.Local {
				f := flawed(finding.OriginDeps, d, flaw)
				f.Dependency.Artifact = st.holds(d.Package)
				s.assess(&f, s.reachIn(ctx, st).Assess(d, flaw.Imports))
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// flawedComponents leaves out what the deps stage has reported.
func (s *scan) flawedComponents(ctx context.Context, st *stock) (findings []finding.Finding) {
	pins := map[supply.Package]supply.Dependency{}
	spelling := func(p supply.Package) supply.Package {
		key := p.Key()
		key.Version = p.Version
		return key
	}
	for _, d := range slices.Backward(st.Dependencies) {
		pins[spelling(d.Package)] = d
	}
	for _, c := range st.shipped() {
		d, pinned := pins[spelling(c.Package)]
		if pinned = pinned && importable(c); pinned && s.runs(run.StageDeps) {
			continue
		}
		if !pinned {
			d = supply.Dependency{}
		}
		d.Package, d.Development = c.Package, false
		for _, flaw := range st.matched.Flaws[c.Package] {
			f := flawed(finding.OriginArtifact, d, flaw)
			if f.Dependency.Kind, f.Dependency.Path = c.Kind, c.Path; !pinned {
				f.Location = inArtifact(c)
			}
			if importable(c) {
				s.assess(&f, s.reachIn(ctx, st).Assess(d, flaw.Imports))
			} else if !flaw.Malicious {
				f.Rule, f.Confidence = rule.VulnerableBase, finding.ConfidenceLow
			}
			findings = append(findings, f)
		}
	}
	return findings
}

func (st *stock) mismatches() (findings []finding.Finding) {
	for _, d := range st.differences {
		c := d.Component
		f := finding.Finding{Rule: rule.UndeclaredComponent, Origin: finding.OriginArtifact, Confidence: finding.ConfidenceMedium, Subject: c.Name,
			Location: inArtifact(c), Dependency: &finding.Dependency{Package: c.Package, Kind: c.Kind, Path: c.Path}}
		if d.MayBeTransitive {
			f.Confidence = finding.ConfidenceLow
		}
		if d.Kind == artifact.OtherVersion {
			f.Rule, f.Location = rule.VersionMismatch, declaration(d.Declared[0])
			for _, pin := range d.Declared {
				if pin.Version != "" && !slices.Contains(f.Dependency.Pinned, pin.Version) {
					f.Dependency.Pinned = append(f.Dependency.Pinned, pin.Version)
				}
			}
		}
		f.Severity = rule.Describe(f.Rule).Severity
		findings = append(findings, f)
	}
	return findings
}

// holds says what the artifact makes of a declared package. It is nil without an artifact.
func (st *stock) holds(p supply.Package) *finding.Shipped {
	if st.artifact == nil {
		return nil
	}
	presence, versions := st.artifact.Holds(p)
	switch presence {
	case artifact.Confirmed:
		return &finding.Shipped{Presence: finding.Confirmed}
	case artifact.OtherVersion:
		return &finding.Shipped{Presence: finding.OtherVersion, Versions: versions}
	case artifact.Absent:
		return &finding.Shipped{Presence: finding.Absent}
	}
	return &finding.Shipped{Presence: finding.NotShown}
}

func declaration(d supply.Dependency) finding.Location {
	line := max(d.Line, 1)
	return finding.Location{Path: d.Path, StartLine: line, StartColumn: 1, EndLine: line, EndColumn: 1}
}

// inArtifact is the place of what has none in the repository.
func inArtifact(c supply.Component) finding.Location {
	return finding.Location{Path: cmp.Or(strings.TrimLeft(c.Path, "/"), c.Name)}
}

func flawed(origin finding.Origin, d supply.Dependency, flaw advisory.Flaw) finding.Finding {
	a := &finding.Advisory{ID: flaw.ID, Aliases: flaw.Aliases, Summary: flaw.Summary, Details: textual.Clip(flaw.Details, maxDetails),
		Score: flaw.Score, Unrated: flaw.Unrated, Fixed: flaw.Fixed, Relapses: flaw.Relapses, Malicious: flaw.Malicious}
	for _, name := range flaw.CWEs {
		if cwe, err := strconv.Atoi(strings.TrimPrefix(name, "CWE-")); err == nil {
			a.CWEs = append(a.CWEs, cwe)
		}
	}
	for _, part := range flaw.Imports {
		if len(part.Symbols) == 0 {
			a.Symbols = append(a.Symbols, part.Path)
		}
		for _, symbol := range part.Symbols {
			a.Symbols = append(a.Symbols, strings.TrimPrefix(part.Path+"."+symbol, "."))
		}
	}
	a.Symbols = a.Symbols[:min(len(a.Symbols), maxSymbols)]
	f := finding.Finding{Rule: rule.VulnerableDependency, Origin: origin, Severity: flaw.Severity, Confidence: finding.ConfidenceHigh, Subject: d.Name, Location: declaration(d),
		Dependency: &finding.Dependency{Package: d.Package, Relation: d.Relation, Via: d.Via, Development: d.Development, Advisory: a}}
	if flaw.Malicious {
		f.Rule = rule.MaliciousPackage
	}
	return f
}

// assess ranks a finding by its reach. A malicious package needs none: to install it is enough.
func (s *scan) assess(f *finding.Finding, answer reach.Answer) {
	d := f.Dependency
	d.Reach, d.Uses, d.UseCount, d.UseDigest = answer.Reach, answer.Uses, answer.Count, answer.Digest
	if d.Advisory.Malicious {
		return
	}
	if f.Confidence, f.Trace = answer.Confidence, answer.Trace(s.view); answer.Guessed {
		f.Doubts = []finding.Doubt{finding.DoubtGuessedCall}
	}
	if f.Origin == finding.OriginDeps && isAssumedRelease(d) {
		f.Confidence, f.Doubts = finding.ConfidenceLow, append(f.Doubts, finding.DoubtAssumedVersion)
	}
}

// isAssumedRelease reports whether go.mod fails to say which release of Go's library runs. Any later toolchain
// builds "go 1.21", which is a version of the language; and a binary that another release built has findings of its own.
func isAssumedRelease(d *finding.Dependency) bool {
	return d.Ecosystem == supply.Go && d.Name == supply.GoLibrary &&
		(version.Lang("go"+d.Version) == "go"+d.Version || d.Artifact != nil && d.Artifact.Presence == finding.OtherVersion)
}

// citePackages keeps the lines that the findings cite, masked.
func (s *scan) citePackages(findings []finding.Finding) {
	sources := s.record.Result.Sources
	for i := range findings {
		f := &findings[i]
		// GitHub tells a rule's alerts apart by this alone, and one line declares all of a package's flaws.
		f.LineHash, f.Location = f.ID+":1", s.view.WholeLines(f.Location)
		places := f.Places()
		if !f.Placed() {
			places = places[1:]
		}
		for _, at := range places {
			if sources[at.Path] == nil {
				sources[at.Path] = map[int]string{}
			}
			s.view.Masked(at.Path).Keep(sources[at.Path], at, run.ContextLines)
		}
	}
}

// compareDependencies marks the flaws that the base of the change had, with as much reach.
func (s *scan) compareDependencies(ctx context.Context, now *stock, findings []finding.Finding) error {
	base := s.change.base
	before := &stock{Inventory: inventory.Read(ctx, base.tree, base.manifests())}
	asked := map[supply.Package]bool{}
	for _, d := range now.Dependencies {
		asked[d.Package] = true
	}
	var gone []advisory.Query
	for _, d := range before.Dependencies {
		if !asked[d.Package] && !d.Local {
			gone = append(gone, advisory.Query{Package: d.Package, Private: d.Private})
		}
	}
	var err error
	// A flaw that cannot be looked up for the base counts as new.
	if before.matched, err = s.source().Match(ctx, gone); err != nil {
		return err
	}
	maps.Copy(before.matched.Flaws, now.matched.Flaws)
	if base.view == nil {
		base.look()
	}
	old := base.flawedDependencies(ctx, before)
	identify.AssignToPackages(old)
	judge.Remember(old, s.policy.ledger, base.view, s.policy.limits)
	for i, match := range diff.CompareDependencies(old, findings) {
		if s.worse[findings[i].ID] = match.Worse; match.Before != nil && !match.Worse {
			findings[i].Known = finding.KnownInBase
		}
	}
	return nil
}
