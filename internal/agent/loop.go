package agent

import (
	"context"
	"errors"
	"math"

	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/lookup"
)

const (
	// leastRoom is the fewest tokens for which another round of lookups is worth it.
	leastRoom = 600
	// maxCalls bounds the tool calls of one turn.
	maxCalls = 16

	withTools = "Look up what the pack lacks with the tools, several calls in one turn where you can. When you are done, reply with the JSON object alone."
	noTools   = "You have no tools: answer from the pack. Reply with the JSON object alone."
	lastTurn  = "No more lookups are possible. Answer now, from what you have seen, with the JSON object alone."
)

// Why an agent stopped without an answer.
var (
	ErrTurns  = errors.New("the model used all its turns without an answer")
	ErrTokens = errors.New("the model used all its tokens without an answer")
)

// Limits bound one agent.
type Limits struct {
	// Turns counts requests. The one repair is not among them.
	Turns int
	// Tokens bounds the sum over all requests and replies. Zero sets no bound.
	Tokens int
	// Window bounds one request with its reply, and Output the reply.
	Window, Output int
	// ReadLines and Matches bound what one tool call returns.
	ReadLines, Matches int
	// NoTools gives the model the pack and one question.
	NoTools bool
}

// An Outcome is what an agent did.
type Outcome struct {
	// Answers counts the answers that went to the check.
	Answers int
	// Read lists the files whose code the tools showed at length.
	Read []string
	// FailedLookup is set when a tool failed, and never worked afterwards.
	FailedLookup bool
	// Size is the tokens of the last request.
	Size int
}

// Overhead is the tokens that the loop adds to a task's first request.
func Overhead(tools bool) int {
	if !tools {
		return llm.EstimateTokens(noTools)
	}
	return llm.Prompt{System: withTools, Tools: Tools()}.Tokens()
}

// Run has a model answer a task. check returns an answer's faults, and the model gets one chance to mend them.
func Run(ctx context.Context, client *llm.Client, x *lookup.Index, task Task, limits Limits, check func(answer string) []string) (outcome Outcome, err error) {
	prompt := llm.Prompt{System: task.Instructions, Schema: task.Schema, MaxOutput: limits.Output}
	closing := noTools
	if !limits.NoTools && limits.Turns > 1 {
		prompt.Tools, closing = Tools(), withTools
	}
	conversation := client.Start(prompt)
	box := NewToolbox(x, limits.ReadLines, limits.Matches)
	defer func() { outcome.Read, outcome.FailedLookup = box.filesRead(), len(box.failed) > 0 }()

	message := llm.Message{Text: task.Pack + "\n\n" + task.Question + "\n" + closing}
	left, size := limits.Tokens, prompt.Tokens()
	if left == 0 {
		left = math.MaxInt32
	}
	for turn := 1; ; turn++ {
		size += llm.EstimateTokens(message.Text)
		for _, result := range message.Results {
			size += llm.EstimateTokens(result.Content)
		}
		if outcome.Size = size; size+limits.Output > left {
			return outcome, ErrTokens
		}
		reply, err := conversation.Send(ctx, message)
		if err != nil {
			return outcome, err
		}
		left, size = left-reply.Usage.Total(), conversation.Tokens()

		if len(reply.Calls) == 0 {
			outcome.Answers++
			faults := check(reply.Text)
			if len(faults) == 0 || outcome.Answers > 1 {
				return outcome, nil
			}
			message = llm.Message{Text: Repair(faults), Final: prompt.Tools != nil && turn+1 >= limits.Turns}
			continue
		}
		if message.Final || prompt.Tools == nil {
			return outcome, ErrTurns
		}
		room := min(limits.Window, left) - size - limits.Output - llm.EstimateTokens(lastTurn)
		message = llm.Message{}
		message.Results, room = box.answer(ctx, reply.Calls, room)
		// Another round means sending everything twice more.
		next := min(limits.Window, left) - limits.Output - room
		if turn+1 >= limits.Turns || room < leastRoom || 2*next+leastRoom+limits.Output+limits.Output/2 > left {
			message.Text, message.Final = lastTurn, true
		}
	}
}

// answer runs a turn's calls within room tokens, and returns the room that is left.
func (b *Toolbox) answer(ctx context.Context, calls []llm.ToolCall, room int) ([]llm.ToolResult, int) {
	// Counts are estimates, so a part of the room is kept back.
	margin := max(room, 0) / 8
	results := make([]llm.ToolResult, len(calls))
	for i, call := range calls {
		content, err := "", error(nil)
		switch {
		case call.Malformed:
			err = b.note(call.Name, errors.New("the arguments are not a JSON object"))
		case i >= maxCalls || room-margin < leastRoom/4:
			err = b.note(call.Name, errors.New("there is no room for this result"))
		default:
			content, err = b.Call(ctx, call.Name, call.Arguments, room-margin)
		}
		if err != nil {
			content = "Error: " + err.Error()
		}
		results[i] = llm.ToolResult{CallID: call.ID, Content: content, IsError: err != nil}
		room -= llm.EstimateTokens(content)
	}
	return results, room
}
