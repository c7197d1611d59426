package rule

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/i18n"
)

func TestEveryRuleHasItsOwnWholeText(t *testing.T) {
	owner := map[string]string{}
	for _, r := range All() {
		if len(r.CWEs) == 0 || r.Severity == 0 || r.Text == &unknownRule {
			t.Errorf("%s lacks a CWE, a severity or a text", r.ID)
		}
		texts := []string{r.ID, r.Example.Vulnerable, r.Example.Repaired}
		for _, text := range []i18n.Text{r.Title, r.Message, r.Sink, r.Risk, r.Repair} {
			texts = append(texts, text.EN, text.JA)
		}
		for _, text := range texts {
			if text == "" || strings.Count(text, "`")%2 != 0 || owner[text] != "" {
				t.Errorf("%s: %q is empty, has an open code span, or repeats %s", r.ID, text, owner[text])
			}
			owner[text] = r.ID
		}
		if r.Example.Syntax == "" {
			t.Errorf("%s does not name its example's language", r.ID)
		}
	}
}

func TestOnlyDescribeAcceptsAnUnknownRule(t *testing.T) {
	if _, ok := Lookup("newer"); ok {
		t.Error("Lookup found it")
	}
	if r := Describe("newer"); r.ID != "newer" || r.Message.EN == "" {
		t.Errorf("got %+v", r)
	}
}
