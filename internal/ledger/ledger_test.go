package ledger

import (
	"runtime"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/testkit"
)

func TestEmptyEntriesAreRefusedBeforeTheyFillMemory(t *testing.T) {
	empty := "[" + strings.Repeat("{},", 2<<20) + "{}]"
	for want, list := range map[string]string{
		"verdict 1 lacks":  empty,
		"larger than 4 MB": `[{"evidence": ` + empty + "}]",
		"empty evidence":   `[{"id": "a", "result": "benign", "reason": "r", "by": "person", "recorded": "2027-01-02", "code": "c", "evidence": [{}]}]`,
	} {
		text := []byte(`{"version": 1, "verdicts": ` + list + "}")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse(text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 4*uint64(len(text))+1<<20 {
			t.Errorf("want %q, got %v after %d bytes for a file of %d", want, err, used, len(text))
		}
	}
}

func TestNothingIsWrittenThatCannotBeRead(t *testing.T) {
	e := Entry{ID: "a", Seal: Seal{Code: "c"},
		Verdict: finding.Verdict{Result: finding.Benign, By: finding.ByPerson, Recorded: "2027-01-02", Reason: strings.Repeat("\x01", maxReason)}}
	testkit.Must(Parse(testkit.Must(Ledger{"a": e}.Marshal())))
	e.Reason += "."
	if _, err := (Ledger{"a": e}).Marshal(); err == nil {
		t.Error("a longer reason was written")
	}
}
