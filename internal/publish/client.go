package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/endpoint"
	"github.com/sluice/sluice/internal/run"
)

const (
	// maxWait bounds the time spent on rate limits, since a CI job is paid for while it waits.
	maxWait = 10 * time.Minute
	// writesPerMinute stays under GitHub's 80.
	writesPerMinute = 70
	requestTimeout  = 2 * time.Minute
	maxRetries      = 4
	maxReply        = 100 << 20 // GitHub's largest file
)

func newClient(o Options) (*github.Client, error) {
	api, ok := endpoint.Parse(o.API)
	if !ok || !endpoint.IsConfidential(api) {
		return nil, errors.New("GITHUB_API_URL must be an https address, such as https://HOST/api/v3")
	}
	return github.NewClient(github.WithURLs(&o.API, nil), github.WithUserAgent("sluice/"+run.Version()),
		github.WithDisableRateLimitCheck(), github.WithTransport(&transport{api: api, token: o.Token, sleep: o.Sleep}))
}

// A transport adds the token, keeps under the rate limits, and waits them out. It serves one request at a time.
type transport struct {
	api    *url.URL
	token  string
	sleep  func(context.Context, time.Duration) error
	waited time.Duration
	// writes counts those since the last pause.
	writes int
	// spent is set once a limit has outlasted maxWait. To go on asking can get a token banned.
	spent error
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != t.api.Scheme || request.URL.Host != t.api.Host {
		return nil, errors.New("GitHub redirected to another host; check GITHUB_API_URL")
	}
	if t.spent != nil {
		return nil, t.spent
	}
	if err := t.pace(request); err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		reply, body, err := t.send(request)
		var wait time.Duration
		switch {
		case err == nil && isRateLimit(reply, body):
			wait = rateLimitWait(reply.Header, attempt)
			if t.waited += wait; t.waited > maxWait || attempt == maxRetries {
				t.spent = fmt.Errorf("%w: GitHub's rate limit lasts another %s; publish again then, and it goes on from here", ErrUnfinished, wait.Round(time.Second))
				return nil, t.spent
			}
		// A POST that failed may still have taken effect, and a second would make a duplicate.
		case (err != nil || reply.StatusCode >= 500) && request.Method != http.MethodPost && attempt < 2:
			wait = time.Second << attempt
		default:
			return reply, err
		}
		if err := t.sleep(request.Context(), wait); err != nil {
			return nil, err
		}
	}
}

func (t *transport) pace(request *http.Request) error {
	if request.Method == http.MethodGet {
		return nil
	}
	if t.writes++; t.writes <= writesPerMinute {
		return nil
	}
	t.writes = 1
	return t.sleep(request.Context(), time.Minute)
}

func (t *transport) send(request *http.Request) (reply *http.Response, body []byte, err error) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	request = request.Clone(ctx)
	request.Header.Set("Authorization", "Bearer "+t.token)
	if request.GetBody != nil {
		if request.Body, err = request.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	if reply, err = http.DefaultTransport.RoundTrip(request); err != nil {
		return nil, nil, err
	}
	defer reply.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(reply.Body, maxReply)); err != nil {
		return nil, nil, err
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, body, nil
}

// isRateLimit tells a limit from a want of permission, as both can be 403.
func isRateLimit(reply *http.Response, body []byte) bool {
	return reply.StatusCode == http.StatusTooManyRequests || reply.StatusCode == http.StatusForbidden &&
		(reply.Header.Get("Retry-After") != "" || reply.Header.Get("X-Ratelimit-Remaining") == "0" || bytes.Contains(body, []byte("rate limit")))
}

func rateLimitWait(header http.Header, attempt int) time.Duration {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second
	}
	return time.Minute << attempt
}

// status is the code with which GitHub refused a request, or 0.
func status(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}

// explain adds the next step to an error, and takes the token out of it.
func (p *publisher) explain(err error, permission string) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if err = failed.Err; !errors.Is(err, ErrUnfinished) {
			err = fmt.Errorf("cannot reach GitHub: %w", err)
		}
	}
	if err == nil || errors.Is(err, ErrUnfinished) || errors.Is(err, context.Canceled) {
		return err
	}
	text := err.Error()
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		text = fmt.Sprintf("GitHub answered %d to %s %s: %s", status(err), refusal.Response.Request.Method, refusal.Response.Request.URL.Path, refusal.Message)
		for _, detail := range refusal.Errors {
			text += ", " + strings.TrimSpace(detail.Field+" "+detail.Message)
		}
	}
	switch code := status(err); {
	case code == http.StatusUnauthorized:
		text += "; replace GITHUB_TOKEN"
	case code == http.StatusForbidden:
		text += "; the token needs " + permission
	case code == http.StatusNotFound:
		text += "; check --github-repo, that the commit is pushed, and that the token has " + permission
	case code == http.StatusGone:
		text += "; turn that feature on, or name another repository with --github-repo"
	case code >= 500:
		text += "; publish again"
	}
	return errors.New(strings.ReplaceAll(text, p.Token, "***"))
}
