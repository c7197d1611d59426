package threat

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/repo"
)

const teamFile = Folder + "/team.yaml"

const refunds = `components:
  - id: refund-desk
    title: Refund desk
    when: Staff give money back.
    keywords: [goodwill, 返金]
    threats: double-spend
threats:
  - id: refund-to-new-card
    title: A refund goes to another card
    components: [refund-desk, payments]
    severity: Critical
    stride: Information Disclosure
    cwe: 841
    attack: >
      The request names
      the card.
    countermeasures: refund-to-source
countermeasures:
  - id: refund-to-source
    title: Refund to the source
    effort: low
    asvs: [2.3.2]
    how: Take the card from the charge.
    threats: [negative-amount]
`

func repository(t testing.TB, files map[string]string) *repo.Repo {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r, err := repo.Open(t.Context(), []string{root})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func withTeam(t *testing.T, text string) *Library {
	t.Helper()
	l, err := Load(repository(t, map[string]string{teamFile: text}))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTeamAddsAndLinks(t *testing.T) {
	l := withTeam(t, refunds)
	review, err := l.Review([]string{" Refund-Desk", "refund-desk"})
	if err != nil || len(review.Components) != 1 || len(review.Threats) != 2 || review.Risk.String() != "critical" {
		t.Fatalf("got %+v, %v", review, err)
	}
	got := review.Threats[0]
	if got.Source != teamFile || got.Attack != "The request names the card." || got.Cited() != "information-disclosure, CWE-841" {
		t.Errorf("got %+v", got)
	}
	if ids := IDs(l.Suggest("返金を追加", Facts{})); !slices.Equal(ids, []string{"refund-desk"}) {
		t.Errorf("suggested %v", ids)
	}
	if !slices.Contains(l.threats.find("negative-amount").Countermeasures, "refund-to-source") {
		t.Error("the team's countermeasure did not join the built-in threat")
	}
	if diff := cmp.Diff(parseEmbedded().threats.items, Builtin().threats.items); diff != "" {
		t.Errorf("the team's file changed the library that other repositories get:\n%s", diff)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	want := withTeam(t, refunds).threats.items
	windows := strings.ReplaceAll(refunds, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{
		"byte-order mark": byteOrderMark + windows,
		"UTF-16":          utf16,
		"documents":       "---\n# nothing\n---\n" + strings.Replace(refunds, "\nthreats:", "\n\n---\nThreats:", 1),
	} {
		if diff := cmp.Diff(want, withTeam(t, text).threats.items); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	l, err := Load(repository(t, map[string]string{
		Folder + "/shop/TEAM.YML": refunds, Folder + "/empty.yaml": "", Folder + "/._team.yaml": "\x00\x05\x16\x00", Folder + "/README.md": "[",
	}))
	if err != nil || l.components.find("refund-desk") == nil {
		t.Errorf("among other files: %v", err)
	}
}

func TestMistakesHaveAPlace(t *testing.T) {
	for _, c := range []struct{ old, written, want string }{
		{"refund-desk, payments", "refund-desk, paymants", `10:31: unknown component "paymants"; did you mean "payments"?`},
		{"countermeasures: refund-to-source", "countermeasures: zzz", `17:22: unknown countermeasure "zzz"; define it`},
		{"threats: double-spend", "threats: double-spent", `6:14: unknown threat "double-spent"; did you mean "double-spend"?`},
		{"cwe: 841", "cwe: 841\n    rules: sql-injecton", `14:12: unknown rule "sql-injecton"; did you mean "sql-injection"?`},
		{"id: refund-to-new-card", "id: Double-Spend", `8:9: "double-spend" is built in, and cannot be replaced`},
		{"id: refund-desk", "id: payments", `2:9: "payments" is built in`},
		{"id: refund-to-source", "id: no-shell", `19:9: "no-shell" is built in`},
		{"id: refund-desk", "id: refund desk", `2:9: "refund desk" is not a sound id`},
		{"cwe: 841", "disabled: true", `13:5: unknown key "disabled"`},
		{"cwe: 841", "cwe: XSS", `13:10: "XSS" is not a sound id; write it like CWE-79`},
		{"cwe: 841", "cwe: 841\n    cwe: 79", `14:5: "cwe" is given twice`},
		{"severity: Critical", "severity: [low, high]", `11:21: severity takes one value`},
		{"severity: Critical", "severity: urgent", `11:15: unknown severity "urgent"`},
		{"effort: low", "effort: lwo", `21:13: unknown effort "lwo"; did you mean "low"?`},
		{"    when: Staff give money back.\n", "", `2:5: this entry needs when`},
		{"    components: [refund-desk, payments]\n", "", `8:9: no review would show "refund-to-new-card"`},
		{"    countermeasures: refund-to-source\n", "", `8:9: nothing counters "refund-to-new-card"`},
		{"title: Refund desk", "title: Refunds: the desk", `3: mapping values are not allowed`},
		{"title: Refund desk", "title: {a: b}", `3:12: expected text here`},
		{"Refund desk", strings.Repeat("long ", maxText), `3:12: this text is over 2000 characters`},
		{refunds, "- id: a", `1:1: expected keys here`},
		{refunds, "&a {components: [*a]}", `1:5: unknown key "components"`},
		{refunds, refunds + "---\n" + refunds, `27:9: "refund-desk" is already defined in ` + teamFile},
	} {
		_, err := Load(repository(t, map[string]string{teamFile: strings.Replace(refunds, c.old, c.written, 1)}))
		if err == nil || !strings.HasPrefix(err.Error(), teamFile+":"+c.want) {
			t.Errorf("want %s\ngot  %v", c.want, err)
		}
	}
}

func TestLimits(t *testing.T) {
	var many, aliases, signs strings.Builder
	signs.WriteString("components:\n")
	many.WriteString("components:\n")
	aliases.WriteString("components:\n- {id: first, title: &t " + strings.Repeat("a", maxText) + ", when: w, keywords: &k [" + strings.Repeat("*t,", maxList) + "]}\n")
	for i := range maxEntries + 1 {
		fmt.Fprintf(&many, "- {id: c%d, title: t, when: w}\n", i)
		fmt.Fprintf(&signs, "- {id: c%d, title: t, when: w, files: [a, b, c]}\n", i)
		fmt.Fprintf(&aliases, "- {id: c%d, title: t, when: w, keywords: *k}\n", i)
	}
	for want, text := range map[string]string{
		"over 2000 entries": many.String(), "aliases": aliases.String(), "over 5000 keywords": signs.String(),
		"larger than 1 MB": strings.Repeat("#\n", maxBytes),
	} {
		if _, err := Load(repository(t, map[string]string{teamFile: text})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTeamFileCannotLeaveTheRepository(t *testing.T) {
	outside := repository(t, map[string]string{"team.yaml": refunds})
	r := repository(t, map[string]string{Folder + "/README": ""})
	if err := os.Symlink(filepath.Join(outside.Root, "team.yaml"), filepath.Join(r.Root, teamFile)); err != nil {
		t.Skip(err)
	}
	if _, err := Load(r); err == nil || !strings.HasPrefix(err.Error(), "cannot read "+teamFile) {
		t.Errorf("got %v", err)
	}
}

func TestTeamTextIsInert(t *testing.T) {
	const token = "ghp" + "_Zk3Vq8Lm1Xw7Rt5Yb2Nc9Hd4Jf6Gs0PaEuIo"
	hostile := `"::error::\e[2J\u202e ![x](https://example.com/x) <!-- @all ` + token + `\n# Heading"`
	l := withTeam(t, strings.NewReplacer("A refund goes to another card", hostile, "Take the card from the charge.", hostile).Replace(refunds))
	m, err := l.Model(Request{Components: []string{"refund-desk"}})
	if err != nil {
		t.Fatal(err)
	}
	page := m.Markdown()
	if inert.Text(page) != page || strings.Contains(page, token) || strings.Contains(page, "\n# Heading") || strings.Count(page, "@all") != 2 {
		t.Errorf("not inert:\n%s", page)
	}
	for line := range strings.Lines(page) {
		if before, _, ok := strings.Cut(line, "![x]"); ok && strings.Count(before, "`")%2 == 0 {
			t.Errorf("outside a code span: %s", line)
		}
	}
}

func FuzzTeamFile(f *testing.F) {
	f.Add(refunds)
	f.Add("threats: &a [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		b := extending(Builtin())
		b.parse(teamFile, []byte(text))
		if b.link(); b.err != nil {
			if message := b.err.Error(); !strings.HasPrefix(message, teamFile+":") || inert.Line(message) != message {
				t.Errorf("bad error %q", message)
			}
			return
		}
		m, err := b.Model(Request{Components: b.components.ids})
		if err != nil || len(m.Threats) < len(Builtin().threats.items) || inert.Text(m.Markdown()) != m.Markdown() {
			t.Errorf("threats were lost, or the page is not inert: %v", err)
		}
	})
}
