//go:build shared

package rule

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestCWEsAreCurrentWeaknesses(t *testing.T) {
	table, err := os.ReadFile("../../../shared/standards/cwe.tsv")
	if err != nil {
		t.Fatal(err)
	}
	usage := map[string]string{}
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		usage[fields[0]] = fields[len(fields)-1]
	}
	for _, r := range All() {
		for i, cwe := range r.CWEs {
			// A broad class may follow the closest weakness, since other scanners file the bug under it.
			if got := usage[fmt.Sprint("CWE-", cwe)]; !strings.HasPrefix(got, "Allowed") && (i == 0 || got != "Discouraged") {
				t.Errorf("%s maps to CWE-%d, whose use is %q", r.ID, cwe, got)
			}
		}
	}
}
