package area

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/lookup"
)

func indexOf(files map[string]string) *lookup.Index {
	view := lookup.View{Files: map[string]lookup.Role{}}
	for name := range files {
		view.Files[name] = lookup.Own
	}
	return lookup.New(view, func(name string) ([]byte, error) { return []byte(files[name]), nil }, nil)
}

func split(files map[string]string, size int) []Area {
	x := indexOf(files)
	return Split(x, Code(x, func(string) bool { return true }), nil, size)
}

func TestRelatedFilesShareAnAreaAndRiskComesFirst(t *testing.T) {
	filler := strings.Repeat("  total = total + 1\n", 20)
	areas := split(map[string]string{
		"a/colors.ex":     "def shade(c) do\n" + filler + "end\n",
		"b/db.ex":         "def find_member(name) do\n  execute(sql)\nend\n",
		"m/shapes.ex":     "# password login exec request admin upload\ndef area(c) do\n" + filler + "end\n",
		"pages/home.html": "<p>{{ name }}</p>\n",
		"pages/help.html": "<p>Fixed text</p>\n",
		"z/web.ex":        "def login(request) do\n  find_member(request.params)\n  render(\"home.html\", password)\n" + filler + "end\n",
		"empty.py":        "# nothing\n",
		"data.json":       "{}\n",
	}, 380)
	var got []string
	for _, a := range areas {
		got = append(got, strings.Join(a.Paths(), " "))
	}
	if want := []string{"z/web.ex b/db.ex pages/home.html", "a/colors.ex", "m/shapes.ex"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if !slices.Contains(areas[0].Signals, SignIn) || areas[2].Risk != 0 {
		t.Errorf("signals %v; comments give a risk of %v", areas[0].Signals, areas[2].Risk)
	}
}

func TestCopiedLibrariesAreLeftOut(t *testing.T) {
	const banner, header = "/*! Chart v2.1.0 | MIT License */\ndraw();\n", "// Copyright 2020 Shop. Licensed under the Apache License, Version 2.0\ndraw();\n"
	x := indexOf(map[string]string{"static/chart.js": banner, "static/chart.pie.js": "draw();\n", "static/named.js": banner, "static/shop.js": header, "src/index.js": banner})
	own := WithoutLibraries(x, Code(x, func(string) bool { return true }), nil, func(path string) bool { return path == "static/named.js" })
	if got := fmt.Sprint(Area{Pieces: own}.Paths()); got != "[src/index.js static/named.js static/shop.js]" {
		t.Errorf("got %s", got)
	}
}

func TestEveryLineIsInOneAreaOfBoundedSize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		files := map[string]string{}
		for i := range 1 + random.IntN(40) {
			var text strings.Builder
			for j := range 1 + random.IntN(30) {
				fmt.Fprintf(&text, "fn step_%d_%d() {\n%s}\n\n", i, j, strings.Repeat(fmt.Sprintf("  step_%d_0(request);\n", random.IntN(40)), random.IntN(30)))
			}
			files[fmt.Sprintf("d%d/f%d.rs", i%4, i)] = text.String()
		}
		size := 200 + random.IntN(3000)
		seen := map[string]int{}
		for _, a := range split(files, size) {
			if a.Tokens > size || len(a.Pieces) > maxPieces {
				t.Fatalf("%d tokens in %d pieces, at a size of %d", a.Tokens, len(a.Pieces), size)
			}
			for _, p := range a.Pieces {
				for line := p.First; line <= p.Last; line++ {
					seen[fmt.Sprint(p.Path, ":", line)]++
				}
			}
		}
		for name, text := range files {
			for i, line := range strings.Split(text, "\n") {
				if n := seen[fmt.Sprint(name, ":", i+1)]; len(line) > 1 && n != 1 {
					t.Fatalf("%s:%d is in %d areas", name, i+1, n)
				}
			}
		}
	}
}
