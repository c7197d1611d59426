package mcp

import (
	"context"
	"errors"
	"fmt"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/textual"
)

// maxMessage bounds a failure's texts, which may quote an argument of any size.
const maxMessage = 4000

// A failure is why a call did not succeed, and what to do about it.
type failure struct {
	Code    code   `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

func (f *failure) Error() string { return f.Message }

// A code is the kind of a failure. Programs may depend on it.
type code string

const (
	invalidArguments code = "invalid_arguments"
	unknownTool      code = "unknown_tool"
	outsideRoots     code = "outside_roots"
	notFound         code = "not_found"
	answerRejected   code = "answer_rejected"
	taskWithdrawn    code = "task_withdrawn"
	cancelled        code = "cancelled"
	couldNotRun      code = "could_not_run"
	internalError    code = "internal_error"
	unauthorized     code = "unauthorized"
	forbidden        code = "forbidden"
)

func fail(kind code, hint, format string, args ...any) *failure {
	return &failure{kind, fmt.Sprintf(format, args...), hint}
}

// A failed is the whole answer of a call that failed.
type failed struct {
	Success bool    `json:"success"`
	Error   failure `json:"error"`
}

// failedBy gives any error the shape of a failure.
func failedBy(err error) failed {
	f, ok := errors.AsType[*failure](err)
	switch {
	case ok:
	case errors.Is(err, context.Canceled):
		f = fail(cancelled, "This is no pass. Call the tool again for a result.", "the call was cancelled")
	default:
		f = fail(couldNotRun, "This is no pass. Repair the cause and call the tool again, or tell the user; only they can change the server's flags.", "%v", err)
	}
	return failed{Error: failure{f.Code, textual.Clip(excerpt.Mask("", f.Message), maxMessage), textual.Clip(f.Hint, maxMessage)}}
}
