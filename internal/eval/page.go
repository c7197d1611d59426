package eval

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

// shortList is how many rows a list has without Verbose.
const shortList = 10

var mistakes = []struct {
	Outcome
	i18n.Text
}{
	{Dismissed, i18n.Text{EN: "real bug dismissed", JA: "本物のバグを却下"}},
	{Missed, i18n.Text{EN: "missed", JA: "見逃し"}},
	{FalseAlarm, i18n.Text{EN: "false alarm", JA: "誤検出"}},
}

// Page words a report for a terminal.
func (r *Report) Page(options report.Options, builtIn bool) []report.Section {
	v, limit := phrase.Voice{Language: options.Language, Quote: inert.Line}, shortList
	if options.Verbose {
		limit = math.MaxInt
	}
	if r.Score == nil {
		return []report.Section{r.unfinished(v, limit)}
	}
	page := []report.Section{r.figures(v)}
	if wrong := r.Score.wrong(v); len(wrong) > 0 {
		section := report.Section{Heading: v.Say(i18n.Text{EN: "Disagreements with the labels", JA: "ラベルとの不一致"}), Rows: wrong[:min(limit, len(wrong))]}
		if len(wrong) > limit {
			section.Prose = []string{v.Say(i18n.Text{EN: "%s more; -v lists all.", JA: "ほか %s 件。-v ですべて表示します。"}, len(wrong)-limit)}
		}
		page = append(page, section)
	}
	notes := r.notes(v)
	if builtIn {
		notes = append(notes, r.grade(v)...)
	}
	if len(notes) > 0 {
		page = append(page, report.Section{Prose: notes})
	}
	return page
}

func (r *Report) figures(v phrase.Voice) report.Section {
	s := r.Score
	judge := cmp.Or(r.Provenance.ModelUsed, r.Provenance.Provider, v.Say(i18n.Text{EN: "none", JA: "なし"}))
	of := i18n.Text{EN: "%s of %s", JA: "%[2]s 件中 %[1]s 件"}
	row := func(title i18n.Text, cells ...string) []string { return append([]string{v.Say(title)}, cells...) }
	return report.Section{
		Heading: v.Say(i18n.Text{EN: "Labels: %s vulnerable, %s safe. Model: %s.", JA: "ラベル: 脆弱 %s 件、安全 %s 件。モデル: %s。"}, s.Vulnerable, s.Safe, judge),
		Rows: [][]string{
			row(i18n.Text{EN: "Recall", JA: "再現率"}, percent(s.Recall), v.Say(i18n.Text{EN: "%s of %s bugs found", JA: "バグ %[2]s 件中 %[1]s 件を検出"}, s.Found, s.Vulnerable)),
			row(i18n.Text{EN: "Precision", JA: "適合率"}, percent(s.Precision), v.Say(i18n.Text{EN: "%s false alarms", One: "%s false alarm", JA: "誤検出 %s 件"}, s.FalseAlarms)),
			row(i18n.Text{EN: "False alarms removed", JA: "除外した誤検出"}, v.Say(of, s.FalseAlarmsRemoved, s.FalseAlarmsRemoved+s.FalseAlarms)),
			row(i18n.Text{EN: "Real bugs dismissed", JA: "却下した本物のバグ"}, v.Say(of, s.RealBugsDismissed, s.RealBugsDismissed+s.Found)),
			row(i18n.Text{EN: "Tokens", JA: "トークン"}, fmt.Sprint(r.TotalTokens)),
			row(i18n.Text{EN: "Cost", JA: "費用"}, phrase.Dollars(r.CostUSD)),
		},
	}
}

// percent rounds down, so that only a perfect score reads 100%.
func percent(share *float64) string {
	if share == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", math.Floor(*share*100+1e-9))
}

// wrong lists the labels and findings that disagree, worst first.
func (s *Score) wrong(v phrase.Voice) (rows [][]string) {
	for _, mistake := range mistakes {
		for _, l := range s.Labels {
			if l.Outcome == mistake.Outcome {
				rows = append(rows, []string{v.Say(mistake.Text), phrase.Place(finding.Location{Path: l.File, StartLine: l.StartLine}), fmt.Sprint("CWE-", l.CWEs[0])})
			}
		}
	}
	for _, f := range s.Unlabelled {
		rows = append(rows, []string{v.Say(i18n.Text{EN: "no label", JA: "ラベルなし"}), phrase.Place(f.Location), f.Rule})
	}
	return rows
}

