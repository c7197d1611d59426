package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/store"
)

const largeRun = 25_000

// scanLarge scans 1,000 files of 25 bugs each, whose traces pass through a helper.
func scanLarge(b *testing.B, state string) *sluice.Result {
	root, sinks := b.TempDir(), []string{`db.execute("select * from t where a = " + %s)`, `os.system("ls " + %s)`, `flask.redirect(%s)`, `open("/srv/" + %s)`}
	for i := range largeRun / 25 {
		var code strings.Builder
		code.WriteString("import flask, os, sqlite3\napp = flask.Flask(__name__)\ndb = sqlite3.connect('shop.db')\n")
		for j := range 25 {
			fmt.Fprintf(&code, "\n\n@app.route('/part%d/%d')\ndef view_%[2]d():\n    value = flask.request.args['field_%[2]d']\n    return use_%[2]d(value)\n"+
				"\n\ndef use_%[2]d(text):\n    trimmed = text.strip()\n    %s\n    return 'ok'\n", i, j, fmt.Sprintf(sinks[j%len(sinks)], "trimmed"))
		}
		if err := os.WriteFile(filepath.Join(root, fmt.Sprintf("part_%d.py", i)), []byte(code.String()), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	result, err := sluice.Scan(b.Context(), sluice.Options{Paths: []string{root}, StateDir: state})
	if err != nil || len(result.Findings) != largeRun {
		b.Fatalf("got %d findings, %v", len(result.Findings), err)
	}
	return result
}

// BenchmarkLargeRun times whole requests. In "first" the run is read from the store, as when it is first opened.
func BenchmarkLargeRun(b *testing.B) {
	state := b.TempDir()
	result := scanLarge(b, state)
	s, err := Listen(b.Context(), Config{StateDir: state, Read: func(store.Command, store.Command) (*Request, error) { return &Request{}, nil }})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	project := s.projectAt(store.Project{Root: result.Summary.Subject.Root})
	run, app, middle := project.runLink(result.Summary.RunID), s.Handler(), result.Findings[largeRun/2]
	measure := func(name, address, want string, before func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				before()
				request, response := httptest.NewRequest(http.MethodGet, "http://"+s.listener.Addr().String()+address, nil), httptest.NewRecorder()
				request.AddCookie(&http.Cookie{Name: tokenCookie, Value: s.token})
				if app.ServeHTTP(response, request); !strings.Contains(response.Body.String(), want) {
					b.Fatalf("no %q in %s", want, response.Body)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(time.Millisecond), "ms/op")
		})
	}
	forget, keep := func() { s.runs.loaded = nil }, func() {}
	for _, page := range []struct{ name, address, want string }{
		{"list", run, "of 25,000"},
		{"filter", run + "?severity=high&rule=sql-injection&path=part_1", "of 777"},
		{"search", run + "?q=command+part_12", "of 66"},
		{"finding", run + "/findings/" + middle.ID, "12,501 of 25,000"},
	} {
		measure("first/"+page.name, page.address, page.want, forget)
		measure("again/"+page.name, page.address, page.want, keep)
	}
	if err := pipeline.Mark(b.Context(), s.options(), result, result.Findings[0], finding.Verdict{Result: finding.Benign, Reason: "a reason"}); err != nil {
		b.Fatal(err)
	}
	measure("first/list-with-verdict", run, "of 24,999", forget)
	measure("first/finding-with-verdict", run+"/findings/"+middle.ID, "12,500 of 24,999", forget)
}
