package template

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// maxTag bounds how far the end of a tag with brackets or peek is looked for.
const maxTag = 4096

// An Output is a place where a template writes values that may need more escaping than they get.
type Output struct {
	Path string
	Span ir.Span
	// Before is a short page that ends in the same kind of place, such as a script or an attribute.
	Before string
	Values []Value
}

// InScript reports whether the output is part of a script's code.
func (o *Output) InScript() bool { return strings.HasPrefix(o.Before, scriptStart) }

// A table is what scanning a template gives: its outputs, and the names that are bound at its end.
type table struct {
	outputs []Output
	bound   map[string]values
}

type action string

// A scanner reads one template.
type scanner struct {
	scope
	engine *engine
	path   string
	page   markup
	// exposed reports whether escaping HTML is not enough after some markup.
	exposed func(before string) bool
	// included returns what another template does. It may be nil.
	included func(name string, unescaped bool) table
	outputs  []Output
	defines  []string
	stopped  bool
}

func (s *scanner) scan(source string) {
	s.context, s.bound = wholeContext(), map[string]values{}
	// The first line starts like every other, and the last ends like every other.
	text := "\n" + source + "\n"
	var starts [256]bool
	for _, t := range s.engine.Tags {
		starts[t.Open[0]] = true
	}
	unclosed := map[*tag]int{}
	for at, fixed := 0, 0; at < len(text) && !s.stopped; at++ {
		if !starts[text[at]] {
			continue
		}
		t := s.engine.tagAt(text[at:])
		if t == nil || at < unclosed[t] {
			continue
		}
		start := at + len(t.Open)
		size, closed := t.bodySize(text[start:])
		if !closed {
			unclosed[t] = start + size
			continue
		}
		if !s.engine.has("contextual") {
			s.page.add(text[fixed:at])
		}
		end := start + size + len(t.Close)
		whole := strings.TrimLeft(text[at:end], " \t\n")
		from := end - len(whole) - len("\n")
		if whole = strings.TrimRight(whole, "\n"); whole != "" {
			s.runTag(t, text[start:start+size], ir.Span{Start: uint32(from), End: uint32(from + len(whole))})
		}
		switch {
		case t.Peek:
			end = start
		case t.Close == "\n":
			end--
		}
		at, fixed = end-1, end
	}
}

func (e *engine) tagAt(text string) *tag {
	const lookAhead = 80
	for _, t := range e.Tags {
		if rest, ok := strings.CutPrefix(text, t.Open); ok && (t.Next == nil || t.Next.regexp().MatchString(rest[:min(len(rest), lookAhead)])) {
			return t
		}
	}
	return nil
}

// bodySize returns the distance to the tag's close, or else how far there is none.
func (t *tag) bodySize(text string) (size int, closed bool) {
	nests := t.Close == ")" || t.Close == "}" || t.Close == ">"
	if nests || t.Peek {
		text = text[:min(len(text), maxTag)]
	}
	if !nests {
		if size = strings.Index(text, t.Close); size < 0 {
			return len(text), false
		}
		return size, true
	}
	// The bracket that starts the tag is either in its open or still to come.
	opener, depth := map[string]byte{")": '(', "}": '{'}[t.Close], 0
	if opener == 0 || t.Open[len(t.Open)-1] == opener {
		depth = 1
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\'':
			i = endOfQuote(text, i)
		case c == opener && c != 0:
			depth++
		case c == t.Close[0]:
			if depth--; depth <= 0 {
				return i, true
			}
		}
	}
	return len(text), false
}

func (s *scanner) runTag(t *tag, body string, at ir.Span) {
	body = strings.Trim(strings.TrimPrefix(body, "_ "), " \t\n-~+")
	does, groups := t.Does, map[string]string{"value": body}
	for _, f := range t.Forms {
		if found := f.groups(body); found != nil {
			does, groups = f.Does, found
			break
		}
	}
	for _, a := range does {
		s.run(a, groups, at)
	}
}

// groups returns the named groups of a form's patterns, or nil unless all match.
func (f *form) groups(body string) (groups map[string]string) {
	for _, p := range f.Match {
		match := p.regexp().FindStringSubmatch(body)
		if match == nil {
			return nil
		}
		if groups == nil {
			groups = map[string]string{}
		}
		for i, name := range p.regexp().SubexpNames() {
			groups[name] = match[i]
		}
	}
	return groups
}

