package phrase

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/textual"
)

// Title names a finding's kind of bug.
func (v Voice) Title(f *finding.Finding) string {
	switch d := f.Description; {
	case f.Dependency != nil:
		return v.packageTitle(f)
	case d != nil && d.Title != "":
		return v.Name(d.Title)
	case f.Scanner != nil && len(rule.ByCWE(rule.Of(f).CWEs)) == 0:
		return v.Name(f.Rule)
	}
	return v.Say(rule.Of(f).Title)
}

// Briefs gives up to limit findings a line each.
func (v Voice) Briefs(findings []finding.Finding, limit int) []string {
	several := inSeveralManifests(findings)
	return Items(v, findings, limit, func(f finding.Finding) string { return v.brief(f, several) })
}

func (v Voice) brief(f finding.Finding, withManifest bool) string {
	what := v.Name(f.Rule) + " " + v.Quote(Place(f.Location))
	if d := f.Dependency; d != nil && d.Advisory != nil {
		return v.flaw(&f, withManifest)
	} else if d != nil {
		what = v.release(d)
	}
	notes := withoutEmpty([]string{v.Standing(&f), "id " + v.Name(f.ID)})
	return v.Say(i18n.Text{EN: "%s: %s (%s)", JA: "%s: %s（%s）"}, v.Severity(f.Severity), what, v.Language.Join(notes))
}

// Repair says how to mend a finding.
func (v Voice) Repair(f *finding.Finding) string {
	if d := f.Description; d != nil && d.Repair != "" {
		return v.Quote(d.Repair)
	}
	return cmp.Or(v.packageRepair(f), v.Say(rule.Of(f).Repair))
}

// Result names a verdict.
func (v Voice) Result(result finding.Result) string {
	switch result {
	case finding.Exploitable:
		return v.Say(i18n.Text{EN: "exploitable", JA: "悪用可能"})
	case finding.Benign:
		return v.Say(i18n.Text{EN: "benign", JA: "無害"})
	case finding.Uncertain:
		return v.Say(i18n.Text{EN: "uncertain", JA: "判断保留"})
	}
	return untranslated(v, result)
}

// Verdict says what was decided, by whom, and why.
func (v Voice) Verdict(verdict *finding.Verdict) string {
	who := []string{v.decider(verdict)}
	if verdict.Confidence > 0 {
		who = append(who, v.Say(i18n.Text{EN: "confidence %s", JA: "確信度 %s"}, fmt.Sprintf("%.2f", verdict.Confidence)))
	}
	switch verdict.Skeptic {
	case finding.SkepticAgreed:
		who = append(who, v.Say(i18n.Text{EN: "the skeptic agreed", JA: "反証役も同意"}))
	case finding.SkepticSameAgent:
		who = append(who, v.Say(i18n.Text{EN: "the skeptic, who may be the same agent, agreed", JA: "反証役も同意（同じエージェントの可能性あり）"}))
	case finding.SkepticDisagreed:
		who = append(who, v.Say(i18n.Text{EN: "the skeptic disagreed", JA: "反証役は不同意"}))
	}
	if verdict.Recorded != "" {
		who = append(who, v.Say(i18n.Text{EN: "in the ledger since %s", JA: "%s に台帳へ記録"}, v.Name(verdict.Recorded)))
	} else if verdict.IsProposal() {
		who = append(who, v.Say(i18n.Text{EN: "a proposal", JA: "提案"}))
	}
	const maxReason = 1000
	return v.Say(i18n.Text{EN: "%s (%s): %s", JA: "%s（%s）: %s"}, v.Result(verdict.Result), v.Language.Join(who), v.Quote(textual.Clip(verdict.Reason, maxReason)))
}

func (v Voice) decider(verdict *finding.Verdict) string {
	switch {
	case verdict.By == finding.ByAnalyzer:
		return v.Say(i18n.Text{EN: "by the analyzer", JA: "アナライザーが判定"})
	case verdict.By == finding.ByModel:
		return v.Say(i18n.Text{EN: "by the model %s", JA: "モデル %s が判定"}, v.Name(verdict.Name))
	case verdict.Name != "":
		return v.Say(i18n.Text{EN: "by %s", JA: "%s が判定"}, v.Name(verdict.Name))
	}
	return v.Say(i18n.Text{EN: "by a person", JA: "人が判定"})
}

// Standing says what a finding does to the gate. It is empty for a new one that passes.
func (v Voice) Standing(f *finding.Finding) string {
	switch {
	case f.Blocks:
		return v.Say(i18n.Text{EN: "blocks", JA: "ブロック対象"})
	case f.NeedsPerson:
		return v.Say(i18n.Text{EN: "needs a person", JA: "要確認"})
	case f.Known == finding.KnownInBaseline:
		return v.Say(i18n.Text{EN: "in the baseline", JA: "ベースラインに登録済み"})
	case f.Known == finding.KnownInBase:
		return v.Say(i18n.Text{EN: "not new in this change", JA: "この変更より前から存在"})
	}
	return ""
}

