package web

import (
	"cmp"
	"crypto/subtle"
	"net"
	"net/http"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/view"
)

const (
	tokenCookie = "sluice_token"
	// contentPolicy lets a page use the app's own files and nothing else: no inline script or style, and no frame around it.
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// guard lets through only the user's own browser, on the app's own pages.
func (s *Server) guard(app http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
			"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		origin, reads := r.Header.Get("Origin"), r.Method == http.MethodGet || r.Method == http.MethodHead
		host := strings.ToLower(r.Host)
		if port == "80" && !strings.Contains(host, ":") {
			host += ":80"
		}
		cookie, _ := r.Cookie(tokenCookie)
		switch {
		case host != "127.0.0.1:"+port && host != "localhost:"+port: // a site's name can be made to lead here
			http.Error(w, "Sluice answers only at the address that it printed.", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || !reads):
			http.Error(w, "Sluice takes requests only from its own pages.", http.StatusForbidden)
		case reads && path.Dir(r.URL.Path) == "/assets":
			s.asset(w, r)
		case reads && r.URL.Path == "/" && s.admits(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: tokenCookie, Value: s.token, Path: s.base + "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
			http.Redirect(w, r, cmp.Or(s.landing, s.base+"/"), http.StatusSeeOther)
		case cookie == nil || !same(cookie.Value, s.token):
			s.write(w, http.StatusUnauthorized, "locked", view.Page{Theme: theme(r)})
		default:
			app.ServeHTTP(w, r)
		}
	})
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (s *Server) admits(token string) bool {
	launch := s.launch.Load()
	return same(token, s.token) || launch != nil && same(token, *launch) && s.launch.CompareAndSwap(launch, nil)
}

// asset serves a file of the binary's, which is no secret.
func (s *Server) asset(w http.ResponseWriter, r *http.Request) {
	data, err := view.Asset(path.Base(r.URL.Path))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// The system's own table of types is often wrong on Windows.
	w.Header().Set("Content-Type", map[string]string{
		".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}[path.Ext(r.URL.Path)])
	w.Header().Set("Cache-Control", "max-age=60")
	_, _ = w.Write(data) // the browser has gone
}

func theme(r *http.Request) string {
	if cookie, err := r.Cookie("sluice_theme"); err == nil && (cookie.Value == "light" || cookie.Value == "dark") {
		return cookie.Value
	}
	return ""
}
