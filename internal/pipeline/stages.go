package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/supply/advisory"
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

// failStage keeps the run from passing.
func (s *scan) failStage(reason string) {
	c := &s.record.Result.Summary.Coverage
	if reason = excerpt.Mask("", reason); !slices.Contains(c.Failures, reason) {
		c.Failures = append(c.Failures, reason)
	}
}
