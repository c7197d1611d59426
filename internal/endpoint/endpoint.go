// Package endpoint holds the rules that the clients of outside services share.
package endpoint

import (
	"context"
	"net"
	"net/url"
	"time"
)

// Parse reads a whole http or https address. It gives no error, since one would quote any credential in the text.
func Parse(text string) (address *url.URL, ok bool) {
	address, err := url.Parse(text)
	return address, err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

// IsConfidential reports whether what is sent to an address is encrypted, or else stays on this machine.
func IsConfidential(address *url.URL) bool {
	host := address.Hostname()
	return address.Scheme == "https" || host == "localhost" || net.ParseIP(host).IsLoopback()
}

// Wait pauses before another attempt. It returns the context's error if that ends first.
func Wait(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
