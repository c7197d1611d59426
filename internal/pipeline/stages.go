package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/artifact"
	"github.com/sluice/sluice/internal/supply/inventory"
	"github.com/sluice/sluice/internal/supply/reach"
)

var allStages = []run.Stage{run.StageCode, run.StageDeps, run.StageArtifact}

// ParseStage reads a stage's name in any letter case.
func ParseStage(name string) (run.Stage, error) {
	return suggest.Choose("stage", name, allStages...)
}

func (s *scan) checkStages() error {
	for _, stage := range s.Stages {
		if !slices.Contains(allStages, stage) {
			return fmt.Errorf("unknown stage %q; use code, deps or artifact", stage)
		}
	}
	later := s.Artifact != "" || slices.ContainsFunc(s.Stages, func(stage run.Stage) bool { return stage != run.StageCode })
	withoutCode := len(s.Stages) > 0 && !slices.Contains(s.Stages, run.StageCode)
	switch {
	case s.sarifFiles != nil && later:
		return errors.New("a triage has only the code stage; check packages with sluice scan --stage deps")
	case s.Artifact == "" && slices.Contains(s.Stages, run.StageArtifact):
		return errors.New("the artifact stage needs a build to check; add --artifact PATH")
	case withoutCode && (len(s.With) > 0 || s.Review != nil && s.Review.steersHunt()):
		return errors.New("--with, --focus and --incremental are about the code stage; add code to --stage")
	}
	return nil
}

// StagesOf returns the stages that a scan with these options runs, in order.
func StagesOf(o Options) []run.Stage {
	asked := slices.Clone(o.Stages)
	if len(asked) == 0 {
		asked = append(asked, run.StageCode)
		if a := o.Advisories; a.URL != "" && !o.Offline || a.Dir != "" && (advisory.Source{Dir: a.Dir}).IsLocal() {
			asked = append(asked, run.StageDeps)
		}
	}
	if o.Artifact != "" {
		asked = append(asked, run.StageArtifact)
	}
	return slices.DeleteFunc(slices.Clone(allStages), func(stage run.Stage) bool { return !slices.Contains(asked, stage) })
}

func (s *scan) runs(stage run.Stage) bool { return slices.Contains(s.stages, stage) }

func (s *scan) checksPackages() bool { return s.runs(run.StageDeps) || s.runs(run.StageArtifact) }

func (s *scan) source() advisory.Source {
	return advisory.Source{Dir: s.Advisories.Dir, URL: s.Advisories.URL, Offline: s.Offline,
		MaxAge: time.Duration(s.policy.Config.MaxAdvisoryAgeDays) * 24 * time.Hour}
}

// A stock is what the deps and artifact stages collect before the code is looked at.
type stock struct {
	*inventory.Inventory
	// artifact is nil without that stage.
	artifact    *artifact.Artifact
	differences []artifact.Difference
	matched     *advisory.Result
}

// manifests lists the manifests and lockfiles in scope. Those in an artifact's folder are a part of what was built.
func (s *scan) manifests() (paths []string) {
	built, inside := s.repo.Inside(s.Artifact)
	for _, f := range s.files {
		if !f.Named || f.Skip != "" && f.Skip != run.SkipGenerated || !inventory.IsManifest(f.path) ||
			s.Artifact != "" && inside && built != "." && repo.Contains(built, f.path) {
			continue
		}
		if s.inspect(f); f.source != "" {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// startStock reads the packages and matches them while the code is parsed, unless policy may yet call that off.
func (s *scan) startStock(ctx context.Context) {
	paths := s.manifests()
	if !s.runs(run.StageDeps) && s.sarifFiles == nil {
		s.record.Result.Summary.Coverage.UncheckedManifests = len(paths)
	}
	if !s.checksPackages() {
		return
	}
	s.stock = sync.OnceValues(func() (*stock, error) { return s.takeStock(ctx, paths) })
	if !s.runs(run.StageCode) || s.runs(run.StageArtifact) || s.policy.gate.WhenBlocked != gate.Stop {
		start(s, func() error { _, err := s.stock(); return err })
	}
}

func (s *scan) takeStock(ctx context.Context, manifests []string) (_ *stock, err error) {
	declared := start(s, func() *inventory.Inventory { return inventory.Read(ctx, s.tree, manifests) })
	st := &stock{}
	if s.runs(run.StageArtifact) {
		if st.artifact, err = artifact.Read(ctx, s.Artifact, artifact.Options{Offline: s.Offline}); err != nil {
			return nil, err
		}
	}
	st.Inventory = declared()
	var queries []advisory.Query
	for _, d := range st.Dependencies {
		if s.runs(run.StageDeps) && !d.Local {
			queries = append(queries, advisory.Query{Package: d.Package, Private: d.Private})
		}
	}
	if st.artifact != nil {
		st.differences = st.artifact.Compare(st.Inventory)
		for _, c := range st.shipped() {
			queries = append(queries, advisory.Query{Package: c.Package, Private: c.Private})
		}
	}
	st.matched, err = s.source().Match(ctx, queries)
	return st, cmp.Or(err, ctx.Err())
}

// chooseLanguages keeps a scan without the code stage from parsing code that imports no flawed package.
func (s *scan) chooseLanguages() error {
	st, err := s.stock()
	if err != nil {
		return err
	}
	languages := map[string]bool{}
	for flawed := range st.matched.Flaws {
		languages[reach.Language(flawed.Ecosystem)] = true
	}
	// A verdict may cite any file, and must find it as a run with the code stage would.
	if !s.indexed || len(st.matched.Flaws)+len(st.differences) == 0 {
		s.needless = func(f *file) bool { return !analysis.Serves(f.path, languages) }
	}
	return nil
}

// failStage keeps the run from passing.
func (s *scan) failStage(reason string) {
	c := &s.record.Result.Summary.Coverage
	if reason = excerpt.Mask("", reason); !slices.Contains(c.Failures, reason) {
		c.Failures = append(c.Failures, reason)
	}
}
