// Package identify gives findings ids that survive inserted lines and reformatting, and puts them in order.
package identify

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// Assign sets the ids of one file's findings, and sorts them by position. text returns the code that
// stands for a finding; it must be masked, so that no id confirms a guess at a secret.
// Assign returns each id's anchor: the identity without the file's name.
func Assign(findings []finding.Finding, text func(finding.Finding) string) map[string]string {
	slices.SortStableFunc(findings, byPosition)
	anchors := make(map[string]string, len(findings))
	twins, looseTwins := map[string]int{}, map[string]int{}
	for i := range findings {
		f := &findings[i]
		code := Normalize(text(*f))
		identity := digest(f.Rule, f.Location.Path, f.Function, code)
		f.ID = digest(identity, twins[identity])
		twins[identity]++

		// A qualified name may start with the module's, which a rename changes.
		loose := digest(f.Rule, f.Function[strings.LastIndexAny(f.Function, "./:")+1:], code)
		anchors[f.ID] = digest(loose, looseTwins[loose])
		looseTwins[loose]++
	}
	return anchors
}

// Recall gives a finding the id that it had before its call was broken over lines or joined, if that id is remembered and its own is not.
// The findings and anchors are as Assign left them.
func Recall(findings []finding.Finding, anchors map[string]string, text func(finding.Location) string, remembered map[string]bool) {
	for i := 0; i < len(findings) && len(remembered) > 0; i++ {
		f := &findings[i]
		for _, layout := range f.Layouts {
			identity := digest(f.Rule, f.Location.Path, f.Function, Normalize(text(layout)))
			for twin := 0; !remembered[f.ID] && remembered[digest(identity, twin)]; twin++ {
				if id := digest(identity, twin); anchors[id] == "" {
					anchors[id], f.ID = anchors[f.ID], id
				}
			}
		}
	}
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:6])
}

// Normalize drops what formatters change: white space, the style of quotes and their escapes,
// line continuations, semicolons, optional parentheses and trailing commas.
func Normalize(code string) string {
	var out []rune
	for _, r := range code {
		if strings.ContainsRune(")]}", r) && len(out) > 0 && out[len(out)-1] == ',' {
			out = out[:len(out)-1]
		}
		if !unicode.IsSpace(r) && !strings.ContainsRune("\"'`\\;()", r) {
			out = append(out, r)
		}
	}
	return string(out)
}

// Sort puts findings worst first, and otherwise by position.
func Sort(findings []finding.Finding) {
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Confidence, a.Confidence), byPosition(a, b))
	})
}

func byPosition(a, b finding.Finding) int {
	return cmp.Or(ByLocation(a.Location, b.Location), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Subject, b.Subject), strings.Compare(a.ID, b.ID))
}

// ByLocation orders locations by path, then by where they start and end.
func ByLocation(a, b finding.Location) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.StartLine-b.StartLine, a.StartColumn-b.StartColumn, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn)
}

// MergeSecrets folds each secret among one file's findings into a hard-coded key on the same line.
// The key, which says how the secret is used, takes the higher rank of the two.
func MergeSecrets(findings []finding.Finding) []finding.Finding {
	keys := map[int]*finding.Finding{}
	for i, f := range findings {
		for line := f.Location.StartLine; f.Rule == rule.HardCodedKey && line <= f.Location.EndLine; line++ {
			keys[line] = &findings[i]
		}
	}
	merges := func(f finding.Finding) bool { return f.Rule == rule.Secret && keys[f.Location.StartLine] != nil }
	for _, f := range findings {
		if key := keys[f.Location.StartLine]; merges(f) && outranks(f, *key) {
			key.Severity, key.Confidence = f.Severity, f.Confidence
			if key.Confidence == finding.ConfidenceHigh {
				key.Doubts = nil
			}
		}
	}
	return slices.DeleteFunc(findings, merges)
}

// outranks puts a finding that can block before one that cannot, so that merging never opens the gate.
func outranks(a, b finding.Finding) bool {
	const sure = finding.ConfidenceMedium
	return cmp.Or(cmp.Compare(min(a.Confidence, sure), min(b.Confidence, sure)),
		cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Confidence, b.Confidence)) > 0
}
