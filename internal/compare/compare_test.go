package compare

import (
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
)

const checked = run.CheckAnalyzer | run.CheckSecrets

type files = map[string]run.Check

// record makes a run that has one flow from web/in.py to each sink.
func record(listed files, sinks ...string) *run.Record {
	r := &run.Record{Files: listed, Anchors: map[string]string{}}
	for _, sink := range sinks {
		r.Anchors["id of "+sink] = "anchor"
		r.Result.Findings = append(r.Result.Findings, finding.Finding{ID: "id of " + sink, Origin: finding.OriginAnalyzer,
			Location: finding.Location{Path: sink}, Trace: []finding.Step{{Location: finding.Location{Path: "web/in.py"}}}})
	}
	return r
}

func TestRuns(t *testing.T) {
	both := files{"web/in.py": checked, "db.py": checked}
	with := func(r *run.Record, edit func(*run.Result)) *run.Record { edit(&r.Result); return r }
	onlyDocs := func(r *run.Result) { r.Summary.Subject.Paths = []string{"docs"} }
	for _, c := range []struct {
		name    string
		after   *run.Record
		renames map[string]string
		exists  bool
		// want is the number new, still open, fixed, not checked and suppressed.
		want [5]int
	}{
		{name: "same", after: record(both, "db.py"), want: [5]int{1: 1}},
		{name: "repaired", after: record(both), want: [5]int{2: 1}},
		{name: "copied", after: record(files{"web/in.py": checked, "db.py": checked, "b.py": checked}, "b.py", "db.py"), want: [5]int{1, 1}},
		{name: "deleted", after: record(files{"web/in.py": checked}), want: [5]int{2: 1}},
		{name: "now ignored by git", after: record(files{"web/in.py": checked}), exists: true, want: [5]int{3: 1}},
		{name: "sink excluded", after: record(files{"web/in.py": checked, "db.py": 0}), want: [5]int{3: 1}},
		{name: "source does not parse", after: record(files{"web/in.py": run.CheckSecrets, "db.py": checked}), want: [5]int{3: 1}},
		{name: "other folder scanned", after: with(record(files{}), onlyDocs), want: [5]int{3: 1}},
		{name: "loaded but not in scope", after: with(record(both), onlyDocs), want: [5]int{3: 1}},
		{name: "moved", after: record(files{"web/in.py": checked, "b.py": checked}, "b.py"), want: [5]int{1: 1}},
		{name: "renamed, with a new file in its place", after: record(files{"web/in.py": checked, "db.py": checked, "b.py": checked}, "b.py"),
			renames: map[string]string{"db.py": "b.py"}, want: [5]int{1: 1}},
		{name: "renamed out of scope", after: record(files{"web/in.py": checked, "vendor/db.py": 0}),
			renames: map[string]string{"db.py": "vendor/db.py"}, want: [5]int{3: 1}},
		{name: "now hidden", after: with(record(both, "db.py"), func(r *run.Result) { r.Findings, r.Hidden = nil, r.Findings }), want: [5]int{1: 1}},
		{name: "now suppressed", after: with(record(both, "db.py"), func(r *run.Result) {
			r.Findings[0].Suppression = &finding.Suppression{}
			r.Findings, r.Suppressed = nil, r.Findings
		}), want: [5]int{4: 1}},
	} {
		d := Runs(record(both, "db.py"), c.after, Tree{Renames: c.renames, Exists: func(string) bool { return c.exists }})
		if got := [5]int{len(d.New), len(d.StillOpen), len(d.Fixed), len(d.NotChecked), len(d.Suppressed)}; got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestRenamedFunction(t *testing.T) {
	in := func(function string, line int, text string) *run.Record {
		r := &run.Record{Files: files{"a.py": checked}, Anchors: map[string]string{function: "anchor of " + function}}
		r.Result.Findings = []finding.Finding{{ID: function, Location: finding.Location{Path: "a.py", StartLine: line, EndLine: line}}}
		r.Result.Sources = run.Sources{"a.py": {line: text}}
		return r
	}
	for text, want := range map[string][3]int{"  os.system(h)": {1: 1}, "os.popen(h)": {1, 0, 1}} {
		d := Runs(in("a", 7, "os.system(h)"), in("b", 9, text), Tree{})
		if got := [3]int{len(d.New), len(d.StillOpen), len(d.Fixed)}; got != want {
			t.Errorf("%s: got %v new, still open and fixed, want %v", text, got, want)
		}
	}
}
