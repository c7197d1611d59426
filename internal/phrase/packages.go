package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/supply"
)

func (v Voice) release(d *finding.Dependency) string {
	return v.Name(strings.TrimSpace(d.Name + " " + d.Version))
}

func (v Voice) names(names []string, limit int) string {
	return v.Language.Join(Items(v, names, limit, v.Name))
}

func (v Voice) packageTitle(f *finding.Finding) string {
	if d := f.Dependency; f.Rule != rule.MaliciousPackage && d.Advisory != nil {
		return v.Say(i18n.Text{EN: "%s in %s", JA: "%[2]s の %[1]s"}, v.Name(d.Advisory.ID), v.release(d))
	}
	return v.Say(rule.Of(f).Title) + ": " + v.release(f.Dependency)
}

func (v Voice) packageHeadline(d *finding.Dependency) string {
	switch a := d.Advisory; {
	case a == nil && len(d.Pinned) > 0:
		return v.Say(i18n.Text{EN: "The artifact holds %s, but the pin is %s", JA: "成果物には %s が含まれていますが、固定したバージョンは %s です"}, v.release(d), v.names(d.Pinned, 3))
	case a == nil:
		return v.Say(i18n.Text{EN: "The artifact holds %s, which no manifest declares", JA: "どのマニフェストにも宣言されていない %s が成果物に含まれています"}, v.release(d))
	case a.Malicious:
		return v.Say(i18n.Text{EN: "%s is known to be malicious (%s)", JA: "%s は悪意のあるパッケージとして報告されています（%s）"}, v.release(d), v.Name(a.ID))
	case a.Summary == "":
		return v.Say(i18n.Text{EN: "%s has the flaw %s", JA: "%s に脆弱性 %s があります"}, v.release(d), v.Name(a.ID))
	default:
		return v.Say(i18n.Text{EN: "%s has the flaw %s: %s", JA: "%s に脆弱性 %s があります: %s"}, v.release(d), v.Name(a.ID), v.Sentence(strings.TrimRight(a.Summary, ". ")))
	}
}

// packageRepair is empty where the rule's own advice is all there is to say.
func (v Voice) packageRepair(f *finding.Finding) string {
	d := f.Dependency
	switch {
	case d == nil || d.Advisory == nil || d.Advisory.Malicious:
		return ""
	case d.Advisory.Fixed == "":
		return v.Say(i18n.Text{EN: "No fixed version is known. Stop using the affected code, or replace the package.", JA: "修正版は公開されていません。該当する機能の使用をやめるか、別のパッケージに置き換えてください。"})
	case d.Ecosystem == supply.Go && d.Name == supply.GoLibrary:
		return v.Say(i18n.Text{EN: "Build with Go %s or later, and say so in the `toolchain` line of go.mod.", JA: "Go %s 以降でビルドし、go.mod の `toolchain` 行にも記載してください。"}, v.Name(d.Advisory.Fixed))
	case f.Rule == rule.VulnerableBase:
		return v.Say(i18n.Text{EN: "Build again on a base image that has %s %s or later.", JA: "%s %s 以降を含むベースイメージでビルドし直してください。"}, v.Name(d.Name), v.Name(d.Advisory.Fixed))
	case d.Via != "":
		return v.Say(i18n.Text{EN: "Upgrade %s to %s or later, which may take a newer %s.", JA: "%s を %s 以降に更新してください。%s の更新が必要な場合もあります。"}, v.Name(d.Name), v.Name(d.Advisory.Fixed), v.Name(d.Via))
	}
	return v.Say(i18n.Text{EN: "Upgrade %s to %s or later.", JA: "%s を %s 以降に更新してください。"}, v.Name(d.Name), v.Name(d.Advisory.Fixed))
}

// RepairAll is Repair for several flaws of f's package, given the version that fixes them but for those left.
func (v Voice) RepairAll(f finding.Finding, version string, left []string) string {
	d := *f.Dependency
	d.Advisory, f.Dependency = &finding.Advisory{Fixed: version}, &d
	repair := v.packageRepair(&f)
	if version == "" || len(left) == 0 {
		return repair
	}
	return v.Say(i18n.Text{EN: "%s That does not fix %s.", JA: "%sただし %s は解消しません。"}, repair, v.names(left, 3))
}

// Reach names a reach in a word or two.
func (v Voice) Reach(reach finding.Reach) string {
	switch reach {
	case finding.ReachCalled:
		return v.Say(i18n.Text{EN: "called", JA: "呼び出しあり"})
	case finding.ReachImported:
		return v.Say(i18n.Text{EN: "imported", JA: "インポートあり"})
	case finding.ReachTransitive:
		return v.Say(i18n.Text{EN: "transitive", JA: "間接依存"})
	case finding.ReachDevelopment:
		return v.Say(i18n.Text{EN: "for development", JA: "開発用"})
	case finding.ReachUnknown:
		return v.Say(i18n.Text{EN: "cannot tell", JA: "判断できません"})
	}
	return untranslated(v, reach)
}

