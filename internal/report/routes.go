package report

import (
	"cmp"
	"io"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
)

// Routes writes each entry point with its guards, in the order given.
func Routes(w io.Writer, routes []finding.Route, options Options) error {
	p := newPrinter(w, options)
	if len(routes) == 0 {
		p.prose(0, p.Say(i18n.Text{
			EN: "No entry points were found. If the code has some, describe their framework in `.sluice/specs/`.",
			JA: "エントリーポイントは見つかりませんでした。実際には存在する場合は、フレームワークの定義を `.sluice/specs/` に追加してください。"}))
		return p.flush()
	}
	rows := [][]cell{p.header(
		i18n.Text{EN: "Method", JA: "メソッド"}, i18n.Text{EN: "Path", JA: "パス"}, i18n.Text{EN: "Handler", JA: "ハンドラー"},
		locationLabel, i18n.Text{EN: "Guards", JA: "ガード"})}
	unguarded := 0
	for _, route := range routes {
		guards := cell{plain, p.Language.Join(phrase.Items(p.Voice, route.Guards, len(route.Guards), p.Name))}
		if len(route.Guards) == 0 {
			guards = cell{yellow, p.Say(i18n.Text{EN: "none seen", JA: "見つからず"})}
			unguarded++
		}
		rows = append(rows, []cell{
			{cyan, p.Name(route.Method)}, {bold, inert.Line(cmp.Or(route.Path, "?"))}, {plain, p.Name(route.Handler)},
			{dim, inert.Line(phrase.Place(route.Location))}, guards,
		})
	}
	p.table(0, rows)
	p.line()
	p.prose(0, p.Say(i18n.Text{
		EN:  "%s entry points, %s with no guard seen.",
		One: "%s entry point, %s with no guard seen.",
		JA:  "エントリーポイントは %s 件で、そのうち %s 件にはガードが見つかりません。"}, len(routes), unguarded))
	return p.flush()
}
