package diff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          []int
	}{
		{"a b c", "x a b c", []int{0, 1, 2, 3}},
		{"a } b }", "b } a }", []int{3, 4, 1, 2}},
		{"a b c", "a b b c", []int{1, 2, 0, 3}},
		{"x x", "x x", []int{1, 2}},
		{"", "a", []int{0}},
		{"a", "", []int{}},
	} {
		if got := Lines(strings.Fields(c.before), strings.Fields(c.after))[1:]; !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: got %v", c.before, c.after, got)
		}
	}
}

func TestLinesPairsOnlyEqualLinesAndEachOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	file := func() []string {
		lines := make([]string, random.IntN(12))
		for i := range lines {
			lines[i] = string(rune('a' + random.IntN(6)))
		}
		return lines
	}
	for range 5000 {
		before, after, used := file(), file(), map[int]bool{}
		for now, was := range Lines(before, after) {
			if was != 0 && (used[was] || before[was-1] != after[now-1]) {
				t.Fatalf("%v to %v: line %d is taken for %d", before, after, now, was)
			}
			used[was] = true
		}
		if slices.Contains(Lines(before, before)[1:], 0) {
			t.Fatalf("%v differs from itself", before)
		}
	}
}
