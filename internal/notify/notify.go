// Package notify tells a webhook how a run ended. The webhook's address is a credential,
// so no error from here holds any part of it.
package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/endpoint"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
)

// A Format is the shape of the message. The zero value is Generic.
type Format string

// The formats.
const (
	Generic Format = "generic"
	Slack   Format = "slack"
	Discord Format = "discord"
)

// ParseFormat reads a format's name in any letter case.
func ParseFormat(name string) (Format, error) {
	return suggest.Choose("format", name, Generic, Slack, Discord)
}

const (
	// patience bounds all attempts together, since the run's exit waits for them.
	patience = 15 * time.Second
	attempts = 3
)

// Post sends one message. It tries again only after a rate limit, when the message is known not to have arrived.
func Post(ctx context.Context, address string, format Format, summary *run.Summary, language i18n.Language) error {
	target, ok := endpoint.Parse(strings.TrimSpace(address))
	if !ok {
		return errors.New("its address is not a URL; give the whole of it, from https://")
	}
	if format == Discord {
		// Without this, Discord answers 204 even for a message that it did not save.
		query := target.Query()
		query.Set("wait", "true")
		target.RawQuery = query.Encode()
	}
	body, err := inert.MarshalJSON(payload(format, summary, language), "")
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for attempt := 1; ; attempt++ {
		reply, err := send(ctx, target, body)
		if err != nil {
			return withoutAddress(err)
		}
		if reply.StatusCode/100 == 2 {
			return nil
		}
		if reply.StatusCode != http.StatusTooManyRequests || attempt == attempts || !backOff(ctx, reply) {
			return refusal(reply.StatusCode)
		}
	}
}

func payload(format Format, s *run.Summary, language i18n.Language) any {
	switch format {
	case Slack:
		text := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(chatText(s, language, "*"))
		return map[string]any{"text": text}
	case Discord:
		return map[string]any{"content": chatText(s, language, "**"), "allowed_mentions": map[string]any{"parse": []string{}}}
	}
	event := "run.finished"
	if s.Status == run.StatusError {
		event = "run.failed"
	}
	return map[string]any{"event": event, "summary": s}
}

// chatText holds no path, code or error text: a channel has more readers than the repository.
func chatText(s *run.Summary, language i18n.Language, bold string) string {
	v := phrase.Voice{Language: language, Quote: inert.CodeSpan}
	text := fmt.Sprintf("%sSluice: %s%[1]s\n%[3]s", bold, v.Outcome(s.Gate.Result), v.Gate(s))
	if s.Status == run.StatusError {
		return text // "Findings: none" would read as clean
	}
	return fmt.Sprintf("%s\n%s: %s", text, v.Say(phrase.FindingsLabel), v.Counts(s.Counts))
}

// send drops the reply's body, which may echo the address.
func send(ctx context.Context, target *url.URL, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "sluice/"+run.Version())
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	reply, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	return reply, reply.Body.Close()
}

// backOff waits as long as the reply asks, if there is time.
func backOff(ctx context.Context, reply *http.Response) bool {
	seconds, err := strconv.ParseFloat(reply.Header.Get("Retry-After"), 64)
	if err != nil {
		seconds = 1
	}
	if deadline, _ := ctx.Deadline(); seconds > time.Until(deadline).Seconds() {
		return false
	}
	return endpoint.Wait(ctx, time.Duration(seconds*float64(time.Second))) == nil
}

func refusal(status int) error {
	advice := "check the webhook"
	switch {
	case status/100 == 3:
		advice = "Sluice follows no redirect, so give the final address"
	case status == http.StatusBadRequest:
		advice = "check that --notify-format suits the service"
	case status == http.StatusNotFound, status == http.StatusGone:
		advice = "the webhook or its channel is gone, so replace the address"
	case status == http.StatusTooManyRequests:
		advice = "post to it less often"
	}
	return fmt.Errorf("it answered %d %s; %s", status, http.StatusText(status), advice)
}

// withoutAddress rewords a failure, as the library's own words name the host, and some services keep the secret there.
func withoutAddress(err error) error {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("its host was not found; check the address")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("its certificate is not trusted; name your authority's in SSL_CERT_FILE")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("it did not answer in %s", patience)
	}
	return errors.New("the connection failed; check the address and any proxy")
}
