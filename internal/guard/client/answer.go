package client

import (
	"github.com/sluice/sluice/internal/guard"
	"github.com/sluice/sluice/internal/guard/policy"
)

type object = map[string]any

// answer returns what to print for a decision, or nil for nothing.
func (c Client) answer(event string, kind guard.Kind, d guard.Decision) object {
	if c == Cursor {
		return cursorAnswer(kind, d)
	}
	switch {
	case d.Action != policy.Allow && c == Gemini:
		return object{"decision": d.Action.String(), "reason": d.Reason, "systemMessage": d.Reason}
	case d.Action != policy.Allow:
		// Codex fails the hook, and runs the call, if it meets a field that it does not know.
		return object{"hookSpecificOutput": object{"hookEventName": "PreToolUse", "permissionDecision": d.Action.String(), "permissionDecisionReason": d.Reason}}
	case d.Warning != "":
		return object{"hookSpecificOutput": object{"hookEventName": event, "additionalContext": d.Warning}}
	case d.Notice != "":
		return object{"systemMessage": d.Notice}
	case c == Gemini:
		return object{}
	}
	// An explicit allow would skip Claude Code's own prompt, and is an error to Codex.
	return nil
}

// cursorAnswer is never empty, since Cursor may take no output for a failure.
func cursorAnswer(kind guard.Kind, d guard.Decision) object {
	switch {
	case d.Action != policy.Allow:
		return object{"permission": d.Action.String(), "user_message": d.Reason, "agent_message": d.Reason}
	case kind == guard.BeforeCall:
		return object{"permission": "allow"}
	case kind == guard.Prompt && d.Notice != "":
		return object{"continue": true, "user_message": d.Notice}
	case kind == guard.Prompt:
		return object{"continue": true}
	case d.Warning != "":
		return object{"additional_context": d.Warning}
	}
	return object{}
}
