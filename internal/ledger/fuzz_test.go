package ledger

import (
	"bytes"
	"testing"
)

// Whatever is accepted must survive being written back, as each mark does.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version": 1, "verdicts": [{"id": "3fa9c1", "rule": "xss", "path": "a.py", "result": "benign", "reason": "é", "by": "person",
		"recorded": "2027-01-02", "code": "ab12", "confidence": 0.9, "evidence": [{"path": "a.py", "line": 3, "quote": "x"}]}]}`))
	f.Add([]byte("<<<<<<< HEAD\n{}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		l, err := Parse(text)
		if err != nil {
			return
		}
		written, err := l.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		again, err := Parse(written)
		if err != nil {
			t.Fatalf("%v in %s", err, written)
		}
		if rewritten, _ := again.Marshal(); !bytes.Equal(written, rewritten) || len(again) != len(l) {
			t.Errorf("%s became %s", written, rewritten)
		}
	})
}
