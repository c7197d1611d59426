package threat

import (
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/rule"
)

func everything(t testing.TB) *Review {
	t.Helper()
	review, err := Builtin().Review(Builtin().components.ids)
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func TestLibraryIsWhole(t *testing.T) {
	all := everything(t)
	if len(all.Components) < 40 || len(all.Threats) < 150 || len(all.Countermeasures) < 120 {
		t.Errorf("%d components, %d threats and %d countermeasures are too few", len(all.Components), len(all.Threats), len(all.Countermeasures))
	}
	for _, c := range all.Components {
		review, _ := Builtin().Review([]string{c.ID})
		if len(review.Threats) < 2 || len(c.signs.keywords) == 0 {
			t.Errorf("%s has %d threats and %d keywords", c.ID, len(review.Threats), len(c.signs.keywords))
		}
	}
	for _, c := range Builtin().countermeasures.items {
		if !slices.ContainsFunc(all.Countermeasures, func(used Countermeasure) bool { return used.ID == c.ID }) {
			t.Errorf("no threat uses %s", c.ID)
		}
		if len(c.ASVS) == 0 {
			t.Errorf("%s cites no ASVS requirement", c.ID)
		}
	}
}

// Loading checks that each cited rule exists. This is the other direction.
func TestEveryAnalyzerRuleHasAThreat(t *testing.T) {
	threats := everything(t).Threats
	for _, r := range rule.All() {
		if !rule.OnlyHunted(r.ID) && !slices.ContainsFunc(threats, func(threat Threat) bool { return slices.Contains(threat.Rules, r.ID) }) {
			t.Errorf("no threat names the rule %s", r.ID)
		}
	}
}

// The built-in text goes into Markdown as it is, and YAML drops whatever follows " #".
func TestLibraryTextIsWholeAndPlain(t *testing.T) {
	all := everything(t)
	var texts []string
	for _, c := range all.Components {
		texts = append(texts, c.When)
	}
	for _, threat := range all.Threats {
		texts = append(texts, threat.Title+".", threat.Attack)
	}
	for _, c := range all.Countermeasures {
		texts = append(texts, c.Title+".", c.How)
	}
	seen := map[string]bool{}
	for _, text := range texts {
		parts := strings.Split(text, "`")
		if seen[text] || !strings.HasSuffix(text, ".") || len(parts)%2 == 0 {
			t.Errorf("repeated or cut short: %s", text)
		}
		seen[text] = true
		for i := 0; i < len(parts); i += 2 {
			if strings.ContainsAny(parts[i], `<>*_[]\@`) {
				t.Errorf("Markdown would not show this as written: %s", text)
			}
		}
	}
}

func BenchmarkParseLibrary(b *testing.B) {
	for b.Loop() {
		parseEmbedded()
	}
}
