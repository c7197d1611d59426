package identify

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

func at(path, function string, line int, code string) finding.Finding {
	return finding.Finding{Rule: rule.SQLInjection, Function: function, Subject: code,
		Location: finding.Location{Path: path, StartLine: line, EndLine: line}}
}

func assign(findings ...finding.Finding) (ids, anchors []string) {
	byID := Assign(findings, func(f finding.Finding) string { return f.Subject })
	for _, f := range findings {
		ids, anchors = append(ids, f.ID), append(anchors, byID[f.ID])
	}
	return ids, anchors
}

func TestIDsSurviveFormatting(t *testing.T) {
	tokens := strings.Fields(`db.query ( "a" + b , [ c , d ] )`)
	plain := strings.Join(tokens, "")
	want, _ := assign(at("a.js", "f", 1, plain), at("a.js", "f", 2, plain))
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var code strings.Builder
		for _, token := range tokens {
			if (token == ")" || token == "]") && random.IntN(2) == 0 {
				code.WriteString(",")
			}
			code.WriteString([]string{"", " ", "\n\t", " \\\n"}[random.IntN(4)])
			code.WriteString(strings.ReplaceAll(token, `"`, []string{`"`, "'", "`"}[random.IntN(3)]))
		}
		line := random.IntN(100)
		if got, _ := assign(at("a.js", "f", line+9, plain), at("a.js", "f", line, code.String())); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", code.String(), got, want)
		}
	}
}

func TestIDsDiffer(t *testing.T) {
	ids, anchors := assign(at("a.py", "a.f", 1, "q(x)"), at("a.py", "a.f", 2, "q(x)"), at("a.py", "a.f", 3, "q(y)"), at("a.py", "a.g", 4, "q(x)"))
	movedIDs, movedAnchors := assign(at("b.py", "b.f", 1, "q(x)"))
	if all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ids, movedIDs)))); len(all) != 5 {
		t.Errorf("ids repeat: %v %v", ids, movedIDs)
	}
	if movedAnchors[0] != anchors[0] || anchors[0] == anchors[1] {
		t.Errorf("anchors: %v, then %v", anchors, movedAnchors)
	}
}

func TestMergeKeepsTheRankThatBlocks(t *testing.T) {
	ranked := func(id string, line int, s finding.Severity, c finding.Confidence) finding.Finding {
		f := at("a", "", line, "")
		f.Rule, f.Severity, f.Confidence = id, s, c
		return f
	}
	got := MergeSecrets([]finding.Finding{
		ranked(rule.Secret, 1, finding.SeverityHigh, finding.ConfidenceMedium),
		ranked(rule.HardCodedKey, 1, finding.SeverityCritical, finding.ConfidenceLow),
		ranked(rule.Secret, 2, finding.SeverityLow, finding.ConfidenceLow),
	})
	if len(got) != 2 || got[0].Rule != rule.HardCodedKey || got[0].Confidence != finding.ConfidenceMedium || got[1].Location.StartLine != 2 {
		t.Errorf("got %+v", got)
	}
}
