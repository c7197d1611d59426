// Package reporttest makes runs for the tests of every kind of report.
package reporttest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
)

const (
	views  = "shop/views.py"
	orders = "shop/orders.py"
	tools  = "cmd/tools/main.go"
)

var files = map[string]string{
	views: `from shop import orders

@app.get("/orders")
def list_orders():
    city = request.args["city"]
    wanted = city.strip()
    options = {"city": wanted}
    log.info("listing orders")
    where = orders.clause(options)
    return orders.find(where)

def etag(body):
    return hashlib.md5(body).hexdigest()  # sluice:ignore weak-hash only a cache key

app.run(debug=True)`,
	orders: `def clause(options):
    text = "city = '%s'" % options["city"]
    return text

def find(where):
    with connect() as db:
        return db.execute(
            "SELECT id, total FROM orders WHERE " + where +
            " ORDER BY id"
        ).fetchall()`,
	tools: "func ping(w http.ResponseWriter, r *http.Request) {\n" +
		"\tout, _ := exec.Command(\"sh\", \"-c\", \"echo 接続先; ping \"+r.FormValue(\"host\")).Output()\n" +
		"\tw.Write(out)\n}",
}

// span finds the first place where a file holds text.
func span(path, text string) finding.Location {
	start := strings.Index(files[path], text)
	return finding.NewLines(path, []byte(files[path])).Locate(start, start+len(text))
}

func step(kind finding.StepKind, path, text, subject string) finding.Step {
	return finding.Step{Kind: kind, Location: span(path, text), Subject: subject}
}

// Sample is a blocked run that has some of everything.
func Sample() *run.Result {
	result := &run.Result{
		Summary: summary(),
		Findings: []finding.Finding{commandInjection(), sqlInjection(), {
			ID: "77d0c1e9b2a4", Rule: rule.DebugMode, Severity: finding.SeverityLow, Confidence: finding.ConfidenceHigh,
			Origin: finding.OriginAnalyzer, Location: span(views, "debug=True"), Subject: "app.run", LineHash: "3a1f:1",
		}},
		Hidden: []finding.Finding{{
			ID: "0000hidden00", Rule: rule.XSS, Severity: finding.SeverityHigh, Confidence: finding.ConfidenceLow,
			Origin: finding.OriginAnalyzer, Location: span(views, "orders.find(where)"),
		}},
		Suppressed: []finding.Finding{{
			ID: "5be20f6a9c13", Rule: rule.WeakHash, Severity: finding.SeverityMedium, Confidence: finding.ConfidenceMedium,
			Origin: finding.OriginAnalyzer, Location: span(views, "hashlib.md5(body)"), Function: "etag", LineHash: "90c2:1",
			Suppression: &finding.Suppression{Reason: "only a cache key", Location: span(views, "sluice:ignore")},
		}},
		IgnoreProblems: []run.IgnoreProblem{{Kind: run.IgnoreStale, Location: span(orders, "return text"), Rule: rule.XSS}},
		Routes: []finding.Route{
			{Framework: "flask", Method: "GET", Path: "/orders", Handler: "list_orders", Location: span(views, "list_orders"), Guards: []string{"login_required", "rate_limit(10)"}},
			{Framework: "net/http", Method: "ANY", Path: "/接続", Handler: "ping", Location: span(tools, "ping")},
		},
		Sources: run.Sources{},
	}
	for path, text := range files {
		result.Sources[path] = map[int]string{}
		for i, line := range strings.Split(text, "\n") {
			result.Sources[path][i+1] = line
		}
	}
	return result
}

func commandInjection() finding.Finding {
	sink := step(finding.StepSink, tools, `"echo 接続先; ping "+r.FormValue("host")`, "exec.Command")
	return finding.Finding{
		ID: "c41a07be53f8", Rule: rule.CommandInjection, Severity: finding.SeverityCritical, Confidence: finding.ConfidenceHigh,
		Origin: finding.OriginAnalyzer, Location: sink.Location, Function: "ping", Subject: "exec.Command", LineHash: "e7b0:1", Blocks: true,
		Trace: []finding.Step{step(finding.StepSource, tools, `r.FormValue("host")`, "r.FormValue"), sink},
	}
}

func sqlInjection() finding.Finding {
	sink := step(finding.StepSink, orders, "\"SELECT id, total FROM orders WHERE \" + where +\n            \" ORDER BY id\"", "db.execute")
	return finding.Finding{
		ID: "9f2c5d10ab67", Rule: rule.SQLInjection, Severity: finding.SeverityHigh, Confidence: finding.ConfidenceMedium,
		Origin: finding.OriginAnalyzer, Location: sink.Location, Function: "find", Subject: "db.execute", LineHash: "51dd:1", Blocks: true,
		Doubts:       []finding.Doubt{finding.DoubtGuessedSink},
		OtherSources: []finding.Location{span(views, "body")},
		Trace: []finding.Step{
			step(finding.StepSource, views, `request.args["city"]`, "request.args"),
			step(finding.StepAssign, views, "city", "city"),
			step(finding.StepAssign, views, "wanted", "wanted"),
			step(finding.StepAssign, views, "options", "options"),
			step(finding.StepCall, views, "orders.clause(options)", "clause"),
			step(finding.StepAssign, orders, "text", "text"),
			step(finding.StepReturn, views, "orders.clause(options)", "clause"),
			step(finding.StepCall, views, "orders.find(where)", "find"),
			sink,
		},
	}
}

