// Package script finds the acts of a short program in Python, JavaScript, Ruby, Perl or PHP.
//
// One reader serves them all. It follows strings through variables and calls, from top to bottom, and knows the
// libraries' functions by name. It has no notion of control flow. A string is data until a function gets it.
package script

import (
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A Language says how comments and strings are written.
type Language int

// The languages. Other is Ruby, Perl or PHP.
const (
	Python Language = iota
	JavaScript
	Other
)

// A value is data, or an object that stands for a file or a connection.
type value struct {
	observe.Data
	// file is the path of an open file, and peer the host of a connection.
	file, peer string
	// keyword is the name that an argument was given under.
	keyword string
}

type reader struct {
	*observe.Observer
	language  Language
	shell     func(command observe.Data) observe.Data
	variables map[string]value
	tokens    []token
	depth     int
	// peer is the last host that a socket was connected to.
	peer string
}

const mostDepth = 200

// Observe reports a program's acts. shell observes a command that the program runs, and returns its output.
func Observe(o *observe.Observer, language Language, code string, shell func(observe.Data) observe.Data) {
	r := &reader{Observer: o, language: language, shell: shell, variables: map[string]value{}}
	r.run(code)
}

// run reads statements, and returns the value of the last.
func (r *reader) run(code string) (last value) {
	outer := r.tokens
	for r.tokens = scan(code, r.language); len(r.tokens) > 0; r.skip(1) {
		last = r.expression("\n;")
	}
	r.tokens = outer
	return last
}

func (r *reader) skip(n int) { r.tokens = r.tokens[min(n, len(r.tokens)):] }

// sees reports whether the token at an offset is one of some symbols.
func (r *reader) sees(offset int, symbols string) bool {
	return offset < len(r.tokens) && r.tokens[offset].kind == symbol && strings.Contains(symbols, r.tokens[offset].text)
}

func (r *reader) isName(offset int) bool {
	return offset < len(r.tokens) && r.tokens[offset].kind == name
}

// expression reads up to one of the ending symbols, and joins what it meets.
func (r *reader) expression(ends string) value {
	if r.depth++; r.depth > mostDepth {
		r.Add(effect.Unchecked, "holds a program that is nested too deeply to check")
		r.tokens = nil
	}
	defer func() { r.depth-- }()
	var terms []value
	for len(r.tokens) > 0 && !r.sees(0, ends) {
		word := r.tokens[0].text
		switch {
		case r.isName(0) && r.sees(1, "=") && !r.sees(2, "=>"):
			r.skip(2)
			assigned := r.expression(ends)
			if !strings.Contains(ends, ",") {
				r.variables[word] = assigned
			}
			assigned.keyword = word
			return assigned
		case r.isName(0) && r.sees(1, ":") && strings.Contains(ends, "}") && len(terms) == 0:
			r.skip(2)
			field := r.expression(ends)
			field.keyword = word
			return field
		case r.isName(0) && word == "as" && r.isName(1) && len(terms) > 0:
			r.variables[r.tokens[1].text], terms = terms[len(terms)-1], nil
			r.skip(2)
		case r.isName(0) && word == "for" && r.isName(1) && r.isName(2):
			item := r.tokens[1].text
			r.skip(3)
			r.variables[item] = r.expression(ends + ":")
		case r.isName(0) && wording.Among(word, "await new const let var my with return if else not and or in import from async"):
			r.skip(1)
		case r.sees(0, "/"):
			terms = append(terms, value{Data: observe.Literal("/")})
			r.skip(1)
		case r.tokens[0].kind == symbol && !r.sees(0, "([{"):
			r.skip(1)
		default:
			terms = append(terms, r.term())
		}
	}
	return joined("", terms)
}

func joined(separator string, values []value) value {
	if len(values) == 1 {
		return values[0]
	}
	pieces := make([]observe.Data, len(values))
	for i, v := range values {
		pieces[i] = v.Data
	}
	return value{Data: observe.Join(separator, pieces...)}
}

// list reads from an opening bracket to its closing one. The fields of an object are returned as arguments of their own.
func (r *reader) list() (items []value) {
	closing := map[string]string{"(": ")", "[": "]", "{": "}"}[r.tokens[0].text]
	ends := "," + closing
	if closing == "}" && r.language != Python {
		ends = "\n;" + ends // it may be a block
	}
	for r.skip(1); len(r.tokens) > 0 && !r.sees(0, closing); {
		switch {
		case r.sees(0, ends):
			r.skip(1)
		case r.sees(0, "{") && closing == ")" && r.depth < mostDepth:
			r.depth++
			items = append(items, r.list()...)
			r.depth--
		default:
			item := r.expression(ends)
			if closing == "}" && item.keyword != "" {
				r.variables[item.keyword] = item
			}
			items = append(items, item)
		}
	}
	r.skip(1)
	return items
}

// term reads a string, a name or a bracket, and the attributes, indexes and calls that follow it.
func (r *reader) term() value {
	first := r.tokens[0]
	var v value
	// dotted is the name so far, such as os.path.join.
	dotted := ""
	if first.kind == symbol {
		v = joined(" ", r.list())
	} else {
		r.skip(1)
		v = r.atom(first)
		if first.kind == name {
			dotted = first.text
		}
	}
	for {
		switch {
		case r.sees(0, ".") && r.isName(1), r.sees(0, ":-") && r.sees(1, ":>") && r.isName(2):
			if !r.isName(1) {
				r.skip(1)
			}
			dotted += "." + r.tokens[1].text
			r.skip(2)
		case r.sees(0, "("):
			r.handOver(dotted, v)
			v = r.call(dotted, v, r.list())
			dotted = dotted[strings.LastIndexByte(dotted, '.')+1:]
		case r.sees(0, "[") || r.sees(0, "{") && dotted == "$ENV":
			if key := joined("", r.list()); isEnvironment(dotted) {
				v = value{Data: r.Variable(key.Text)}
			} else {
				v.Text = place.Unknown
			}
			dotted = ""
		case r.language == Other && dotted != "" && len(r.tokens) > 0 && r.tokens[0].kind == text:
			return r.call(dotted, v, []value{r.expression("\n;,)")}) // a call without brackets
		default:
			return r.attribute(dotted, v)
		}
	}
}

// handOver gives a promise's value to the callback in the brackets ahead, as in then(text => ...) or then(eval).
func (r *reader) handOver(dotted string, v value) {
	at := 1
	if r.sees(at, "(") {
		at++
	}
	if !strings.HasSuffix(dotted, ".then") || !r.isName(at) {
		return
	}
	if callback := r.tokens[at].text; callback == "eval" {
		r.Execute(v.Data)
	} else {
		r.variables[callback] = v
	}
}

func isEnvironment(dotted string) bool {
	return wording.Among(dotted, "os.environ environ process.env ENV $ENV $_ENV")
}

func (r *reader) attribute(dotted string, v value) value {
	if variable, ok := strings.CutPrefix(dotted, "process.env."); ok {
		return value{Data: r.Variable(variable)}
	}
	if isEnvironment(strings.TrimSuffix(dotted, ".to_h")) {
		return value{Data: observe.AllVariables()}
	}
	return v
}

func (r *reader) atom(t token) value {
	switch {
	case t.kind == name:
		if v, ok := r.variables[t.text]; ok {
			v.keyword = ""
			if r.StepOver(v.Text) {
				return v
			}
		}
		return value{Data: observe.Opaque()}
	case t.kind == text:
		return value{Data: observe.Literal(t.text)}
	case t.kind == backquoted && r.language == Other:
		return value{Data: r.shell(r.fill(t.text).Data)}
	}
	return r.fill(t.text)
}

// fill evaluates the code in a template's braces.
func (r *reader) fill(template string) value {
	var pieces []value
	for {
		before, rest, opens := strings.Cut(template, "{")
		code, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return joined("", append(pieces, value{Data: observe.Literal(template)}))
		}
		pieces = append(pieces, value{Data: observe.Literal(strings.TrimRight(before, "$#"))}, r.run(code))
		template = after
	}
}
