package threat

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

func suggested(task string, facts Facts) string {
	return strings.Join(slices.Sorted(slices.Values(IDs(Builtin().Suggest(task, facts)))), " ")
}

func TestSuggestFromATask(t *testing.T) {
	for task, want := range map[string]string{
		"Add an endpoint for uploading avatars":          "file-upload http-api media-processing",
		"Handle Stripe's WEBHOOKS":                       "payments webhook-receiver",
		"Resetting passwords":                            "password-login password-reset",
		"implement resetPassword()":                      "password-login password-reset",
		"Expose the catalogue through GraphQL":           "graphql",
		"Import products from a CSV at a URL":            "file-upload url-fetching",
		"A chatbot that answers from our docs":           "llm-output llm-prompting rag",
		"Import a picture from a URL":                    "media-processing url-fetching",
		"Users can delete their notes":                   "object-access",
		"Upgrade our dependencies, and stop caching":     "caching dependencies",
		"ファイルをアップロードできるようにする":                            "file-upload",
		"Rename a variable, add comments, sort imports":  "",
		"Fix the formatter's catalog of rapid decisions": "",
	} {
		if got := suggested(task, Facts{}); got != want {
			t.Errorf("%s: got %q, want %q", task, got, want)
		}
	}
}

func TestSuggestFromFacts(t *testing.T) {
	routes := func(method, path, handler string) Facts {
		return Facts{Routes: []finding.Route{{Method: method, Path: path, Handler: handler}}}
	}
	for _, c := range []struct {
		facts Facts
		want  string
	}{
		{routes("GET", "/notes/:id", "show"), "http-api object-access"},
		{routes("POST", "", "Files.handleUpload"), "file-download file-upload http-api"},
		{routes("TOOL", "add", "add"), "mcp-server"},
		{routes("WS", "/live", "live"), "websockets"},
		{Facts{Libraries: []string{"github.com/golang-jwt/jwt/v5"}}, "jwt"},
		{Facts{Libraries: []string{"io.jsonwebtoken:jjwt-api"}}, "jwt"},
		{Facts{Libraries: []string{"Flask_Cors"}}, "cors"},
		{Facts{Libraries: []string{"tarot", "ai/thing", "wsgi"}}, ""},
		{Facts{Files: []string{".github/workflows/test.yml", "api/Dockerfile"}}, "ci-pipeline containers"},
		{Facts{Findings: []finding.Finding{{Rule: rule.ZipSlip}}}, "archives"},
	} {
		if got := suggested("", c.facts); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.facts, got, c.want)
		}
	}
}

func TestTheTaskRanksFirst(t *testing.T) {
	got := Builtin().Suggest("add a cache", Facts{Libraries: []string{"pg", "knex", "sequelize"}, Files: []string{"a\x1b.sql"}})
	if fmt.Sprint(IDs(got), got[1].Reasons) != `[caching sql-database] [library pg, knex, sequelize file a\x1b.sql]` {
		t.Errorf("got %+v", got)
	}
}

func TestSurvey(t *testing.T) {
	r := repository(t, map[string]string{
		"package.json":                 `{"dependencies": {"multer": "1.4.5"}, "devDependencies": {"puppeteer": "22.0.0"}}`,
		"tests/fixtures/Dockerfile":    "",
		"tests/fixtures/composer.json": `{"require": {"twig/twig": "3.0.0"}}`,
		"broken/package.json":          "{",
	})
	facts := Survey(t.Context(), r, &run.Result{Summary: run.Summary{Stopped: &run.Stop{Reason: run.StopNothingChecked}}})
	if got := suggested("", facts); got != "dependencies file-upload" || facts.Scanned {
		t.Errorf("got %q from %+v", got, facts)
	}
	if len(facts.Gaps) != 2 || !strings.HasPrefix(facts.Gaps[0], "No source code") || !strings.HasSuffix(facts.Gaps[1], "broken/package.json") {
		t.Errorf("gaps: %q", facts.Gaps)
	}
}

func TestUnknownComponent(t *testing.T) {
	_, err := Builtin().Review([]string{"jwt", "file-uploads"})
	if unknown, ok := errors.AsType[*UnknownComponentError](err); !ok || unknown.Hint != `did you mean "file-upload"?` {
		t.Errorf("got %v", err)
	}
}

func TestChecklistPutsFindingsFirst(t *testing.T) {
	checks, err := Builtin().Checklist([]string{"shell-commands", "redirects"}, []finding.Finding{{ID: "abc", Rule: rule.OpenRedirect}})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintln(checks[0].ID, checks[0].Findings, checks[1].ID, checks[1].Severity, checks[1].Rules, checks[1].Findings); got != "local-redirects [abc] no-shell critical [command-injection] []\n" {
		t.Errorf("got %s", got)
	}
}

func TestUncheckedNeverLooksClean(t *testing.T) {
	hunted := finding.Finding{Rule: rule.UnsafeUpload, Description: &finding.Description{CWEs: []int{434}}}
	for _, c := range []struct {
		threat string
		facts  Facts
		want   Status
	}{
		{"upload-path-escape", Facts{}, Unchecked},
		{"upload-path-escape", Facts{Scanned: true}, NoFinding},
		{"upload-path-escape", Facts{Findings: []finding.Finding{{Rule: rule.PathTraversal}}}, Found},
		{"known-vulnerable-version", Facts{Scanned: true}, Unchecked},
		{"executable-upload", Facts{Scanned: true}, Unchecked},
		{"executable-upload", Facts{Findings: []finding.Finding{hunted}}, Found},
	} {
		if got := assess(*Builtin().threats.find(c.threat), c.facts).Status; got != c.want {
			t.Errorf("%s with %+v is %s, want %s", c.threat, c.facts, got, c.want)
		}
	}
}

func BenchmarkModelOfALargeRepository(b *testing.B) {
	var facts Facts
	for i := range 20_000 {
		facts.Files = append(facts.Files, fmt.Sprintf("src/area%d/part/module%d.py", i%50, i))
	}
	for i := range 2000 {
		facts.Routes = append(facts.Routes, finding.Route{Method: "GET", Path: fmt.Sprintf("/api/things%d/{id}", i), Handler: "ThingController.show"})
	}
	l := Builtin()
	for b.Loop() {
		if _, err := l.Model(Request{Facts: facts}); err != nil {
			b.Fatal(err)
		}
	}
}
