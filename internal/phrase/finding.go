package phrase

import (
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/rule"
	"strings"
)

// Labels that several reports share.
var (
	RiskLabel       = i18n.Text{EN: "Risk", JA: "リスク"}
	RepairLabel     = i18n.Text{EN: "Repair", JA: "修正方法"}
	VulnerableLabel = i18n.Text{EN: "Vulnerable", JA: "脆弱な例"}
	RepairedLabel   = i18n.Text{EN: "Repaired", JA: "修正例"}
	OtherSource     = i18n.Text{EN: "this input reaches the same place", JA: "この入力も同じ箇所に到達します"}
)

// Severity names a severity.
func (v Voice) Severity(severity finding.Severity) string {
	return v.Say([...]i18n.Text{
		finding.SeverityInfo:     {EN: "info", JA: "情報"},
		finding.SeverityLow:      {EN: "low", JA: "低"},
		finding.SeverityMedium:   {EN: "medium", JA: "中"},
		finding.SeverityHigh:     {EN: "high", JA: "高"},
		finding.SeverityCritical: {EN: "critical", JA: "緊急"},
	}[severity])
}

// Confidence names a confidence.
func (v Voice) Confidence(confidence finding.Confidence) string {
	return v.Say([...]i18n.Text{
		finding.ConfidenceLow:    {EN: "low", JA: "低"},
		finding.ConfidenceMedium: {EN: "medium", JA: "中"},
		finding.ConfidenceHigh:   {EN: "high", JA: "高"},
	}[confidence])
}

// Headline says in one line what is wrong, and with what.
func (v Voice) Headline(f *finding.Finding) string {
	if f.Dependency != nil {
		return v.packageHeadline(f.Dependency)
	}
	if f.Scanner != nil && f.Description.Message != "" {
		return v.Sentence(strings.TrimRight(f.Description.Message, ". "))
	}
	if f.Origin == finding.OriginModel {
		return v.Sentence(strings.TrimRight(f.Description.Title, ".。 "))
	}
	message := v.Say(rule.Of(f).Message)
	if f.Subject == "" {
		return message
	}
	return v.Say(i18n.Text{EN: "%s (%s)", JA: "%s（%s）"}, message, v.Name(f.Subject))
}

// Message is Headline for a report that shows no code: it also says where the input comes from.
func (v Voice) Message(f *finding.Finding) string {
	if f.Origin == finding.OriginModel {
		return v.Quote(f.Description.Message)
	}
	if len(f.Trace) == 0 || f.Trace[0].Kind != finding.StepSource {
		return v.Say(i18n.Text{EN: "%s.", JA: "%s。"}, v.Headline(f))
	}
	source := f.Trace[0]
	place := v.Quote(Place(source.Location))
	if source.Subject == "" {
		return v.Say(i18n.Text{EN: "%s. The input enters at %s.", JA: "%s。入力元は %s です。"}, v.Headline(f), place)
	}
	return v.Say(i18n.Text{EN: "%s. The input is %s, at %s.", JA: "%[1]s。入力元は %[3]s の %[2]s です。"},
		v.Headline(f), v.Name(source.Subject), place)
}

// Step says what happens to the data at one step of a finding of the given rule.
func (v Voice) Step(step finding.Step, r rule.Rule) string {
	if step.Note != "" {
		return v.Sentence(step.Note)
	}
	named := func(with, without i18n.Text) string {
		if step.Subject == "" {
			return v.Say(without)
		}
		return v.Say(with, v.Name(step.Subject))
	}
	switch step.Kind {
	case finding.StepSource:
		return v.Say(i18n.Text{EN: "source: the attacker chooses this value", JA: "ソース: 攻撃者が値を指定できます"})
	case finding.StepAssign:
		return named(i18n.Text{EN: "kept in %s", JA: "%s に代入されます"}, i18n.Text{EN: "kept here", JA: "ここで代入されます"})
	case finding.StepCall:
		return named(i18n.Text{EN: "passed to %s", JA: "%s に渡されます"}, i18n.Text{EN: "passed on", JA: "関数に渡されます"})
	case finding.StepReturn:
		return named(i18n.Text{EN: "returned by %s", JA: "%s から返されます"}, i18n.Text{EN: "returned", JA: "関数から返されます"})
	case finding.StepShared:
		return named(
			i18n.Text{EN: "read from %s, which outlives the request", JA: "リクエスト後も残る %s から読み出されます"},
			i18n.Text{EN: "read from state that outlives the request", JA: "リクエスト後も残る状態から読み出されます"})
	case finding.StepCalls:
		return named(i18n.Text{EN: "calls %s", JA: "%s を呼び出します"}, i18n.Text{EN: "calls the next function", JA: "次の関数を呼び出します"})
	case finding.StepFlow:
		return v.Say(i18n.Text{EN: "passes here", JA: "ここを経由します"})
	case finding.StepSink:
		return v.Say(i18n.Text{EN: "sink: %s", JA: "シンク: %s"}, v.Say(r.Sink))
	}
	return untranslated(v, step.Kind)
}

