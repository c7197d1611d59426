// Package template finds what a template writes out without enough escaping.
//
// engines.yaml describes each engine's syntax. One scanner (scan.go) reads a template's tags in order
// and keeps, for each dangerous output, the paths from the template's context that it prints. It
// follows assignments, loops and includes, and ignores conditions. It knows nothing of taint.
package template

import (
	"bytes"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed engines.yaml
var enginesYAML []byte

// An engine is one template syntax. engines.yaml explains the fields.
type engine struct {
	Name                               string
	Languages                          []string
	Extensions, Shares, Hints, Markers []string
	Tags                               []*tag
	Escaped                            []string
	Self, Root, Inputs, Markup         []string
	Raw                                []string
	Functions                          map[effect][]string
	Traits                             []string
}

type tag struct {
	Open, Close string
	Next        *pattern
	Peek        bool
	Does        []action
	Forms       []*form
}

type form struct {
	Match []*pattern
	Does  []action
}

// A pattern is compiled when it is first used.
type pattern struct{ regexp func() *regexp.Regexp }

// UnmarshalText keeps the pattern's source.
func (p *pattern) UnmarshalText(text []byte) error {
	source := "(?s)" + string(text)
	p.regexp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return nil
}

var engines = sync.OnceValue(func() (all []*engine) {
	decoder := yaml.NewDecoder(bytes.NewReader(enginesYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(&all); err != nil {
		panic("engines.yaml: " + err.Error())
	}
	return all
})

func (e *engine) has(trait string) bool { return slices.Contains(e.Traits, trait) }

func hasExtension(file string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return len(file) > len(extension) && strings.EqualFold(file[len(file)-len(extension):], extension)
	})
}

// Engine names the engine that a file's extension belongs to, and the language that most often renders it.
// Both are empty for an extension that several engines share, such as ".html".
func Engine(file string) (name, language string) {
	for _, e := range engines() {
		if hasExtension(file, e.Extensions) {
			return e.Name, e.Languages[0]
		}
	}
	return "", ""
}

// MayBe reports whether a file may be a template.
func MayBe(file string) bool {
	return slices.ContainsFunc(engines(), func(e *engine) bool { return hasExtension(file, e.Extensions) || hasExtension(file, e.Shares) })
}

// An effect is what a function or filter does to its input.
type effect string

const (
	marksRaw   effect = "raw"
	keeps      effect = "keeps"
	picks      effect = "picks"
	serializes effect = "serializes"
	escapes    effect = "escapes"
	clears     effect = "clears"
)

// effectOf returns "" for a function that nothing is known of.
func (e *engine) effectOf(function string) effect {
	function = strings.ToLower(function)
	matches := func(glob string) bool {
		if first := glob[0]; 'a' <= first && first <= 'z' && !strings.HasPrefix(function, glob[:1]) {
			return false // there are hundreds, and each tag asks
		}
		matched, _ := path.Match(glob, function)
		return matched
	}
	if slices.ContainsFunc(e.Raw, matches) {
		return marksRaw
	}
	for _, kind := range [...]effect{keeps, picks, serializes, escapes, clears} {
		if slices.ContainsFunc(e.Functions[kind], matches) {
			return kind
		}
	}
	return ""
}
