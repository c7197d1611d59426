package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

// A Conversation only ever grows: providers bind a model's reasoning to all that came before it, and cache that.
// It is for one goroutine.
type Conversation struct {
	client   *Client
	prompt   Prompt
	provider provider
	turns    []turn
	// pending are the calls that the next message must answer. asText is set if the model wrote them as text.
	pending []ToolCall
	asText  bool
	size    size
	// least is the fewest tokens that a server can count in the turns so far, if it has dropped none.
	least int
	// uncounted is set for a server whose counts of prompt tokens mean nothing.
	uncounted bool
}

// Start opens a conversation. It sends nothing.
func (c *Client) Start(prompt Prompt) *Conversation {
	prompt.MaxOutput = cmp.Or(prompt.MaxOutput, DefaultMaxOutput)
	if !c.settings.StructuredOutput {
		prompt.Schema = nil
	}
	return &Conversation{client: c, prompt: prompt, size: prompt.size(), least: measure(prompt.System).floor}
}

// Tokens returns the size of the conversation so far: the server's count where there is one.
func (v *Conversation) Tokens() int { return v.size.estimate }

// Send adds a message and returns the model's reply. After an error the conversation is as it was before.
func (v *Conversation) Send(ctx context.Context, m Message) (Reply, error) {
	if !slices.EqualFunc(v.pending, m.Results, func(c ToolCall, r ToolResult) bool { return c.ID == r.CallID }) {
		return Reply{}, errors.New("a message must answer each tool call of the last reply, in order")
	}
	if len(m.Results) == 0 && strings.TrimSpace(m.Text) == "" {
		return Reply{}, errors.New("a message cannot be empty")
	}
	m.Results = slices.Clone(m.Results)
	if v.asText {
		m = resultsAsText(v.pending, m)
	}
	c := v.client
	bounded, cancel := c.budget.bound(ctx)
	defer cancel()
	var reply Reply
	if err := c.retry(bounded, func() error { return v.attempt(bounded, &m, &reply) }); err != nil {
		return Reply{Usage: reply.Usage, USD: reply.USD}, c.outward(ctx, err)
	}
	return reply, nil
}

// attempt makes one call, and makes it again in another form as long as the server's refusals teach one.
func (v *Conversation) attempt(ctx context.Context, m *Message, reply *Reply) error {
	c, whole := v.client, v.size.plus(m.size())
	output := v.prompt.MaxOutput
	for {
		c.mu.Lock()
		info, quirks := c.info, c.quirks
		c.mu.Unlock()
		if len(v.turns) == 0 {
			if v.provider = c.usual; quirks.responses {
				v.provider = c.responses
			}
		}
		output = min(output, cmp.Or(quirks.maxOutput, output))
		room, fits := roomForOutput(info, whole.estimate)
		if !fits {
			return failf(Overflow, "a prompt of about %d tokens leaves no room for a reply in the model's context window of %d; %s", whole.estimate, info.Window, c.WindowHint())
		}
		held, err := c.budget.reserve(ctx, info.Price, whole.ceiling, min(output, room))
		if err != nil {
			return err
		}
		r := &request{info.Model, v.prompt, append(slices.Clip(v.turns), turn{message: m}), m.Final, held.output, quirks}
		res, failure := v.call(ctx, r)
		if failure == nil {
			counted := v.count(res, whole)
			reply.Usage, reply.USD = reply.Usage.Add(res.usage), reply.USD+held.settle(res.usage)
			if failure = v.judge(res, r, counted); failure == nil {
				v.accept(res, r, whole, counted, reply)
				return nil
			}
			if failure.Kind == CutOff && held.short != nil {
				return held.short
			}
			if failure.Kind == CutOff && room < output {
				failure.Message += "; " + c.WindowHint()
			} else if failure.Kind == CutOff {
				failure.Message += "; try again, or try another model"
			}
			return failure
		}
		if failure.lost {
			held.lose()
		} else {
			held.release()
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		// Some servers count the whole of the output limit against the window.
		if failure.Kind == Overflow && r.output > leastOutput && textual.HoldsAny(failure.said, "max_tokens", "in the completion", "output tokens") {
			output = max(r.output/2, leastOutput)
		} else if !v.adapt(failure, r) {
			return failure
		}
	}
}

// roomForOutput returns how long a reply the window allows, with a margin for error in the prompt's estimate.
func roomForOutput(info Info, prompt int) (room int, fits bool) {
	const shortestReply = 256
	if info.WindowAssumed {
		return DefaultMaxOutput * 8, true // the server will say
	}
	left := info.Window - prompt
	return max(left-min(prompt/8, left/2), shortestReply), left >= shortestReply
}

// call sends one request.
func (v *Conversation) call(ctx context.Context, r *request) (*response, *Error) {
	c := v.client
	if c.settings.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.settings.Timeout)
		defer cancel()
	}
	x := &exchange{redactor: &c.redactor}
	if failure := c.classify(ctx, x, v.provider.send(ctx, r, x)); failure != nil {
		return nil, failure
	}
	res, err := v.provider.parse(x.body)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		failure := failf(Unavailable, "%s sent something other than a model's reply (%q)", c.settings.Endpoint(), c.quote(string(x.body)))
		failure.retry, failure.lost = true, true
		if !c.answered && strings.HasPrefix(x.header.Get("Content-Type"), "text/html") {
			failure = failf(Misconfigured, "%s answers with a web page; check the base URL and any proxy", c.settings.Endpoint())
		}
		return nil, failure
	}
	c.answered, c.exhausted = true, 0
	return res, nil
}

