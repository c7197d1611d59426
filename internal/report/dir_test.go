package report

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/testkit"
)

func errorSummary() run.Summary {
	return run.Summary{
		SchemaVersion: run.SchemaVersion, Status: run.StatusError, ExitCode: run.ExitError,
		Stopped: &run.Stop{Reason: run.StopInterrupted}, Gate: run.Gate{Result: run.GateError},
	}
}

func writeDir(t *testing.T, path string, result *run.Result, formats ...Format) {
	t.Helper()
	dir := testkit.Must(OpenDir(path))
	check(t, dir.Write(t.Context(), result, formats, i18n.English))
	check(t, dir.Close())
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var names []string
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		if entry.Name() != lockName {
			names = append(names, entry.Name())
		}
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %v, want %v", names, want)
	}
}

func readSummary(t *testing.T, dir string) (summary run.Summary) {
	check(t, json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(dir, summaryName))), &summary))
	return summary
}

func TestSummaryVouchesForEveryFile(t *testing.T) {
	dir, result := filepath.Join(t.TempDir(), "new", "out"), reporttest.Sample()
	writeDir(t, dir, result)
	wantFiles(t, dir, "findings.json", "findings.sarif", "report.md", summaryName)
	outputs := readSummary(t, dir).Outputs
	if len(outputs) != 3 || !slices.Equal(outputs, result.Summary.Outputs) {
		t.Fatalf("outputs are %v on disk and %v in the result", outputs, result.Summary.Outputs)
	}
	for _, output := range outputs {
		if sum := fmt.Sprintf("%x", sha256.Sum256(testkit.Must(os.ReadFile(filepath.Join(dir, output.Path))))); sum != output.SHA256 {
			t.Errorf("%s has the hash %s, not %s", output.Path, sum, output.SHA256)
		}
	}
}

func TestEarlierReportsGoAsSoonAsTheFolderIsTaken(t *testing.T) {
	dir := t.TempDir()
	writeDir(t, dir, reporttest.Sample())
	check(t, testkit.Must(OpenDir(dir)).Close())
	wantFiles(t, dir)
}

func TestTheUsersOwnFilesStay(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"report.md", "findings.sarif"} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("# Sluice rollout notes\n"), 0o666))
	}
	writeDir(t, dir, reporttest.Sample(), FormatJSON)
	wantFiles(t, dir, "findings.json", "findings.sarif", "report.md", summaryName)
	if outputs := readSummary(t, dir).Outputs; len(outputs) != 1 {
		t.Errorf("outputs are %v", outputs)
	}
}

func TestASecondRunIsRefusedAndChangesNothing(t *testing.T) {
	dir := t.TempDir()
	first := testkit.Must(OpenDir(dir))
	check(t, first.Write(t.Context(), reporttest.Sample(), []Format{FormatSARIF}, i18n.English))
	if _, err := OpenDir(dir); !errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, dir, "findings.json", "findings.sarif", summaryName)
	check(t, first.Close())
	check(t, testkit.Must(OpenDir(dir)).Close())
}

func TestAFailedWriteLeavesOnlyAnErrorSummary(t *testing.T) {
	path := t.TempDir()
	check(t, os.Mkdir(filepath.Join(path, "report.md"), 0o777))
	dir := testkit.Must(OpenDir(path))
	defer dir.Close()
	if err := dir.Write(t.Context(), reporttest.Sample(), nil, i18n.English); err == nil || !strings.Contains(err.Error(), "report.md: it is a folder") {
		t.Fatalf("got %v", err)
	}
	wantFiles(t, path, "findings.json", "findings.sarif", "report.md")
	check(t, dir.Fail(errorSummary()))
	wantFiles(t, path, "report.md", summaryName)
	if status := readSummary(t, path).Status; status != run.StatusError {
		t.Errorf("status is %s", status)
	}
}

func TestAnInterruptedRunWritesNoReport(t *testing.T) {
	path := t.TempDir()
	dir := testkit.Must(OpenDir(path))
	defer dir.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := dir.Write(ctx, reporttest.Sample(), nil, i18n.English); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, path)
}

func TestParseFormat(t *testing.T) {
	if format, err := ParseFormat("SARIF"); format != FormatSARIF || err != nil {
		t.Errorf("got %q, %v", format, err)
	}
	if _, err := ParseFormat("markdwn"); err == nil || !strings.Contains(err.Error(), `did you mean "markdown"`) {
		t.Errorf("got %v", err)
	}
}
