package threat

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/suggest"
)

var (
	strideWords = []string{"spoofing", "tampering", "repudiation", "information-disclosure", "denial-of-service", "elevation-of-privilege"}
	efforts     = []string{"low", "medium", "high"}
)

// A form is how one kind of id is written. Its pattern's group is the part that varies.
type form struct {
	pattern         *regexp.Regexp
	prefix, example string
}

var forms = sync.OnceValue(func() (f struct{ id, cwe, owasp, asvs form }) {
	f.id = form{regexp.MustCompile(fmt.Sprintf(`^([a-z0-9][a-z0-9_.-]{0,%d})$`, maxID-1)), "", "refund-flow"}
	f.cwe = form{regexp.MustCompile(`^(?:CWE-)?([1-9]\d{0,4})$`), "CWE-", "CWE-79"}
	f.owasp = form{regexp.MustCompile(`^((?:A|LLM|MCP)(?:0[1-9]|10):20\d\d)$`), "", "LLM01:2025"}
	f.asvs = form{regexp.MustCompile(`^(?:v5\.0\.0-|v)?(\d{1,2}\.\d{1,2}\.\d{1,2})$`), "v5.0.0-", "v5.0.0-1.2.4"}
	return f
})

func (b *builder) parse(file string, text []byte) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); b.err == nil; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			problem := strings.TrimPrefix(err.Error(), "yaml:")
			b.err = fmt.Errorf("%s:%s; indent with spaces, and quote any text that holds a colon", file, inert.Line(strings.TrimPrefix(problem, " line ")))
			return
		}
		top := b.record(file, document.Content[0], "components", "threats", "countermeasures")
		top.each("components", b.component, "when", "threats", "keywords", "routes", "entry_points", "libraries", "files", "rules")
		top.each("threats", b.threat, "severity", "stride", "cwe", "owasp", "attack", "rules", "components", "countermeasures")
		top.each("countermeasures", b.countermeasure, "effort", "how", "asvs", "threats")
	}
}

func (b *builder) component(r record, id word, entry Entry) {
	c := Component{Entry: entry, When: r.prose("when"), signs: signs{
		keywords:    termsOf(r.list("keywords")),
		routes:      termsOf(r.list("routes")),
		entryPoints: r.choices("entry_points", r.list("entry_points"), entryPointKinds),
		rules:       r.rules(),
	}}
	for _, name := range r.list("libraries") {
		c.signs.libraries = append(c.signs.libraries, libraryKey(name.text))
	}
	for _, pattern := range r.list("files") {
		list, err := glob.ParseFile(pattern.file, []byte(pattern.text))
		if err != nil {
			b.fail(pattern, "%q is not a pattern as in .gitignore", pattern.text)
		}
		c.signs.files = append(c.signs.files, list...)
	}
	// Each sign is tried on every route, library or file of the repository.
	if b.signs += len(c.signs.keywords) + len(c.signs.routes) + len(c.signs.libraries) + len(c.signs.files); b.team && b.signs > maxSigns {
		b.fail(id, "%s has over %d keywords, routes, libraries and files; remove some", Folder, maxSigns)
	}
	for _, threat := range r.ids("threats") {
		b.componentLinks = append(b.componentLinks, link{threat, id})
	}
	put(b, &b.components, id, c)
}

func (b *builder) threat(r record, id word, entry Entry) {
	t := Threat{
		Entry: entry, Attack: r.prose("attack"), Rules: r.rules(),
		STRIDE: r.choices("stride", r.needed("stride"), strideWords),
		CWE:    r.cited(r.needed("cwe"), forms().cwe, strings.ToUpper),
		OWASP:  r.cited(r.list("owasp"), forms().owasp, strings.ToUpper),
	}
	severity := r.one("severity")
	if err := t.Severity.UnmarshalText([]byte(severity.text)); err != nil {
		b.fail(severity, "%v", err)
	}
	for _, component := range r.ids("components") {
		b.componentLinks = append(b.componentLinks, link{id, component})
	}
	for _, countermeasure := range r.ids("countermeasures") {
		b.countermeasureLinks = append(b.countermeasureLinks, link{id, countermeasure})
	}
	b.threatIDs = append(b.threatIDs, id)
	put(b, &b.threats, id, t)
}

func (b *builder) countermeasure(r record, id word, entry Entry) {
	for _, threat := range r.ids("threats") {
		b.countermeasureLinks = append(b.countermeasureLinks, link{threat, id})
	}
	put(b, &b.countermeasures, id, Countermeasure{
		Entry: entry, How: r.prose("how"),
		Effort: r.choices("effort", []word{r.one("effort")}, efforts)[0],
		ASVS:   r.cited(r.list("asvs"), forms().asvs, strings.ToLower),
	})
}

// A record is a YAML mapping whose keys have been checked.
type record struct {
	*builder
	at     word
	values map[string]*yaml.Node
}

