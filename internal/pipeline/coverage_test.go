package pipeline

import (
	"testing"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

func TestUnfinishedFunctionsShowInCoverage(t *testing.T) {
	for _, c := range []struct {
		gaps     []analysis.Gap
		problems int
		stopped  bool
	}{
		{[]analysis.Gap{{Path: "a.py"}, {Path: "b.py"}}, 0, false},
		{[]analysis.Gap{{Path: "a.py", Failed: true}, {Path: "a.py", Failed: true}}, 2, false},
		{[]analysis.Gap{{Path: "a.py", Failed: true}, {Path: "b.py", Failed: true}}, 2, true},
	} {
		s := &scan{stages: []run.Stage{run.StageCode}, repo: &repo.Repo{Targets: []repo.Target{{Path: ".", IsFolder: true}}}, byPath: map[string]*file{}}
		for _, path := range []string{"a.py", "b.py", "c.py"} {
			s.byPath[path] = &file{path: path, Decision: scope.Decision{Named: true}, language: "Python", lines: 1, checked: run.CheckAnalyzer}
			s.files = append(s.files, s.byPath[path])
		}
		s.solved = &analysis.Result{Gaps: c.gaps}
		s.cover()
		summary := s.record.Result.Summary
		if len(summary.Coverage.Problems) != c.problems || (summary.Stopped != nil) != c.stopped || (s.record.Files["a.py"] == 0) != (c.problems > 0) {
			t.Errorf("%+v: got %+v, with files %v", c.gaps, summary, s.record.Files)
		}
	}
}
