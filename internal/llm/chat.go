package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"
)

// openAIOptions are for services, not the SDK's client, which would read the environment.
func openAIOptions(s *Settings, client *http.Client) []option.RequestOption {
	options := []option.RequestOption{option.WithBaseURL(s.Endpoint() + "/"), option.WithHTTPClient(client), option.WithMaxRetries(0)}
	for name, values := range s.address().Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	switch token := s.Credential.value(); {
	case token == "":
	case s.atAzure() && !strings.HasPrefix(token, "eyJ"): // an Entra token is a JWT, and goes as a bearer
		options = append(options, option.WithHeader("api-key", token))
	default:
		options = append(options, option.WithAPIKey(token))
	}
	return options
}

func (s *Settings) atAzure() bool {
	address := s.address()
	return strings.HasSuffix(address.Hostname(), ".openai.azure.com") || strings.HasPrefix(address.Path, "/openai/deployments/")
}

// openAIModels lists models for both of OpenAI's APIs.
type openAIModels struct{ models openai.ModelService }

func (p *openAIModels) listModels(ctx context.Context, x *exchange) error {
	_, err := p.models.List(ctx, option.WithMiddleware(x.record))
	return err
}

// chatAPI is OpenAI's chat completions, which most other servers speak too.
type chatAPI struct {
	openAIModels
	completions openai.ChatCompletionService
}

func newChatAPI(s *Settings, client *http.Client) provider {
	options := openAIOptions(s, client)
	return &chatAPI{openAIModels{openai.NewModelService(options...)}, openai.NewChatCompletionService(options...)}
}

func (p *chatAPI) send(ctx context.Context, r *request, x *exchange) error {
	params := openai.ChatCompletionNewParams{Model: r.model}
	if r.quirks.completionTokens {
		params.MaxCompletionTokens = openai.Int(int64(r.output))
	} else {
		params.MaxTokens = openai.Int(int64(r.output))
	}
	if r.quirks.ollama { // it would use 1.0; elsewhere, reasoning models refuse any value
		params.Temperature = openai.Float(0.2)
	}
	for _, tool := range r.prompt.Tools {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: schemaMap(tool.Schema),
		}))
	}
	if len(params.Tools) > 0 && r.final {
		params.ToolChoice.OfAuto = openai.String("none")
	}
	if r.prompt.Schema != nil {
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: "answer", Strict: openai.Bool(true), Schema: r.prompt.Schema,
		}}
	}
	if r.prompt.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(r.prompt.System))
	}
	for _, t := range r.turns {
		if t.message == nil {
			params.Messages = append(params.Messages, param.Override[openai.ChatCompletionMessageParamUnion](t.state[0]))
			continue
		}
		for _, result := range t.message.Results {
			params.Messages = append(params.Messages, openai.ToolMessage(result.text(), result.CallID))
		}
		if t.message.Text != "" {
			params.Messages = append(params.Messages, openai.UserMessage(t.message.Text))
		}
	}
	_, err := p.completions.New(ctx, params, option.WithMiddleware(x.record), option.WithResponseBodyInto(new([]byte)))
	return err
}

// A chatMessage is the part of a reply that goes back to the server. Reasoning goes back under the name that it came.
type chatMessage struct {
	Role             string          `json:"role"`
	Content          json.RawMessage `json:"content"`
	Refusal          string          `json:"refusal,omitempty"`
	Reasoning        json.RawMessage `json:"reasoning,omitempty"`
	ReasoningContent json.RawMessage `json:"reasoning_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	ToolCalls        []struct {
		ID       string `json:"id"`
		Type     string `json:"type"`
		Function struct {
			Name      string          `json:"name"`
			Arguments json.RawMessage `json:"arguments"`
		} `json:"function"`
		ExtraContent json.RawMessage `json:"extra_content,omitempty"` // where Gemini signs its reasoning
	} `json:"tool_calls,omitempty"`
}

func (*chatAPI) parse(body []byte) (*response, error) {
	var completion struct {
		Model   string
		Choices []struct {
			Message      chatMessage
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
			Total      int `json:"total_tokens"`
			Details    struct {
				Cached int `json:"cached_tokens"`
			} `json:"prompt_tokens_details"`
		}
	}
	if err := json.Unmarshal(body, &completion); err != nil {
		return nil, err
	}
	if len(completion.Choices) == 0 {
		return nil, errors.New("it has no choices")
	}
	u, message := completion.Usage, completion.Choices[0].Message
	res := &response{model: completion.Model, text: contentText(message.Content), reason: completion.Choices[0].FinishReason,
		usage: Usage{Input: u.Prompt - u.Details.Cached, CacheRead: u.Details.Cached, Output: u.Completion}}
	if u.Prompt > 0 { // some servers count reasoning in the total alone
		res.usage.Output = max(u.Completion, u.Total-u.Prompt)
	}
	seen := map[string]bool{"": true}
	for i := range message.ToolCalls {
		c := &message.ToolCalls[i]
		if seen[c.ID] {
			c.ID = rand.Text()[:9] // Mistral's template takes no other length
		}
		seen[c.ID] = true
		call := newCall(c.ID, c.Function.Name, c.Function.Arguments)
		res.calls = append(res.calls, call)
		// Ollama refuses a history with the broken arguments that it returned.
		c.Type = "function"
		c.Function.Arguments, _ = json.Marshal(string(call.Arguments))
	}
	message.Role = "assistant"
	if res.text == "" && len(res.calls) == 0 {
		message.Content = []byte(`""`)
	}
	state, err := json.Marshal(message)
	res.state = []json.RawMessage{state}
	switch {
	case message.Refusal != "" || res.reason == "content_filter":
		res.failure, res.reason = Refused, cmp.Or(message.Refusal, res.reason)
	case res.reason == "length":
		res.failure = CutOff
	case res.reason != "stop" && res.reason != "tool_calls":
		res.failure = UnknownFinish
	}
	return res, err
}

// contentText reads content that is a string, a list of parts or null.
func contentText(content json.RawMessage) string {
	var text string
	var parts []struct{ Type, Text string }
	if json.Unmarshal(content, &text) != nil && json.Unmarshal(content, &parts) == nil {
		for _, part := range parts {
			if part.Type == "text" {
				text += part.Text
			}
		}
	}
	return text
}
