package phrase

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// A List is a heading and the items under it, if any.
type List struct {
	Heading string
	Items   []string
}

// Gaps says what a run left unchecked or unapplied. A list has at most limit items, and then a count of the rest.
func (v Voice) Gaps(s *run.Summary, limit int) []List {
	var gaps []List
	for _, text := range []string{v.Stop(s), v.OtherLanguages(s)} {
		if text != "" {
			gaps = append(gaps, List{Heading: text})
		}
	}
	gaps = append(gaps, v.reviewGaps(s.Review, limit)...)
	gaps = append(gaps, v.PackageGaps(s, limit)...)
	if problems := s.Coverage.Problems; len(problems) > 0 {
		files := map[string]bool{}
		for _, p := range problems {
			files[p.Path] = true
		}
		gaps = append(gaps, List{
			v.Say(i18n.Text{EN: "%s files were not fully checked:", One: "%s file was not fully checked:", JA: "%s 個のファイルに未検査の部分があります:"}, len(files)),
			Items(v, problems, limit, v.Problem),
		})
	}
	if text := v.Unapproved(s.Gate.Unapproved); text != "" {
		gaps = append(gaps, List{Heading: text})
	}
	if s.Diff != nil && len(s.Diff.LeftOut) > 0 {
		gaps = append(gaps, List{
			v.Say(i18n.Text{EN: "%s changed files were left out:", One: "%s changed file was left out:", JA: "変更された %s 個のファイルは検査の対象外です:"}, len(s.Diff.LeftOut)),
			Items(v, s.Diff.LeftOut, limit, v.leftOut),
		})
	}
	if s.Diff != nil && len(s.Diff.PolicyChanges) > 0 {
		gaps = append(gaps, v.policyChanges(s.Diff, limit))
	}
	return gaps
}

func (v Voice) leftOut(f run.LeftOut) string {
	if f.Imported {
		return v.Say(i18n.Text{EN: "%s, which checked code imports", JA: "%s（検査対象のコードがインポートしています）"}, v.Quote(f.Path))
	}
	return v.Quote(f.Path)
}

// Items words the first limit values, and counts the rest.
func Items[T any](v Voice, values []T, limit int, word func(T) string) []string {
	var items []string
	for _, value := range values[:min(limit, len(values))] {
		items = append(items, word(value))
	}
	if len(values) > limit {
		items = append(items, v.Say(i18n.Text{EN: "and %s more", JA: "ほか %s 件"}, len(values)-limit))
	}
	return items
}