func (v Voice) explainReach(f *finding.Finding) string {
	d := f.Dependency
	var why string
	uses := v.uses(d)
	switch {
	case d.Reach == finding.ReachCalled:
		why = v.Say(i18n.Text{EN: "the code calls an affected symbol at %s", JA: "影響を受けるシンボルを %s で呼び出しています"}, uses)
	case d.Reach == finding.ReachImported && f.Unreached():
		why = v.Say(i18n.Text{
			EN: "the code uses the package at %s. No call of an affected symbol was seen, but a library may make one",
			JA: "%s でパッケージを使っています。影響を受けるシンボルの呼び出しは見つかりませんが、ライブラリ経由で呼ばれる可能性があります"}, uses)
	case d.Reach == finding.ReachImported:
		why = v.Say(i18n.Text{EN: "the code uses the package at %s", JA: "%s でパッケージを使っています"}, uses)
	case d.Reach == finding.ReachTransitive && d.Via != "":
		why = v.Say(i18n.Text{EN: "%s brings it in, and may call the affected code", JA: "%s が依存しており、該当するコードを呼び出す可能性があります"}, v.Name(d.Via))
	case d.Reach == finding.ReachTransitive:
		why = v.Say(i18n.Text{EN: "other packages bring it in, and may call the affected code", JA: "ほかのパッケージが依存しており、該当するコードを呼び出す可能性があります"})
	case d.Reach == finding.ReachDevelopment:
		why = v.Say(i18n.Text{EN: "it is declared only for tests or the build", JA: "テストまたはビルド用としてのみ宣言されています"})
	default:
		why = v.Say(i18n.Text{
			EN: "no import of the affected code was seen, but a library, a setting or code that was not analyzed may use it",
			JA: "該当するコードのインポートは見つかりませんが、ライブラリ、設定、未解析のコードから使われる可能性があります"})
	}
	return v.Reach(d.Reach) + ": " + why
}

// uses names the first few places that use a package, and counts the rest.
func (v Voice) uses(d *finding.Dependency) string {
	const most = 3
	var places []string
	rest := d.UseCount
	for _, at := range d.Uses {
		if place := v.Quote(Place(at)); slices.Contains(places, place) {
			rest--
		} else if len(places) < most {
			places, rest = append(places, place), rest-1
		}
	}
	return v.Language.Join(withoutEmpty(append(places, v.some(max(rest, 0), i18n.Text{EN: "and %s more", JA: "ほか %s 件"}))))
}

// Shipped says what an artifact makes of a declared package.
func (v Voice) Shipped(s *finding.Shipped) string {
	switch s.Presence {
	case finding.Confirmed:
		return v.Say(i18n.Text{EN: "the artifact holds this version", JA: "成果物にこのバージョンが含まれています"})
	case finding.OtherVersion:
		return v.Say(i18n.Text{EN: "the artifact holds another version: %s", JA: "成果物には別のバージョン（%s）が含まれています"}, v.names(s.Versions, 3))
	case finding.Absent:
		return v.Say(i18n.Text{EN: "the artifact lacks this package", JA: "成果物にこのパッケージは含まれていません"})
	case finding.NotShown:
		return v.Say(i18n.Text{EN: "the artifact does not show whether it holds this package", JA: "成果物にこのパッケージが含まれるかどうかは分かりません"})
	}
	return untranslated(v, s.Presence)
}

func (v Voice) packageRemarks(f *finding.Finding) (facts []Fact) {
	d := f.Dependency
	if d == nil {
		return nil
	}
	add := func(label i18n.Text, text string) { facts = append(facts, Fact{v.Say(label), text}) }
	if a := d.Advisory; a != nil {
		parts := []string{v.names(append([]string{a.ID}, a.Aliases...), 5)}
		if a.Score > 0 {
			parts = append(parts, fmt.Sprintf("CVSS %.1f", a.Score))
		} else if a.Unrated && !a.Malicious {
			parts = append(parts, v.Say(i18n.Text{EN: "not rated, so taken as high", JA: "深刻度の評価がないため「高」として扱います"}))
		}
		if add(i18n.Text{EN: "Advisory", JA: "アドバイザリー"}, v.Language.Join(parts)); len(a.Symbols) > 0 && len(f.Trace) == 0 {
			add(i18n.Text{EN: "Affected", JA: "影響箇所"}, v.names(a.Symbols, 3))
		}
		if d.Reach != "" && !a.Malicious {
			add(i18n.Text{EN: "Reach", JA: "到達性"}, v.explainReach(f))
		}
	}
	if d.Artifact != nil {
		add(artifactLabel, v.Shipped(d.Artifact))
	} else if d.Path != "" {
		add(artifactLabel, v.Say(i18n.Text{EN: "it lies at %s", JA: "%s にあります"}, v.Sentence(d.Path)))
	}
	return facts
}

