package sarif

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
)

func readOne(t *testing.T, tool, result string) *File {
	t.Helper()
	file, err := Read("a.sarif", []byte(logOf(`{"driver": {"name": "`+tool+`"}}`, `"results": [{`+result+`}]`)))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestSecretScannersAreRecognized(t *testing.T) {
	for _, c := range []struct {
		tool, result string
		want         bool
	}{
		{"Gitleaks", `"ruleId": "jwt"`, true},
		{"Lint", `"ruleId": "generic-api-key"`, true},
		{"Trivy", `"ruleId": "github-pat", "properties": {"tags": ["secret"]}`, true},
		{"Semgrep", `"ruleId": "generic.secrets.security.detected-jwt"`, true},
		{"Checkov", `"ruleId": "CKV_SECRET_6"`, true},
		{"Lint", `"ruleId": "missing-csrf-token"`, false},
		{"Lint", `"ruleId": "weak-private-key", "properties": {"cwe": 326}`, false},
	} {
		if got := statesCredential(readOne(t, c.tool, c.result).Runs[0].Results[0].CWEs); got != c.want {
			t.Errorf("%s %s: got %v", c.tool, c.result, got)
		}
	}
}

func TestTriagedHoldsNoSecret(t *testing.T) {
	secret := "k3" + rand.Text()[:22]
	source := func(path string) *excerpt.Text { return excerpt.New(path, []byte("PASSWORD = '"+secret+"'"), nil) }
	placed := map[Ref]*finding.Finding{{}: {Location: finding.Location{Path: "a.py"}}}
	for _, c := range []struct {
		tool, result string
		findings     map[Ref]*finding.Finding
	}{
		{"gitleaks", `"message": {"text": "Found §"}, "fingerprints": {"v": "a:§"}, "locations": [{"physicalLocation": {"region": {"snippet": {"text": "§"}}}}]`, nil},
		{"Lint", `"properties": {"a": {"b": "sk_live_§"}, "password": "§"}, "partialFingerprints": {"v": "sk_live_§"}`, nil},
		{"Lint", `"message": {"text": "mysql -p§"}`, placed},
	} {
		file := readOne(t, c.tool, strings.ReplaceAll(c.result, "§", secret))
		out, err := Triaged([]*File{file}, c.findings, func(*finding.Finding) bool { return false }, source)
		if err != nil || strings.Contains(string(out), secret) {
			t.Errorf("got %s, %v", out, err)
		}
	}
}