func summary() run.Summary {
	return run.Summary{
		SchemaVersion: run.SchemaVersion,
		RunID:         "20270102-094130-3fa9",
		Subject:       run.Subject{Root: "/src/shop", Commit: "4be1f0a7c2d94e6b8a35f1c0d7e29b6a4c8f5e13", Dirty: true},
		Status:        run.StatusCompleted,
		ExitCode:      run.ExitBlocked,
		Counts:        run.Counts{Findings: 3, Critical: 1, High: 1, Low: 1, Hidden: 1, Suppressed: 1},
		Gate:          run.Gate{Result: run.GateBlocked, FailOn: "high", MinConfidence: finding.ConfidenceMedium, Blocking: 2},
		Coverage: run.Coverage{
			Stages: []run.Stage{run.StageCode}, Files: 42, Lines: 3120, SecretFiles: 61,
			Languages: []run.Language{
				{Name: "Python", Files: 40, Lines: 3000, Analyzed: true}, {Name: "Ruby", Files: 1, Lines: 150}, {Name: "Go", Files: 2, Lines: 120, Analyzed: true},
			},
			Skipped:  []run.Skipped{{Reason: run.SkipTest, Files: 12}, {Reason: run.SkipMinified, Files: 1}},
			Problems: []run.Problem{{Path: "shop/old.py", Reason: run.ProblemPartial, Detail: "syntax error at line 12"}},
		},
		DurationMS: 84,
		Provenance: run.Provenance{Version: "1.2.3"},
	}
}

// Hostile is a run with the same text everywhere that a repository chooses the words.
func Hostile(text string) *run.Result {
	at := finding.Location{Path: text, StartLine: 1, StartColumn: 2, EndLine: 1, EndColumn: utf8.RuneCountInString(text) + 2}
	f := sqlInjection()
	f.Location, f.Function, f.Subject, f.OtherSources = at, text, text, []finding.Location{at}
	for i := range f.Trace {
		f.Trace[i].Location, f.Trace[i].Subject = at, text
	}
	suppressed := f
	suppressed.Suppression = &finding.Suppression{Reason: text, Location: at}

	release := supply.Package{Ecosystem: supply.NPM, Name: text, Version: text}
	shipped := &finding.Shipped{Presence: finding.OtherVersion, Versions: []string{text}}
	flawed := finding.Finding{ID: "5d0c6e1f7a22", Rule: rule.VulnerableDependency, Origin: finding.OriginDeps, Severity: finding.SeverityHigh, Confidence: finding.ConfidenceMedium, Location: at,
		Dependency: &finding.Dependency{Package: release, Via: text, Reach: finding.ReachImported, Uses: []finding.Location{at}, Artifact: shipped,
			Advisory: &finding.Advisory{ID: text, Aliases: []string{text}, Summary: "a" + text, Details: text, Fixed: text, Symbols: []string{text}}}}
	listed, drifted := flawed, flawed
	listed.ID, listed.Confidence = "5d0c6e1f7a23", finding.ConfidenceLow
	drifted.ID, drifted.Rule, drifted.Origin = "5d0c6e1f7a24", rule.VersionMismatch, finding.OriginArtifact
	drifted.Dependency = &finding.Dependency{Package: release, Path: text, Pinned: []string{text}}

	s := summary()
	s.Coverage.Failures, s.Coverage.Advisories = []string{text}, &run.Advisories{Source: text}
	s.Coverage.Deps = &run.Deps{Manifests: []run.Manifest{{Path: text, Failure: text}}}
	s.Coverage.Artifact = &run.Artifact{Name: text, Gaps: []string{text}}
	s.Subject.Root, s.Subject.Paths = text, []string{text}
	s.Stopped = &run.Stop{Reason: run.StopError, Message: text}
	s.Gate.Unapproved = &run.Unapproved{Files: []string{text}}
	s.Coverage.Problems = []run.Problem{{Path: text, Reason: run.ProblemUnfinished, Function: text, Detail: text}}
	return &run.Result{
		Summary:        s,
		Findings:       []finding.Finding{f, flawed, drifted, listed},
		Packages:       []run.Package{{Dependency: supply.Dependency{Package: release, Path: text}}},
		Suppressed:     []finding.Finding{suppressed},
		IgnoreProblems: []run.IgnoreProblem{{Kind: run.IgnoreUnknownRule, Location: at, Rule: text}},
		Routes:         []finding.Route{{Method: text, Path: text, Handler: text, Location: at, Guards: []string{text}}},
		Sources:        run.Sources{text: {1: text, 2: text}},
	}
}

// Attacks are pieces of text that mean something to a terminal, a CI runner, Markdown, HTML or SARIF.
func Attacks() []string {
	return []string{
		"\x1b[2J", "\x1b]8;;https://evil.example\x07", "\u009b31m", "\u202e", "\u2066", "\u200b", "\U000e0041", "\u2028", "\x00", "\x7f", "\xff",
		"\r", "\n", "\t", " ", "\u3000", "語", "::error::x", "::", ":", "##[error]x", "##vso[task.complete]", "#", "[", "]",
		"`", "```", "~~~", "|", `\`, "*evil*", "<img src=x>", "<!--", "[evil](https://evil.example)", "[evil](1)", "![x](x)",
		"www.evil.example", "@evil", "{0}", "%2e", "%s", "?", "a",
	}
}

// Many is a run of n findings, each with a trace across files.
func Many(n int) *run.Result {
	result := Sample()
	result.Findings, result.Suppressed = make([]finding.Finding, n), nil
	for i := range result.Findings {
		f := sqlInjection()
		f.ID, f.LineHash = fmt.Sprintf("%012x", i), fmt.Sprintf("%x:1", i)
		result.Findings[i] = f
	}
	return result
}
