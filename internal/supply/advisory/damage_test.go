package advisory

import (
	"bytes"
	"os"
	"testing"

	"github.com/sluice/sluice/internal/supply"
)

// The name stands in the entry, in the index and beside the checksum. SQLite notices a change to none of them.
func TestDamageThatWouldHideAFlawIsAGap(t *testing.T) {
	s := local(t, osv("A", of("npm", "left-pad", "introduced 0 fixed 9.0.0")))
	path := copyPath(s.Dir, supply.NPM)
	sound, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gaps := 0
	for at := range sound {
		if !bytes.HasPrefix(sound[at:], []byte("left-pad")) && !bytes.HasPrefix(sound[at:], []byte("9.0.0")) {
			continue
		}
		damaged := bytes.Clone(sound)
		damaged[at] ^= 8
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		result := match(t, s, query(supply.NPM, "left-pad", "2.0.0"))
		if gaps += len(result.Gaps); len(result.Flaws) == 0 && len(result.Gaps) == 0 {
			t.Errorf("a flipped bit at %d passes the package", at)
		}
	}
	if gaps < 3 {
		t.Errorf("only %d of the flips were noticed", gaps)
	}
}