// Remarks says who else found a finding, and what has become of its verdict. The evidence is left to the caller.
func (v Voice) Remarks(f *finding.Finding) []Fact {
	facts := v.packageRemarks(f)
	add := func(label i18n.Text, text string) { facts = append(facts, Fact{v.Say(label), text}) }
	if d := f.Description; f.Scanner == nil && d != nil && d.Message != "" {
		add(i18n.Text{EN: "The model says", JA: "モデルの説明"}, v.Quote(d.Message))
	}
	if s := f.Scanner; s != nil {
		text := v.Name(s.Name)
		switch {
		case s.Unplaced:
			text = v.Say(i18n.Text{EN: "%s, at no place in this repository", JA: "%s（リポジトリ内に該当箇所がありません）"}, text)
		case s.Stale:
			text = v.Say(i18n.Text{EN: "%s, which saw other code here; run it again", JA: "%s（検査時とコードが異なります。再実行してください）"}, text)
		}
		add(i18n.Text{EN: "Found by", JA: "検出元"}, text)
	}
	if len(f.AlsoFoundBy) > 0 {
		add(i18n.Text{EN: "Also found by", JA: "ほかの検出元"}, v.Language.Join(Items(v, f.AlsoFoundBy, len(f.AlsoFoundBy), v.Name)))
	}
	if f.Expired != nil {
		add(i18n.Text{EN: "Expired", JA: "失効"}, v.Say(i18n.Text{
			EN: "the code, or what reaches it, has changed since this verdict: %s",
			JA: "次の判定の後に、コードまたは到達経路が変わりました: %s"}, v.Verdict(f.Expired)))
	}
	if f.Verdict != nil {
		add(i18n.Text{EN: "Verdict", JA: "判定"}, v.Verdict(f.Verdict))
	}
	return facts
}

// verdictFacts counts the scanners' results, the verdicts, and the findings that are not new.
func (v Voice) verdictFacts(s *run.Summary) []Fact {
	var facts []Fact
	add := func(label i18n.Text, parts ...string) {
		if text := v.Language.Join(withoutEmpty(parts)); text != "" {
			facts = append(facts, Fact{v.Say(label), text})
		}
	}
	for _, other := range s.Coverage.Scanners {
		if other.Failure == "" || other.Results > 0 {
			add(i18n.Text{EN: "Scanner", JA: "スキャナー"},
				v.Say(i18n.Text{EN: "%s results from %s", One: "%s result from %s", JA: "%[2]s の結果 %[1]s 件"}, other.Results, v.Name(other.Name)),
				v.some(other.Unplaced, i18n.Text{EN: "%s at no place in the repository", JA: "リポジトリ内に該当箇所のないもの %s 件"}),
				v.some(other.Excluded, i18n.Text{EN: "%s in files that are left out", JA: "対象外のファイルのもの %s 件"}))
		}
	}
	c := s.Counts
	add(i18n.Text{EN: "Verdicts", JA: "判定"},
		v.some(c.Exploitable, i18n.Text{EN: "%s exploitable", JA: "悪用可能 %s 件"}),
		v.some(c.Uncertain, i18n.Text{EN: "%s uncertain", JA: "判断保留 %s 件"}),
		v.some(c.Proposals, i18n.Text{EN: "%s proposed as benign", JA: "無害とする提案 %s 件"}),
		v.some(c.Dismissed, i18n.Text{EN: "%s dismissed as benign", JA: "無害として除外 %s 件"}),
		v.some(c.Expired, i18n.Text{EN: "%s expired", JA: "失効 %s 件"}))
	var since string
	if s.Diff != nil {
		since = v.Say(i18n.Text{EN: "only what is new since %s can block", JA: "%s 以降の新規の検出だけがブロック対象です"}, v.Name(s.Diff.Base))
	}
	add(BacklogLabel, v.some(c.Known, i18n.Text{EN: "%s findings are not new", One: "%s finding is not new", JA: "既存の検出 %s 件"}), since)
	if s.Shard.Valid() {
		add(i18n.Text{EN: "Shard", JA: "シャード"}, v.Say(i18n.Text{EN: "%s; `sluice merge` joins the shards", JA: "%s（`sluice merge` で結合します）"}, s.Shard.String()))
	}
	return facts
}

func withoutEmpty(parts []string) (kept []string) {
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return kept
}

// policyChanges says what a change alters in the policy, and whether that applied.
func (v Voice) policyChanges(d *run.Diff, limit int) List {
	heading := i18n.Text{
		EN: "This change alters the policy. That did not apply to this run; a maintainer accepts it with `--accept-policy-changes`:",
		JA: "この変更はポリシーを書き換えますが、今回の実行には適用していません。メンテナーは `--accept-policy-changes` で承認できます:"}
	if d.Accepted {
		heading = i18n.Text{EN: "This change alters the policy, and that was accepted:", JA: "この変更によるポリシーの書き換えは承認済みです:"}
	}
	type edit struct{ path, sign, line string }
	var edits []edit
	for _, c := range d.PolicyChanges {
		for _, line := range c.Added {
			edits = append(edits, edit{c.Path, "+ ", line})
		}
		for _, line := range c.Removed {
			edits = append(edits, edit{c.Path, "- ", line})
		}
	}
	return List{v.Say(heading), Items(v, edits, limit, func(e edit) string {
		return v.Quote(e.path) + ": " + v.Sentence(e.sign+strings.TrimSpace(e.line))
	})}
}

// Link returns the web address of a place, or "" if there is no base. It is safe in a Markdown link.
func Link(base string, at finding.Location) string {
	if base == "" {
		return ""
	}
	var link strings.Builder
	link.WriteString(strings.TrimSuffix(base, "/") + "/")
	for _, c := range []byte(at.Path) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '-' <= c && c <= '9' || c == '_' {
			link.WriteByte(c)
		} else {
			fmt.Fprintf(&link, "%%%02X", c)
		}
	}
	if at.StartLine > 0 {
		link.WriteString("#L" + strconv.Itoa(at.StartLine))
	}
	return link.String()
}