func (s *scanner) run(a action, groups map[string]string, at ir.Span) {
	switch a {
	case "print", "raw":
		s.print(groups["value"], a == "raw", at)
	case "each":
		s.bindAll(groups["names"], s.evaluate(groups["value"]).field(Element))
	case "bind":
		s.bindAll(groups["names"], s.evaluate(groups["value"]))
	case "shadow":
		if groups["names"] != "" {
			s.bindAll(groups["names"], wholeContext().field("argument").guessed())
		}
	case "assign":
		for _, p := range s.pairs(groups["args"]) {
			s.assign(p.name, p.values)
		}
	case "include":
		s.include(groups)
	case "inherit":
		if s.included != nil {
			for name, held := range s.included(groups["name"], s.unescaped).bound {
				s.bind(name, held)
			}
		}
	case "define":
		s.defines = append(s.defines, groups["name"])
	case "open":
		s.open()
	case "close":
		s.close()
	case "escape", "unescape":
		s.unescaped = a == "unescape"
	case "stop":
		s.stopped = true
	}
}

func (s *scanner) evaluate(source string) values {
	held, _ := s.engine.parse(source, &s.scope, 0)
	return held
}

func (s *scanner) pairs(source string) []pair {
	_, pairs := s.engine.parse(source, &s.scope, 0)
	return pairs
}

func (s *scanner) bindAll(names string, held values) {
	if names == "" || s.engine.has("relative") {
		s.context = held
	}
	for _, t := range tokenize(names, "") {
		if t.kind == nameToken {
			s.bind(s.engine.variable(t.text), held)
		}
	}
}

func (s *scanner) print(source string, raw bool, at ir.Span) {
	printed := s.evaluate(source).with(func(v *Value) { v.Escaped = v.Escaped || !raw && !v.raw && !s.unescaped })
	s.emit(Output{Path: s.path, Span: at, Before: s.page.before(), Values: printed})
	s.page.add("\x00")
}

// emit keeps an output's dangerous values.
func (s *scanner) emit(o Output) {
	o.Values = slices.DeleteFunc(o.Values, func(v Value) bool {
		return v.Escaped && (v.Guessed || o.Before == "" || !s.exposed(o.Before)) || v.under(s.engine.Markup)
	})
	for i := range o.Values {
		o.Values[i].Input = o.Values[i].under(s.engine.Inputs)
	}
	if len(o.Values) > 0 {
		s.outputs = append(s.outputs, o)
	}
}

// maxIncluded bounds the outputs up to which a template takes on those of its includes, which could otherwise multiply.
const maxIncluded = 5000

// include adds another template's outputs, with its names given their meaning here.
func (s *scanner) include(groups map[string]string) {
	if s.included == nil || len(s.outputs) >= maxIncluded {
		return
	}
	outputs := s.included(groups["name"], s.unescaped).outputs
	given, context := map[string]values{}, s.context
	if strings.TrimSpace(groups["value"]) != "" {
		context = s.evaluate(groups["value"])
	} else if !s.engine.has("relative") && len(s.engine.Root) == 0 {
		context = wholeContext()
	}
	for _, p := range s.pairs(groups["args"]) {
		given[p.name] = p.values
	}
	for _, o := range outputs {
		var printed values
		for _, v := range o.Values {
			printed = printed.or(s.resolve(v, given, context))
		}
		o.Values = printed
		s.emit(o)
	}
}

// resolve says what a value of an included template is in this one.
func (s *scanner) resolve(inner Value, given map[string]values, context values) values {
	if inner.Input {
		return values{inner}
	}
	held := context.field(inner.Path...)
	if len(inner.Path) > 0 {
		for _, names := range [...]map[string]values{s.bound, given} {
			if root, ok := names[inner.Path[0]]; ok {
				held = root.field(inner.Path[1:]...)
			}
		}
	}
	return held.with(func(v *Value) {
		v.Escaped, v.Whole, v.Guessed = v.Escaped || inner.Escaped, v.Whole || inner.Whole, v.Guessed || inner.Guessed
	})
}
