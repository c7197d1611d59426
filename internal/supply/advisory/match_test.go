package advisory

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
)

// osv writes a record. Each of more is a field, with its name.
func osv(id, affected string, more ...string) string {
	return fmt.Sprintf(`{"id": %q, "affected": [%s]%s}`, id, affected, strings.Join(append([]string{""}, more...), ", "))
}

// of writes an entry from events such as "introduced 0 fixed 2.0".
func of(ecosystem, name, events string, more ...string) string {
	var written []string
	for pair := range slices.Chunk(strings.Fields(events), 2) {
		written = append(written, fmt.Sprintf("{%q: %q}", pair[0], pair[1]))
	}
	if len(written) > 0 {
		more = append(more, `"ranges": [{"type": "GIT", "events": [{"introduced": "0"}]}, {"type": "ECOSYSTEM", "events": [`+strings.Join(written, ",")+"]}]")
	}
	return fmt.Sprintf(`{"package": {"ecosystem": %q, "name": %q}, %s}`, ecosystem, name, strings.Join(more, ", "))
}

func numbered(records ...string) map[string]string {
	files := map[string]string{}
	for i, r := range records {
		files[strconv.Itoa(i)+".json"] = r
	}
	return files
}

func zipped(tb testing.TB, files map[string]string) string {
	tb.Helper()
	name := filepath.Join(tb.TempDir(), "all.zip")
	if err := os.WriteFile(name, remotetest.Zip(files), 0o600); err != nil {
		tb.Fatal(err)
	}
	return name
}

func local(tb testing.TB, records ...string) Source {
	tb.Helper()
	s := Source{Dir: filepath.Join(tb.TempDir(), "a b#c%"), Offline: true}
	if _, err := s.Import(tb.Context(), []string{zipped(tb, numbered(records...))}, WriteOptions{AsOf: time.Now()}); err != nil {
		tb.Fatal(err)
	}
	return s
}

func query(ecosystem supply.Ecosystem, name, version string) Query {
	return Query{Package: supply.Package{Ecosystem: ecosystem, Name: name, Version: version}}
}

