package run

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"
)

// idLayout is the time that a run's id starts with.
const idLayout = "20060102-150405"

// Started returns when the run began, to the second.
func (s *Summary) Started() time.Time {
	started, _ := time.Parse(idLayout, s.RunID[:min(len(s.RunID), len(idLayout))])
	return started
}

// NewSummary starts the summary of a run.
func NewSummary(started time.Time) Summary {
	return Summary{
		SchemaVersion: SchemaVersion,
		RunID:         fmt.Sprintf("%s-%06x", started.UTC().Format(idLayout), rand.N(1<<24)),
		Coverage:      Coverage{Stages: []Stage{}, Languages: []Language{}, Skipped: []Skipped{}, Problems: []Problem{}},
		Provenance:    Provenance{Version: Version()},
		Outputs:       []Output{},
	}
}

// Version is the version of Sluice that the Go toolchain recorded in this program, or "devel".
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/sluice/sluice" && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}
