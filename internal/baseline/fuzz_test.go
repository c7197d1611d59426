package baseline

import (
	"bytes"
	"testing"
)

// Whatever is accepted must survive being written back, since --write-baseline keeps old entries.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version": 1, "findings": [{"id": "3fa9c1", "rule": "xss", "path": "a.py", "anchor": "b", "origin": "scanner", "via": ["b.py"]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		b, err := Parse(Path, text)
		if err != nil {
			return
		}
		if again, err := Parse(Path, b.Marshal()); err != nil || len(again) != len(b) || !bytes.Equal(again.Marshal(), b.Marshal()) {
			t.Errorf("%s became %s: %v", b.Marshal(), again.Marshal(), err)
		}
	})
}
