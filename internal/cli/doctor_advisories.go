package cli

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// checkAdvisories says where the deps stage would get its advisories. It makes no connection.
func (d *doctor) checkAdvisories(ctx context.Context) {
	const check = "advisories"
	user := sluice.UserAdvisories()
	source := advisory.Source{Dir: user.Dir, URL: user.URL}
	say := func(status string, text i18n.Text, args ...any) { d.print(status, check, text.In(d.language, args...)) }
	if !source.IsLocal() {
		if mirror, err := url.Parse(source.URL); source.URL == "" {
			say("ok", i18n.Text{
				EN: "no local database, so packages are checked only with --stage deps; sluice db update makes one",
				JA: "ローカルのデータベースがないため、パッケージは --stage deps を付けたときだけ検査します。sluice db update で作成できます"})
		} else if err != nil || mirror.Host == "" {
			d.fail(check, "SLUICE_OSV_URL is no web address; set it to one such as https://osv.example.com", sluice.ExitIncomplete)
		} else {
			say("ok", i18n.Text{EN: "the mirror at %s, which was not contacted", JA: "ミラー %s を使います（接続は確認していません）"}, mirror.Host)
		}
		return
	}
	copies, err := source.Copies(ctx)
	if err != nil {
		d.fail(check, err.Error(), sluice.ExitIncomplete)
		return
	}
	var names []string
	oldest := 0
	for _, c := range copies {
		names, oldest = append(names, string(c.Ecosystem)), max(oldest, c.Days())
	}
	if held := fmt.Sprintf("%s (%s)", source.Dir, d.language.Join(names)); time.Duration(oldest)*24*time.Hour >= advisory.DefaultMaxAge {
		say("warn", i18n.Text{EN: "%[2]s is %[1]s days old; run sluice db update", JA: "%[2]s は %[1]s 日前のものです。sluice db update を実行してください"}, oldest, held)
	} else {
		say("ok", i18n.Text{EN: "%[2]s is %[1]s days old", One: "%[2]s is %[1]s day old", JA: "%[2]s は %[1]s 日前のものです"}, oldest, held)
	}
}
