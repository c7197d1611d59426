package llm

import (
	"errors"
	"fmt"
	"time"
)

// A Kind is why a call failed. The names are stable, so they can be stored.
type Kind string

// Failures that every later call would meet too: stop, and exit 2.
const (
	BadCredential Kind = "bad-credential"
	NoCredit      Kind = "no-credit"
	Unreachable   Kind = "unreachable"
	// Misconfigured is an unknown model, a redirect, a reply from another model, or an address that is no model server.
	Misconfigured Kind = "misconfigured"
)

// Limits of the budget: start no more tasks, and exit 3.
const (
	CostLimit  Kind = "cost-limit"
	TimeLimit  Kind = "time-limit"
	TokenLimit Kind = "token-limit"
)

// Failures of one task: leave it unchecked, and go on with the others.
const (
	Refused       Kind = "refused"
	CutOff        Kind = "cut-off"
	UnknownFinish Kind = "unknown-finish"
	// Overflow and Truncated may pass with a smaller prompt. Client.Info then has the window, if the server told it.
	Overflow  Kind = "overflow"
	Truncated Kind = "truncated"
	// NoTools passes with a Prompt that has none.
	NoTools Kind = "no-tools"
	// Unavailable is a rate limit, overload, server error or timeout that outlasted the retries.
	Unavailable Kind = "unavailable"
	// Rejected is any other request that the server would not take.
	Rejected Kind = "rejected"
)

// Fatal reports whether the connection is of no more use.
func (k Kind) Fatal() bool {
	return k == BadCredential || k == NoCredit || k == Unreachable || k == Misconfigured
}

// Limit reports whether the budget stopped the call.
func (k Kind) Limit() bool { return k == CostLimit || k == TimeLimit || k == TokenLimit }

// An Error is a failed call. When the caller's context ends, its error is returned instead.
type Error struct {
	Kind Kind
	// Message gives the cause and the next step. It holds no credential, but may quote the server: print it inert.
	Message string

	retry bool          // the failure may pass
	wait  time.Duration // how long the server asked us to wait
	lost  bool          // the server may have billed a reply that never arrived
	said  string        // the server's own words, in lower case
}

func (e *Error) Error() string { return e.Message }

// KindOf returns the kind of an Error, and "" for any other error.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return ""
}

func failf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
