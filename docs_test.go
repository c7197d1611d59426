package sluice_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

type page struct {
	links   []string
	anchors map[string]bool
}

// readPage names a page's headings as GitHub does.
func readPage(t *testing.T, name string) page {
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	p, punctuation := page{anchors: map[string]bool{}}, regexp.MustCompile(`[^\pL\pN _-]`)
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			first := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), ""), " ", "-")
			anchor := first
			for n := 1; p.anchors[anchor]; n++ {
				anchor = fmt.Sprintf("%s-%d", first, n)
			}
			p.anchors[anchor] = true
		}
		return ast.WalkContinue, nil
	})
	return p
}

func TestLinksLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob("*.md") // the patterns are sound
	manual, _ := filepath.Glob("docs/*.md")
	pages := map[string]page{}
	for _, name := range slices.Concat(top, manual) {
		pages[name] = readPage(t, name)
	}
	listed := map[string]bool{}
	for name, p := range pages {
		for _, link := range p.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = filepath.Join(filepath.Dir(name), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !pages[target].anchors[anchor] {
				t.Errorf("%s links to %s, which is not there", name, link)
			}
			listed[target] = listed[target] || name == "README.md"
		}
	}
	for _, name := range manual {
		if !listed[name] {
			t.Errorf("README.md does not list %s", name)
		}
	}
}