// notes says what the figures leave out.
func (r *Report) notes(v phrase.Voice) (notes []string) {
	note := func(count int, text i18n.Text) {
		if count > 0 {
			notes = append(notes, v.Say(text, count))
		}
	}
	if !r.Score.Exhaustive {
		note(len(r.Score.Unlabelled), i18n.Text{
			EN: "Findings that fit no label, and are not counted: %s.", JA: "どのラベルにも該当せず、集計に含まれない検出結果: %s 件。"})
	}
	note(r.Score.Settled, i18n.Text{
		EN: "Findings that the ledger, the baseline or an ignore comment had settled: %s. They count as reported; --no-config has them judged.",
		JA: "台帳、ベースライン、無視コメントで処理済みの検出結果: %s 件。報告されたものとして数えます。--no-config を付けると判定対象になります。"})
	note(len(r.summary.Coverage.Problems), i18n.Text{
		EN: "Files or functions that were not wholly analyzed: %s. `sluice scan -v` lists them.",
		JA: "完全には解析できなかったファイルまたは関数: %s 件。`sluice scan -v` で一覧できます。"})
	if review := r.summary.Review; review != nil {
		note(review.Reused, i18n.Text{
			EN: "Answers that came from the store, and are not in the tokens or the cost: %s.", JA: "保存済みの回答を再利用したため、トークンと費用に含まれないもの: %s 件。"})
		note(review.Untracked, i18n.Text{
			EN: "Source files that the model did not get, because git does not track them: %s.", JA: "Git で追跡されていないため、モデルに送らなかったソースファイル: %s 件。"})
		note(len(review.Gaps), i18n.Text{
			EN: "Findings that were not judged, because their files may not be sent: %s.", JA: "ファイルを送信できないため、判定しなかった検出結果: %s 件。"})
		if review.Hunt != nil {
			note(review.Hunt.NotAsked, i18n.Text{EN: "Areas beyond --depth, which were not hunted in: %s.", JA: "--depth の範囲外のため、探索しなかったエリア: %s 件。"})
		}
	}
	if u := v.Unapproved(r.summary.Gate.Unapproved); u != "" {
		notes = append(notes, u)
	}
	return notes
}

func (r *Report) grade(v phrase.Voice) []string {
	if r.GoodEnough == nil {
		return []string{v.Say(i18n.Text{
			EN: "This is the analyzer alone, on built-in cases that were chosen to need a model. To test one, add --profile NAME, --base-url URL or --provider agent.",
			JA: "これは、モデルが必要になるよう選んだ組み込みケースに対する、アナライザー単体の結果です。モデルを試すには --profile NAME、--base-url URL、--provider agent のいずれかを付けてください。"})}
	}
	threshold := v.Say(i18n.Text{
		EN: "The threshold: at least %s bugs found, at most %s false alarms, and no real bug dismissed.",
		JA: "基準: バグの検出が %s 件以上、誤検出が %s 件以下、本物のバグの却下がないこと。"}, leastFound, mostFalseAlarms)
	if r.summary.Review.Hunt == nil {
		threshold = v.Say(i18n.Text{
			EN: "The threshold for judging alone: at most %s false alarms, and no real bug dismissed. The hunt was not tested.",
			JA: "判定のみの基準: 誤検出が %s 件以下で、本物のバグの却下がないこと。探索は試していません。"}, mostFalseAlarms)
	}
	verdict := i18n.Text{EN: "This model is not good enough (exit 1). Try a larger one, or scan with none.", JA: "このモデルは基準を満たしません (終了コード 1)。より大きなモデルを試すか、モデルなしでスキャンしてください。"}
	if *r.GoodEnough {
		verdict = i18n.Text{EN: "This model is good enough on these small cases. Labels from your own code are the harder test.", JA: "このモデルは、これらの小さなケースでは基準を満たします。ご自身のコードのラベルを使うと、より厳しく評価できます。"}
	}
	return []string{threshold, v.Say(verdict)}
}

// unfinished says why there is no score.
func (r *Report) unfinished(v phrase.Voice, limit int) report.Section {
	section := report.Section{Heading: v.Say(i18n.Text{EN: "No score: the run is incomplete (exit 3).", JA: "実行が完了していないため、スコアはありません (終了コード 3)。"})}
	var cause string
	switch r.Stopped.Reason {
	case run.StopTasksQueued:
		section.Prose = []string{v.Say(i18n.Text{
			EN: "Tasks wait for your coding agent. Tell it to run `sluice task next` in this folder, and do what that says until no task is left. Then run this command again.",
			JA: "コーディングエージェント向けのタスクがあります。次のフォルダーで、タスクがなくなるまで `sluice task next` を実行して指示に従うよう伝えてください。その後、このコマンドをもう一度実行します。"}), r.Root}
		return section
	case run.StopLimit:
		cause = v.Say(i18n.Text{EN: "A limit stopped the model. Its answers are kept, so the same command does the rest.", JA: "上限に達したため停止しました。回答は保存されているので、同じコマンドで残りを実行できます。"})
	case run.StopReviewFailed:
		cause = v.Say(i18n.Text{
			EN: "The model left some of its work undone. The same command tries that part again; `sluice doctor` checks the model.",
			JA: "モデルが完了できなかった処理があります。同じコマンドでその部分を再実行できます。モデルの確認には `sluice doctor` を使ってください。"})
	case run.StopScannerFailed, run.StopUntracked:
		cause = v.Stop(r.summary)
	default:
		cause = v.Say(i18n.Text{EN: "Too little of the code was analyzed. Check --repo; `sluice scan` says what is left out.", JA: "解析できたコードが少なすぎます。--repo を確認してください。対象外の内容は `sluice scan` で確認できます。"})
	}
	section.Prose = []string{cause}
	if review := r.summary.Review; review != nil {
		section.Prose = append(section.Prose, phrase.Items(v, review.Gaps, limit, func(gap run.Gap) string {
			return strings.TrimSpace(fmt.Sprintf("%s: %s %s", v.Files(gap.Paths, 2), gap.Reason, v.Sentence(gap.Detail)))
		})...)
		section.Prose = append(section.Prose, v.Say(i18n.Text{EN: "Spent: %s.", JA: "使用量: %s。"}, v.Spend(int(r.TotalTokens), r.CostUSD)))
	}
	return section
}
