package area

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/textual"
)

// The strength of one tie of each sort.
const (
	callTie   = 1.0
	importTie = 1.0
	// A page's escaping can only be judged beside the handler that fills it.
	templateTie = 4.0
)

type tie struct {
	a, b     *part
	strength float64
}

// ties lists the pairs of parts that belong together, the strongest first.
func ties(x *lookup.Index, parts []*part, at func(path string, line int) *part) []tie {
	var all []tie
	place := map[[2]*part]int{}
	users := map[*part]float64{}
	add := func(from, to *part, strength float64) {
		if from == nil || to == nil || from == to {
			return
		}
		i, seen := place[[2]*part{from, to}]
		if !seen {
			i, all = len(all), append(all, tie{a: from, b: to})
			place[[2]*part{from, to}] = i
			users[to]++
		}
		all[i].strength += strength
	}
	byStem := map[string][]*part{}
	for _, p := range parts {
		if p.First == 1 {
			byStem[stem(p.Path)] = append(byStem[stem(p.Path)], p)
		}
	}
	for _, p := range parts {
		for _, d := range x.Definitions(p.Path) {
			for _, call := range d.Calls {
				if p.Holds(p.Path, call.Line) {
					add(p, at(call.To.Path, call.To.First), callTie)
				}
			}
		}
		for _, named := range mentioned(x, p, byStem) {
			if lookup.KindOf(named.Path) == lookup.Template && lookup.KindOf(p.Path) == lookup.Source {
				add(p, named, templateTie)
			} else {
				add(p, named, importTie)
			}
		}
	}
	// A helper that everything uses belongs to nothing in particular.
	for i, t := range all {
		all[i].strength /= users[t.b]
	}
	slices.SortStableFunc(all, func(a, b tie) int { return cmp.Compare(b.strength, a.strength) })
	return all
}

func stem(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem
}

// mentioned returns the files that a part names as a path or a module: "users/show.html", "./db", "app.models".
func mentioned(x *lookup.Index, p *part, byStem map[string][]*part) (named []*part) {
	text, err := x.Text(p.Path)
	if err != nil {
		return nil
	}
	for _, line := range text.Code()[p.First-1 : p.Last] {
		imports := textual.HoldsAny(line, "import ", "require", "include", "render", "use ", "operationId")
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool {
			return !strings.ContainsRune("_-./", r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}) {
			word = strings.TrimLeft(word, "./")
			candidates := slices.DeleteFunc(slices.Clone(byStem[stem(word)]), func(c *part) bool { return !strings.HasSuffix("/"+c.Path, "/"+word) })
			module := strings.ReplaceAll(word, ".", "/")
			if strings.Contains(line, "operationId") {
				module = path.Dir(module) // the last name is the handler's
			}
			if len(candidates) == 0 && imports {
				candidates = slices.DeleteFunc(slices.Clone(byStem[path.Base(module)]), func(c *part) bool {
					return !strings.HasSuffix("/"+path.Join(path.Dir(c.Path), stem(c.Path)), "/"+module)
				})
			}
			if len(candidates) > 0 {
				named = append(named, slices.MaxFunc(candidates, func(a, b *part) int { return shared(a.Path, p.Path) - shared(b.Path, p.Path) }))
			}
		}
	}
	return named
}

// shared is the length of two paths' common start.
func shared(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
