package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
)

func (s *scan) coverAdvisories(st *stock) {
	for _, gap := range st.matched.Gaps {
		s.failStage(gap.Reason)
	}
	s.failWithheld(st)
	var a run.Advisories
	if address, err := url.Parse(st.matched.Service); err == nil && (len(st.Dependencies) > 0 || st.artifact != nil) {
		a.Source = address.Host // the rest may hold a credential
	}
	for _, part := range st.matched.Copies {
		if a.Updated.IsZero() || part.Date.Before(a.Updated) {
			a.Updated, a.AgeDays = part.Date, max(int(s.record.Started.Sub(part.Date)/(24*time.Hour)), 0)
		}
	}
	if a != (run.Advisories{}) {
		s.record.Result.Summary.Coverage.Advisories = &a
	}
}

func (s *scan) coverDeps(st *stock) {
	result, deps := &s.record.Result, &run.Deps{Manifests: []run.Manifest{}}
	manifests := map[string]*run.Manifest{}
	of := func(path string) *run.Manifest {
		if manifests[path] == nil {
			manifests[path] = &run.Manifest{Path: path}
		}
		return manifests[path]
	}
	for _, path := range st.Manifests {
		of(path)
	}
	withheld, unpinned, missed := set(st.matched.Withheld), set(st.matched.Unpinned), map[supply.Package]bool{}
	for _, gap := range st.matched.Gaps {
		if !gap.Stale {
			maps.Copy(missed, set(gap.Packages))
		}
	}
	for _, d := range st.Dependencies {
		p, m := run.Package{Dependency: d, Artifact: st.holds(d.Package)}, of(d.Path)
		switch m.Packages++; {
		case d.Local:
		case withheld[d.Package]:
			deps.Private++
		case unpinned[d.Package]:
			deps.Unpinned, m.Unpinned = deps.Unpinned+1, m.Unpinned+1
		case !missed[d.Package]:
			deps.Packages, p.Checked = deps.Packages+1, true
		}
		result.Packages = append(result.Packages, p)
	}
	for _, gap := range st.Gaps {
		m, reason := of(gap.Path), excerpt.Mask(gap.Path, gap.Reason)
		if gap.Kind != supply.Unreadable {
			if m.Failure == "" {
				m.Note = cmp.Or(m.Note, reason)
			}
			continue
		}
		// A change does not answer for a file that it leaves as it was.
		if m.Failure, m.Note = reason, ""; s.change == nil || !s.change.fork.Shares(gap.Path) {
			s.failStage(gap.Path + " could not be read; repair it, or leave it out with --exclude")
		}
	}
	for _, path := range slices.Sorted(maps.Keys(manifests)) {
		if deps.Manifests = append(deps.Manifests, *manifests[path]); manifests[path].Failure == "" && len(st.matched.Gaps) == 0 {
			s.record.Files[path] |= run.CheckDeps
		}
	}
	result.Summary.Coverage.Deps = deps
}

// manyWithheld is the least number of private packages that fails the stage: a small project may use only its team's own.
const manyWithheld = 10

// failWithheld keeps a run from passing when most of an ecosystem is withheld, as behind a company's proxy of a registry.
func (s *scan) failWithheld(st *stock) {
	if len(st.matched.Withheld) < manyWithheld {
		return
	}
	asked := map[supply.Package]bool{}
	for _, d := range st.Dependencies {
		asked[d.Package] = s.runs(run.StageDeps)
	}
	if st.artifact != nil {
		for _, c := range st.shipped() {
			asked[c.Package] = true
		}
	}
	withheld, private, all := set(st.matched.Withheld), map[supply.Ecosystem]int{}, map[supply.Ecosystem]int{}
	for p := range asked {
		if asked[p] && p.Version != "" {
			if all[p.Ecosystem]++; withheld[p] {
				private[p.Ecosystem]++
			}
		}
	}
	for _, e := range slices.Sorted(maps.Keys(private)) {
		if private[e] >= manyWithheld && 2*private[e] > all[e] {
			s.failStage(fmt.Sprintf("%d of %d %s packages come from a private registry, and were not sent; to check them on this machine, run sluice db update %[3]s",
				private[e], all[e], e))
		}
	}
}

func (s *scan) coverArtifact(st *stock) {
	result := &s.record.Result
	a := &run.Artifact{Name: excerpt.Mask("", s.Artifact), Format: st.artifact.Form, Digest: st.artifact.Digest}
	for _, c := range st.shipped() {
		switch c.Kind {
		case supply.Runtime:
			a.Runtime++
		case supply.System:
			a.System++
		default:
			a.Libraries++
		}
	}
	shipped := map[supply.Package]bool{}
	for _, c := range st.artifact.Components {
		shipped[c.Package] = true
	}
	for _, p := range slices.Concat(st.matched.Unpinned, st.matched.Withheld) {
		if shipped[p] {
			a.Unmatched++
		}
	}
	for _, gap := range st.artifact.Gaps {
		if a.Gaps = append(a.Gaps, excerpt.Mask("", gap.Path+": "+gap.Reason)); gap.Kind == supply.Unreadable {
			s.failStage("the artifact could not be read in full")
		}
	}
	result.Components, result.Summary.Coverage.Artifact = st.artifact.Components, a
}

// concludeCoverage decides what the later stages make of the run's completeness.
func (s *scan) concludeCoverage() {
	summary := &s.record.Result.Summary
	c := &summary.Coverage
	checked := c.Artifact != nil || c.Deps != nil && (c.Deps.Packages > 0 || declaresNothing(c.Deps))
	if stop := summary.Stopped; stop != nil && stop.Reason == run.StopNothingChecked && (checked || c.Failures != nil) {
		summary.Stopped = nil
	}
	if c.Failures != nil {
		summary.Stopped = cmp.Or(summary.Stopped, &run.Stop{Reason: run.StopStageFailed})
	}
}

// declaresNothing reports whether there are manifests, and they are known to ask for no package.
func declaresNothing(d *run.Deps) bool {
	return len(d.Manifests) > 0 && d.Unpinned+d.Private == 0 && !slices.ContainsFunc(d.Manifests, func(m run.Manifest) bool { return m.Note != "" })
}

func set[T comparable](items []T) map[T]bool {
	all := make(map[T]bool, len(items))
	for _, item := range items {
		all[item] = true
	}
	return all
}
