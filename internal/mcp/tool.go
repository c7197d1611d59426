package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/textual"
)

// A tool describes one tool to the agent. Its zero hints are those of one that only reads, and only this machine.
type tool struct {
	name, title, description string
	// writes is set for a tool that changes the repository or the queue, and repeatable if a second call changes no more.
	writes, repeatable bool
	// connects is set for a tool that may reach another machine.
	connects bool
}

// add serves a tool. The SDK's typed handlers would do much of this, but they word their own failures.
func add[In, Out any](s *Server, t tool, handle func(context.Context, *sdk.CallToolRequest, In) (Out, error)) {
	input := schemaOf[In]()
	resolved := sync.OnceValues(func() (*jsonschema.Resolved, error) { return input.Resolve(nil) })
	s.tools = append(s.tools, t.name)
	s.sdk.AddTool(&sdk.Tool{
		Name: t.name, Title: t.title, Description: t.description, InputSchema: input, OutputSchema: outputSchema[Out](),
		Annotations: &sdk.ToolAnnotations{Title: t.title, ReadOnlyHint: !t.writes, IdempotentHint: !t.writes || t.repeatable,
			DestructiveHint: new(false), OpenWorldHint: new(t.connects)},
	}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return s.answer(ctx, t.name, func(ctx context.Context) (any, error) {
			schema, err := resolved()
			if err != nil {
				return nil, err
			}
			var in In
			if err := decodeArguments(request.Params.Arguments, schema, &in); err != nil {
				return nil, err
			}
			return handle(ctx, request, in)
		}), nil
	})
}

// answer runs a call, and gives whatever comes of it one of the two shapes.
func (s *Server) answer(ctx context.Context, name string, call func(context.Context) (any, error)) (result *sdk.CallToolResult) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	defer func() {
		if cause := recover(); cause != nil {
			s.Log(fmt.Sprintf("%s failed: %v\n%s", name, cause, debug.Stack()))
			result = resultOf(encodeFailure(fail(internalError, "This is a bug in Sluice, and no pass. Tell the user; the server's log has the details.",
				"%s failed: %v", name, cause)), true)
		}
	}()
	out, err := call(ctx)
	var data []byte
	if err == nil {
		data, err = encode(out)
	}
	if err != nil {
		if ctx.Err() != nil {
			err = context.Canceled // whatever broke, that is why
		}
		return resultOf(encodeFailure(err), true)
	}
	if fields := data[1:]; len(fields) > 1 {
		return resultOf(append([]byte(`{"success":true,`), fields...), false)
	}
	return resultOf([]byte(`{"success":true}`), false)
}

// resultOf holds the answer twice, since a client shows the model either the text or the structure.
func resultOf(data []byte, isError bool) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(data)}}, StructuredContent: json.RawMessage(data), IsError: isError}
}

func encodeFailure(err error) []byte {
	data, _ := encode(failedBy(err)) // it is plain text
	return data
}

// encode writes a value as JSON whose every string is inert, wherever it came from. An escape
// in the JSON would not do: the client decodes that, and the model then reads the hidden character.
// It leaves out the members that are null.
func encode(value any) ([]byte, error) {
	data, err := marshal(value)
	out := make([]byte, 0, len(data))
	for err == nil {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			break
		}
		end := start + 1
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		out = append(out, data[:start]...)
		literal := data[start : end+1]
		var isNull bool
		if data, isNull = bytes.CutPrefix(data[end+1:], []byte(":null")); isNull {
			if data[0] == '}' {
				out = bytes.TrimSuffix(out, []byte(","))
			}
			data = bytes.TrimPrefix(data, []byte(","))
			continue
		}
		var text string
		if err = json.Unmarshal(literal, &text); err == nil {
			if safe := inert.Source(text); safe != text {
				literal, err = marshal(safe)
			}
		}
		out = append(out, literal...)
	}
	return append(out, data...), err
}

// marshal leaves <, > and & as they are, since a model reads the text.
func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// refuseUnknownTools adds a failure, as its data, to the protocol's error for a tool that does not exist.
func (s *Server) refuseUnknownTools(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && !slices.Contains(s.tools, call.Params.Name) {
			name := textual.Clip(call.Params.Name, 100)
			f := fail(unknownTool, suggest.Hint(name, s.tools), "unknown tool %q", name)
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: f.Message + "; " + f.Hint, Data: encodeFailure(f)}
		}
		return next(ctx, method, request)
	}
}
