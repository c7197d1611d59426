package sluice_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
	"github.com/sluice/sluice/internal/testkit"
)

func writeProject(tb testing.TB, files map[string]string) string {
	tb.Helper()
	folder := tb.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

func TestAMirrorTurnsTheDepsStageOn(t *testing.T) {
	server := remotetest.Start(t, `{"id": "GHSA-1", "database_specific": {"severity": "HIGH"}, "affected": [{"package": {"ecosystem": "npm", "name": "padder"}, "versions": ["1.0.0"]}]}`)
	var down atomic.Bool
	server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte("in-house")) {
			t.Errorf("a private name was sent: %s", body)
		}
		if down.Load() {
			w.WriteHeader(http.StatusForbidden)
		}
		return down.Load()
	}
	options := sluice.Options{Advisories: sluice.Advisories{URL: server.URL}, Paths: []string{writeProject(t, map[string]string{
		"app.js": "require('padder')\n",
		"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {"dependencies": {"padder": "1", "in-house": "1"}},
			"node_modules/padder": {"version": "1.0.0", "resolved": "https://registry.npmjs.org/padder/-/padder-1.0.0.tgz"},
			"node_modules/in-house": {"version": "1.0.0", "resolved": "https://npm.example.com/in-house/-/in-house-1.0.0.tgz"}}}`,
	})}}
	exits := func(want int) *sluice.Result {
		t.Helper()
		result, err := sluice.Scan(t.Context(), options)
		if err != nil || result.Summary.ExitCode != want {
			t.Fatalf("want exit %d, got %v and %+v", want, err, result.Summary)
		}
		return result
	}

	options.Offline = true
	if c := exits(sluice.ExitPass).Summary.Coverage; c.UncheckedManifests != 1 || len(server.Requests()) > 0 {
		t.Errorf("offline: got %+v after %q", c, server.Requests())
	}
	options.Offline = false
	if result := exits(sluice.ExitBlocked); result.Findings[0].Stage() != sluice.StageDeps || result.Summary.Coverage.Deps.Private != 1 || len(result.Packages) != 2 {
		t.Errorf("got %+v", result)
	}
	down.Store(true)
	exits(sluice.ExitIncomplete)
}

func TestAnUndeclaredPackageOfAPrivateScopeIsNotSent(t *testing.T) {
	server := remotetest.Start(t)
	built := testkit.Write(t, t.TempDir(), map[string]string{
		"node_modules/@corp/tool/package.json": `{"name": "@corp/tool", "version": "1.0.0"}`,
		"node_modules/padder/package.json":     `{"name": "padder", "version": "1.0.0"}`,
	})
	for _, settings := range []string{".npmrc", "web/.npmrc"} {
		project := testkit.Write(t, t.TempDir(), map[string]string{"app.js": "1\n", settings: "@corp:registry=https://npm.corp.example\n"})
		testkit.Must(sluice.Scan(t.Context(), sluice.Options{Advisories: sluice.Advisories{URL: server.URL}, Paths: []string{project}, Artifact: built}))
		if sent := strings.Join(server.Requests(), "\n"); strings.Contains(sent, "corp") || !strings.Contains(sent, "padder") {
			t.Errorf("with %s, sent %s", settings, sent)
		}
	}
}

// BenchmarkDepsStage scans a lockfile of 5,000 packages, of which one in ten has a flaw and is imported.
func BenchmarkDepsStage(b *testing.B) {
	records, project := map[string]string{}, map[string]string{}
	var entries []string
	for i := range 5000 {
		if entries = append(entries, fmt.Sprintf("\"node_modules/p%d\": {\n\"version\": \"1.0.0\"\n}", i)); i%10 == 0 {
			records[fmt.Sprint(i, ".json")] = fmt.Sprintf(`{"id": "GHSA-%d", "affected": [{"package": {"ecosystem": "npm", "name": "p%[1]d"}, "versions": ["1.0.0"]}]}`, i)
			project[fmt.Sprint(i, ".js")] = fmt.Sprintf("require('p%d').run()\n", i)
		}
	}
	project["package-lock.json"] = `{"lockfileVersion": 3, "packages": {` + strings.Join(entries, ",\n") + "}}"
	options := sluice.Options{Paths: []string{writeProject(b, project)}, Stages: []sluice.Stage{sluice.StageDeps}, Advisories: sluice.Advisories{Dir: b.TempDir()}}
	if _, err := (advisory.Source{Dir: options.Advisories.Dir}).Import(b.Context(), []string{writeProject(b, records)}, advisory.WriteOptions{AsOf: time.Now()}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if result, err := sluice.Scan(b.Context(), options); err != nil || result.Summary.Gate.Blocking != 500 {
			b.Fatal(err, result.Summary)
		}
	}
}
