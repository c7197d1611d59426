//go:build shared

package sarif

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestRealFiles(t *testing.T) {
	// Each file's number of results, and the rule, severity, weaknesses and place of its first.
	want := map[string]string{
		"bandit.sarif":              "172 B404 low [78] src/rapid7/tools/install_insight_agent.py:19",
		"binskim.sarif":             "1 BA2024 medium [] file:///C:/GitLab-Runner/builds/Win32/Release/Sample.dll:0",
		"codeql-extensions.sarif":   "2 java/xss medium [79] src/main/java/org/owasp/benchmark/testcode/BenchmarkTest00001.java:0",
		"codeql-ruby.sarif":         "4 rb/request-forgery critical [918] script.rb:6",
		"dockle.sarif":              "4 CIS-DI-0010 high [] :0",
		"eslint.sarif":              "2 eqeqeq medium [] src/example.js:2",
		"flawfinder-clean.sarif":    "0",
		"flawfinder.sarif":          "4 FF1013 low [119 120] vulnerable.c:4",
		"gosec.sarif":               "7 G304 medium [22] pkg/jwt/generator.go:54",
		"govulncheck.sarif":         "3 GO-2026-4864 medium [] go.mod:1",
		"opengrep-suppressed.sarif": "1 rules.eqeq-is-bad high [] targets/nosemgrep/eqeq-nosemgrep.py:2",
		"osv-scanner.sarif":         "2 CVE-2015-6420 medium [] file:///Users/john.doe/projects/java/maven/pom.xml:0",
		"security-code-scan.sarif":  "64 SCS0016 medium [] DummyFile.cs:315",
		"semgrep-logged-out.sarif":  "30 holdout-sink medium [] src/ambiguous.py:3",
		"snyk-code.sarif":           "2 java/WebCookieWithSecureFalse low [614] src/main/java/org/owasp/benchmark/testcode/BenchmarkTest00001.java:65",
		"spotbugs.sarif":            "56 DMI_HARDCODED_ABSOLUTE_FILENAME low [] Boot.java:23",
		"trivy-wiz-two-runs.sarif":  "12 s3-bucket-logging low [] file:///Users/john.doe/projects/business-card-deployment/terraform/s3.tf:16",
	}
	names, _ := filepath.Glob("../../../shared/sarif/*.sarif")
	if len(names) != len(want) {
		t.Fatalf("found %d files, want %d", len(names), len(want))
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := Read(name, text)
		if err != nil {
			t.Error(err)
			continue
		}
		var results []Result
		for _, r := range file.Runs {
			results = append(results, r.Results...)
		}
		got := fmt.Sprint(len(results))
		if len(results) > 0 {
			r := results[0]
			got = fmt.Sprintf("%s %s %s %v %s:%d", got, r.Rule, r.Severity, r.CWEs, r.Location.Path, r.Location.StartLine)
		}
		if got != want[filepath.Base(name)] {
			t.Errorf("%q: %q,", filepath.Base(name), got)
		}
		for _, r := range results {
			if r.Message == "" || r.Rule == "unnamed-rule" || r.Fingerprint == "requires login" {
				t.Errorf("%s: got %+v", name, r)
			}
		}
	}
}