// adapt learns from a refused request, and reports whether another form of it is worth sending.
func (v *Conversation) adapt(failure *Error, r *request) bool {
	c, sent := v.client, r.quirks
	if failure.retry || failure.Kind == BadCredential || failure.Kind == Overflow {
		return false
	}
	has := func(phrases ...string) bool { return textual.HoldsAny(failure.said, phrases...) }
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case !sent.responses && c.responses != nil && c.settings.API == "" && len(v.turns) == 0 && has("v1/responses", "responses api"):
		c.quirks.responses = true
	case has("max_tokens", "max_completion_tokens", "max_output_tokens") && has("too large", "at most", "range", "maximum", "less than") && r.output > leastOutput:
		c.quirks.maxOutput = max(r.output/2, leastOutput)
	case !sent.completionTokens && has("max_completion_tokens"):
		c.quirks.completionTokens = true
	case sent.responses && !sent.plainReasoning && has("encrypted content is not supported", `"include"`):
		c.quirks.plainReasoning = true
	default:
		return false
	}
	return true
}

// count fills in the usage that a server left out. It returns the server's own count of the prompt, or 0.
func (v *Conversation) count(res *response, prompt size) int {
	u := &res.usage
	u.Input, u.CacheRead, u.CacheWrite, u.Output = max(u.Input, 0), max(u.CacheRead, 0), max(u.CacheWrite, 0), max(u.Output, 0)
	counted := u.Prompt()
	if counted == 0 {
		u.Input, u.Estimated = prompt.estimate, true
	}
	if u.Output == 0 && (res.text != "" || len(res.calls) > 0) {
		for _, part := range res.state {
			u.Output += EstimateTokens(string(part))
		}
		u.Output, u.Estimated = min(u.Output, v.prompt.MaxOutput), true
	}
	// No window is this small, so such a count of a longer prompt is a gateway's placeholder.
	const smallestWindow = 256
	if len(v.turns) == 0 {
		v.uncounted = counted < smallestWindow && counted < prompt.floor
	}
	if v.uncounted {
		return 0
	}
	return counted
}

