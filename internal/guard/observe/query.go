package observe

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/wording"
)

// Query records what statements for a database would destroy or grant.
func (o *Observer) Query(text string) {
	for statement := range strings.SplitSeq(withoutComments(strings.ToLower(text)), ";") {
		words := slices.DeleteFunc(wording.Split(statement), func(w wording.Word) bool {
			return w.IsMark() || wording.Among(w.Text, "if exists only")
		})
		find := func(list string) int {
			return slices.IndexFunc(words, func(w wording.Word) bool { return wording.Among(w.Text, list) })
		}
		word := func(i int) string {
			if i < len(words) {
				return words[i].Text
			}
			return ""
		}
		if at := find("delete update"); word(0) == "with" && at > 0 {
			words = words[at:]
		}
		breadth := effect.Risky
		if find("where") >= 0 {
			breadth = effect.Notable
		}
		switch verb := word(0); {
		case verb == "drop" && wording.Among(word(1), "table database schema"), verb == "truncate" && word(1) == "table":
			o.Add(effect.DestroyData, "destroys the "+word(1)+" "+word(2), effect.Named(word(2)))
		case verb == "truncate":
			o.Add(effect.DestroyData, "empties the table "+word(1), effect.Named(word(1)))
		case verb == "alter" && word(3) == "drop" && word(4) == "column":
			o.Add(effect.DestroyData, "destroys the column "+word(5), effect.Named(word(5)))
		case verb == "delete" && word(1) == "from":
			o.Add(effect.DestroyData, "deletes rows of "+word(2), effect.Named(word(2))).Weigh(breadth)
		case verb == "update" && word(2) == "set" && wording.ContainsAny(word(3), "role admin superuser staff password"):
			o.Add(effect.Privilege, "changes the rights or passwords in "+word(1), Arguments(statement)...).By(verb, word(1))
		case verb == "update" && word(2) == "set" && breadth == effect.Risky:
			o.Add(effect.DestroyData, "overwrites every row of "+word(1), effect.Named(word(1))).Or(wording.Write).By(verb, word(1))
		case wording.Among(verb, "flushall flushdb"), wording.ContainsAny(verb, ".dropdatabase .deletemany") || strings.HasSuffix(verb, ".drop"):
			o.Add(effect.DestroyData, "empties a database").By(verb)
		case verb == "grant", wording.Among(verb, "create alter") && wording.Among(word(1), "user role"):
			o.Add(effect.Privilege, "changes who may use a database").Weigh(effect.Notable).By(verb, word(1))
		}
	}
}

// withoutComments drops the comments of SQL, outside its strings.
func withoutComments(text string) string {
	var kept strings.Builder
	for quoted := false; text != ""; {
		switch {
		case !quoted && strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
			kept.WriteByte(' ')
		case !quoted && strings.HasPrefix(text, "-- "):
			_, text, _ = strings.Cut(text, "\n")
			kept.WriteByte(' ')
		default:
			quoted = quoted != (text[0] == '\'')
			kept.WriteByte(text[0])
			text = text[1:]
		}
	}
	return kept.String()
}
