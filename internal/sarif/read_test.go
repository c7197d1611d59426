package sarif

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

func logOf(tool, rest string) string {
	return `{"version": "2.1.0", "runs": [{"tool": ` + tool + `, ` + rest + `}]}`
}

func TestReadRefusesWhatIsNoFinishedScan(t *testing.T) {
	const tool = `{"driver": {"name": "Lint"}}`
	for text, want := range map[string]string{
		"\n":                                    "is empty",
		logOf(tool, `"results": []`)[:40]:       "is cut off",
		"Scanning...\n{}":                       "is not JSON",
		`{"version": "1.190.0", "results": []}`: "is not SARIF 2.1.0",
		`[]`:                                    "is not SARIF 2.1.0",
		`{"version": "1.0.0", "runs": [{"results": [{"message": "text"}]}]}`:          "version=2",
		`{"version": "2.1.0", "runs": []}`:                                            "holds no run",
		logOf(tool, `"results": null`):                                                "Lint failed",
		logOf(tool, `"results": [], "invocations": [{"executionSuccessful": false}]`): "Lint failed",
		logOf(tool, `"results": [], "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": [{"level": "error"}]}]`): "Lint failed",
		logOf(tool, `"results": [3]`): "is not valid SARIF",
	} {
		if _, err := Read("a.sarif", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

var varied = logOf(`{"driver": {"name": "Lint", "rules": [
		{"id": "a", "defaultConfiguration": {"level": "note"}, "messageStrings": {"m": {"text": "{1} {{ {0} {7}"}}},
		{"id": "b", "properties": {"security-severity": "9.0", "tags": ["external/cwe/cwe-089"]}},
		{"id": "c", "defaultConfiguration": {"level": "note"}}]},
	"extensions": [{"rules": [{"id": "x", "properties": {"security-severity": "HIGH", "cwe": ["CWE-79"]}}]}]}`,
	`"invocations": [{"executionSuccessful": false, "ruleConfigurationOverrides": [{"descriptor": {"index": 2}, "configuration": {"level": "error"}}]}],
	"originalUriBaseIds": {"SRC": {"uri": "src/", "uriBaseId": "TOP"}, "TOP": {"uri": "file:///w/", "uriBaseId": "SRC"}},
	"artifacts": [{"location": {"uri": "a.py", "uriBaseId": "SRC"}}],
	"results": [
		{"ruleIndex": 0, "message": {"id": "m", "arguments": ["p", "q"]}, "fingerprints": {"v": "same"},
			"locations": [{"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 4}}}]},
		{"ruleId": "a", "kind": "pass"},
		{"ruleId": "b", "ruleIndex": 0, "fingerprints": {"v": "same"}, "suppressions": [{"kind": "inSource"}]},
		{"ruleId": "c", "fingerprints": {"v": "requires login"}, "suppressions": [{"kind": "external", "status": "rejected"}]},
		{"rule": {"index": 0, "toolComponent": {"index": 0}}, "partialFingerprints": {"v": "own"}},
		{"ruleId": "z", "ruleIndex": 99}]`)

func TestRead(t *testing.T) {
	file, err := Read("a.sarif", []byte(varied))
	if err != nil || !file.Runs[0].Failed {
		t.Fatal(file, err)
	}
	var got []string
	for _, r := range file.Runs[0].Results {
		got = append(got, fmt.Sprintf("%d %s %s %v|%s|%s|%s|%s", r.Index, r.Rule, r.Severity, r.CWEs, r.Message, r.Location.Path, r.Fingerprint, r.Suppressed))
	}
	want := []string{"0 a low []|q { p {7}|file:///w/src/a.py||", "2 b critical [89]||||suppressed in Lint", "3 c high []||||", "4 x high [79]|||own|", "5 z medium []||||"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestResolve(t *testing.T) {
	paths := NewPaths("/home/me/shop", "web", []string{"app.py", "web/app.py", "web/a b.js", "web/100%25.js", "src/x/Boot.java", "a/util.go", "b/util.go"})
	for _, want := range []map[string]string{
		{"app.py": "web/app.py", "./web/app.py": "web/app.py", `src\x\Boot.java`: "src/x/Boot.java", "Boot.java": "src/x/Boot.java", "util.go": "", "../../etc/passwd": ""},
		{"a%20b.js": "web/a b.js", "a b.js": "web/a b.js", "100%25.js": "web/100%25.js"},
		{"/home/me/shop/app.py": "app.py", "file:///home/me/shop/web/a%20b.js": "web/a b.js", "/usr/lib/app.py": "", "/home/me/shop/gone/app.py": ""},
		{"file:////src/a/util.go": "a/util.go", "/src/web/app.py": "web/app.py", "/opt/other/app.py": ""},
		{`D:\build\a\util.go`: "a/util.go", "file:///D:/build/b/util.go": "b/util.go"},
		{"/usr/lib/python3/site-packages/flask/app.py": ""},
	} {
		var r Run
		for uri := range want {
			r.Results = append(r.Results, Result{Location: finding.Location{Path: uri}})
		}
		got := paths.Resolve(&r)
		for uri, file := range want {
			if got[uri] != file {
				t.Errorf("%s is %q, want %q", uri, got[uri], file)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(varied))
	paths := NewPaths("/w", ".", []string{"src/a.py"})
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Read("a.sarif", text)
		if err != nil {
			return
		}
		for i := range file.Runs {
			for uri, resolved := range paths.Resolve(&file.Runs[i]) {
				if resolved != "src/a.py" {
					t.Errorf("%q leads to %q, which is not listed", uri, resolved)
				}
			}
		}
		if _, err := Triaged([]*File{file}, nil, nil, nil); err != nil {
			t.Error(err)
		}
	})
}
