package taint

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// What the solver concludes from a regular expression must hold for every text that Go's engine tries it on.
func TestPatternsAgreeWithTheRegexpEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", `\w`, `\d`, ".", "[a-z]", "[^/]", "[;&]", `\.`, "'", "(a|<)", "-", " "}
	repeats := []string{"", "", "+", "*", "?"}
	for range 2000 {
		var source strings.Builder
		for range 1 + random.IntN(3) {
			source.WriteString(pieces[random.IntN(len(pieces))] + repeats[random.IntN(len(repeats))])
		}
		pattern := analyzePattern(source.String())
		whole, anywhere := regexp.MustCompile("^(?:"+source.String()+")$"), regexp.MustCompile(source.String())
		for range 30 {
			text := make([]byte, random.IntN(4))
			for i := range text {
				text[i] = "a1/;&.'<- _"[random.IntN(11)]
			}
			if held := characters(string(text)); whole.Match(text) && held&^pattern.admits != 0 {
				t.Fatalf("%s matches %q, which it is said not to admit", source.String(), text)
			} else if !anywhere.Match(text) && held&pattern.finds != 0 {
				t.Fatalf("%s misses %q, which it is said to find", source.String(), text)
			}
		}
	}
}

func TestHostIsFixed(t *testing.T) {
	for prefix, want := range map[string]bool{
		"https://a.example/": true, "https://a.example?q=": true, "/orders/": true, "redirect:/a": true, hole + "/api/": true,
		"https://a.example": false, "https://": false, "//": false, "/": false, `/\`: false, "redirect:": false, "redirect:/": false, hole: false,
	} {
		if got := hostIsFixed(prefix); got != want {
			t.Errorf("hostIsFixed(%q) = %v", prefix, got)
		}
	}
}

func FuzzTextScanners(f *testing.F) {
	f.Add(`<a href="%[1]s {0!r:>4} %(x)5d (?=a`)
	f.Fuzz(func(t *testing.T, text string) {
		analyzePattern(text)
		htmlNeeds(text)
		if start, end, _, _ := nextPlaceholder(text); start > end || end > len(text) {
			t.Errorf("placeholder %d:%d is outside %q", start, end, text)
		}
	})
}
