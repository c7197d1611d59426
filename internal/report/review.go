package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// Plan writes what a review would do, and what that should cost.
func Plan(w io.Writer, plan *run.Plan, options Options) error {
	p := newPrinter(w, options)
	rows := [][]cell{p.header(i18n.Text{EN: "Area", JA: "領域"}, i18n.Text{EN: "Risk", JA: "リスク"}, i18n.Text{EN: "Tokens", JA: "トークン"},
		i18n.Text{EN: "Signals", JA: "根拠"}, i18n.Text{EN: "Files", JA: "ファイル"})}
	stored, shown := 0, 3
	if p.verbose {
		shown = p.listLimit()
	}
	for i, a := range plan.Areas {
		tokens := strconv.Itoa(a.PackTokens)
		if a.Stored {
			stored, tokens = stored+1, p.Say(i18n.Text{EN: "stored", JA: "保存済み"})
		}
		rows = append(rows, []cell{{plain, strconv.Itoa(i + 1)}, {plain, fmt.Sprintf("%.0f", a.Risk)}, {plain, tokens},
			{dim, strings.Join(a.Signals[:min(len(a.Signals), 3)], " ")}, {plain, p.Files(a.Paths, shown)}})
	}
	if len(plan.Areas) > 0 {
		p.table(0, rows)
		p.line()
	}
	p.prose(0, p.Say(i18n.Text{
		EN: "Areas to hunt in: %s (%s already answered, %s beyond this depth). Findings to judge: %s.",
		JA: "探索する領域: %s（回答済み %s、この深さの対象外 %s）。判定する検出: %s 件。"}, len(plan.Areas)-stored, stored, plan.NotAsked, len(plan.Findings)))
	p.prose(0, p.Say(i18n.Text{EN: "Estimate: %s tokens in and %s out.", JA: "見積もり: 入力 %s トークン、出力 %s トークン。"}, plan.InputTokens, plan.OutputTokens))
	if plan.Priced {
		p.prose(0, p.Say(i18n.Text{EN: "That is about %s, and the run stops at %s.", JA: "費用は約 %s です。上限は %s です。"}, phrase.Dollars(plan.CostUSD), phrase.Dollars(plan.BudgetUSD)))
	}
	if plan.PriceAssumed {
		p.prose(0, p.Say(i18n.Text{EN: "The model's price is unknown, so it counts at the dearest that Sluice knows.", JA: "モデルの料金が不明なため、既知の最も高い料金で計算しています。"}))
	}
	p.prose(0, p.Say(i18n.Text{EN: "No model was called, and nothing was gated.", JA: "モデルは呼び出しておらず、合否も判定していません。"}))
	return p.flush()
}

// opensDependencies reports whether a finding is the first of those that end in a dependency, which come last.
func opensDependencies(findings []finding.Finding, i int) bool {
	return findings[i].InDependency && (i == 0 || !findings[i-1].InDependency)
}

// specText is a suggestion as a file to save.
func specText(spec run.SpecSuggestion) string {
	return inert.Text("# " + inert.Line(phrase.Place(spec.Location)) + "\n" + spec.YAML)
}

func (p *printer) specs(r *run.Review) {
	if r == nil || len(r.Specs) == 0 {
		return
	}
	p.hang(cyan, p.Say(phrase.SpecsLabel)+": ", plain, p.Say(phrase.SpecsAdvice))
	p.line()
	for _, spec := range r.Specs {
		for line := range strings.SplitSeq(specText(spec), "\n") {
			p.line("    ", line)
		}
	}
}

func (p *page) specs(r *run.Review, budget int) {
	if r == nil || len(r.Specs) == 0 {
		return
	}
	p.printf("## %s\n\n%s\n\n", p.Say(phrase.SpecsLabel), p.Say(phrase.SpecsAdvice))
	for _, spec := range r.Specs {
		if p.Len() < budget {
			p.printf("%s\n\n", inert.CodeBlock("yaml", specText(spec)))
		}
	}
}
