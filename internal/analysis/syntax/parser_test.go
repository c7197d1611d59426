package syntax

import (
	"strings"
	"testing"
	"unsafe"

	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

func TestTreeKeepsFieldsAndDropsNoise(t *testing.T) {
	var p Parser
	defer p.Close()
	tree, err := p.Parse(t.Context(), NewGrammar(python.Language()), []byte("f(a + 1) # note\n"))
	if err != nil {
		t.Fatal(err)
	}
	const want = `(module (expression_statement (call function:(identifier) arguments:(argument_list (binary_operator left:(identifier) operator:"+" right:(integer))))))`
	if got := tree.Root().String(); got != want || tree.Damage() != "" {
		t.Errorf("got %s, damage %q", got, tree.Damage())
	}
	if got := tree.Root().First().First().Field("arguments").First().Text(); got != "a + 1" {
		t.Errorf("argument is %q", got)
	}
}

func TestDamageIsReported(t *testing.T) {
	var p Parser
	defer p.Close()
	for text, want := range map[string]string{
		"":                "",
		"a = 1\ndef (:\n": "syntax error at line 2",
		"x = " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000): "nesting deeper than 1000 at line 1",
	} {
		tree, err := p.Parse(t.Context(), NewGrammar(python.Language()), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := tree.Damage(); got != want {
			t.Errorf("damage is %q, want %q", got, want)
		}
	}
}

func TestCrashInCCostsOneFile(t *testing.T) {
	var p Parser
	defer p.Close()
	good := NewGrammar(python.Language())
	// The worker follows this pointer into memory that it has not mapped.
	bad := NewGrammar(unsafe.Pointer(new([256]byte)))
	bad.once.Do(func() {})
	if _, err := p.Parse(t.Context(), bad, []byte("a = 1\n")); err == nil || !strings.Contains(err.Error(), "crashed") {
		t.Fatalf("error is %v, want a crash", err)
	}
	if _, err := p.Parse(t.Context(), good, []byte("a = 1\n")); err != nil {
		t.Fatalf("the next file failed too: %v", err)
	}
}
