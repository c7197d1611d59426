package mcp

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// firstSessionless is the first version of the protocol that has no sessions.
const firstSessionless = "2026-07-28"

// HTTP says how to serve over HTTP, and to whom.
type HTTP struct {
	// SSE picks the older transport in place of streamable HTTP.
	SSE bool
	// Token is what every request must carry as its bearer token.
	Token string
	// Hosts are the names that clients reach the server by, besides localhost and its addresses.
	Hosts []string
	// Origins are the web pages that may call it, besides its own address.
	Origins []string
}

// Path is where the transport is served.
func (h HTTP) Path() string {
	if h.SSE {
		return "/sse"
	}
	return "/mcp"
}

// Serve answers the clients that connect to listener, until the server stops.
func (s *Server) Serve(listener net.Listener, options HTTP) error {
	if options.Token == "" {
		return errors.New("serving over HTTP needs a token")
	}
	server := &http.Server{
		Handler:           options.admit(s.transport(options.SSE), IsLoopback(listener.Addr())),
		BaseContext:       func(net.Listener) context.Context { return s.life },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          log.New(logWriter(s.Log), "", 0),
	}
	defer context.AfterFunc(s.life, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	// Scans clean up after themselves, so each gets to end.
	for range maxScans {
		s.turns <- struct{}{}
	}
	return nil
}

// IsLoopback reports whether only this machine can reach an address.
func IsLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

type logWriter func(string)

func (w logWriter) Write(line []byte) (int, error) {
	w(strings.TrimSpace(string(line)))
	return len(line), nil
}

// transport leaves the check of the Host header to admit, which knows the operator's names.
func (s *Server) transport(sse bool) http.Handler {
	server := func(*http.Request) *sdk.Server { return s.sdk }
	if sse {
		return sdk.NewSSEHandler(server, &sdk.SSEOptions{DisableLocalhostProtection: true, MaxRequestBodyBytes: maxRequest})
	}
	s.sdk.AddReceivingMiddleware(new(sessions).track)
	// An older client cancels a call within its session. A newer one has none, and hangs up.
	options := sdk.StreamableHTTPOptions{DisableLocalhostProtection: true, MaxRequestBodyBytes: maxRequest}
	older := sdk.NewStreamableHTTPHandler(server, &options)
	options.Stateless, options.PropagateRequestCancellation = true, true
	newer := sdk.NewStreamableHTTPHandler(server, &options)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstSessionless {
			newer.ServeHTTP(w, r)
		} else {
			older.ServeHTTP(w, r)
		}
	})
}

// admit passes on only the requests with a right Host, Origin, token and path.
func (h HTTP) admit(next http.Handler, loopback bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		refuse := func(status int, kind code, message, hint string) {
			header.Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_, _ = w.Write(encodeFailure(fail(kind, hint, "%s", message))) // the client has gone
		}
		header.Set("X-Content-Type-Options", "nosniff")
		if !h.knowsHost(r.Host, loopback) {
			refuse(http.StatusForbidden, forbidden, "the Host header does not name this server", "Connect by its address, or start it with --allow-host NAME.")
			return
		}
		// Only a browser sends an Origin.
		if origins := r.Header.Values("Origin"); len(origins) > 0 {
			if len(origins) > 1 || !containsFold(append([]string{"http://" + r.Host}, h.Origins...), origins[0]) {
				refuse(http.StatusForbidden, forbidden, "this Origin may not call the server", "To let a page call it, start it with --allow-origin ORIGIN.")
				return
			}
			header.Set("Access-Control-Allow-Origin", origins[0])
			header.Set("Access-Control-Expose-Headers", "Mcp-Session-Id")
			header.Set("Vary", "Origin")
			if r.Method == http.MethodOptions { // a browser asks first, and without the token
				header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
				header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
				w.WriteHeader(http.StatusNoContent)
				return
			}
		}
		switch {
		case !h.bearsToken(r):
			header.Set("WWW-Authenticate", `Bearer realm="sluice"`)
			refuse(http.StatusUnauthorized, unauthorized, "the token is missing or wrong", "Send the header Authorization: Bearer TOKEN, with the token that the server was started with.")
		case r.URL.Path != h.Path():
			refuse(http.StatusNotFound, notFound, "nothing is served at this path", "Connect to "+h.Path()+".")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost refuses the name that a page has pointed at this machine. An address cannot be repointed.
func (h HTTP) knowsHost(header string, loopback bool) bool {
	name := (&url.URL{Host: header}).Hostname()
	if strings.EqualFold(name, "localhost") || containsFold(h.Hosts, name) {
		return true
	}
	address, err := netip.ParseAddr(name)
	return err == nil && (address.IsLoopback() || !loopback)
}

func (h HTTP) bearsToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, right := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(h.Token))
	return subtle.ConstantTimeCompare(given[:], right[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, word) })
}
