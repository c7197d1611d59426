package audit

import (
	"strings"
	"testing"
)

func TestTheTrailKeepsItsLastTwoFiles(t *testing.T) {
	state := t.TempDir()
	for _, call := range []string{"first", "second", "third"} {
		if err := Append(state, Entry{Call: call, Reason: strings.Repeat("x", fullSize)}); err != nil {
			t.Fatal(err)
		}
	}
	entries, damaged, err := Read(state)
	if len(entries) != 2 || entries[0].Call != "second" || entries[1].Call != "third" || damaged > 0 || err != nil {
		t.Errorf("%d entries, %d damaged, %v", len(entries), damaged, err)
	}
}
