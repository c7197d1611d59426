package llm

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/sluice/sluice/internal/endpoint"
)

const (
	firstBackOff = time.Second
	maxBackOff   = 30 * time.Second
	// maxWait is the longest that a server may ask us to wait. Past it, the user is better served by --continue.
	maxWait = 5 * time.Minute
)

// retry calls attempt until it succeeds, fails for good, or has used up the retries.
func (c *Client) retry(ctx context.Context, attempt func() error) error {
	for tries := 1; ; tries++ {
		c.mu.Lock()
		fatal, notBefore := c.fatal, c.notBefore
		c.mu.Unlock()
		if fatal != nil {
			return fatal
		}
		if err := sleep(ctx, time.Until(notBefore)); err != nil {
			return err
		}
		err := attempt()
		failure, ok := err.(*Error) //nolint:errorlint // attempts do not wrap
		if !ok || !failure.retry {
			return err
		}
		wait, again := c.backOff(failure, tries)
		if !again {
			return failure
		}
		if c.OnRetry != nil {
			c.OnRetry(failf(failure.Kind, "%s", c.redactor.reply(failure.Message)), wait)
		}
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// backOff says how long to wait before another try, or adds to the failure why there is none.
func (c *Client) backOff(failure *Error, tries int) (wait time.Duration, again bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case failure.wait > maxWait:
		failure.Message += fmt.Sprintf("; it asks for a wait of %s, so try again later", failure.wait.Round(time.Second))
	// When two rounds of calls have failed in a row, waiting as long again for each task would only delay the report.
	case tries > c.settings.Retries || c.exhausted >= 2*max(c.settings.Parallel, 1):
		c.exhausted++
		if failure.Kind == Unavailable && !failure.lost {
			failure.Message += "; try again later, or with a lower --parallel"
		}
	case failure.wait > 0:
		if until := time.Now().Add(failure.wait); until.After(c.notBefore) {
			c.notBefore = until
		}
		return failure.wait, true
	default:
		wait = min(firstBackOff<<min(tries-1, 10), maxBackOff)
		return wait - rand.N(wait/4), true // so that parallel agents do not return together
	}
	return 0, false
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait > 0 && endpoint.Wait(ctx, wait) != nil {
		return context.Cause(ctx)
	}
	return nil
}
