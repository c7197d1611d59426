package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
)

// responsesAPI is OpenAI's Responses API. The server is asked to store nothing, so reasoning travels encrypted.
type responsesAPI struct {
	openAIModels
	responses responses.ResponseService
}

func newResponsesAPI(s *Settings, client *http.Client) provider {
	options := openAIOptions(s, client)
	return &responsesAPI{openAIModels{openai.NewModelService(options...)}, responses.NewResponseService(options...)}
}

func (p *responsesAPI) send(ctx context.Context, r *request, x *exchange) error {
	params := responses.ResponseNewParams{Model: r.model, MaxOutputTokens: openai.Int(int64(r.output)), Store: openai.Bool(false)}
	if r.prompt.System != "" {
		params.Instructions = openai.String(r.prompt.System)
	}
	if !r.quirks.plainReasoning {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	for _, tool := range r.prompt.Tools {
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: schemaMap(tool.Schema), Strict: openai.Bool(false),
		}})
	}
	if len(params.Tools) > 0 && r.final {
		params.ToolChoice.OfToolChoiceMode = openai.Opt(responses.ToolChoiceOptionsNone)
	}
	if r.prompt.Schema != nil {
		params.Text.Format.OfJSONSchema = &responses.ResponseFormatTextJSONSchemaConfigParam{
			Name: "answer", Strict: openai.Bool(true), Schema: schemaMap(r.prompt.Schema),
		}
	}
	add := func(item any) {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, param.Override[responses.ResponseInputItemUnionParam](item))
	}
	for _, t := range r.turns {
		for _, item := range t.state {
			add(item)
		}
		if t.message == nil {
			continue
		}
		for _, result := range t.message.Results {
			add(map[string]string{"type": "function_call_output", "call_id": result.CallID, "output": result.text()})
		}
		if t.message.Text != "" {
			add(map[string]string{"type": "message", "role": "user", "content": t.message.Text})
		}
	}
	_, err := p.responses.New(ctx, params, option.WithMiddleware(x.record), option.WithResponseBodyInto(new([]byte)))
	return err
}

func (*responsesAPI) parse(body []byte) (*response, error) {
	var reply struct {
		Model, Status string
		Output        []json.RawMessage
		Incomplete    struct{ Reason string } `json:"incomplete_details"`
		Usage         struct {
			Input   int `json:"input_tokens"`
			Output  int `json:"output_tokens"`
			Details struct {
				Cached  int `json:"cached_tokens"`
				Written int `json:"cache_write_tokens"`
			} `json:"input_tokens_details"`
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, err
	}
	if reply.Output == nil && reply.Status == "" {
		return nil, errors.New("it has no output")
	}
	u := reply.Usage
	res := &response{model: reply.Model, state: reply.Output, reason: cmp.Or(reply.Incomplete.Reason, reply.Status),
		usage: Usage{Input: u.Input - u.Details.Cached - u.Details.Written, CacheRead: u.Details.Cached, CacheWrite: u.Details.Written, Output: u.Output}}
	switch res.reason {
	case "completed":
	case "max_output_tokens":
		res.failure = CutOff
	case "content_filter":
		res.failure = Refused
	default:
		res.failure = UnknownFinish
	}
	for _, raw := range reply.Output {
		var item struct {
			Type, Name string
			CallID     string `json:"call_id"`
			Arguments  json.RawMessage
			Content    []struct{ Type, Text, Refusal string }
		}
		if err := json.Unmarshal(raw, &item); err != nil {
			return nil, err
		}
		if item.Type == "function_call" {
			res.calls = append(res.calls, newCall(item.CallID, item.Name, item.Arguments))
		}
		for _, part := range item.Content {
			switch part.Type {
			case "output_text":
				res.text += part.Text
			case "refusal":
				res.failure, res.reason = Refused, part.Refusal
			}
		}
	}
	return res, nil
}
