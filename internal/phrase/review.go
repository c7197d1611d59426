package phrase

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/textual"
)

// Labels of what a review adds to a report.
var (
	DependencyLabel = i18n.Text{EN: "Findings that end in a dependency's code", JA: "依存ライブラリのコードに到達する検出"}
	SpecsLabel      = i18n.Text{EN: "Suggested specs", JA: "スペックの提案"}
	SpecsAdvice     = i18n.Text{
		EN: "The model says that the analyzer lacks these. Check each against the library, and save it as a `.yaml` file in `.sluice/specs/`; later scans then need no model for it.",
		JA: "モデルによると、アナライザーには次のスペックがありません。ライブラリの仕様と照らして確認し、`.sluice/specs/` に `.yaml` ファイルとして保存すると、以降のスキャンではモデルなしで検出できます。"}
)

// Dollars writes an amount, with more digits for one under a cent.
func Dollars(amount float64) string {
	if amount > 0 && amount < 0.01 {
		return fmt.Sprintf("$%.4f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}

// Spend words tokens, and their cost if they have one.
func (v Voice) Spend(tokens int, usd float64) string {
	parts := []string{v.Say(i18n.Text{EN: "%s tokens", JA: "%s トークン"}, tokens)}
	if usd > 0 {
		parts = append(parts, Dollars(usd))
	}
	return v.Language.Join(parts)
}

// Files names the first of some files, and counts the others.
func (v Voice) Files(paths []string, limit int) string {
	return v.Language.Join(Items(v, paths, limit, v.Quote))
}

// Progress says how far the model is, what it has cost, and how long the rest should take.
func (v Voice) Progress(p run.Progress) string {
	text := i18n.Text{EN: "Judged %s of %s findings", JA: "判定 %s / %s 件"}
	if p.Phase == run.PhaseHunt {
		text = i18n.Text{EN: "Hunted %s of %s areas", JA: "探索 %s / %s 領域"}
	}
	parts := []string{v.Say(text, p.Done, p.Total), v.Spend(p.Tokens, p.CostUSD)}
	if p.Left >= time.Minute {
		parts = append(parts, v.Say(i18n.Text{EN: "about %s min left", JA: "残り約 %s 分"}, int(math.Round(p.Left.Minutes()))))
	} else if p.Left > 0 {
		parts = append(parts, v.Say(i18n.Text{EN: "about %s s left", JA: "残り約 %s 秒"}, int(math.Ceil(p.Left.Seconds()))))
	}
	return v.Language.Join(parts)
}

// Found announces a finding while the hunt goes on.
func (v Voice) Found(f *finding.Finding) string {
	return v.Say(i18n.Text{EN: "found %s[%s] at %s: %s", JA: "検出 %s[%s] %s: %s"}, v.Severity(f.Severity), f.Rule, v.Quote(Place(f.Location)), v.Headline(f))
}

// reviewFacts says what the model did, and what that cost.
func (v Voice) reviewFacts(s *run.Summary) []Fact {
	r := s.Review
	if r == nil {
		return nil
	}
	var facts []Fact
	if h := r.Hunt; h != nil {
		facts = append(facts, Fact{v.Say(i18n.Text{EN: "Hunt", JA: "探索"}), v.Language.Join(withoutEmpty([]string{
			v.Say(i18n.Text{EN: "%[2]s of %[1]s areas checked", One: "%[2]s of %[1]s area checked", JA: "%[1]s 領域のうち %[2]s 領域を検査"}, h.Areas, h.Checked),
			v.some(h.NotAsked, i18n.Text{EN: "%s more beyond this depth", JA: "この深さの対象外 %s 領域"}),
			v.some(h.Libraries, i18n.Text{EN: "%s files of copied libraries left out", One: "%s file of a copied library left out", JA: "コピーされたライブラリのファイル %s 件は対象外"}),
			v.some(h.UnchangedFiles, i18n.Text{EN: "%s unchanged files kept", One: "%s unchanged file kept", JA: "変更のないファイル %s 件は前回の結果を使用"}),
			v.some(h.Dropped, i18n.Text{EN: "%s claims dropped for false citations", One: "%s claim dropped for a false citation", JA: "引用が誤っていた指摘 %s 件を破棄"}),
		}))})
	}
	parts := []string{v.Name(s.Provenance.ModelUsed)}
	if r.Judging.Findings > 0 {
		parts = append(parts, v.Say(i18n.Text{EN: "%[2]s of %[1]s findings judged", One: "%[2]s of %[1]s finding judged", JA: "%[1]s 件のうち %[2]s 件を判定"}, r.Judging.Findings, r.Judging.Judged))
	}
	if r.Calls > 0 {
		parts = append(parts, v.Say(i18n.Text{EN: "%s calls", One: "%s call", JA: "呼び出し %s 回"}, r.Calls), v.Spend(int(s.TotalTokens), s.CostUSD))
	}
	parts = append(parts, v.some(r.Reused, i18n.Text{EN: "%s stored answers", One: "%s stored answer", JA: "保存済みの回答 %s 件"}))
	return append(facts, Fact{v.Say(i18n.Text{EN: "Model", JA: "モデル"}), v.Language.Join(withoutEmpty(parts))})
}

func (v Voice) some(n int, text i18n.Text) string {
	if n == 0 {
		return ""
	}
	return v.Say(text, n)
}

// reviewStop words the reasons for which a review stops, and is empty for any other.
func (v Voice) reviewStop(s *run.Summary) string {
	again := "`sluice scan --continue`"
	if s.Triage {
		again = "`sluice triage --continue`"
	}
	switch s.Stopped.Reason {
	case run.StopTasksQueued:
		return v.Say(i18n.Text{
			EN: "Tasks wait for your coding agent. Tell it to run `sluice task next` and do what that says until no task is left. Then run %s.",
			JA: "コーディングエージェント向けのタスクがあります。タスクがなくなるまで `sluice task next` を実行して指示に従うよう、エージェントに伝えてください。その後 %s を実行します。"}, again)
	case run.StopLimit:
		return v.Say(i18n.Text{
			EN: "A limit stopped the model. What it did is kept: %s does the rest, and takes higher limits.",
			JA: "上限に達したため、モデルの処理を停止しました。結果は保存されています。%s で残りを実行できます（上限も変更できます）。"}, again)
	case run.StopReviewFailed:
		return v.Say(i18n.Text{
			EN: "The model left some of its work undone. %s tries that part again, and takes another model.",
			JA: "モデルが完了できなかった処理があります。%s でその部分を再実行できます（モデルも変更できます）。"}, again)
	case run.StopUntracked:
		return v.Say(i18n.Text{
			EN: "The model got no source code, because git tracks none of it. Add the files with `git add`, or name them.",
			JA: "Git で追跡されているソースコードがないため、モデルには何も送っていません。`git add` で追加するか、ファイルを直接指定してください。"})
	case run.StopInterrupted:
		if s.Review != nil {
			return v.Say(i18n.Text{EN: "The run was interrupted. What the model did is kept: %s does the rest.", JA: "実行が中断されました。モデルの結果は保存されています。%s で残りを実行できます。"}, again)
		}
	}
	return ""
}

// reviewGaps lists what the model did not check, by cause.
func (v Voice) reviewGaps(r *run.Review, limit int) (lists []List) {
	if r == nil {
		return nil
	}
	var causes []run.Gap
	same := func(a, b run.Gap) bool { return a.Reason == b.Reason && (a.Finding == "") == (b.Finding == "") }
	for _, gap := range r.Gaps {
		if !slices.ContainsFunc(causes, func(cause run.Gap) bool { return same(cause, gap) }) {
			causes = append(causes, gap)
		}
	}
	for _, cause := range causes {
		gaps := slices.DeleteFunc(slices.Clone(r.Gaps), func(gap run.Gap) bool { return !same(cause, gap) })
		heading := i18n.Text{EN: "%s areas were not checked: %s", One: "%s area was not checked: %s", JA: "%s 領域が未検査です: %s"}
		if cause.Finding != "" {
			heading = i18n.Text{EN: "%s findings were not judged: %s", One: "%s finding was not judged: %s", JA: "%s 件の検出が未判定です: %s"}
		}
		list := List{Heading: v.Say(heading, len(gaps), v.gapReason(cause))}
		if cause.Reason != run.GapQueued && (cause.Finding == "" || cause.Reason == run.GapWithheld) {
			list.Items = Items(v, gaps, limit, func(gap run.Gap) string { return v.Files(gap.Paths, 3) })
		}
		lists = append(lists, list)
	}
	if r.Untracked > 0 && r.Hunt != nil {
		lists = append(lists, List{Heading: v.Say(i18n.Text{
			EN:  "%s source files were not sent to the model, because git does not track them.",
			One: "%s source file was not sent to the model, because git does not track it.",
			JA:  "Git で追跡されていないソースファイル %s 件は、モデルに送っていません。"}, r.Untracked)})
	}
	return lists
}

// gapReason words Sluice's own reasons. A failed call has the provider's message, which says what to do.
func (v Voice) gapReason(gap run.Gap) string {
	var text i18n.Text
	switch gap.Reason {
	case run.GapQueued:
		text = i18n.Text{EN: "queued for a coding agent", JA: "コーディングエージェントの回答待ちです"}
	case run.GapUnusable:
		text = i18n.Text{EN: "the model's answer could not be used; try a stronger model", JA: "モデルの回答を使用できませんでした。より高性能なモデルを試してください"}
	case run.GapTurns:
		text = i18n.Text{EN: "the model used all its turns without an answer; raise `--max-turns`", JA: "回答がないままターン数の上限に達しました。`--max-turns` を増やしてください"}
	case run.GapInterrupted:
		text = i18n.Text{EN: "the run was interrupted", JA: "実行が中断されました"}
	case run.GapMaxFindings:
		text = i18n.Text{EN: "the model judges only the worst; raise `--max-findings`, or give 0 for all", JA: "モデルは深刻度の高いものだけを判定します。`--max-findings` を増やすか、0（全件）を指定してください"}
	case run.GapWithheld:
		text = i18n.Text{EN: "a model gets no untracked file, and no file of credentials", JA: "追跡されていないファイルや認証情報のファイルは、モデルに送りません"}
	}
	reason := cmp.Or(v.Say(text), v.Name(string(gap.Reason)))
	if gap.Detail == "" {
		return reason
	}
	return v.Say(i18n.Text{EN: "%s (%s)", JA: "%s（%s）"}, reason, v.Quote(textual.Clip(gap.Detail, 2*maxSentence)))
}

// Fix says what a patch does, and what the analyzer makes of it.
func (v Voice) Fix(fix *run.Fix) []string {
	if fix.Queued {
		return []string{v.Say(i18n.Text{
			EN: "the task waits for your coding agent; have it run `sluice task next`, and then run this command again",
			JA: "タスクを登録しました。コーディングエージェントに `sluice task next` を実行させてから、このコマンドをもう一度実行してください"})}
	}
	lines := []string{v.Quote(fix.Summary), v.Say(map[run.FixCheck]i18n.Text{
		"":                {EN: "the model gave no patch", JA: "モデルはパッチを作成しませんでした"},
		run.FixGone:       {EN: "with this patch, the analyzer no longer finds the bug", JA: "このパッチを適用すると、アナライザーはこの問題を検出しなくなります"},
		run.FixDoubtful:   {EN: "with this patch, the analyzer still finds the bug, with low confidence", JA: "このパッチを適用しても、アナライザーは低い確度でこの問題を検出します"},
		run.FixRemains:    {EN: "with this patch, the analyzer still finds the bug", JA: "このパッチを適用しても、アナライザーはこの問題を検出します"},
		run.FixUnreadable: {EN: "the patched code cannot be analyzed, so the patch is probably broken", JA: "適用後のコードを解析できません。パッチが壊れている可能性があります"},
		run.FixUnchecked:  {EN: "this finding is not the analyzer's, so nothing has checked that the patch removes it", JA: "アナライザーの検出ではないため、パッチで解消されるかどうかは未確認です"},
	}[fix.Check])}
	for _, f := range fix.Introduces {
		lines = append(lines, v.Say(i18n.Text{EN: "the patch adds a finding: %s at %s", JA: "このパッチで新たな検出が生じます: %s（%s）"}, f.Rule, v.Quote(Place(f.Location))))
	}
	if fix.TotalTokens > 0 {
		lines = append(lines, v.Spend(fix.TotalTokens, fix.CostUSD))
	}
	return lines
}
