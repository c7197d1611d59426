package vet

import (
	"strings"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
)

// shownSymbols is how many of an import's symbols the text names. The JSON has them all.
const shownSymbols = 8

// Lines returns the report as inert text: a heading, and its details indented.
func (r Report) Lines(language i18n.Language) []string {
	var lines []string
	say := func(when bool, en, ja string, args ...any) {
		if when {
			lines = append(lines, inert.Line(i18n.Text{EN: en, JA: ja}.In(language, args...)))
		}
	}
	title := string(r.Ecosystem) + " " + strings.TrimSuffix(r.Name+"@"+r.Version, "@")
	say(r.Answer == OK, "%s: ok", "%s: 問題なし", title)
	say(r.Answer == Concern, "%s: CONCERN", "%s: 要注意", title)
	say(r.Answer == Unchecked, "%s: COULD NOT CHECK", "%s: 確認できません", title)

	say(r.Exists == No, "  It does not exist in the public registry, or was published only just now.", "  公開レジストリに存在しないか、公開された直後です。")
	say(r.VersionExists == No, "  The package exists, but this version does not.", "  パッケージは存在しますが、このバージョンは存在しません。")
	say(r.VersionExists == Yes && r.Published.IsZero(), "  It exists.", "  存在します。")
	say(r.VersionExists == Yes && !r.Published.IsZero(), "  It exists, and was published on %s.", "  存在します。公開日は %s です。", r.Published.Format(time.DateOnly))
	say(r.Latest != "" && r.Latest != r.Version, "  The latest version is %s.", "  最新のバージョンは %s です。", r.Latest)
	if m := r.NearMiss; m != nil {
		say(m.InProject, "  Its name is a near miss of %s, which this project uses.", "  名前が、このプロジェクトで使用中の %s に酷似しています。", m.Of)
		say(!m.InProject, "  Its name is a near miss of the popular package %s.", "  名前が、広く使われている %s に酷似しています。", m.Of)
		say(m.Established, "  It has a long history of its own, so only check that it is the one you mean.", "  独自の長い履歴があるため、意図したパッケージかどうかだけ確認してください。")
	}
	say(r.New, "  The package is very new: it first appeared on %s.", "  非常に新しいパッケージです。初回の公開日は %s です。", r.FirstPublished.Format(time.DateOnly))
	say(r.NewVersion && !r.New, "  This version is less than a week old.", "  このバージョンは公開から 1 週間未満です。")
	say(r.Deprecated && r.DeprecationReason == "", "  It is deprecated.", "  非推奨です。")
	say(r.Deprecated && r.DeprecationReason != "", "  It is deprecated: %s", "  非推奨です: %s", r.DeprecationReason)

	say(r.Answer == OK, "  No advisory applies.", "  該当するアドバイザリはありません。")
	say(r.Version == "" && len(r.Advisories) > 0, "  Advisories for some of its versions; write NAME@VERSION to see which apply:",
		"  いずれかのバージョンに該当するアドバイザリです。NAME@VERSION と書くと絞り込めます:")
	for _, f := range r.Advisories {
		name := f.ID
		if len(f.Aliases) > 0 {
			name += " (" + strings.Join(f.Aliases, ", ") + ")"
		}
		say(f.Malicious, "  MALICIOUS %s: %s", "  悪意のあるパッケージ %s: %s", name, f.Summary)
		say(f.Unrated, "  unrated %s: %s", "  未評価 %s: %s", name, f.Summary)
		say(!f.Malicious && !f.Unrated, "  %s %s: %s", "  %s %s: %s", f.Severity.String(), name, f.Summary)
		say(f.Fixed != "", "    fixed in %s", "    %s で修正済み", f.Fixed)
		say(f.Fixed == "" && !f.Malicious, "    no fixed version is known", "    修正済みのバージョンは不明です")
		for _, i := range f.Imports {
			n := len(i.Symbols)
			shown := language.Join(i.Symbols[:min(n, shownSymbols)])
			say(n == 0, "    affects all of %s", "    影響範囲 %s の全体", i.Path)
			say(n > 0 && n <= shownSymbols, "    affects %s: %s", "    影響範囲 %s: %s", i.Path, shown)
			say(n > shownSymbols, "    affects %s: %s, and %s more", "    影響範囲 %s: %s ほか %s 件", i.Path, shown, n-shownSymbols)
		}
	}
	for _, g := range r.Unchecked {
		say(g.Question == Existence, "  Could not check whether it exists, is new or is deprecated: %s.", "  存在するか、新しいか、非推奨かを確認できません: %s", g.Reason)
		say(g.Question == Age, "  Could not check whether it is new: %s.", "  新しいかどうかを確認できません: %s", g.Reason)
		say(g.Question == Latest, "  Could not check which version is the latest: %s.", "  最新のバージョンを確認できません: %s", g.Reason)
		say(g.Question == Advisories, "  Could not check its advisories: %s.", "  アドバイザリを確認できません: %s", g.Reason)
	}
	return lines
}
