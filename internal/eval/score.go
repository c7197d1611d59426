package eval

import (
	"path"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// Matching says how findings are held against labels.
type Matching struct {
	// Slack is how many lines a finding may be away from its label.
	Slack int
	// Exhaustive makes a finding that fits no label a false alarm.
	Exhaustive bool
}

// A Report is the outcome of an evaluation. Score is nil unless the run was complete.
type Report struct {
	SchemaVersion int        `json:"schema_version"`
	Status        run.Status `json:"status"`
	Stopped       *run.Stop  `json:"stopped"`
	ExitCode      int        `json:"exit_code"`
	Score         *Score     `json:"score"`
	// GoodEnough is set when a model was scored on the built-in cases.
	GoodEnough  *bool   `json:"good_enough,omitempty"`
	TotalTokens int64   `json:"total_tokens"`
	CostUSD     float64 `json:"cost_usd"`
	// ReusedAnswers came from the store, so the tokens and the cost leave them out.
	ReusedAnswers int            `json:"reused_answers"`
	Provenance    run.Provenance `json:"provenance"`
	// Root is the folder that holds the code, and the queue of --provider agent.
	Root string `json:"root"`

	summary *run.Summary
}

// A Score counts labels, except where it says findings.
type Score struct {
	Vulnerable int `json:"vulnerable"`
	Safe       int `json:"safe"`
	Found      int `json:"found"`
	// FalseAlarms includes the Unlabelled findings if the labels are exhaustive, and so does FalseAlarmsRemoved.
	FalseAlarms int `json:"false_alarms"`
	// Recall and Precision are nil where they would divide by zero.
	Recall             *float64 `json:"recall"`
	Precision          *float64 `json:"precision"`
	FalseAlarmsRemoved int      `json:"false_alarms_removed"`
	RealBugsDismissed  int      `json:"real_bugs_dismissed"`
	// Unlabelled are the reported findings that fit no label.
	Unlabelled []Stray `json:"unlabelled"`
	Exhaustive bool    `json:"exhaustive"`
	// Settled counts the findings that the ledger, the baseline or an ignore comment kept from the judges.
	Settled int   `json:"settled"`
	Labels  []Row `json:"labels"`
}

// A Stray is a finding that fits no label.
type Stray struct {
	Rule     string           `json:"rule"`
	Location finding.Location `json:"location"`
}

// A Row is a label and what became of it.
type Row struct {
	Label
	Outcome Outcome `json:"outcome"`
}

// An Outcome is what a run made of one label.
type Outcome string

// The first three are for a vulnerable label, and the others for a safe one.
const (
	Missed     Outcome = "missed"
	Dismissed  Outcome = "dismissed"
	Found      Outcome = "found"
	Quiet      Outcome = "quiet"
	Removed    Outcome = "removed"
	FalseAlarm Outcome = "false-alarm"
)

// Evaluate scores a run of the folder that the labels' paths start from.
func Evaluate(labels []Label, result *run.Result, m Matching) *Report {
	s := &result.Summary
	r := &Report{SchemaVersion: run.SchemaVersion, Status: s.Status, Stopped: s.Stopped, TotalTokens: s.TotalTokens, CostUSD: s.CostUSD,
		Provenance: s.Provenance, Root: s.Subject.Root, summary: s}
	if s.Review != nil {
		r.ReusedAnswers = s.Review.Reused
	}
	if s.Status == run.StatusCompleted {
		r.Score = score(labels, result, m)
	} else {
		r.ExitCode = run.ExitIncomplete
	}
	return r
}

func score(labels []Label, result *run.Result, m Matching) *Score {
	s := &Score{Exhaustive: m.Exhaustive, Unlabelled: []Stray{}}
	folder := path.Join(result.Summary.Subject.Paths...)
	byFile := map[string][]int{}
	for i, l := range labels {
		name := path.Join(folder, l.File)
		byFile[name] = append(byFile[name], i)
	}
	shown := slices.DeleteFunc(slices.Clone(result.Suppressed), func(f finding.Finding) bool { return f.Confidence < result.Summary.Gate.MinConfidence })
	raised, kept := make([]bool, len(labels)), make([]bool, len(labels))
	for _, f := range append(shown, result.Findings...) {
		// What the team wrote down is no work of Sluice's, so it removes nothing.
		settled := f.Suppression != nil || f.Known != "" || f.Verdict != nil && f.Verdict.Recorded != ""
		if settled {
			s.Settled++
		}
		stands := settled || !f.Verdict.Is(finding.Benign)
		fitting := nearest(labels, byFile[f.Location.Path], &f, m.Slack)
		for _, i := range fitting {
			raised[i], kept[i] = true, kept[i] || stands
		}
		if fitting == nil && stands {
			s.Unlabelled = append(s.Unlabelled, Stray{f.Rule, f.Location})
		} else if fitting == nil && m.Exhaustive {
			s.FalseAlarmsRemoved++
		}
	}
	counts := map[Outcome]int{}
	for i, l := range labels {
		o := outcome(l.Vulnerable, raised[i], kept[i])
		counts[o]++
		s.Labels = append(s.Labels, Row{l, o})
	}
	s.Found, s.RealBugsDismissed, s.FalseAlarms = counts[Found], counts[Dismissed], counts[FalseAlarm]
	s.Vulnerable = s.Found + s.RealBugsDismissed + counts[Missed]
	s.Safe = len(labels) - s.Vulnerable
	s.FalseAlarmsRemoved += counts[Removed]
	if m.Exhaustive {
		s.FalseAlarms += len(s.Unlabelled)
	}
	s.Recall, s.Precision = share(s.Found, s.Vulnerable), share(s.Found, s.Found+s.FalseAlarms)
	return s
}

// nearest returns the labels that a finding answers for. Slack does not let it count for a neighbour too.
func nearest(labels []Label, inFile []int, f *finding.Finding, slack int) (fitting []int) {
	cwes := rule.Of(f).CWEs
	for _, i := range inFile {
		l, away := labels[i], 0
		if at := f.Location; l.StartLine > 0 {
			away = max(0, at.StartLine-l.EndLine, l.StartLine-max(at.StartLine, at.EndLine))
		}
		if away > slack || !related(l.CWEs, cwes) {
			continue
		}
		if away < slack {
			slack, fitting = away, nil
		}
		fitting = append(fitting, i)
	}
	return fitting
}

// related reports whether two lists share a weakness, or name the same rule.
func related(a, b []int) bool {
	return slices.ContainsFunc(a, func(x int) bool {
		family := rule.ForCWE(x)
		return slices.ContainsFunc(b, func(y int) bool { return x == y || family != rule.OtherWeakness && family == rule.ForCWE(y) })
	})
}

func outcome(vulnerable, raised, kept bool) Outcome {
	of := [...]Outcome{FalseAlarm, Removed, Quiet}
	if vulnerable {
		of = [...]Outcome{Found, Dismissed, Missed}
	}
	switch {
	case kept:
		return of[0]
	case raised:
		return of[1]
	}
	return of[2]
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
