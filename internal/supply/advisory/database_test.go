package advisory

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
	"github.com/sluice/sluice/internal/testkit"
)

func holdings(t *testing.T, s Source) string {
	t.Helper()
	copies, err := s.Copies(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var held []string
	for _, c := range copies {
		held = append(held, fmt.Sprint(c.Ecosystem, "=", c.Records))
	}
	if scratch, _ := filepath.Glob(filepath.Join(s.Dir, "*"+scratchSuffix)); len(scratch) > 0 {
		t.Errorf("left %q", scratch)
	}
	return strings.Join(held, " ")
}

func generation(name string, n int) (records []string) {
	for i := range n {
		records = append(records, osv(name+strconv.Itoa(i), of("npm", "p", "introduced 0")))
	}
	return records
}

func TestImportReadsRecordsAsTheyAreSaved(t *testing.T) {
	folder, s := t.TempDir(), Source{Dir: t.TempDir()}
	testkit.Write(t, folder, map[string]string{
		"deep/A.JSON":   "\uFEFF" + strings.ReplaceAll(osv("A", of("PyPI", "p", "introduced 0")), " ", "\r\n"),
		"b.yaml":        "id: B\nmodified: 2020-02-03T04:05:06Z\naffected:\n- package: {ecosystem: PyPI, name: p}\n  versions: [1.10]\n",
		"index.json":    `[{"path": "p"}]`,
		".git/bad.json": "{",
		"README.md":     "{",
		"PyPI/all.zip": string(remotetest.Zip(map[string]string{
			"../../C.json": osv("C", of("PyPI", "p", "introduced 0")), "__MACOSX/._C.json": "\x00\x05", "A.json": osv("A", of("PyPI", "p", "introduced 0")),
			"D.json": osv("D", of("PyPI", "p", "introduced 0"), `"modified": "2019-01-01T00:00:00Z"`),
		})),
		"z/D.json": osv("D", of("PyPI", "p", "introduced 0"), `"modified": "2019-02-01T00:00:00Z"`, `"withdrawn": "2019-02-01T00:00:00Z"`),
		"z/E.json": osv("E", of("PyPI", "other", "introduced 0"), `"modified": "2999-01-01T00:00:00Z"`),
	})
	change, err := s.Import(t.Context(), []string{folder}, WriteOptions{})
	if err != nil || holdings(t, s) != "PyPI=4" || len(change.Skipped) != 1 {
		t.Fatalf("got %+v, %v", change, err)
	}
	q := query(supply.PyPI, "p", "1.10")
	result := match(t, s, q)
	if got := ids(result.Flaws[q.Package]); got != "A B C" {
		t.Errorf("got %q", got)
	}
	if len(result.Gaps) != 1 || !result.Gaps[0].Stale || !strings.Contains(result.Gaps[0].Reason, "2020-02-03") {
		t.Errorf("an old export looks fresh: %+v", result.Gaps)
	}
	if s.MaxAge = 100 * 365 * day; len(match(t, s, q).Gaps) > 0 {
		t.Error("the policy's age is not used")
	}
}

func TestASharedRecordDoesNotCoverAnEcosystem(t *testing.T) {
	s := local(t, generation("N", 3)...)
	export := zipped(t, numbered(osv("A", of("Go", "a.io/m", "introduced 0")), osv("W", of("npm", "m", "introduced 0"), `"withdrawn": "2020-01-01T00:00:00Z"`),
		osv("B", of("Go", "a.io/m", "introduced 0")+","+of("npm", "m", "introduced 0")+","+of("PyPI", "m", "introduced 0"))))
	if _, err := s.Import(t.Context(), []string{export}, WriteOptions{}); err != nil || holdings(t, s) != "Go=2 npm=3" {
		t.Errorf("got %s, %v", holdings(t, s), err)
	}
}

func TestABadImportChangesNothing(t *testing.T) {
	s := local(t, generation("N", guardedSize)...)
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "a.json", UncompressedSize64: 1 << 40})
	bombFile, cutFile := filepath.Join(t.TempDir(), "bomb.zip"), filepath.Join(t.TempDir(), "cut.zip")
	if err := errors.Join(err, archive.Close(), os.WriteFile(bombFile, bomb.Bytes(), 0o600), os.WriteFile(cutFile, bomb.Bytes()[:40], 0o600)); err != nil {
		t.Fatal(err)
	}
	good := osv("A", of("Go", "a.io/m", "introduced 0"))
	for reason, path := range map[string]string{
		"1.json is not a sound":         zipped(t, numbered(good, `{"id": "B", "affec`)),
		"cannot unmarshal":              zipped(t, numbered(good, `{"id": "B", "aliases": "C"}`)),
		"it has no id":                  zipped(t, numbered(good, osv("", of("Go", "m", "introduced 0")))),
		"holds no OSV record":           t.TempDir(),
		"ecosystem that Sluice knows":   zipped(t, numbered(osv("A", of("../x", "m", "introduced 0")))),
		"100 npm advisories with 1":     zipped(t, numbered(good, generation("M", 1)[0])),
		"larger than 64 MiB":            bombFile,
		"a whole zip":                   cutFile,
		"cannot read " + s.Dir + "none": s.Dir + "none",
	} {
		if _, err := s.Import(t.Context(), []string{path}, WriteOptions{}); err == nil || !strings.Contains(err.Error(), reason) || holdings(t, s) != "npm=100" {
			t.Errorf("want %q, got %v and %s", reason, err, holdings(t, s))
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	_, err = s.Import(ctx, []string{zipped(t, numbered(generation("M", 500)...))}, WriteOptions{Progress: func(Progress) { interrupt() }})
	if !errors.Is(err, context.Canceled) || holdings(t, s) != "npm=100" {
		t.Errorf("interrupted: %v and %s", err, holdings(t, s))
	}
	if _, err := s.Import(t.Context(), []string{zipped(t, numbered(generation("M", 1)...))}, WriteOptions{Shrink: true}); err != nil || holdings(t, s) != "npm=1" {
		t.Errorf("asked to shrink: %v", err)
	}
}

func TestReadersSeeOneWholeCopy(t *testing.T) {
	s, q := local(t, generation("A", 30)...), query(supply.NPM, "p", "1.0.0")
	if err := os.WriteFile(copyPath(s.Dir, supply.NPM)+scratchSuffix, []byte("left by a kill"), 0o600); err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for _, export := range []string{zipped(t, numbered(generation("A", 30)...)), zipped(t, numbered(generation("B", 30)...))} {
		group.Go(func() {
			for range 4 {
				if _, err := s.Import(t.Context(), []string{export}, WriteOptions{AsOf: time.Now()}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() { group.Wait(); close(done) }()
	for writing := true; writing; {
		result := match(t, s, q)
		if got := ids(result.Flaws[q.Package]); strings.Count(got, "A") != 30 && strings.Count(got, "B") != 30 || len(result.Gaps) > 0 {
			t.Errorf("got %q, %+v", got, result.Gaps)
		}
		select {
		case <-done:
			writing = false
		default:
		}
	}
}

func TestADamagedCopyIsAGap(t *testing.T) {
	for _, size := range []int64{0, 100, 8192} {
		s := local(t, generation("A", 200)...)
		if err := os.Truncate(copyPath(s.Dir, supply.NPM), size); err != nil {
			t.Fatal(err)
		}
		if gaps := match(t, s, query(supply.NPM, "p", "1.0.0")).Gaps; len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "cannot be read") {
			t.Errorf("%d bytes: %+v", size, gaps)
		}
		if _, err := s.Import(t.Context(), []string{zipped(t, numbered(generation("A", 1)...))}, WriteOptions{}); err != nil {
			t.Errorf("it cannot be replaced: %v", err)
		}
	}
}

func TestUpdate(t *testing.T) {
	server := remotetest.Start(t, osv("A", of("npm", "p", "introduced 0")+","+of("Go", "m", "introduced 0"), `"modified": "2020-01-01T00:00:00Z"`),
		osv("B", of("npm", "p", "introduced 0"), `"withdrawn": "2020-01-01T00:00:00Z"`), osv("C", of("Rocky Linux:9", "p", "introduced 0")))
	s := Source{Dir: t.TempDir(), URL: server.URL}
	downloaded := false
	change, err := s.Update(t.Context(), nil, WriteOptions{Progress: func(p Progress) { downloaded = downloaded || p.Downloading && p.Done == p.Total }})
	if err != nil || holdings(t, s) != "Go=1 npm=1" || len(change.Skipped) != 6 || !downloaded || s.IsStale(change.Copies[0]) {
		t.Fatalf("got %+v, %v", change, err)
	}
	if _, err := s.Update(t.Context(), []supply.Ecosystem{"Rocky Linux", supply.Maven}, WriteOptions{}); err == nil || holdings(t, s) != "Go=1 Rocky Linux=1 npm=1" {
		t.Errorf("got %s, %v", holdings(t, s), err)
	}

	server.Modified = time.Now().Add(-20 * day)
	if change, err := s.Update(t.Context(), nil, WriteOptions{}); err != nil || len(change.Copies) != 3 || !s.IsStale(change.Copies[0]) {
		t.Errorf("a mirror that stopped looks fresh: %+v, %v", change, err)
	}

	for reason, length := range map[string]string{"broke off": "1000", "a whole zip": "4", "larger than 8 GiB": "99999999999"} {
		server.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set("Content-Length", length)
			fmt.Fprint(w, "PK..")
			return true
		}
		if _, err := s.Update(t.Context(), nil, WriteOptions{}); err == nil || !strings.Contains(err.Error(), reason) || holdings(t, s) != "Go=1 Rocky Linux=1 npm=1" {
			t.Errorf("want %q, got %v", reason, err)
		}
	}
}