func place(file string, node *yaml.Node) word { return word{node.Value, file, node.Line, node.Column} }

func unaliased(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (b *builder) record(file string, node *yaml.Node, keys ...string) record {
	r := record{b, place(file, node), map[string]*yaml.Node{}}
	if node = unaliased(node); node.Kind != yaml.MappingNode {
		if node.Tag != "!!null" {
			b.fail(r.at, "expected keys here, such as %s", strings.Join(keys[:3], ", "))
		}
		return r
	}
	for pair := range slices.Chunk(node.Content, 2) {
		at, key := place(file, pair[0]), strings.ToLower(pair[0].Value[:min(len(pair[0].Value), maxID)])
		if !slices.Contains(keys, key) {
			b.fail(at, "unknown key %q; %s", key, suggest.Hint(key, keys))
			break
		}
		if r.values[key] != nil {
			b.fail(at, "%q is given twice; merge the two", key)
		}
		r.values[key] = unaliased(pair[1])
	}
	return r
}

// nodes takes a single value for a list of one.
func (r record) nodes(key string) []*yaml.Node {
	switch node := r.values[key]; {
	case node == nil || node.Tag == "!!null":
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	default:
		return []*yaml.Node{node}
	}
}

func (r record) each(key string, add func(record, word, Entry), keys ...string) {
	keys = append([]string{"id", "title"}, keys...)
	for _, node := range r.nodes(key) {
		if r.err != nil {
			return
		}
		item := r.record(r.at.file, node, keys...)
		if r.entries++; r.entries > maxEntries {
			r.fail(item.at, "%s has over %d entries; remove some", Folder, maxEntries)
		}
		id := item.one("id")
		id.text = item.cited([]word{id}, forms().id, strings.ToLower)[0]
		entry := Entry{ID: id.text, Title: item.prose("title")}
		if r.team {
			entry.Source = r.at.file
		}
		add(item, id, entry)
	}
}

func (r record) list(key string) (words []word) {
	for i, node := range r.nodes(key) {
		at := place(r.at.file, node)
		switch node = unaliased(node); {
		case i == maxList:
			r.fail(at, "%s has over %d values; remove some", key, maxList)
		case node.Kind != yaml.ScalarNode:
			r.fail(at, "expected text here; quote it if it holds a colon or starts with a bracket")
		case len(node.Value) > maxText && utf8.RuneCountInString(node.Value) > maxText:
			r.fail(at, "this text is over %d characters; shorten it", maxText)
		}
		// Aliases could otherwise make a small file cost as much as a huge one.
		if r.size += len(node.Value) + 1; r.size > maxBytes*2 {
			r.fail(at, "the aliases in %s expand to over %d MB; use fewer", Folder, maxBytes*2>>20)
		}
		if r.err != nil {
			return nil
		}
		if at.text = strings.Join(strings.Fields(node.Value), " "); at.text != "" {
			words = append(words, at)
		}
	}
	return words
}

func (r record) needed(key string) []word {
	words := r.list(key)
	if len(words) == 0 {
		r.fail(r.at, "this entry needs %s", key)
		return []word{r.at}
	}
	return words
}

func (r record) one(key string) word {
	words := r.needed(key)
	if len(words) > 1 {
		r.fail(words[1], "%s takes one value", key)
	}
	return words[0]
}

func (r record) prose(key string) string {
	text := r.one(key).text
	if !r.team {
		return text
	}
	return inert.Line(excerpt.Mask(r.at.file, text))
}

func (r record) ids(key string) []word {
	words := r.list(key)
	for i := range words {
		words[i].text = strings.ToLower(words[i].text)
	}
	return words
}

func (r record) choices(key string, words []word, choices []string) (chosen []string) {
	for _, w := range words {
		choice := strings.ReplaceAll(strings.ToLower(w.text), " ", "-")
		if !slices.Contains(choices, choice) {
			r.fail(w, "unknown %s %q; %s", key, w.text, suggest.Hint(choice, choices))
		}
		chosen = append(chosen, choice)
	}
	return chosen
}

func (r record) cited(words []word, f form, fold func(string) string) (ids []string) {
	for _, w := range words {
		match := f.pattern.FindStringSubmatch(fold(w.text))
		if match == nil {
			r.fail(w, "%q is not a sound id; write it like %s", w.text, f.example)
			return []string{""}
		}
		ids = append(ids, f.prefix+match[1])
	}
	return ids
}

func (r record) rules() (ids []string) {
	for _, id := range r.ids("rules") {
		if _, ok := rule.Lookup(id.text); !ok {
			var known []string
			for _, other := range rule.All() {
				known = append(known, other.ID)
			}
			r.fail(id, "unknown rule %q; %s", id.text, suggest.HintOr(id.text, known, "sluice explain lists the rules"))
			return nil
		}
		ids = append(ids, id.text)
	}
	return ids
}
