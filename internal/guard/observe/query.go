package observe

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/wording"
)

// Query records what statements for a database would destroy or grant.
func (o *Observer) Query(text string) {
	for statement := range strings.SplitSeq(strings.ToLower(text), ";") {
		words := slices.DeleteFunc(wording.Split(statement), func(w wording.Word) bool {
			return w.IsMark() || wording.Among(w.Text, "if exists only")
		})
		word := func(i int) string {
			if i < len(words) {
				return words[i].Text
			}
			return ""
		}
		switch verb := word(0); {
		case verb == "drop" && wording.Among(word(1), "table database schema"), verb == "truncate" && word(1) == "table":
			o.Add(effect.DestroyData, "destroys the "+word(1)+" "+word(2), effect.Named(word(2)))
		case verb == "truncate":
			o.Add(effect.DestroyData, "empties the table "+word(1), effect.Named(word(1)))
		case verb == "delete" && word(1) == "from":
			e := o.Add(effect.DestroyData, "deletes rows of "+word(2), effect.Named(word(2)))
			if strings.Contains(statement, "where") {
				e.Weigh(effect.Notable)
			}
		case wording.Among(verb, "flushall flushdb"), wording.ContainsAny(verb, ".dropdatabase .deletemany") || strings.HasSuffix(verb, ".drop"):
			o.Add(effect.DestroyData, "empties a database").By(verb)
		case verb == "grant", wording.Among(verb, "create alter") && wording.Among(word(1), "user role"):
			o.Add(effect.Privilege, "changes who may use a database").Weigh(effect.Notable).By(verb, word(1))
		}
	}
}