func match(tb testing.TB, s Source, queries ...Query) *Result {
	tb.Helper()
	result, err := s.Match(tb.Context(), queries)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func ids(flaws []Flaw) string {
	var names []string
	for _, f := range flaws {
		names = append(names, f.ID)
	}
	return strings.Join(names, " ")
}

func TestVersions(t *testing.T) {
	for _, c := range []struct {
		ecosystem      supply.Ecosystem
		events         string
		affected, safe string
	}{
		{supply.NPM, "introduced 1.2.0 fixed 1.10.0", "1.2.0 1.9.9 1.10.0-rc.1", "1.2.0-beta 1.10.0 1.10.0+build"},
		{supply.NPM, "fixed 3.1.0 introduced 3.0.0 fixed 1.0.0 introduced 0", "0.0.0-a 0.9.0 3.0.5", "1.0.0 2.0.0 3.1.0"},
		{supply.NPM, "introduced 1.0.0 last_affected 1.0.0", "1.0.0", "0.9.0 1.0.1"},
		{supply.NPM, "introduced 0 fixed 2.0.0 introduced 2.0.0 fixed 3.0.0", "1.0.0 2.0.0 2.5.0", "3.0.0"},
		{supply.NPM, "introduced 2.0.0 fixed 2.0.0", "", "1.0.0 2.0.0 3.0.0"},
		{supply.NPM, "introduced 0 limit 2.0.0", "1.0.0", "2.0.0 3.0.0"},
		{supply.NPM, "introduced 0 limit *", "9.0.0", ""},
		{supply.Go, "introduced 0 fixed 0.0.0-20220906165146-f3363e06e74c", "0.0.0-20210101000000-abcdefabcdef", "v0.1.0 2.0.0+incompatible"},
		{supply.PyPI, "introduced 2.0 fixed 2.10", "2.0.0 2.9 2.10rc1 2.10.dev1", "2.0a1 2.10.0 2.10.post1 1!1.0"},
		{supply.Maven, "introduced 2.0-beta9 fixed 2.15.0", "2.0-rc1 2.14.1.Final 2.15.0-SNAPSHOT", "2.0-alpha1 2.15 2.15.0.RELEASE"},
		{supply.NuGet, "introduced 0 fixed 4.1.0.2", "4.1.0.1", "4.1.0.10"},
		{supply.Packagist, "introduced 0 fixed 5.4.2", "v5.4.1 5.4.2-RC1", "v5.4.2 5.4.2-p1"},
		{supply.Packagist, "introduced 2.0.0 fixed 3.0.0", "2.0 v3.0-beta1", "2.0-RC1 3.0"},
		{supply.RubyGems, "introduced 0 fixed 6.1.7.1", "6.1.7 6.1.7.1.rc1", "6.1.7.10"},
		{"Debian:12", "introduced 0 fixed 1:2.3-1+deb12u2", "9.0-1 1:2.3-1+deb12u1 1:2.3~rc1-5", "1:2.3-1+deb12u10"},
		{"Alpine:v3.19", "introduced 0 fixed 1.2.4-r10", "1.2.4-r9 1.2.4_rc1-r20", "1.2.4_p1-r0"},
		{"Rocky Linux:9", "introduced 0 fixed 0:3.0.7-25.el9_3", "3.0.7-9.el9", "1:1.0-1.el9"},
	} {
		s := local(t, osv("T-1", of(string(c.ecosystem), "p", c.events)))
		for _, version := range strings.Fields(c.affected + " " + c.safe) {
			result := match(t, s, query(c.ecosystem, "p", version))
			if want := slices.Contains(strings.Fields(c.affected), version); len(result.Flaws) > 0 != want || len(result.Gaps)+len(result.Unpinned) > 0 {
				t.Errorf("%s %s in %q: want affected %v, got %+v", c.ecosystem, version, c.events, want, result)
			}
		}
	}
}

// TestRangesAgreeWithTheWalk holds contains to the algorithm in OSV's schema, in any order of events.
func TestRangesAgreeWithTheWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfNDistinct(rapid.IntRange(1, 20), 1, 8, rapid.ID).Draw(t, "points")
		slices.Sort(points)
		version, want := rapid.IntRange(1, 21).Draw(t, "version"), false
		var events []event
		for _, point := range points {
			text := fmt.Sprintf("1.%d.0", point)
			switch rapid.IntRange(0, 2).Draw(t, "kind") {
			case 0:
				events, want = append(events, event{Introduced: text}), want || version >= point
			case 1:
				events, want = append(events, event{Fixed: text}), want && version < point
			default:
				events, want = append(events, event{LastAffected: text}), want && version <= point
			}
		}
		shuffled := rapid.Permutation(events).Draw(t, "events")
		if got := (orders{}).of(supply.NPM, semverRange).contains(shuffled, fmt.Sprintf("1.%d.0", version)); got != want {
			t.Fatalf("got %v", got)
		}
	})
}

func TestNamesAndReleases(t *testing.T) {
	s := local(t,
		osv("PY", of("PyPI", "Zope.Interface", "", `"versions": ["1.0"]`)),
		osv("NU", of("NuGet", "Some.Json", "introduced 0")),
		osv("JS", of("npm", "Case", "introduced 0")),
		osv("STD", of("Go", "stdlib", "introduced 1.21.0-0 fixed 1.21.5")),
		osv("DEB", of("Debian:11", "zlib", "introduced 0")+","+of("Debian:12", "zlib", "introduced 0 fixed 2-1")),
		osv("UBU", of("Ubuntu:22.04:LTS", "zlib", "introduced 0")+","+of("Ubuntu:Pro:FIPS:20.04:LTS", "zlib", "introduced 0")+","+of("Ubuntu:20.04:LTS", "x", "introduced 0")))
	for q, want := range map[Query]string{
		query(supply.PyPI, "zope_interface", "1.0.0"): "PY", query(supply.PyPI, "zope-interface", "1.0.1"): "",
		query(supply.NuGet, "some.json", "1.0"): "NU", query(supply.NPM, "case", "1.0.0"): "",
		query(supply.Go, "stdlib", "1.21.4"): "STD", query(supply.Go, "stdlib", "1.21"): "",
		query("Debian:11", "zlib", "3-1"): "DEB", query("Debian:12", "zlib", "3-1"): "",
		query("Ubuntu:22.04", "zlib", "1"): "UBU", query("Ubuntu:20.04", "zlib", "1"): "",
	} {
		if result := match(t, s, q); ids(result.Flaws[q.Package]) != want || len(result.Gaps) > 0 {
			t.Errorf("%v: want %q, got %+v", q, want, result)
		}
	}
	for q, reason := range map[Query]string{
		query("Debian:9", "zlib", "1"):           "no local advisory is about Debian:9",
		query("Debian:12", "zlib", "x:1"):        "not valid",
		query("Fedora:40", "zlib", "1"):          "knows no advisories for Fedora:40",
		query("../npm", "Case", "1.0.0"):         "knows no advisories",
		query(supply.Maven, "a:b", "1"):          "sluice db update Maven",
		query("Red Hat:enterprise", "zlib", "1"): `sluice db update "Red Hat"`,
	} {
		if gaps := match(t, s, q).Gaps; len(gaps) != 1 || !strings.Contains(gaps[0].Reason, reason) {
			t.Errorf("%v: want %q, got %+v", q, reason, gaps)
		}
	}
}

