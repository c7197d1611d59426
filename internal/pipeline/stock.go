package pipeline

import (
	"cmp"
	"context"
	"path"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/artifact"
	"github.com/sluice/sluice/internal/supply/inventory"
	"github.com/sluice/sluice/internal/supply/reach"
)

// A stock is what the deps and artifact stages collect before the code is looked at.
type stock struct {
	*inventory.Inventory
	// artifact is nil without that stage.
	artifact    *artifact.Artifact
	differences []artifact.Difference
	matched     *advisory.Result
}

func (s *scan) source() advisory.Source {
	return advisory.Source{Dir: s.Advisories.Dir, URL: s.Advisories.URL, Offline: s.Offline,
		MaxAge: time.Duration(s.policy.Config.MaxAdvisoryAgeDays) * 24 * time.Hour}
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
		s.markPrivateComponents(ctx, st)
		st.differences = st.artifact.Compare(st.Inventory)
		for _, c := range st.shipped() {
			queries = append(queries, advisory.Query{Package: c.Package, Private: c.Private})
		}
	}
	st.matched, err = s.source().Match(ctx, queries)
	return st, cmp.Or(err, ctx.Err())
}

// markPrivateComponents applies the project's registry settings to what the artifact holds and no manifest declares.
func (s *scan) markPrivateComponents(ctx context.Context, st *stock) {
	var homes, paths []string
	for _, manifest := range st.Manifests {
		homes = append(homes, path.Dir(manifest))
	}
	for _, f := range s.files {
		paths = append(paths, f.path)
	}
	declared := map[supply.Package]bool{}
	for _, d := range st.Dependencies {
		declared[d.Key()] = true
	}
	isPrivate := inventory.PrivateToProject(ctx, s.repo, homes, paths)
	for i, c := range st.artifact.Components {
		st.artifact.Components[i].Private = c.Private || !declared[c.Key()] && isPrivate(c.Package)
	}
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
