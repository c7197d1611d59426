package baseline

import (
	"runtime"
	"strings"
	"testing"
)

func TestEmptyEntriesAreRefusedBeforeTheyFillMemory(t *testing.T) {
	empty := "[" + strings.Repeat("{},", 2<<20) + "{}]"
	for want, list := range map[string]string{"finding 1 lacks an id": empty, "lacks the list": "null", "findings.id cannot be a JSON number": `[{"id": 1}]`} {
		text := []byte(`{"version": 1, "findings": ` + list + "}")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse(Path, text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 4*uint64(len(text))+1<<20 {
			t.Errorf("want %q, got %v after %d bytes for a file of %d", want, err, used, len(text))
		}
	}
}
