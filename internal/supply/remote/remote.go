// Package remote asks the public services that know about packages, or their mirrors.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/endpoint"
	"github.com/sluice/sluice/internal/run"
)

const (
	// Parallel is how many requests a caller should have under way at once.
	Parallel = 16
	// Prompt is how long a small question may take. A service that needs longer counts as unreachable.
	Prompt = 8 * time.Second

	connectTime = 4 * time.Second
	attempts    = 3
	firstPause  = 250 * time.Millisecond
	// longestPause is the longest Retry-After that is waited for.
	longestPause = 5 * time.Second
	// largestReply is twice what OSV allows itself.
	largestReply = 64 << 20
)

var client = sync.OnceValue(func() *http.Client {
	return &http.Client{Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTime}).DialContext,
		TLSHandshakeTimeout: connectTime,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: Parallel,
		IdleConnTimeout:     time.Minute,
	}}
})

// A Service is a public address, and the mirror that replaces it.
type Service struct {
	Public, Mirror string
	// Variable is the environment variable that names the mirror.
	Variable string
}

func (s Service) base() (*url.URL, error) {
	base, ok := endpoint.Parse(strings.TrimSpace(cmp.Or(s.Mirror, s.Public)))
	if !ok {
		return nil, fmt.Errorf("%s is not a URL; give the whole address, from https://", s.Variable)
	}
	return base, nil
}

// String returns the address without any credential that it holds.
func (s Service) String() string {
	base, err := s.base()
	if err != nil {
		return s.Variable
	}
	return base.Scheme + "://" + base.Host
}

// A StatusError is a reply that is not a success.
type StatusError struct {
	Service string
	Code    int
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s answered %d %s", e.Service, e.Code, http.StatusText(e.Code)))
}

// HasStatus reports whether err is a reply with that status.
func HasStatus(err error, code int) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.Code == code
}

var errUnreachable = errors.New("cannot reach")

// IsUnreachable reports whether err is a request that got no reply at all.
func IsUnreachable(err error) bool { return errors.Is(err, errUnreachable) }

// Ask decodes the JSON at an escaped path into reply. It posts question, unless that is nil.
func (s Service) Ask(ctx context.Context, patience time.Duration, path string, question, reply any) error {
	var body []byte
	if question != nil {
		var err error
		if body, err = json.Marshal(question); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("no answer in %v", patience))
	defer cancel()
	response, err := s.Open(ctx, path, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	if err == nil {
		err = json.Unmarshal(data, reply)
	}
	if err != nil {
		return fmt.Errorf("the reply of %s cannot be read: %w", s, err)
	}
	return nil
}

// Open returns a successful response, whose body the caller closes. A busy service is asked again.
func (s Service) Open(ctx context.Context, path string, body []byte) (*http.Response, error) {
	target, err := s.base()
	if err != nil {
		return nil, err
	}
	// JoinPath would resolve a package named "..".
	target.RawPath = strings.TrimRight(target.EscapedPath(), "/") + path
	if target.Path, err = url.PathUnescape(target.RawPath); err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		response, err := send(ctx, target, body)
		if err != nil {
			return nil, fmt.Errorf("%w %s: %w", errUnreachable, s, err)
		}
		if response.StatusCode == http.StatusOK {
			return response, nil
		}
		response.Body.Close()
		if attempt == attempts || !awaitRetry(ctx, response, firstPause<<(attempt-1)) {
			return nil, &StatusError{s.String(), response.StatusCode}
		}
	}
}

func send(ctx context.Context, target *url.URL, body []byte) (*http.Response, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	request.Header.Set("User-Agent", "sluice/"+run.Version())
	response, err := client().Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err // the wrapper quotes the whole address
	}
	return response, err
}

// awaitRetry reports whether the request is worth repeating, after waiting until it is.
func awaitRetry(ctx context.Context, response *http.Response, pause time.Duration) bool {
	if response.StatusCode != http.StatusTooManyRequests && response.StatusCode < http.StatusInternalServerError {
		return false
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32); err == nil {
		pause = time.Duration(seconds) * time.Second
	}
	return pause <= longestPause && endpoint.Wait(ctx, pause) == nil
}
