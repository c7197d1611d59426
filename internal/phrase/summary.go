package phrase

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/run"
)

// A Fact is one labelled line of a summary.
type Fact struct{ Label, Text string }

// FindingsLabel heads the findings, or their count.
var FindingsLabel = i18n.Text{EN: "Findings", JA: "検出"}

// BacklogLabel heads the findings that are not new, or their count.
var BacklogLabel = i18n.Text{EN: "Backlog", JA: "既存"}

// Facts says what a run checked, left out and found.
func (v Voice) Facts(s *run.Summary) []Fact {
	facts := []Fact{{v.Say(i18n.Text{EN: "Checked", JA: "検査範囲"}), v.checked(s)}}
	if len(s.Coverage.Skipped) > 0 {
		var parts []string
		for _, skipped := range s.Coverage.Skipped {
			parts = append(parts, v.skipped(skipped))
		}
		facts = append(facts, Fact{v.Say(i18n.Text{EN: "Left out", JA: "対象外"}), v.Language.Join(parts)})
	}
	facts = append(facts, v.packageFacts(&s.Coverage)...)
	listed := v.some(s.Counts.Listed, i18n.Text{EN: "of which %s are only listed", One: "of which %s is only listed", JA: "うち %s 件は一覧表示のみ"})
	facts = append(facts, Fact{v.Say(FindingsLabel), v.Language.Join(withoutEmpty([]string{v.Counts(s.Counts), listed}))})
	if s.Counts.Hidden > 0 {
		facts = append(facts, Fact{v.Say(i18n.Text{EN: "Hidden", JA: "非表示"}), v.Say(i18n.Text{
			EN:  "%s findings of lower confidence; `--min-confidence low` shows them",
			One: "%s finding of lower confidence; `--min-confidence low` shows it",
			JA:  "確度の低い検出 %s 件（`--min-confidence low` で表示）"}, s.Counts.Hidden)})
	}
	return slices.Concat(facts, v.reviewFacts(s), v.verdictFacts(s))
}

func withoutCode(s *run.Summary) bool {
	return len(s.Coverage.Stages) > 0 && !slices.Contains(s.Coverage.Stages, run.StageCode)
}

func (v Voice) checked(s *run.Summary) string {
	if withoutCode(s) {
		return v.Say(i18n.Text{EN: "only packages, in %s", JA: "パッケージのみ、所要時間 %s"}, v.Duration(s.DurationMS))
	}
	var names []string
	for _, l := range s.Coverage.Languages {
		if l.Analyzed {
			names = append(names, l.Name)
		}
	}
	code := v.amount(s.Coverage.Files, s.Coverage.Lines)
	if names != nil {
		code = v.Say(i18n.Text{EN: "%s (%s)", JA: "%s（%s）"}, code, v.Language.Join(names))
	}
	if s.Triage {
		return v.Say(i18n.Text{EN: "%s, in %s", JA: "%s、所要時間 %s"}, code, v.Duration(s.DurationMS))
	}
	return v.Say(i18n.Text{EN: "%s, and %s for secrets, in %s", JA: "%s、シークレット検索 %s、所要時間 %s"},
		code, v.files(s.Coverage.SecretFiles), v.Duration(s.DurationMS))
}

func (v Voice) files(n int) string {
	return v.Say(i18n.Text{EN: "%s files", One: "%s file", JA: "%s ファイル"}, n)
}

func (v Voice) amount(files, lines int) string {
	return v.Language.Join([]string{v.files(files), v.Say(i18n.Text{EN: "%s lines", One: "%s line", JA: "%s 行"}, lines)})
}

// Duration words a number of milliseconds.
func (v Voice) Duration(ms int64) string {
	if ms < 1000 {
		return v.Say(i18n.Text{EN: "%s ms", JA: "%s ミリ秒"}, int(ms))
	}
	return v.Say(i18n.Text{EN: "%s s", JA: "%s 秒"}, fmt.Sprintf("%.1f", float64(ms)/1000))
}

func (v Voice) skipped(s run.Skipped) string {
	var text i18n.Text
	switch s.Reason {
	case run.SkipTest:
		text = i18n.Text{EN: "%s test files", One: "%s test file", JA: "テスト %s 件"}
	case run.SkipFixture:
		text = i18n.Text{EN: "%s fixtures", One: "%s fixture", JA: "フィクスチャ %s 件"}
	case run.SkipGenerated:
		text = i18n.Text{EN: "%s generated files", One: "%s generated file", JA: "自動生成ファイル %s 件"}
	case run.SkipMinified:
		text = i18n.Text{EN: "%s minified files", One: "%s minified file", JA: "minify 済みファイル %s 件"}
	case run.SkipTranslated:
		text = i18n.Text{EN: "%s translations", One: "%s translation", JA: "翻訳ファイル %s 件"}
	case run.SkipVendored:
		text = i18n.Text{EN: "%s vendored files", One: "%s vendored file", JA: "同梱ライブラリのファイル %s 件"}
	case run.SkipExcluded:
		text = i18n.Text{EN: "%s excluded files", One: "%s excluded file", JA: "除外指定 %s 件"}
	case run.SkipBinary:
		text = i18n.Text{EN: "%s binary files", One: "%s binary file", JA: "バイナリ %s 件"}
	case run.SkipLink:
		text = i18n.Text{EN: "%s links", One: "%s link", JA: "シンボリックリンク %s 件"}
	case run.SkipSubmodule:
		text = i18n.Text{EN: "%s submodules", One: "%s submodule", JA: "サブモジュール %s 件"}
	default:
		return v.tally(s.Files, untranslated(v, s.Reason))
	}
	return v.Say(text, s.Files)
}

