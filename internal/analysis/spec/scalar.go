package spec

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/sluice/sluice/internal/rule"
)

func (RuleID) choices() []string {
	ids := []string{"all"}
	for _, r := range rule.All() {
		ids = append(ids, r.ID)
	}
	return ids
}

// A Path is a library path with its alternatives spelled out.
type Path struct{ Spellings []string }

const maxSpellings = 4096

// UnmarshalText expands the braces of a path.
func (p *Path) UnmarshalText(text []byte) error {
	for pending := []string{strings.ReplaceAll(string(text), "()", "")}; len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		end := strings.IndexByte(path, '}')
		start := strings.LastIndexByte(path[:max(end, 0)], '{')
		switch {
		case len(pending) > maxSpellings:
			return fmt.Errorf("path %q has over %d spellings; split it, or use *", text, maxSpellings)
		case start >= 0:
			for choice := range strings.SplitSeq(path[start+1:end], ",") {
				pending = append(pending, path[:start]+strings.TrimSpace(choice)+path[end+1:])
			}
		case strings.ContainsAny(path, "{}(), ") || strings.Contains("."+path+".", ".."):
			return fmt.Errorf("%q is not a path; write names joined by dots, such as \"db.Client.{run,exec}\", in quotes", text)
		default:
			p.Spellings = append(p.Spellings, path)
		}
	}
	return nil
}

// A PlaceKind says which value of a call a place starts from.
type PlaceKind uint8

// The kinds of place.
const (
	Arg PlaceKind = iota
	ArgsFrom
	AllArgs
	LastArg
	Keyword
	Receiver
	Return
	Stored
)

// A Place is a value at a call.
type Place struct {
	Kind   PlaceKind
	Index  int
	Name   string
	Fields []string
}

// UnmarshalText reads a place such as "arg0.sql".
func (p *Place) UnmarshalText(text []byte) error {
	head, rest, _ := strings.Cut(string(text), ".")
	rest, open := strings.CutPrefix(rest+"\n", ".\n")
	if rest = strings.TrimSuffix(rest, "\n"); rest != "" {
		p.Fields = strings.Split(rest, ".")
	}
	named := map[string]PlaceKind{"args": AllArgs, "last": LastArg, "receiver": Receiver, "return": Return, "value": Stored}
	if kind, ok := named[head]; ok && !open {
		p.Kind = kind
		return nil
	}
	if name, ok := strings.CutPrefix(head, "kw:"); ok && name != "" && !open {
		p.Kind, p.Name = Keyword, name
		return nil
	}
	number, ok := strings.CutPrefix(head, "arg")
	index, err := strconv.ParseUint(number, 10, 8)
	if !ok || err != nil {
		return fmt.Errorf("%q is not a place; use arg0, arg1.., args, last, kw:NAME, receiver, return or value", text)
	}
	if p.Index = int(index); open {
		p.Kind = ArgsFrom
	}
	return nil
}

// A Method is a word such as GET, or the place that holds one.
type Method struct {
	Word  string
	Place Place
}

// UnmarshalText reads a word in capitals, or else a place.
func (m *Method) UnmarshalText(text []byte) error {
	if word := string(text); word == strings.ToUpper(word) {
		m.Word = word
		return nil
	}
	return m.Place.UnmarshalText(text)
}

// A Pattern is a regular expression that is compiled when it is first used.
type Pattern struct{ Regexp func() *regexp.Regexp }

// UnmarshalText checks the expression's syntax.
func (p *Pattern) UnmarshalText(text []byte) error {
	source := string(text)
	p.Regexp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	_, err := syntax.Parse(source, syntax.Perl)
	return err
}

// A Glob matches file paths or method names.
type Glob string

// UnmarshalText checks the glob's syntax.
func (g *Glob) UnmarshalText(text []byte) error {
	if *g = Glob(text); !doublestar.ValidatePattern(string(text)) {
		return errors.New("this glob has an unclosed bracket or brace")
	}
	return nil
}

// MatchAny reports whether one of the globs matches name.
func MatchAny(globs []Glob, name string) bool {
	for _, glob := range globs {
		if doublestar.MatchUnvalidated(string(glob), name) {
			return true
		}
	}
	return false
}

// A Constant is a string, an int, a bool or nil.
type Constant struct{ Value any }
