package gate

import (
	"context"
	"errors"

	"github.com/sluice/sluice/internal/run"
)

// Fail marks a summary as that of a run which err ended. No policy turns it into a pass.
func Fail(summary *run.Summary, err error) {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		summary.Status, summary.ExitCode, summary.Gate.Result = run.StatusIncomplete, run.ExitIncomplete, run.GateIncomplete
		summary.Stopped = &run.Stop{Reason: run.StopInterrupted}
		return
	}
	summary.Status, summary.ExitCode, summary.Gate.Result = run.StatusError, run.ExitError, run.GateError
	summary.Stopped = &run.Stop{Reason: run.StopError, Message: err.Error()}
}
