package llmtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/sluice/sluice/internal/llm"
)

type messagesWire struct{}

func (messagesWire) read(r *Request) (tools []llm.Tool, history []entry, err error) {
	var body struct {
		Model     string
		MaxTokens int `json:"max_tokens"`
		System    []struct{ Text string }
		Tools     []struct {
			Name, Description string
			Schema            json.RawMessage `json:"input_schema"`
		}
		ToolChoice   struct{ Type string } `json:"tool_choice"`
		OutputConfig struct {
			Format struct{ Schema json.RawMessage }
		} `json:"output_config"`
		Messages []struct {
			Role    string
			Content []struct {
				Type, Text, ID, Signature string
				ToolUseID                 string `json:"tool_use_id"`
				IsError                   bool   `json:"is_error"`
				Content                   []struct{ Text string }
			}
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return nil, nil, err
	}
	if r.Header.Get("Anthropic-Version") == "" || bytes.Count(r.Body, []byte(`"cache_control":{`)) > 4 {
		return nil, nil, errors.New("a request needs anthropic-version, and at most 4 cache marks")
	}
	r.Protocol, r.Model, r.MaxOutput, r.Schema = Messages, body.Model, body.MaxTokens, body.OutputConfig.Format.Schema
	for _, block := range body.System {
		r.System += block.Text
	}
	for _, tool := range body.Tools {
		tools = append(tools, llm.Tool(tool))
	}
	for _, message := range body.Messages {
		e := entry{isReply: message.Role == "assistant"}
		for _, block := range message.Content {
			switch {
			case block.Type == "text" && strings.TrimSpace(block.Text) == "":
				return nil, nil, errors.New("a text block cannot be empty")
			case block.Type == "tool_result" && e.Text != "":
				return nil, nil, errors.New("tool results must come before any text")
			case block.Type == "tool_result":
				result := llm.ToolResult{CallID: block.ToolUseID, IsError: block.IsError}
				for _, part := range block.Content {
					result.Content += part.Text
				}
				e.Results = append(e.Results, result)
			case block.Type == "tool_use":
				e.callIDs = append(e.callIDs, block.ID)
			}
			e.Text, e.signature = e.Text+block.Text, e.signature+block.Signature
		}
		history = append(history, e)
	}
	r.Final, err = forbidsTools(body.ToolChoice.Type)
	return tools, history, err
}

func (messagesWire) write(r Request, reply Reply) object {
	content := []object{{"type": "thinking", "thinking": "", "signature": r.signature}, {"type": "text", "text": reply.Text}}
	for i, call := range reply.Calls {
		var input any = call.Arguments
		if json.Valid([]byte(call.Arguments)) {
			input = json.RawMessage(call.Arguments)
		}
		content = append(content, object{"type": "tool_use", "id": callID(r, i), "name": call.Name, "input": input})
	}
	u := reply.Usage
	body := object{"id": "msg_1", "type": "message", "role": "assistant", "content": content,
		"stop_reason": reply.finish("end_turn", "tool_use", "max_tokens", "refusal"),
		"usage":       object{"input_tokens": u.Input, "cache_read_input_tokens": u.CacheRead, "cache_creation_input_tokens": u.CacheWrite, "output_tokens": u.Output}}
	if reply.Finish == Refusal {
		body["stop_details"] = object{"type": "refusal", "category": "cyber"}
	}
	return body
}

type function struct {
	Name, Description string
	Schema            json.RawMessage `json:"parameters"`
}

type chatWire struct{}

func (chatWire) read(r *Request) (tools []llm.Tool, history []entry, err error) {
	var body struct {
		Model               string
		MaxTokens           int `json:"max_tokens"`
		MaxCompletionTokens int `json:"max_completion_tokens"`
		Tools               []struct{ Function function }
		ToolChoice          string `json:"tool_choice"`
		ResponseFormat      struct {
			JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
		} `json:"response_format"`
		Messages []struct {
			Role, Content string
			Reasoning     string `json:"reasoning_content"`
			ToolCallID    string `json:"tool_call_id"`
			ToolCalls     []struct {
				ID       string
				Function struct{ Arguments string }
			} `json:"tool_calls"`
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return nil, nil, err
	}
	r.Protocol, r.Model, r.Schema = Chat, body.Model, body.ResponseFormat.JSONSchema.Schema
	r.MaxOutput = cmp.Or(body.MaxTokens, body.MaxCompletionTokens)
	for _, tool := range body.Tools {
		tools = append(tools, llm.Tool(tool.Function))
	}
	for _, message := range body.Messages {
		switch message.Role {
		case "system":
			r.System += message.Content
		case "user":
			history = addMessage(history, llm.Message{Text: message.Content})
		case "tool":
			history = addMessage(history, resultMessage(message.ToolCallID, message.Content))
		default:
			e := entry{Message: llm.Message{Text: message.Content}, isReply: true, signature: message.Reasoning}
			for _, call := range message.ToolCalls {
				if json.Unmarshal([]byte(call.Function.Arguments), new(object)) != nil {
					return nil, nil, errors.New("invalid tool call arguments")
				}
				e.callIDs = append(e.callIDs, call.ID)
			}
			history = append(history, e)
		}
	}
	r.Final, err = forbidsTools(body.ToolChoice)
	return tools, history, err
}

// resultMessage reads a tool's result in OpenAI's protocols, where only its text tells an error.
func resultMessage(id, content string) llm.Message {
	return llm.Message{Results: []llm.ToolResult{{CallID: id, Content: content, IsError: strings.HasPrefix(content, "Error: ")}}}
}

func (chatWire) write(r Request, reply Reply) object {
	message := object{"role": "assistant", "content": reply.Text, "reasoning_content": r.signature}
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, object{"id": callID(r, i), "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
	}
	if calls != nil {
		message["tool_calls"] = calls
	}
	if reply.Finish == Refusal {
		message["content"], message["refusal"] = nil, "I cannot help with that."
	}
	u := reply.Usage
	return object{"id": "chatcmpl-1", "object": "chat.completion",
		"choices": []object{{"index": 0, "message": message, "finish_reason": reply.finish("stop", "tool_calls", "length", "stop")}},
		"usage":   object{"prompt_tokens": u.Prompt(), "completion_tokens": u.Output, "total_tokens": u.Total(), "prompt_tokens_details": object{"cached_tokens": u.CacheRead}}}
}

type responsesWire struct{}

func (responsesWire) read(r *Request) (tools []llm.Tool, history []entry, err error) {
	var body struct {
		Model, Instructions string
		MaxOutputTokens     int `json:"max_output_tokens"`
		Store               *bool
		Tools               []function
		ToolChoice          string `json:"tool_choice"`
		Text                struct {
			Format struct{ Schema json.RawMessage }
		}
		Input []struct {
			Type, Role, Output string
			CallID             string `json:"call_id"`
			Encrypted          string `json:"encrypted_content"`
			Content            any
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return nil, nil, err
	}
	if body.Store == nil || *body.Store {
		return nil, nil, errors.New("the server would keep the code unless store is false")
	}
	r.Protocol, r.Model, r.System, r.MaxOutput, r.Schema = Responses, body.Model, body.Instructions, body.MaxOutputTokens, body.Text.Format.Schema
	for _, tool := range body.Tools {
		tools = append(tools, llm.Tool(tool))
	}
	for _, item := range body.Input {
		switch text, _ := item.Content.(string); {
		case item.Role == "user":
			history = addMessage(history, llm.Message{Text: text})
		case item.Type == "function_call_output":
			history = addMessage(history, resultMessage(item.CallID, item.Output))
		case item.Type == "reasoning":
			history = append(history, entry{isReply: true, signature: item.Encrypted})
		case len(history) == 0 || !history[len(history)-1].isReply:
			return nil, nil, errors.New("an item was provided without its required reasoning item")
		case item.Type == "function_call":
			history[len(history)-1].callIDs = append(history[len(history)-1].callIDs, item.CallID)
		}
	}
	r.Final, err = forbidsTools(body.ToolChoice)
	return tools, history, err
}

func (responsesWire) write(r Request, reply Reply) object {
	part := object{"type": "output_text", "text": reply.Text}
	if reply.Finish == Refusal {
		part = object{"type": "refusal", "refusal": "I cannot help with that."}
	}
	output := []object{{"type": "reasoning", "id": "rs_1", "summary": []object{}, "encrypted_content": r.signature},
		{"type": "message", "id": "msg_1", "role": "assistant", "content": []object{part}}}
	for i, call := range reply.Calls {
		output = append(output, object{"type": "function_call", "call_id": callID(r, i), "name": call.Name, "arguments": call.Arguments})
	}
	u := reply.Usage
	body := object{"id": "resp_1", "object": "response", "error": nil, "output": output,
		"status": reply.finish("completed", "completed", "incomplete", "completed"),
		"usage":  object{"input_tokens": u.Prompt(), "output_tokens": u.Output, "input_tokens_details": object{"cached_tokens": u.CacheRead}}}
	if reply.Finish == CutOff {
		body["incomplete_details"] = object{"reason": "max_output_tokens"}
	}
	return body
}
