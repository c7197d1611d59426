package excerpt

import (
	"maps"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

func TestKeysAreMasked(t *testing.T) {
	for key, want := range map[string]string{
		`b"sésame"`:           `b"******"`,
		`[]byte("a\"b")`:      `[]byte("****")`,
		"'ab' +\n 'cd'":       "'*****\n****'",
		`secret`:              `secret`,
		`[]byte(c.key2)`:      `[]byte(c.key2)`,
		`$this->key`:          `$this->key`,
		`bytes([1, 2])`:       `*************`,
		`%q(abc)`:             `*******`,
		`{1, 2}`:              `******`,
		`"it's".getBytes(cs)`: `"****".getBytes(cs)`,
	} {
		text := []byte("é(" + key + ")\n")
		at := finding.NewLines("a", text).Locate(len("é("), len("é(")+len(key))
		if got := string(New("a", text, []finding.Location{at}).Bytes()); got != "é("+want+")\n" {
			t.Errorf("%s: got %s", key, got)
		}
	}
}

func TestWholeLinesAreMasked(t *testing.T) {
	for line, want := range map[string]string{
		"  login sesame":                      "**************",
		`f("a") # ` + strings.Repeat("a1", 6): `f("*") # ************`,
	} {
		at := finding.NewLines("a", []byte(line)).Locate(0, len(line))
		if got := New("a", []byte(line), []finding.Location{at}).Line(1); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestKeep(t *testing.T) {
	lines := map[int]string{}
	text := New("a", []byte("1\n"+strings.Repeat("é", 2*maxLineLength)+"\n\n4"), nil)
	text.Keep(lines, finding.Location{StartLine: 3, EndLine: 4}, 1)
	text.Keep(lines, finding.Location{StartLine: 90, EndLine: 91}, 1) // the file has shrunk since it was analyzed
	if want := map[int]string{2: strings.Repeat("é", maxLineLength), 3: "", 4: "4"}; !maps.Equal(lines, want) {
		t.Errorf("got %v", lines)
	}
	if got := text.Span(finding.Location{StartLine: 4, StartColumn: 1, EndLine: 91, EndColumn: 7}); got != "4" {
		t.Errorf("span is %q", got)
	}
}
