package run

import (
	"time"

	"github.com/sluice/sluice/internal/finding"
)

// An Event is something that happened in a run: a Progress, PhaseDone, Notice, Warning, AreaDone, Found or Finished.
type Event interface{ event() }

// A Phase is one part of a run's work.
type Phase string

// The phases, in order.
const (
	PhaseList  Phase = "list"  // finding the files and the policy
	PhaseParse Phase = "parse" // reading and parsing source files
	PhaseSolve Phase = "solve" // following data, and searching the other files for secrets
	PhaseJudge Phase = "judge" // ids, ignore comments and the gate
	PhaseStore Phase = "store" // saving the run
)

// Progress says how far a phase is. Total is 0 when the phase has no steps to count.
type Progress struct {
	Phase       Phase
	Done, Total int
	// Tokens and CostUSD are what a model has used so far, and Left is how long the rest should take.
	Tokens  int
	CostUSD float64
	Left    time.Duration
}

// PhaseDone says how long a phase took.
type PhaseDone struct {
	Phase    Phase
	Duration time.Duration
	// Cached is the number of files that did not need parsing.
	Cached int
}

// A Warning is a mishap that does not stop the run. Its message may quote the repository.
type Warning struct{ Message string }

// Found carries one finding that the run shows.
type Found struct{ Finding finding.Finding }

// Finished is the last event of every run, also of one that failed.
type Finished struct{ Summary Summary }

func (Progress) event()  {}
func (PhaseDone) event() {}
func (Warning) event()   {}
func (Found) event()     {}
func (Finished) event()  {}