// TestSourcesAgree gives the same records to the database and to the API.
func TestSourcesAgree(t *testing.T) {
	const listed, vector = `"versions": ["1.0.0"]`, "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H"
	records := []string{
		osv("GO-1", of("Go", "a.io/m", "introduced 0 fixed 1.1.0", listed, `"ecosystem_specific": {"imports": [{"path": "a.io/m/x", "symbols": ["T.Do", "Parse"]}]}`)+","+
			of("Go", "a.io/other", "introduced 0", `"ecosystem_specific": {"imports": [{"path": "a.io/other"}]}`), `"aliases": ["CVE-1"]`, `"summary": "Second"`),
		osv("GHSA-1", of("Go", "a.io/m", "introduced 0 fixed 1.0.5 introduced 1.0.6 fixed 1.2.0", listed), `"aliases": ["CVE-1"]`, `"summary": "First"`, `"details": "Text."`,
			`"severity": [{"type": "CVSS_V3", "score": "`+vector+`"}]`, `"database_specific": {"severity": "CRITICAL", "cwe_ids": ["CWE-400"]}`),
		osv("GO-2", of("Go", "a.io/m", "introduced 0", listed, `"ecosystem_specific": {"imports": "all", "severity": 7}`), `"details": "No\nsummary."`, `"related": ["GO-1"]`),
		osv("GO-3", of("Go", "a.io/m", "introduced 0", listed), `"withdrawn": "2025-01-01T00:00:00Z"`),
		osv("MAL-1", of("npm", "evil", "introduced 0", listed), `"summary": "Malware"`),
		osv("MAL-2", of("npm", "hijacked", "", listed), `"summary": "Malware"`),
		osv("GHSA-2", of("npm", "hijacked", "introduced 0")),
	}
	module, evil, hijacked := query(supply.Go, "a.io/m", "v1.0.0"), query(supply.NPM, "evil", ""), query(supply.NPM, "hijacked", "latest")
	want := map[supply.Package][]Flaw{
		module.Package: {
			{ID: "GHSA-1", Aliases: []string{"CVE-1", "GO-1"}, Summary: "First", Details: "Text.", Severity: finding.SeverityHigh, Score: 7.5, Vector: vector,
				CWEs: []string{"CWE-400"}, Fixed: "1.2.0", Imports: []Import{{"a.io/m/x", []string{"Parse", "T.Do"}}}},
			{ID: "GO-2", Summary: "No summary.", Details: "No\nsummary.", Severity: finding.SeverityHigh, Unrated: true},
		},
		evil.Package: {{ID: "MAL-1", Summary: "Malware", Severity: finding.SeverityCritical, Malicious: true}},
	}
	for name, s := range map[string]Source{"local": local(t, records...), "API": {URL: remotetest.Start(t, records...).URL}} {
		result := match(t, s, module, evil, hijacked, module, query(supply.NPM, "clean", "1.0.0"))
		if diff := cmp.Diff(want, result.Flaws); diff != "" || len(result.Gaps) > 0 || len(result.Unpinned) != 2 {
			t.Errorf("%s: %s%+v", name, diff, result)
		}
		history := Query{Package: supply.Package{Ecosystem: supply.NPM, Name: "hijacked"}, AnyVersion: true}
		if got := ids(match(t, s, history).Flaws[history.Package]); got != "MAL-2 GHSA-2" {
			t.Errorf("%s: any version has %q", name, got)
		}
	}
}