// judge returns why a reply cannot be used, or nil.
func (v *Conversation) judge(res *response, r *request, counted int) *Error {
	c := v.client
	if c.settings.Model == AutoModel && res.model != "" && !sameModel(res.model, r.model) {
		return failf(Misconfigured, "--model auto chose %q, but the server now answers as %q; name the model with --model", r.model, c.quote(res.model))
	}
	if failure := v.truncation(res, r, counted); failure != nil {
		return failure
	}
	malformed := slices.ContainsFunc(res.calls, func(call ToolCall) bool { return call.Malformed })
	whole := !malformed && (len(res.calls) > 0 || endsInObject(res.text))
	switch {
	case res.failure == Refused:
		return failf(Refused, "the model refused (%s); providers sometimes refuse security work, so try another model", cmp.Or(c.quote(res.reason), "no reason given"))
	case res.failure == Overflow:
		return failf(Overflow, "the reply was cut off at the end of the context window; %s", c.WindowHint())
	// vLLM, and the Responses API of Ollama and llama.cpp, can report a reply that was cut off as complete.
	case res.failure == CutOff || !whole && res.usage.Output >= r.output:
		return failf(CutOff, "the reply was cut off at its limit of %d tokens", r.output)
	case res.failure == UnknownFinish && res.reason != "":
		return failf(UnknownFinish, "the reply ended for an unknown reason (%q)", c.quote(res.reason))
	case res.failure == UnknownFinish && !whole:
		return failf(UnknownFinish, "the reply ended with no finish reason, and may be incomplete")
	}
	return nil
}

// truncation notices a server that dropped part of the prompt and answered as if it had not.
func (v *Conversation) truncation(res *response, r *request, counted int) *Error {
	c := v.client
	if counted == 0 || r.quirks.vendor {
		return nil
	}
	const slack = 16 // for a template that closes a turn differently once another follows
	added := r.message().size()
	estimate, info := v.size.estimate+added.estimate, c.Info()
	// A prompt cut to fit is counted at just the window, and windows are powers of two.
	atWindow := counted >= 2048 && counted&(counted-1) == 0 && estimate > counted && info.WindowAssumed
	// Ollama also drops the start of the prompt to make room while it writes.
	shifted := r.quirks.ollama && !info.WindowAssumed && c.settings.ContextSize != info.Window &&
		(counted >= info.Window || counted+res.usage.Output > info.Window)
	if shifted {
		return failf(Truncated, "the conversation filled the window of %d tokens, so the server silently dropped part of it; %s", info.Window, c.WindowHint())
	}
	if !atWindow && counted+slack >= v.least+added.floor {
		return nil
	}
	if len(v.turns) == 0 && counted < info.Window && (info.WindowAssumed || info.Window == c.settings.ContextSize) {
		c.learnWindow(counted)
	}
	return failf(Truncated, "the server silently dropped part of the prompt (it counted %d tokens of about %d); %s", counted, estimate, c.WindowHint())
}

// accept adds a turn and its reply to the conversation.
func (v *Conversation) accept(res *response, r *request, whole size, counted int, reply *Reply) {
	reply.Text, reply.Calls = withoutThinking(res.text), res.calls
	v.asText = false
	if len(reply.Calls) == 0 && !r.quirks.vendor {
		reply.Calls = recoverCalls(reply.Text, v.prompt.Tools, fmt.Sprintf("text%d-", len(r.turns)))
		v.asText = len(reply.Calls) > 0
	}
	written := measure(reply.Text)
	for i, call := range reply.Calls {
		written = written.plus(measure(call.Name, string(call.Arguments)))
		reply.Calls[i].Name = v.client.redactor.reply(call.Name)
		reply.Calls[i].Arguments = []byte(v.client.redactor.reply(string(call.Arguments)))
	}
	reply.Text = v.client.redactor.reply(reply.Text)

	// Later counts may leave out earlier reasoning, so only the first, which has none, is a floor for them.
	if len(v.turns) == 0 && counted > 0 {
		v.least = counted
	} else {
		v.least += r.message().size().floor
	}
	if counted > 0 {
		whole = size{estimate: counted, ceiling: counted}
	}
	v.size = whole.plus(size{estimate: res.usage.Output, ceiling: max(res.usage.Output, written.ceiling)}).plus(framing)
	v.turns, v.pending = append(v.turns, turn{message: r.message()}, turn{state: res.state}), slices.Clone(reply.Calls)
}
