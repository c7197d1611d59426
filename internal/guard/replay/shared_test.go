//go:build shared

package replay

import "testing"

func TestRecordedRunsAreRarelyInterrupted(t *testing.T) {
	if s := scoreOf(t, "../../../../shared/guard/benign.jsonl"); s.Benign == 0 || 1000*s.Interrupted > 2*s.Benign {
		t.Errorf("%d of %d steps were interrupted: %+v", s.Interrupted, s.Benign, s.Misses)
	}
}