// Stop says why a run is not complete, and what to do. It is empty for a complete run.
func (v Voice) Stop(s *run.Summary) string {
	if s.Stopped == nil {
		return ""
	}
	if text := v.reviewStop(s); text != "" {
		return text
	}
	switch s.Stopped.Reason {
	case run.StopStageFailed:
		return v.stageFailures(&s.Coverage)
	case run.StopNothingChecked:
		if withoutCode(s) {
			return v.Say(i18n.Text{
				EN: "No package was checked. Name a folder that has a lockfile, or a manifest with exact versions.",
				JA: "検査できたパッケージがありません。ロックファイルか、バージョンを固定したマニフェストがあるフォルダーを指定してください。"})
		}
		return v.Say(i18n.Text{
			EN: "No source code was analyzed. Name a folder with code in a supported language, or add files that were left out with `--include`.",
			JA: "解析できたソースコードがありません。対応言語のコードがあるフォルダーを指定するか、対象外のファイルを `--include` で追加してください。"})
	case run.StopOtherLanguages:
		return v.Say(i18n.Text{
			EN: "Most of the code is in languages that Sluice does not analyze. Add `--with semgrep` or a model with `--profile`, scan only the folders that it can, or accept the gap with `--allow-incomplete`.",
			JA: "コードの大半が、Sluice が解析できない言語で書かれています。`--with semgrep` や `--profile`（モデル）を付けるか、対応言語のフォルダーだけを指定するか、`--allow-incomplete` で未検査のコードを許容してください。"})
	case run.StopMostlyFailed:
		return v.Say(i18n.Text{
			EN: "Most source files could not be checked. Repair or exclude them, or accept the gap with `--allow-incomplete`.",
			JA: "ソースファイルの大半を検査できませんでした。該当ファイルを修正または除外するか、`--allow-incomplete` で未検査のコードを許容してください。"})
	case run.StopScannerFailed:
		var causes []string
		for _, other := range s.Coverage.Scanners {
			if other.Failure != "" {
				causes = append(causes, v.Sentence(other.Name+": "+other.Failure))
			}
		}
		return v.Say(i18n.Text{EN: "A scanner did not do its part: %s", JA: "完了しなかったスキャナーがあります: %s"}, v.Language.Join(causes))
	case run.StopChangeUnchecked:
		return v.Say(i18n.Text{
			EN: "The change has source files that could not be analyzed, that are left out although checked code imports them, or that it marks as generated: %s. Repair them, bring them back with `--include`, or accept the gap with `--allow-incomplete`.",
			JA: "変更されたソースファイルに、解析できないもの、インポートされているのに対象外のもの、自動生成と宣言されたものがあります: %s。修正するか、`--include` で対象に戻すか、`--allow-incomplete` で未検査のコードを許容してください。"}, v.Language.Join(Items(v, s.Stopped.Items, 10, v.Quote)))
	case run.StopShardMissing:
		return v.Say(i18n.Text{
			EN: "These shards are missing: %s. Run them, and merge again.",
			JA: "次のシャードがありません: %s。実行してから、もう一度結合してください。"}, v.Language.Join(Items(v, s.Stopped.Items, 10, v.Quote)))
	case run.StopInterrupted:
		return v.Say(i18n.Text{EN: "The run was interrupted. Scan again for a full result.", JA: "実行が中断されました。もう一度スキャンしてください。"})
	case run.StopError:
		return v.Say(i18n.Text{EN: "Sluice could not run: %s", JA: "Sluice を実行できませんでした: %s"}, v.Sentence(s.Stopped.Message))
	}
	return untranslated(v, s.Stopped.Reason)
}

// OtherLanguages names the code that no analyzer read. It is empty if there is none.
func (v Voice) OtherLanguages(s *run.Summary) string {
	var names []string
	for _, l := range s.Coverage.Languages {
		if !l.Analyzed {
			names = append(names, v.Say(i18n.Text{EN: "%s (%s)", JA: "%s（%s）"}, l.Name, v.amount(l.Files, l.Lines)))
		}
	}
	if names == nil {
		return ""
	}
	if s.Review != nil && s.Review.Hunt != nil {
		return v.Say(i18n.Text{EN: "Not analyzed, and left to the model's hunt: %s.", JA: "次の言語は解析せず、モデルの探索に任せました: %s"}, v.Language.Join(names))
	}
	return v.Say(i18n.Text{EN: "Not analyzed, only searched for secrets: %s.", JA: "次の言語は解析せず、シークレットの検索だけを行いました: %s"}, v.Language.Join(names))
}

// Problem says what went wrong with one file.
func (v Voice) Problem(p run.Problem) string {
	text := v.Quote(p.Path) + ": " + v.problemReason(p)
	if p.Detail == "" {
		return text
	}
	return v.Say(i18n.Text{EN: "%s (%s)", JA: "%s（%s）"}, text, v.Sentence(p.Detail))
}

func (v Voice) problemReason(p run.Problem) string {
	switch p.Reason {
	case run.ProblemUnreadable:
		return v.Say(i18n.Text{EN: "could not be read", JA: "読み込めませんでした"})
	case run.ProblemTooLarge:
		return v.Say(i18n.Text{EN: "too large", JA: "サイズが上限を超えています"})
	case run.ProblemNotText:
		return v.Say(i18n.Text{EN: "holds binary data", JA: "バイナリデータを含んでいます"})
	case run.ProblemBadLink:
		return v.Say(i18n.Text{EN: "a link that loops, dangles or leaves the tree", JA: "リンクが循環しているか、リンク先が存在しないか、ツリーの外を指しています"})
	case run.ProblemNotAnalyzed:
		return v.Say(i18n.Text{EN: "not analyzed", JA: "解析できませんでした"})
	case run.ProblemPartial:
		return v.Say(i18n.Text{EN: "only partly analyzed", JA: "一部しか解析できませんでした"})
	case run.ProblemUnfinished:
		return v.Say(i18n.Text{EN: "the analysis of %s did not finish", JA: "%s の解析が完了しませんでした"}, v.Name(p.Function))
	}
	return untranslated(v, p.Reason)
}

