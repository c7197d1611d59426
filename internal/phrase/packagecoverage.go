package phrase

import (
	"strings"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/run"
)

// packageFacts says what the deps and artifact stages checked, or that the manifests were not.
func (v Voice) packageFacts(c *run.Coverage) (facts []Fact) {
	add := func(label i18n.Text, parts ...string) {
		facts = append(facts, Fact{v.Say(label), v.Language.Join(withoutEmpty(parts))})
	}
	if c.UncheckedManifests > 0 {
		add(packagesLabel, v.Say(i18n.Text{
			EN:  "%s manifests were not checked; add `--stage code,deps`",
			One: "%s manifest was not checked; add `--stage code,deps`",
			JA:  "マニフェスト %s 件は未検査です（`--stage code,deps` で検査）"}, c.UncheckedManifests))
	}
	if d := c.Deps; d != nil && len(d.Manifests) == 0 {
		add(packagesLabel, v.Say(i18n.Text{EN: "no manifest or lockfile is in scope", JA: "検査範囲にマニフェストやロックファイルはありません"}))
	} else if d != nil {
		add(packagesLabel, v.Say(i18n.Text{EN: "%s checked, from %s", JA: "%s 件を検査（%s）"}, d.Packages, v.files(len(d.Manifests))),
			v.some(d.Unpinned, i18n.Text{EN: "%s not pinned and so not checked", JA: "バージョン未固定のため未検査 %s 件"}),
			v.some(d.Private, i18n.Text{EN: "%s private and so not sent", JA: "非公開のため未送信 %s 件"}))
	}
	if a := c.Artifact; a != nil {
		add(artifactLabel, v.Say(i18n.Text{EN: "%[2]s holds %[1]s libraries", One: "%[2]s holds %[1]s library", JA: "%[2]s のライブラリ %[1]s 件"}, a.Libraries, v.Name(a.Name)),
			v.some(a.Runtime, i18n.Text{EN: "%s of the runtime", JA: "ランタイム %s 件"}),
			v.some(a.System, i18n.Text{EN: "%s OS packages", One: "%s OS package", JA: "OS パッケージ %s 件"}),
			v.some(a.Unmatched, i18n.Text{EN: "%s not checked for being private or without a version", JA: "非公開またはバージョン不明のため未検査 %s 件"}))
	}
	if a, label := c.Advisories, (i18n.Text{EN: "Advisories", JA: "脆弱性情報"}); a != nil && a.Source != "" {
		add(label, v.Name(a.Source))
	} else if a != nil {
		add(label, v.Say(i18n.Text{EN: "the local database, %s days old", One: "the local database, %s day old", JA: "ローカルのデータベース（%s 日前）"}, a.AgeDays))
	}
	return facts
}

// PackageGaps says what the deps and artifact stages left unchecked, beyond what Stop says.
func (v Voice) PackageGaps(s *run.Summary, limit int) (gaps []List) {
	c := &s.Coverage
	if c.Failures != nil && (s.Stopped == nil || s.Stopped.Reason != run.StopStageFailed) {
		gaps = append(gaps, List{Heading: v.stageFailures(c)})
	}
	var manifests []string
	if c.Deps != nil {
		for _, m := range c.Deps.Manifests {
			if why := m.Failure + m.Note; why != "" {
				manifests = append(manifests, v.Quote(m.Path)+": "+v.Sentence(why))
			}
		}
	}
	if manifests != nil {
		gaps = append(gaps, List{
			v.Say(i18n.Text{EN: "%s manifests were not fully checked:", One: "%s manifest was not fully checked:", JA: "%s 個のマニフェストに未検査の部分があります:"}, len(manifests)),
			Items(v, manifests, limit, func(line string) string { return line })})
	}
	if a := c.Artifact; a != nil && a.Gaps != nil {
		gaps = append(gaps, List{v.Say(i18n.Text{EN: "The artifact was not fully read:", JA: "成果物に読み取れなかった部分があります:"}), Items(v, a.Gaps, limit, v.Sentence)})
	}
	stages := func(all []run.Stage) string {
		return v.Language.Join(Items(v, all, len(all), func(stage run.Stage) string { return untranslated(v, stage) }))
	}
	if c.NotRun != nil {
		gaps = append(gaps, List{Heading: v.Say(i18n.Text{
			EN: "An earlier stage blocked, so policy stopped these: %s.", JA: "前のステージがブロックしたため、ポリシーにより次のステージを中止しました: %s"}, stages(c.NotRun))})
	}
	if c.NotJudged != nil {
		gaps = append(gaps, List{Heading: v.Say(i18n.Text{
			EN: "An earlier stage blocked, so no model was asked about these: %s. Set `when_blocked: continue` to ask all the same.",
			JA: "前のステージがブロックしたため、次のステージではモデルに問い合わせていません: %s。問い合わせるには `when_blocked: continue` を設定してください。"}, stages(c.NotJudged))})
	}
	return gaps
}

func (v Voice) stageFailures(c *run.Coverage) string {
	return v.Say(i18n.Text{EN: "Packages were left unchecked: %s", JA: "未検査のパッケージがあります: %s"}, strings.Join(Items(v, c.Failures, 10, v.Sentence), "; "))
}

// Sentences is lists as sentences that stand alone, for a report that has no lists.
func Sentences(lists []List) (sentences []string) {
	for _, list := range lists {
		sentences = append(sentences, strings.TrimSpace(list.Heading+" "+strings.Join(list.Items, "; ")))
	}
	return sentences
}