func (v Voice) tally(n int, kind string) string {
	return v.Say(i18n.Text{EN: "%s %s", JA: "%[2]s %[1]s 件"}, n, kind)
}

// Counts lists the findings by severity, worst first.
func (v Voice) Counts(c run.Counts) string {
	var parts []string
	for i, n := range []int{c.Critical, c.High, c.Medium, c.Low, c.Info} {
		if n > 0 {
			parts = append(parts, v.tally(n, v.Severity(finding.SeverityCritical-finding.Severity(i))))
		}
	}
	if parts == nil {
		return v.Say(i18n.Text{EN: "none", JA: "なし"})
	}
	return v.Language.Join(parts)
}

// Outcome names the gate's result.
func (v Voice) Outcome(result run.GateResult) string {
	switch result {
	case run.GatePassed:
		return v.Say(i18n.Text{EN: "Passed", JA: "合格"})
	case run.GateBlocked:
		return v.Say(i18n.Text{EN: "Blocked", JA: "不合格"})
	case run.GateNeedsPerson:
		return v.Say(i18n.Text{EN: "Undecided", JA: "要確認"})
	case run.GateIncomplete:
		return v.Say(i18n.Text{EN: "Incomplete", JA: "検査未完了"})
	case run.GateError:
		return v.Say(i18n.Text{EN: "Error", JA: "エラー"})
	}
	return untranslated(v, result)
}

// Gate gives the reason for the gate's result, and the exit code.
func (v Voice) Gate(s *run.Summary) string {
	var reason string
	flag := "`--fail-on " + s.Gate.FailOn + "`"
	for _, stage := range s.Coverage.Stages {
		if own := s.Gate.StageFailOn[stage]; own != "" {
			flag = v.Say(i18n.Text{EN: "%s (%s: %s)", JA: "%s（%s は %s）"}, flag, untranslated(v, stage), v.Name(own))
		}
	}
	switch s.Gate.Result {
	case run.GateBlocked:
		reason = v.Say(i18n.Text{EN: "%s findings block at %s", One: "%s finding blocks at %s", JA: "%[2]s の基準に該当する検出が %[1]s 件あります"}, s.Gate.Blocking, flag)
		if s.Gate.NeedsPerson > 0 {
			reason = v.Say(i18n.Text{EN: "%[2]s, and %[1]s need a person", One: "%[2]s, and %[1]s needs a person", JA: "%[2]s。ほかに要確認が %[1]s 件あります"}, s.Gate.NeedsPerson, reason)
		}
	case run.GateNeedsPerson:
		reason = v.Say(i18n.Text{
			EN:  "%s findings need a person: `sluice mark ID VERDICT --reason TEXT`",
			One: "%s finding needs a person: `sluice mark ID VERDICT --reason TEXT`",
			JA:  "人の判定が必要な検出が %s 件あります: `sluice mark ID VERDICT --reason TEXT`"}, s.Gate.NeedsPerson)
	case run.GatePassed:
		reason = v.Say(i18n.Text{EN: "nothing blocks at %s", JA: "%s の基準に該当する検出はありません"}, flag)
		if s.Stopped != nil {
			reason = v.Say(i18n.Text{EN: "%s, and unchecked code was accepted", JA: "%s。未検査のコードは許容されています"}, reason)
		}
	default:
		reason = v.Say(i18n.Text{EN: "this is not a pass, since code was left unchecked", JA: "未検査のコードがあるため、合格とは判定できません"})
		if withoutCode(s) || s.Stopped != nil && s.Stopped.Reason == run.StopStageFailed {
			reason = v.Say(i18n.Text{EN: "this is not a pass, since packages were left unchecked", JA: "未検査のパッケージがあるため、合格とは判定できません"})
		}
	}
	return v.Say(i18n.Text{EN: "%s (exit %s)", JA: "%s（終了コード %s）"}, reason, s.ExitCode)
}

// Suppressed says where a suppressed finding is, and why it is suppressed.
func (v Voice) Suppressed(f finding.Finding) string {
	text := v.Quote(Place(f.Location)) + " " + v.Name(f.Rule)
	if d := f.Dependency; d != nil && d.Advisory != nil {
		text += " " + v.Name(d.Name+" "+d.Advisory.ID)
	}
	if f.Suppression != nil {
		return text + ": " + v.Sentence(f.Suppression.Reason)
	}
	return text + " " + v.Name(f.ID) + ": " + v.Verdict(f.Verdict)
}