var (
	artifactLabel = i18n.Text{EN: "Artifact", JA: "成果物"}
	packagesLabel = i18n.Text{EN: "Packages", JA: "パッケージ"}
)

// Listed gives a line to each finding that is only listed. Those of the base image and the runtime are apart, with a limit of their own.
func (v Voice) Listed(findings []finding.Finding, limit, baseLimit int) (lists []List) {
	var own, library, replaced, base []*finding.Finding
	for i := range findings {
		switch f := &findings[i]; {
		case !f.OnlyListed():
		case f.Rule == rule.VulnerableBase:
			base = append(base, f)
		case slices.Contains(f.Doubts, finding.DoubtAssumedVersion) && f.Dependency.Artifact != nil && f.Dependency.Artifact.Presence == finding.OtherVersion:
			replaced = append(replaced, f)
		case slices.Contains(f.Doubts, finding.DoubtAssumedVersion):
			library = append(library, f)
		default:
			own = append(own, f)
		}
	}
	several := inSeveralManifests(findings)
	line := func(f *finding.Finding) string { return v.flaw(f, several) }
	if own != nil {
		lists = append(lists, List{v.Say(i18n.Text{
			EN:  "%s flaws in packages do not block, as the code was not seen to reach them. That does not make them safe:",
			One: "%s flaw in a package does not block, as the code was not seen to reach it. That does not make it safe:",
			JA:  "パッケージの脆弱性 %s 件は、コードからの到達を確認できないためブロックしません。安全という意味ではありません:"}, len(own)), Items(v, own, limit, line)})
	}
	if library != nil {
		slices.SortStableFunc(library, func(a, b *finding.Finding) int { return min(len(b.Trace), 1) - min(len(a.Trace), 1) })
		lists = append(lists, List{v.Say(i18n.Text{
			EN:  "%s flaws in Go's library do not block, as go.mod does not settle the release. A `toolchain` line or `--artifact` does:",
			One: "%s flaw in Go's library does not block, as go.mod does not settle the release. A `toolchain` line or `--artifact` does:",
			JA:  "Go の標準ライブラリの脆弱性 %s 件は、go.mod からはリリースを特定できないためブロックしません。`toolchain` 行か `--artifact` で特定できます:"}, len(library)), Items(v, library, baseLimit, line)})
	}
	if replaced != nil {
		lists = append(lists, List{v.Say(i18n.Text{
			EN:  "%s flaws in the Go release of go.mod do not block, as another release built the artifact and is checked in its place:",
			One: "%s flaw in the Go release of go.mod does not block, as another release built the artifact and is checked in its place:",
			JA:  "go.mod の Go リリースの脆弱性 %s 件はブロックしません。成果物をビルドした別のリリースを代わりに検査しています:"}, len(replaced)), Items(v, replaced, baseLimit, line)})
	}
	if base != nil {
		lists = append(lists, List{v.Say(i18n.Text{
			EN:  "%s flaws are in the base image or the runtime, and do not block:",
			One: "%s flaw is in the base image or the runtime, and does not block:",
			JA:  "ベースイメージまたはランタイムの脆弱性 %s 件はブロックしません:"}, len(base)), Items(v, base, baseLimit, line)})
	}
	return lists
}

// Flaw says in one line what a finding with an advisory is.
func (v Voice) Flaw(f *finding.Finding) string { return v.flaw(f, false) }

// inSeveralManifests reports whether a flaw's line needs its manifest: a monorepo's projects share flaws.
func inSeveralManifests(findings []finding.Finding) bool {
	manifests := map[string]bool{}
	for i := range findings {
		if findings[i].Origin == finding.OriginDeps {
			manifests[findings[i].Location.Path] = true
		}
	}
	return len(manifests) > 1
}

func (v Voice) flaw(f *finding.Finding, withManifest bool) string {
	d := f.Dependency
	var notes []string
	if withManifest && f.Placed() {
		notes = append(notes, v.Quote(f.Location.Path))
	}
	if d.Reach != "" {
		notes = append(notes, v.Reach(d.Reach))
	}
	if d.Advisory.Fixed != "" {
		notes = append(notes, v.Say(i18n.Text{EN: "fixed in %s", JA: "%s で修正"}, v.Name(d.Advisory.Fixed)))
	}
	if d.Artifact != nil && d.Artifact.Presence != finding.NotShown {
		notes = append(notes, v.Shipped(d.Artifact))
	}
	notes = withoutEmpty(append(notes, v.Standing(f), "id "+v.Name(f.ID)))
	return v.Say(i18n.Text{EN: "%s: %s %s (%s)", JA: "%s: %s %s（%s）"}, v.Severity(f.Severity), v.release(d), v.Name(d.Advisory.ID), v.Language.Join(notes))
}