func TestFixed(t *testing.T) {
	for _, c := range [][3]string{
		{"introduced 0 fixed 1.1.0 introduced 2.0.0 fixed 2.1.0", "introduced 0 fixed 1.1.0", "1.1.0"},
		{"introduced 0 fixed 1.1.0", "introduced 0 fixed 1.10.0", "1.10.0"},
		{"introduced 0 fixed 1.1.0", "introduced 0", "1.1.0"},
		{"introduced 0 fixed 1.1.0", "introduced 0 last_affected 1.5.0", ""},
		{"introduced 0 fixed 0.5.0 introduced 0.9.0", "introduced 0", ""},
	} {
		q := query(supply.NPM, "p", "1.0.0")
		flaws := match(t, local(t, osv("A", of("npm", "p", c[0]), `"aliases": ["B"]`), osv("B", of("npm", "p", c[1]))), q).Flaws[q.Package]
		if len(flaws) != 1 || flaws[0].Fixed != c[2] {
			t.Errorf("%q: got %+v", c, flaws)
		}
	}
}

func TestSymbolsNeverNarrowARecordThatNamesNone(t *testing.T) {
	q := query(supply.Go, "a.io/m", "1.0.0")
	s := local(t, osv("GO-1", of("Go", "a.io/m", "introduced 0", `"ecosystem_specific": {"imports": [{"path": "a.io/m", "symbols": ["F"]}]}`), `"aliases": ["GO-2"]`),
		osv("GO-2", of("Go", "a.io/m", "introduced 0")))
	if flaws := match(t, s, q).Flaws[q.Package]; len(flaws) != 1 || flaws[0].Imports != nil {
		t.Errorf("got %+v", flaws)
	}
}

func TestSeverity(t *testing.T) {
	for ratings, want := range map[string]string{
		"AV:N/AC:L/Au:N/C:P/I:P/A:P":                                      "high 7.5",
		"CVSS:3.0/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N critical":           "medium 6.1",
		"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H/E:U":                "critical 10",
		"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:N":                    "info 0",
		"CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N": "critical 9.3",
		"CVSS:3.1/AV:X MODERATE":                                          "medium 0",
		"unimportant":                                                     "info 0",
		"CVSS:9":                                                          "high 0",
	} {
		var f Flaw
		if f.rate(strings.Fields(ratings)); fmt.Sprint(f.Severity, " ", f.Score) != want {
			t.Errorf("%s: got %v %v", ratings, f.Severity, f.Score)
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(osv("A", of("PyPI", "p", "introduced 0 fixed 2.0"), `"severity": [{"score": "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N"}]`), "1.0")
	for _, e := range []string{"Maven", "Alpine:v3", "Debian:12", "Red Hat", "RubyGems", "Packagist", "NuGet", "Go"} {
		f.Add(osv("A", of(e, "p", "introduced 1.0-a last_affected 1:2.0_rc1-r1", `"versions": ["3"]`), `"severity": [{"score": "AV:N/AC:L/Au:N/C:P/I:P/A:P"}]`), "1.1-2")
	}
	f.Fuzz(func(t *testing.T, data, version string) {
		r, err := decodeRecord([]byte(data))
		if err != nil || r == nil {
			return
		}
		for _, e := range r.entries() {
			all, s := orders{}, newSubject(query(e.key.Ecosystem, e.key.Name, version))
			h := all.hit(s, r.entries())
			h.text = r.text()
			for _, flaw := range all.merge(s, []hit{h}) {
				if flaw.Severity == 0 || flaw.Fixed != "" && flaw.Fixed == s.version {
					t.Errorf("got %+v", flaw)
				}
			}
		}
	})
}

// BenchmarkMatch matches 5,000 packages, a fifth of them with five advisories each, in a database of npm's size.
func BenchmarkMatch(b *testing.B) {
	var records []string
	for i := range 250_000 {
		name := "malware-" + strconv.Itoa(i)
		if i%10 == 0 {
			name = "package-" + strconv.Itoa(i/50)
		}
		records = append(records, osv("GHSA-"+strconv.Itoa(i), of("npm", name, fmt.Sprintf("introduced 0 fixed 1.%d.0 introduced 2.0.0 fixed 2.1.0", i%97+1)),
			`"details": "`+strings.Repeat("Some words. ", 60)+`"`, `"severity": [{"score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H"}]`))
	}
	s := local(b, records...)
	var queries []Query
	for i := range 5000 {
		queries = append(queries, query(supply.NPM, "package-"+strconv.Itoa(i*5), "1.0."+strconv.Itoa(i)))
	}
	b.ReportAllocs()
	for b.Loop() {
		if n := len(match(b, s, queries...).Flaws); n != 1000 {
			b.Fatalf("%d packages are affected", n)
		}
	}
}
