package mcp

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	bearer     = "a-token-for-tests"
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
)

// listen serves on a port of its own, and returns the address to connect to.
func listen(t testing.TB, s *Server, options HTTP) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	options.Token = bearer
	stopped := make(chan error)
	go func() { stopped <- s.Serve(listener, options) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String() + options.Path()
}

type withToken struct{}

func (withToken) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+bearer)
	return http.DefaultTransport.RoundTrip(r)
}

// overEachTransport gives test a function that connects a client to a server.
func overEachTransport(t *testing.T, test func(t *testing.T, connect func(*Server, *sdk.ClientOptions) *client)) {
	web := &http.Client{Transport: withToken{}}
	for _, name := range []string{"stdio 2025-06-18", "stdio " + firstSessionless, "http 2025-06-18", "http " + firstSessionless, "sse 2024-11-05"} {
		t.Run(name, func(t *testing.T) {
			kind, version, _ := strings.Cut(name, " ")
			test(t, func(s *Server, options *sdk.ClientOptions) *client {
				var transport sdk.Transport
				switch kind {
				case "stdio":
					transport = stdioOf(s)
				case "http":
					transport = &sdk.StreamableClientTransport{Endpoint: listen(t, s, HTTP{}), HTTPClient: web, MaxRetries: -1}
				case "sse":
					transport = &sdk.SSEClientTransport{Endpoint: listen(t, s, HTTP{SSE: true}), HTTPClient: web}
				}
				c := connectBy(t, transport, options, version)
				if got := c.InitializeResult().ProtocolVersion; got != version {
					t.Fatalf("the version is %s", got)
				}
				return c
			})
		})
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("never true: ", what)
		}
	}
}

func TestProgress(t *testing.T) {
	root := folderOf(t, shop)
	overEachTransport(t, func(t *testing.T, connect func(*Server, *sdk.ClientOptions) *client) {
		var lock sync.Mutex
		var last sdk.ProgressNotificationParams
		c := connect(serverFor(t, root), &sdk.ClientOptions{ProgressNotificationHandler: func(_ context.Context, r *sdk.ProgressNotificationClientRequest) {
			lock.Lock()
			defer lock.Unlock()
			if r.Params.Progress <= last.Progress || r.Params.ProgressToken != "mine" {
				t.Errorf("%+v follows %+v", r.Params, last)
			}
			last = *r.Params
		}})
		params := &sdk.CallToolParams{Name: "scan_repository"}
		params.SetProgressToken("mine")
		if result := must(c.CallTool(t.Context(), params)); result.IsError {
			t.Fatal(result.StructuredContent)
		}
		eventually(t, "each phase is reported", func() bool {
			lock.Lock()
			defer lock.Unlock()
			return last.Progress >= 3 && strings.HasPrefix(last.Message, "Following data")
		})
		c.call("get_findings", nil).is("findings.0.rule", "sql-injection")
	})
}

// The model is a server that never answers, so only a cancellation can end the scan.
func TestCancellation(t *testing.T) {
	root := folderOf(t, shop)
	overEachTransport(t, func(t *testing.T, connect func(*Server, *sdk.ClientOptions) *client) {
		ctx, cancel := context.WithCancel(t.Context())
		s := serverFor(t, root)
		s.Scan.Review = modelAt(t, func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			cancel()
			<-r.Context().Done()
		})
		c := connect(s, nil)
		if result, err := c.CallTool(ctx, &sdk.CallToolParams{Name: "scan_repository"}); err == nil {
			t.Fatal(result.StructuredContent)
		}
		eventually(t, "the scan ends", func() bool { return len(s.turns) == 0 })
		c.call("scan_repository", `{"review": "none"}`).is("status", "completed")
	})
}

func post(t testing.TB, address string, headers ...string) (*http.Response, []byte) {
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(initialize)))
	headers = append([]string{"Authorization", "Bearer " + bearer, "Content-Type", "application/json", "Accept", "application/json, text/event-stream"}, headers...)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response, must(io.ReadAll(response.Body))
}

func TestAdmission(t *testing.T) {
	for _, sse := range []bool{false, true} {
		address := listen(t, serverFor(t, t.TempDir()), HTTP{SSE: sse, Hosts: []string{"sluice.test"}, Origins: []string{"https://app.test"}})
		own := address[:strings.LastIndexByte(address, '/')]
		for _, test := range []struct {
			want    code
			headers []string
		}{
			{"", nil},
			{"", []string{"Origin", own}},
			{"", []string{"Origin", "https://app.test"}},
			{"", []string{"Host", "Sluice.test:80"}},
			{"", []string{"Host", "localhost:1", "Authorization", "bearer " + bearer}},
			{unauthorized, []string{"Authorization", ""}},
			{unauthorized, []string{"Authorization", "Bearer "}},
			{unauthorized, []string{"Authorization", "Bearer " + bearer + "x"}},
			{unauthorized, []string{"Authorization", "Basic " + bearer}},
			{forbidden, []string{"Origin", "https://other.test"}},
			{forbidden, []string{"Origin", "http://127.0.0.1:1"}},
			{forbidden, []string{"Origin", "null"}},
			{forbidden, []string{"Host", "other.test", "Origin", "http://other.test"}},
			{forbidden, []string{"Host", "localhost.other.test"}},
			{forbidden, []string{"Host", "192.0.2.1"}},
		} {
			response, body := post(t, address, test.headers...)
			var got failed
			_ = json.Unmarshal(body, &got) // an admitted request has another body
			status := map[code]int{unauthorized: 401, forbidden: 403, "": 200}[test.want]
			if sse && test.want == "" {
				status = 400 // it names no session
			}
			if got.Error.Code != test.want || response.StatusCode != status {
				t.Errorf("sse %v, %q: got %d %s", sse, test.headers, response.StatusCode, body)
			}
		}
		if response, _ := post(t, own+"/other"); response.StatusCode != http.StatusNotFound {
			t.Errorf("another path gives %d", response.StatusCode)
		}
	}
}

func TestAbandonedSessionsEnd(t *testing.T) {
	s := serverFor(t, t.TempDir())
	address := listen(t, s, HTTP{})
	c := connectBy(t, &sdk.StreamableClientTransport{Endpoint: address, HTTPClient: &http.Client{Transport: withToken{}}, MaxRetries: -1}, nil, "2025-06-18")
	for i := range 3 * maxSessions {
		if post(t, address); i%(maxSessions/2) == 0 {
			c.call("get_summary", nil).fails(notFound, "")
		}
	}
	eventually(t, "few sessions are left", func() bool { return len(slices.Collect(s.sdk.Sessions())) <= maxSessions })
}
