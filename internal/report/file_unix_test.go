//go:build unix

package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/testkit"
)

// writeSample writes a report to path, and returns what should arrive.
func writeSample(t *testing.T, path string) []byte {
	t.Helper()
	_, err := WriteFile(path, FormatMarkdown, reporttest.Sample(), i18n.English)
	check(t, err)
	return markdown(reporttest.Sample(), i18n.English)
}

func TestAReaderOfTheOldFileNeverSeesTheNew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.md")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	reader := testkit.Must(os.Open(path))
	defer reader.Close()
	want := writeSample(t, path)
	if old := testkit.Must(io.ReadAll(reader)); string(old) != "old" || !bytes.Equal(testkit.Must(os.ReadFile(path)), want) {
		t.Errorf("the file was written in place: %q", old)
	}
	if mode := testkit.Must(os.Stat(path)).Mode(); mode != 0o600 {
		t.Errorf("a private file became %v", mode)
	}
	wantFiles(t, filepath.Dir(path), "out.md")
}

func TestWriteToANamedPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(path, 0o600))
	received := make(chan []byte)
	go func() { received <- testkit.Must(os.ReadFile(path)) }()
	if want := writeSample(t, path); !bytes.Equal(<-received, want) {
		t.Error("the pipe carried something else")
	}
}

func TestWriteToRedirectedStdoutKeepsOtherOutput(t *testing.T) {
	file := testkit.Must(os.Create(filepath.Join(t.TempDir(), "log")))
	defer file.Close()
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	os.Stdout = file

	testkit.Must(file.WriteString("before\n"))
	want := writeSample(t, fmt.Sprintf("/dev/fd/%d", file.Fd()))
	testkit.Must(file.WriteString("after\n"))
	if got := string(testkit.Must(os.ReadFile(file.Name()))); got != "before\n"+string(want)+"after\n" {
		t.Errorf("the log holds:\n%s", got)
	}
}

func TestPlantedLinksAreNotFollowed(t *testing.T) {
	dir, victim := t.TempDir(), filepath.Join(t.TempDir(), "victim")
	check(t, os.WriteFile(victim, []byte("mine"), 0o666))
	for _, name := range []string{"out.md", summaryName, "findings.json", "report.md"} {
		check(t, os.Symlink(victim, filepath.Join(dir, name)))
	}
	writeSample(t, filepath.Join(dir, "out.md"))
	writeDir(t, dir, reporttest.Sample())
	if got := testkit.Must(os.ReadFile(victim)); string(got) != "mine" {
		t.Errorf("the link's target became %q", got)
	}

	dir = t.TempDir()
	check(t, os.Symlink(victim+".new", filepath.Join(dir, lockName)))
	if _, err := OpenDir(dir); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("got %v", err)
	}
	wantFiles(t, filepath.Dir(victim), "victim")
}
