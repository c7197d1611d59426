package workflow

import (
	"bytes"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/finding"
)

// A document reads YAML nodes and finds their places. A missing node reads as empty, and so does every node once the budget is spent.
type document struct {
	source     []byte
	lines      *finding.Lines
	lineStarts []int
	budget     int
}

func newDocument(file string, source []byte) *document {
	d := &document{source: source, lines: finding.NewLines(file, source), budget: maxWork * (len(source) + 1024)}
	at := 0
	for line := range bytes.Lines(source) {
		d.lineStarts, at = append(d.lineStarts, at), at+len(line)
	}
	return d
}

func (d *document) as(n *yaml.Node, kind yaml.Kind) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n == nil || n.Kind != kind || d.budget < 0 {
		return &yaml.Node{}
	}
	d.budget -= 1 + len(n.Content) + len(n.Value)
	return n
}

func (d *document) text(n *yaml.Node) string { return d.as(n, yaml.ScalarNode).Value }

func (d *document) items(n *yaml.Node) []*yaml.Node { return d.as(n, yaml.SequenceNode).Content }

func (d *document) entries(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		content := d.as(n, yaml.MappingNode).Content
		for i := 0; i+1 < len(content) && yield(content[i].Value, content[i+1]); i += 2 {
		}
	}
}

func (d *document) get(n *yaml.Node, keys ...string) *yaml.Node {
	if len(keys) == 0 {
		return n
	}
	for key, value := range d.entries(n) {
		if strings.EqualFold(key, keys[0]) {
			return d.get(value, keys[1:]...)
		}
	}
	return nil
}

// names returns one name, a list of names, or a mapping's keys.
func (d *document) names(n *yaml.Node) (names []string) {
	for name := range d.entries(n) {
		names = append(names, name)
	}
	for _, item := range append([]*yaml.Node{n}, d.items(n)...) {
		if name := d.text(item); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// allText joins the scalars under a node.
func (d *document) allText(n *yaml.Node) string {
	var all strings.Builder
	var walk func(n *yaml.Node, depth int)
	walk = func(n *yaml.Node, depth int) {
		if all.WriteString(d.text(n) + "\n"); depth == 0 {
			return
		}
		for _, item := range d.items(n) {
			walk(item, depth-1)
		}
		for _, value := range d.entries(n) {
			walk(value, depth-1)
		}
	}
	walk(n, 6)
	return all.String()
}

func (d *document) offset(scalar *yaml.Node) int {
	scalar = d.as(scalar, yaml.ScalarNode)
	if scalar.Line < 1 || scalar.Line > len(d.lineStarts) {
		return 0
	}
	return min(d.lineStarts[scalar.Line-1]+scalar.Column-1, len(d.source))
}

// find returns where some words of a scalar are written, or else where the scalar starts.
func (d *document) find(scalar *yaml.Node, words string) finding.Location {
	start := d.offset(scalar)
	at := bytes.Index(d.source[start:], []byte(words))
	if d.budget -= at; at < 0 {
		d.budget -= len(d.source) - start
		return d.lines.Locate(start, start)
	}
	return d.lines.Locate(start+at, start+at+len(words))
}

// An expression is one ${{ }} in a scalar.
type expression struct {
	source     string
	start, end int
}

func (d *document) expressions(scalar *yaml.Node) (all []expression) {
	at := d.offset(scalar)
	for rest := d.text(scalar); ; {
		_, after, _ := strings.Cut(rest, "${{")
		source, after, closed := strings.Cut(after, "}}")
		if !closed {
			return all
		}
		// Quotes and folding change the text, but not the order of its brackets.
		e := expression{source: source, start: at, end: at}
		if before, inside, ok := bytes.Cut(d.source[at:], []byte("${{")); ok {
			e.start = at + len(before)
			e.end = e.start + len("${{") + bytes.Index(inside, []byte("}}")) + len("}}")
		}
		all, at, rest = append(all, e), e.end, after
	}
}

func (d *document) locate(e expression) finding.Location { return d.lines.Locate(e.start, e.end) }
