package cli

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
)

// TestAdvisoryTranscripts runs testdata/advisories/*.txt, with every service mirrored on loopback.
func TestAdvisoryTranscripts(t *testing.T) {
	server := remotetest.Start(t, `{"id": "GHSA-1", "aliases": ["CVE-1"], "summary": "Padding overflows", "database_specific": {"severity": "MODERATE"},
		"affected": [{"package": {"ecosystem": "npm", "name": "padder"}, "versions": ["1.0.0"], "ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "1.1.0"}]}]}]}`)
	server.Packages["/v3/systems/npm/packages/padder"] = `{"packageKey": {"name": "padder"}, "versions": [
		{"versionKey": {"version": "1.0.0"}, "publishedAt": "2020-01-01T00:00:00Z"}, {"versionKey": {"version": "1.1.0"}, "publishedAt": "2021-01-01T00:00:00Z", "isDefault": true}]}`
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "advisories"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("SLUICE_CACHE_DIR", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			for _, service := range []string{"OSV", "DEPS_DEV", "PACKAGIST"} {
				env.Setenv("SLUICE_"+service+"_URL", server.URL)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func TestBarText(t *testing.T) {
	for want, p := range map[string]advisory.Progress{
		"Downloading npm [######------------------]  25% 1.5 MB": {Ecosystem: supply.NPM, Downloading: true, Done: 1.5e6, Total: 6e6},
		"Downloading npm 1.5 MB":                                 {Ecosystem: supply.NPM, Downloading: true, Done: 1.5e6, Total: -1},
		"Reading [########################] 100% 7/7":            {Done: 7, Total: 7},
	} {
		if got := barText(p, i18n.English); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
