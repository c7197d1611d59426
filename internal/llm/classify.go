package llm

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/textual"
)

// classify turns the end of an exchange into a failure, or nil for a reply that is worth parsing.
func (c *Client) classify(ctx context.Context, x *exchange, err error) *Error {
	if x.status == 0 {
		return c.noReply(ctx, x, err)
	}
	if x.status/100 == 3 {
		target := "another address"
		if location, err := url.Parse(x.header.Get("Location")); err == nil && location.String() != "" {
			target = (&url.URL{Scheme: location.Scheme, Host: location.Host, Path: location.Path}).String()
		}
		return failf(Misconfigured, "%s redirects to %s, and Sluice follows no redirect; if you trust that address, give it as the base URL", c.settings.Endpoint(), target)
	}
	status, message, details := readError(x.status, x.body)
	if status < 400 {
		return nil
	}
	said := strings.ToLower(message + " " + details)
	failure := c.explain(status, said, fmt.Sprintf("HTTP %d: %s", status, cmp.Or(c.quote(message), http.StatusText(status))))
	failure.said, failure.wait = said, retryAfter(x.header)
	failure.lost = x.status < 300 // a failure after generation began
	if should, err := strconv.ParseBool(x.header.Get("X-Should-Retry")); err == nil && !failure.Kind.Fatal() {
		failure.retry = should
	}
	return failure
}

// explain reads a server's error. Servers differ on statuses, so their words come first.
func (c *Client) explain(status int, said, quoted string) *Error {
	has := func(phrases ...string) bool { return textual.HoldsAny(said, phrases...) }
	endpoint := c.settings.Endpoint()
	switch {
	case status == 402 || has("insufficient_quota", "enforced_spend_limit_reached", "credit balance", "api usage limits"):
		return failf(NoCredit, "the account at %s is out of credit or at its spending limit (%s); add credit or raise that limit", endpoint, quoted)
	case status != 401 && has("content_filter", "moderation", "flagged", "cyber_policy"):
		return failf(Refused, "the provider's content filter refused the request (%s); try another model", quoted)
	case status == 401 || status == 403:
		if c.settings.Credential.source == "" {
			return failf(BadCredential, "%s wants a credential (%s); %s", endpoint, quoted, c.credentialHint())
		}
		return failf(BadCredential, "%s refused the credential from %s (%s); check that it is current and may use this model", endpoint, c.settings.Credential, quoted)
	case has("does not support tools", "--jinja", "--enable-auto-tool-choice", "support tool use", "support function calling", "tools is not supported", "tools are not supported"):
		return failf(NoTools, "the model cannot call tools (%s)", quoted)
	case status == 413 || status != 429 && has("context_length_exceeded", "exceed_context_size", "context length", "context size", "context window", "prompt is too long", "tokens to keep", "trying to keep"):
		c.learnWindow(windowIn(said))
		return failf(Overflow, "the prompt does not fit the model's context window (%s); %s", quoted, c.WindowHint())
	case status == 408 || status == 409 || status == 429 || status >= 500:
		failure := failf(Unavailable, "%s is failing or overloaded (%s)", endpoint, quoted)
		if status == 429 {
			failure = failf(Unavailable, "%s is rate limiting (%s)", endpoint, quoted)
		}
		failure.retry = true
		return failure
	case has("model_not_found", "deploymentnotfound", "not a valid model", "model not exist", "invalid model") || status == 404 && has("model"):
		failure := failf(Misconfigured, "%s does not have the model %q (%s); ", endpoint, c.Info().Model, quoted)
		if len(c.offered) == 0 {
			failure.Message += "leave out --model to see what it offers"
		} else {
			failure.Message += c.offer()
		}
		return failure
	case status == 404 || status == 405 || has("unexpected endpoint"):
		return failf(Misconfigured, "%s is not the address of an %s API (%s); check the base URL and --provider", endpoint, c.settings.Provider, quoted)
	case c.settings.StructuredOutput && has("response_format", "json_schema", "output_config", "text.format"):
		return failf(Misconfigured, "the server does not take schema-constrained output (%s); pass --no-structured-output", quoted)
	}
	return failf(Rejected, "the server rejected the request (%s)", quoted)
}

