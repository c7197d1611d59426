package sarif

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestLineHashesMatchGitHub(t *testing.T) {
	four := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for text, want := range map[string][]string{
		"":                         {"c129715d7a2bc9a3:1"},
		" a\nb\n  \t\tc\n d":       four,
		" a\r\nb\r\n  \t\tc\r\n d": four,
		" a\rb\r  \t\tc\r d":       four,
	} {
		if got := LineHashes([]byte(text)); !slices.Equal(got, want) {
			t.Errorf("LineHashes(%q) = %v, want %v", text, got, want)
		}
	}
}

// hashesByDefinition hashes each line's window from scratch.
func hashesByDefinition(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	var hashes []string
	seen := map[uint64]int{}
	for more := true; more; _, text, more = strings.Cut(text, "\n") {
		var hash uint64
		for _, unit := range slices.Concat(utf16.Encode([]rune(text)), []uint16{65535}, make([]uint16, 100))[:100] {
			hash = hash*37 + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}

func TestLineHashesFollowTheDefinition(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", "\t", "\n", "\r", "語", "😀", strings.Repeat("x = 1\n", 40)}))
	for seed := range 200 {
		text := strings.Join(pieces.Example(seed), "")
		if got, want := LineHashes([]byte(text)), hashesByDefinition(text); !slices.Equal(got, want) {
			t.Fatalf("LineHashes(%q) = %v, want %v", text, got, want)
		}
	}
}

func BenchmarkLineHashes(b *testing.B) {
	var text []byte
	for i := range 2000 {
		text = fmt.Appendf(text, "    total = total + price(items[%d], rate)\n", i)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		LineHashes(text)
	}
}
