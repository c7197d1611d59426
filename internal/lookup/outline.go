package lookup

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

const (
	// longestHeader is the longest line that may open a definition.
	longestHeader = 300
	// shortestGuess is the shortest name that is taken for a call by its text: shorter ones are everyone's.
	shortestGuess = 4
)

var (
	keywordHeader = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:[a-z]+(?:\([a-z]+\))?\s+){0,4}?\(?(class|module|defmodule|struct|trait|interface|object|contract|def|defp|defn|fn|fun|func|function|sub|proc|modifier)\s+&?(?:\([^)]*\)\s*)?(?:\w+[.:])*(\w+)`)
	})
	// typedHeader is a definition in the style of C: words, a name, and parameters that no semicolon follows.
	typedHeader = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(\w[\w<>\[\],.?:]*)(?:[\s*&]+[\w<>\[\],.?:]+)*?[\s*&]+(?:\w+::)*(\w+)\s*\([^;]*$`)
	})
)

// outline finds definitions by their headers, and their ends by indentation.
func outline(text *Text) []*Definition {
	var all, open []*Definition
	var indents []int
	last := 0
	for i, line := range text.Code() {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '{' || trimmed[0] == ')' {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		for n := len(open) - 1; n >= 0 && indent <= indents[n]; n-- {
			open[n].Last = last
			if indent == indents[n] && (trimmed[0] == '}' || trimmed == "end") {
				open[n].Last = i + 1
			}
			open, indents = open[:n], indents[:n]
		}
		last = i + 1
		if name, isClass := header(line); name != "" {
			d := &Definition{Name: name, IsClass: isClass, Path: text.Path, First: i + 1, Guessed: true}
			all, open, indents = append(all, d), append(open, d), append(indents, indent)
		}
	}
	for _, d := range open {
		d.Last = last
	}
	return all
}

func header(line string) (name string, isClass bool) {
	if len(line) > longestHeader {
		return "", false
	}
	if m := keywordHeader().FindStringSubmatch(line); m != nil {
		return m[2], isOneOf(m[1], "class module defmodule struct trait interface object contract")
	}
	const statements = "return await new else if elif elsif unless while until for foreach switch catch using lock throw raise yield case when " +
		"match echo print puts not and or in do assert with import from require include render redirect_to"
	if m := typedHeader().FindStringSubmatch(line); m != nil && !isOneOf(m[1], statements) && !isOneOf(m[2], statements) {
		return m[2], false
	}
	return "", false
}

// guessCalls links each word that names exactly one definition.
func (g *graph) guessCalls(text *Text) {
	for i, line := range text.Code() {
		for word := range words(line) {
			if named := g.byName[word]; len(named) == 1 && len(word) >= shortestGuess {
				if from := g.enclosing(text.Path, i+1); from != named[0] {
					link(from, named[0], i+1)
				}
			}
		}
	}
}

func words(line string) iter.Seq[string] {
	return strings.FieldsFuncSeq(line, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r < 0x80
	})
}
