package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
)

// messagesAPI is Anthropic's protocol. It sends no temperature, thinking setting, forced tool or prefill: each is
// an error on some current model.
type messagesAPI struct {
	messages anthropic.MessageService
	models   anthropic.ModelService
}

// newMessagesAPI makes services, not the SDK's client, which would read the environment.
func newMessagesAPI(s *Settings, client *http.Client) provider {
	options := []option.RequestOption{
		option.WithBaseURL(s.Endpoint() + "/"), option.WithHTTPClient(client), option.WithMaxRetries(0),
		option.WithRequestTimeout(24 * time.Hour), // the context sets the real one
	}
	for name, values := range s.address().Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	token := s.Credential.value()
	if token != "" {
		options = append(options, option.WithAPIKey(token))
	}
	if s.atVendor() && s.Credential.login != nil {
		options = append(options, option.WithConfig(s.Credential.login))
	}
	// Compatible servers may know only the first version of the API, and its header for keys. Our requests fit both.
	if !s.atVendor() {
		options = append(options, option.WithHeader("anthropic-version", "2023-06-01"))
		if token != "" {
			options = append(options, option.WithHeader("x-api-key", token))
		}
	}
	return &messagesAPI{anthropic.NewMessageService(options...), anthropic.NewModelService(options...)}
}

func (p *messagesAPI) listModels(ctx context.Context, x *exchange) error {
	_, err := p.models.List(ctx, anthropic.ModelListParams{Limit: anthropic.Int(1000)}, option.WithMiddleware(x.record))
	return err
}

func (p *messagesAPI) send(ctx context.Context, r *request, x *exchange) error {
	params := anthropic.MessageNewParams{Model: r.model, MaxTokens: int64(r.output)}
	cached := anthropic.NewCacheControlEphemeralParam()
	if r.prompt.System != "" { // the tools come first, so this mark covers them
		params.System = []anthropic.TextBlockParam{{Text: r.prompt.System, CacheControl: cached}}
	}
	for _, tool := range r.prompt.Tools {
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name: tool.Name, Description: anthropic.String(tool.Description),
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](tool.Schema),
		}})
	}
	// Without tools there is seldom a second turn, and a cache that is never read only adds to the price.
	continues := len(params.Tools) > 0 && !r.final
	if continues && r.quirks.vendor {
		params.CacheControl = cached
	}
	if len(params.Tools) > 0 && r.final { // the tools must stay, since thinking is bound to them
		params.ToolChoice.OfNone = &anthropic.ToolChoiceNoneParam{}
	}
	if r.prompt.Schema != nil {
		params.OutputConfig.Format.Schema = schemaMap(r.prompt.Schema)
	}
	for i, t := range r.turns {
		var blocks []anthropic.ContentBlockParamUnion
		if t.message == nil {
			for _, block := range t.state {
				blocks = append(blocks, param.Override[anthropic.ContentBlockParamUnion](block))
			}
			if len(blocks) > 0 {
				params.Messages = append(params.Messages, anthropic.NewAssistantMessage(blocks...))
			}
			continue
		}
		for _, result := range t.message.Results {
			blocks = append(blocks, anthropic.NewToolResultBlock(result.CallID, result.text(), result.IsError))
		}
		if t.message.Text != "" {
			text := anthropic.TextBlockParam{Text: t.message.Text}
			if i == 0 && len(params.Tools) > 0 {
				text.CacheControl = cached
			}
			blocks = append(blocks, anthropic.ContentBlockParamUnion{OfText: &text})
		}
		params.Messages = append(params.Messages, anthropic.NewUserMessage(blocks...))
	}
	_, err := p.messages.New(ctx, params, option.WithMiddleware(x.record), option.WithResponseBodyInto(new([]byte)))
	return err
}

func (*messagesAPI) parse(body []byte) (*response, error) {
	var message struct {
		Model       string
		Content     []json.RawMessage
		StopReason  string                    `json:"stop_reason"`
		StopDetails struct{ Category string } `json:"stop_details"`
		Usage       struct {
			Input      int `json:"input_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
			Output     int `json:"output_tokens"`
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return nil, err
	}
	if message.Content == nil && message.StopReason == "" {
		return nil, errors.New("it has no content")
	}
	u := message.Usage
	res := &response{model: message.Model, reason: message.StopReason,
		usage: Usage{Input: u.Input, CacheRead: u.CacheRead, CacheWrite: u.CacheWrite, Output: u.Output}}
	for _, raw := range message.Content {
		var block struct {
			Type, Text, ID, Name string
			Input                json.RawMessage
		}
		if err := json.Unmarshal(raw, &block); err != nil {
			return nil, err
		}
		switch block.Type {
		case "text":
			res.text += block.Text
			if strings.TrimSpace(block.Text) == "" {
				continue // the API sends such blocks, and refuses them
			}
		case "tool_use":
			res.calls = append(res.calls, newCall(block.ID, block.Name, block.Input))
		}
		res.state = append(res.state, raw)
	}
	switch message.StopReason {
	case "end_turn", "tool_use", "stop_sequence":
	case "max_tokens":
		res.failure = CutOff
	case "model_context_window_exceeded":
		res.failure = Overflow
	case "refusal":
		res.failure, res.reason = Refused, message.StopDetails.Category
	default:
		res.failure = UnknownFinish
	}
	return res, nil
}