// Doubt says what the analyzer guessed, as a sentence.
func (v Voice) Doubt(doubt finding.Doubt) string {
	var text i18n.Text
	switch doubt {
	case finding.DoubtUnknownCall:
		text = i18n.Text{
			EN: "The data passes through a call that Sluice does not know, which may make it safe.",
			JA: "Sluice が把握していない関数を経由しており、そこで無害化されている可能性があります。"}
	case finding.DoubtLongShot:
		text = i18n.Text{
			EN: "The path is very long, or rests on several guesses of one kind.",
			JA: "経路が非常に長いか、同じ種類の推測を重ねています。"}
	case finding.DoubtGuessedCall:
		text = i18n.Text{
			EN: "Sluice had to guess which function a call on the way reaches.",
			JA: "経路の途中に、呼び出し先を推測した箇所があります。"}
	case finding.DoubtGuessedSource:
		text = i18n.Text{
			EN: "A parameter was taken for a request because of its name.",
			JA: "引数の名前から、リクエストであると推測しています。"}
	case finding.DoubtGuessedSink:
		text = i18n.Text{
			EN: "The dangerous call was recognized by how it looks, since its type is unknown.",
			JA: "型が分からないため、名前と内容から危険な呼び出しであると推測しています。"}
	case finding.DoubtSharedState:
		text = i18n.Text{
			EN: "The data passes through state that outlives the request, and may be replaced before it is read.",
			JA: "リクエスト後も残る状態を経由しており、読み出す前に値が置き換わる可能性があります。"}
	case finding.DoubtMergedFields:
		text = i18n.Text{
			EN: "An object was too large to follow field by field, so the input may be in another field.",
			JA: "オブジェクトが大きくフィールド単位で追跡できなかったため、入力は別のフィールドにある可能性があります。"}
	case finding.DoubtWeakCheck:
		text = i18n.Text{
			EN: "The data is checked on the way, but not in a way known to be enough.",
			JA: "途中で値を検証していますが、十分な検証かどうかは確認できません。"}
	case finding.DoubtUnknownPrefix:
		text = i18n.Text{
			EN: "Unknown text comes before the data in the URL, and may already fix the host.",
			JA: "URL の前半が不明なため、ホストはすでに固定されている可能性があります。"}
	case finding.DoubtWeakSource:
		text = i18n.Text{
			EN: "An attacker seldom controls this kind of input.",
			JA: "この種の入力を攻撃者が操作できることはまれです。"}
	case finding.DoubtStoredData:
		text = i18n.Text{
			EN: "The data is written to a database and read back. Tables and columns were matched by name.",
			JA: "データベースに書き込まれた値が再び読み出されます。テーブルと列は名前で対応付けています。"}
	case finding.DoubtExportedParameter:
		text = i18n.Text{
			EN: "The input is a parameter of a public function that nothing in this project calls.",
			JA: "入力元は公開関数の引数で、このプロジェクト内に呼び出し元はありません。"}
	case finding.DoubtOddOneOut:
		text = i18n.Text{
			EN: "The other routes in this file make a check that this one lacks. Checks were recognized by name.",
			JA: "同じファイルのほかのルートにある確認処理が、このルートにはありません。確認処理は名前から推測しています。"}
	case finding.DoubtAdminOnly:
		text = i18n.Text{
			EN: "Only administrators seem to reach this, so it ranks lower. Their guard was recognized by name.",
			JA: "管理者だけが到達できると見られるため、深刻度を下げています。管理者向けの確認処理は名前から推測しています。"}
	case finding.DoubtAssumedVersion:
		text = i18n.Text{
			EN: "go.mod does not settle which release of Go builds the code, and that one may have the fix.",
			JA: "go.mod からは Go のリリースを特定できないため、修正済みのリリースでビルドされている可能性があります。"}
	case finding.DoubtUnknownUse:
		text = i18n.Text{
			EN: "Nothing shows that the result is used to protect anything.",
			JA: "結果がセキュリティ目的で使われているかどうかは確認できません。"}
	default:
		return untranslated(v, doubt)
	}
	return v.Say(text)
}
