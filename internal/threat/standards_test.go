//go:build shared

package threat

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// standard returns a table's rows by the id in one column.
func standard(t *testing.T, name string, column int) map[string][]string {
	t.Helper()
	table, err := os.ReadFile("../../../shared/standards/" + name)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string][]string{}
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		rows[fields[column]] = fields
	}
	return rows
}

func TestCWEsAreCurrentWeaknesses(t *testing.T) {
	cwes := standard(t, "cwe.tsv", 0)
	for _, threat := range everything(t).Threats {
		for i, id := range threat.CWE {
			row := cwes[id]
			if row == nil {
				t.Errorf("%s cites %s, which does not exist", threat.ID, id)
				continue
			}
			// A discouraged one may follow the closest weakness. For unchecked model output there is no other.
			if usage := row[4]; !strings.HasPrefix(usage, "Allowed") && (usage != "Discouraged" || i == 0 && id != "CWE-1426") {
				t.Errorf("%s maps to %s, whose use is %q", threat.ID, id, usage)
			}
		}
	}
}

func TestOWASPIDsExistAndAreAllCovered(t *testing.T) {
	lists := standard(t, "owasp-lists.tsv", 1)
	delete(lists, "id")
	var cited []string
	for _, threat := range everything(t).Threats {
		for _, id := range threat.OWASP {
			if cited = append(cited, id); lists[id] == nil {
				t.Errorf("%s cites %s, which does not exist", threat.ID, id)
			}
		}
	}
	for id, row := range lists {
		if !slices.Contains(cited, id) {
			t.Errorf("no threat covers %s, %s", id, row[2])
		}
	}
}

func TestASVSIDsExist(t *testing.T) {
	requirements := standard(t, "asvs-5.0.0-ids.tsv", 0)
	for _, c := range everything(t).Countermeasures {
		for _, id := range c.ASVS {
			if requirements[id] == nil {
				t.Errorf("%s cites %s, which does not exist", c.ID, id)
			}
		}
	}
}