func (c *Client) credentialHint() string {
	switch {
	case !c.settings.atVendor():
		return "set SLUICE_AUTH_TOKEN or pass --auth-token-file (a vendor's own key variable goes only to that vendor)"
	case c.settings.Provider == Anthropic:
		return "set ANTHROPIC_API_KEY or SLUICE_AUTH_TOKEN, or pass --auth-token-file"
	}
	return "set OPENAI_API_KEY or SLUICE_AUTH_TOKEN, or pass --auth-token-file"
}

// noReply explains a request that got no whole HTTP response.
func (c *Client) noReply(ctx context.Context, x *exchange, err error) *Error {
	endpoint := c.settings.Endpoint()
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the wrapper repeats the URL, with its query
	} else if c.settings.Credential.login != nil && !x.sent.Load() && ctx.Err() == nil {
		return failf(BadCredential, "cannot use %s (%s); run: ant auth login", c.settings.Credential, c.quote(fmt.Sprint(err)))
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	var failure *Error
	switch {
	case badCertificate:
		return failf(Unreachable, "cannot trust %s (%v); if it has a private authority, name that certificate in SSL_CERT_FILE", endpoint, err)
	case !x.sent.Load():
		if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
			err = op.Err
		}
		failure = failf(Unreachable, "cannot reach %s (%v); check that the server is running, and the base URL and any proxy", endpoint, err)
		c.mu.Lock()
		defer c.mu.Unlock()
		failure.retry = c.answered // it may be restarting
		return failure
	case ctx.Err() != nil:
		failure = failf(Unavailable, "%s gave no reply within %s; raise timeout in the profile", endpoint, c.settings.Timeout)
	default:
		failure = failf(Unavailable, "the connection to %s broke (%s)", endpoint, c.quote(fmt.Sprint(err)))
	}
	failure.retry, failure.lost = true, true
	return failure
}

// readError finds the error in a body, which may come with status 200. details is the error's whole JSON.
func readError(status int, body []byte) (realStatus int, message, details string) {
	var outer struct {
		Error   json.RawMessage
		Message json.RawMessage
		Choices []struct{ Error json.RawMessage }
	}
	_ = json.Unmarshal(body, &outer) // an error page is quoted as it is
	present := func(raw json.RawMessage) bool { return len(raw) > len("null") && (raw[0] == '{' || raw[0] == '"') }
	raw := outer.Error
	if !present(raw) && len(outer.Choices) > 0 {
		raw = outer.Choices[0].Error
	}
	if !present(raw) {
		if status < 400 {
			return status, "", ""
		}
		if raw = outer.Message; !present(raw) {
			return status, string(body), ""
		}
	}
	var inner struct {
		Message, Type string
		Code          any
	}
	if json.Unmarshal(raw, &inner.Message) != nil {
		_ = json.Unmarshal(raw, &inner) // whatever fits is enough
	}
	if status < 400 {
		status = http.StatusBadGateway
		if code, ok := inner.Code.(float64); ok && code >= 400 && code < 600 {
			status = int(code)
		}
	}
	return status, cmp.Or(inner.Message, string(raw)), string(raw)
}

// quote shortens a server's words to part of one line. It redacts first, so that no half of a credential is left.
func (c *Client) quote(text string) string {
	const most = 300
	text = strings.Join(strings.Fields(c.redactor.message(text)), " ")
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

var windowPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:"n_ctx": ?|maximum context length is |context length of only |tokens > )(\d{3,8})\b`)
})

// windowIn returns the window that an overflow error names, or 0.
func windowIn(said string) int {
	match := windowPattern().FindStringSubmatch(said)
	if match == nil {
		return 0
	}
	window, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	return window
}

func retryAfter(header http.Header) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return max(wait, time.Millisecond)
	}
	if wait, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return max(wait, time.Millisecond)
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(date), time.Millisecond)
	}
	return 0
}
