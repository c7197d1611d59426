package analysis

import (
	"bytes"
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"
)

func TestCacheHoldsNoLiteral(t *testing.T) {
	dir, literal := t.TempDir(), rand.Text()
	analyze(t, Options{CacheDir: dir}, map[string]string{"a.py": "connect('" + literal + "')\n"})
	shards, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(shards) != 1 {
		t.Fatalf("shards: %v", shards)
	}
	if data, err := os.ReadFile(shards[0]); err != nil || bytes.Contains(data, []byte(literal)) {
		t.Errorf("the literal is readable, or: %v", err)
	}
}

func BenchmarkCacheEncryption(b *testing.B) {
	text, encoded := make([]byte, 4<<20), make([]byte, 12<<20) // about 100,000 lines
	for b.Loop() {
		entry := new(cache).entry("a.py", text)
		entry.crypt(encoded)
	}
}