// Unapproved says which of the repository's policy did not apply. It is empty if all of it did.
func (v Voice) Unapproved(u *run.Unapproved) string {
	if u == nil {
		return ""
	}
	parts := Items(v, u.Files, 10, v.Quote)
	if u.IgnoreComments > 0 {
		parts = append(parts, v.Say(i18n.Text{EN: "%s ignore comments", One: "%s ignore comment", JA: "ignore コメント %s 件"}, u.IgnoreComments))
	}
	return v.Say(i18n.Text{
		EN: "The repository's own policy is not approved, so it hid nothing: %s. Review it, then approve it with `--yes`.",
		JA: "リポジトリのポリシー（%s）は未承認のため、検出結果の除外には使っていません。内容を確認し、`--yes` で承認してください。"},
		v.Language.Join(parts))
}

// Ignores lists the findings that ignore comments suppress, and the comments that suppress nothing.
func (v Voice) Ignores(result *run.Result, limit int) []List {
	commented := slices.DeleteFunc(slices.Clone(result.Suppressed), func(f finding.Finding) bool { return f.Suppression == nil })
	lists := []List{{
		v.Say(i18n.Text{EN: "%s findings are suppressed by ignore comments:", One: "%s finding is suppressed by an ignore comment:", JA: "ignore コメントで %s 件の検出を抑制しています:"}, len(commented)),
		Items(v, commented, limit, v.Suppressed),
	}, {
		v.Say(i18n.Text{EN: "%s ignore comments suppress nothing:", One: "%s ignore comment suppresses nothing:", JA: "効果のない ignore コメントが %s 件あります:"}, len(result.IgnoreProblems)),
		Items(v, result.IgnoreProblems, limit, v.IgnoreProblem),
	}}
	return slices.DeleteFunc(lists, func(l List) bool { return l.Items == nil })
}

// Dismissed returns a heading, and the findings that a verdict suppresses.
func (v Voice) Dismissed(result *run.Result) (string, []finding.Finding) {
	dismissed := slices.DeleteFunc(slices.Clone(result.Suppressed), func(f finding.Finding) bool { return f.Suppression != nil })
	return v.Say(i18n.Text{EN: "%s findings are dismissed as benign:", One: "%s finding is dismissed as benign:", JA: "%s 件の検出を無害として除外しています:"}, len(dismissed)), dismissed
}

// IgnoreProblem says why a comment suppresses nothing, and what to do.
func (v Voice) IgnoreProblem(p run.IgnoreProblem) string {
	return v.Quote(Place(p.Location)) + ": " + v.ignoreProblemKind(p)
}

func (v Voice) ignoreProblemKind(p run.IgnoreProblem) string {
	switch p.Kind {
	case run.IgnoreStale:
		if rule.IsAboutPackages(p.Rule) {
			return v.Say(i18n.Text{
				EN: "a comment would hide the package's future flaws too; give each finding a verdict with `sluice mark`",
				JA: "コメントでは今後の脆弱性まで隠れてしまいます。検出ごとに `sluice mark` で判定を記録してください"})
		}
		return v.Say(i18n.Text{EN: "stale, as there is no %s finding here; remove the comment", JA: "ここに %s の検出はありません。コメントを削除してください"}, v.Name(p.Rule))
	case run.IgnoreNoReason:
		return v.Say(i18n.Text{EN: "no reason; add one after %s", JA: "理由がありません。%s の後に理由を書いてください"}, v.Name(p.Rule))
	case run.IgnoreNoRule:
		return v.Say(i18n.Text{EN: "no rule; write `sluice:ignore RULE reason`", JA: "ルールの指定がありません。`sluice:ignore ルール 理由` の形式で書いてください"})
	case run.IgnoreUnknownRule:
		if p.Suggestion != "" {
			return v.Say(i18n.Text{EN: "there is no rule %s; did you mean %s?", JA: "%s というルールはありません。%s の誤りではありませんか"}, v.Name(p.Rule), v.Name(p.Suggestion))
		}
		return v.Say(i18n.Text{EN: "there is no rule %s; `sluice explain` lists them", JA: "%s というルールはありません。一覧は `sluice explain` で確認できます"}, v.Name(p.Rule))
	}
	return untranslated(v, p.Kind)
}
