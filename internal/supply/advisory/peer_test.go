//go:build osvscanner

package advisory

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/supply"
)

// TestAgainstOSVScanner scans each folder that the pattern PROJECTS matches with the sluice and osv-scanner on PATH, offline,
// using the records in EXPORTS/osv-scanner/ECOSYSTEM/all.zip. It fails where both report a package and name different flaws.
// Packages that only one of them reports are only listed, since the two read manifests differently.
func TestAgainstOSVScanner(t *testing.T) {
	projects, _ := filepath.Glob(os.Getenv("PROJECTS"))
	if len(projects) == 0 || os.Getenv("EXPORTS") == "" {
		t.Fatal("set PROJECTS and EXPORTS")
	}
	t.Setenv("OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY", os.Getenv("EXPORTS"))
	t.Setenv("SLUICE_STATE_DIR", t.TempDir())
	t.Setenv("SLUICE_CACHE_DIR", t.TempDir())
	if _, err := UserSource(os.Getenv("SLUICE_CACHE_DIR")).Import(t.Context(), []string{os.Getenv("EXPORTS")}, WriteOptions{AsOf: time.Now()}); err != nil {
		t.Fatal(err)
	}
	same := 0
	for _, project := range projects {
		ours, ourCost := sluiceFlaws(t, project)
		theirs, theirCost := scannerFlaws(t, project)
		t.Logf("%s: sluice %v, osv-scanner %v", filepath.Base(project), ourCost, theirCost)
		all := maps.Clone(ours)
		maps.Copy(all, theirs)
		for _, p := range slices.Sorted(maps.Keys(all)) {
			switch a, b := sortedSet(ours[p]), sortedSet(theirs[p]); {
			case slices.Equal(a, b):
				same += len(a)
			case len(a) == 0 || len(b) == 0:
				t.Logf("  %s: sluice has %d flaws, osv-scanner %d", p, len(a), len(b))
			default:
				t.Errorf("  %s: sluice has %q, osv-scanner %q", p, a, b)
			}
		}
	}
	t.Logf("%d flaws are the same", same)
}

// flawsByPackage holds each flaw as all its ids.
type flawsByPackage map[string][]string

func (f flawsByPackage) add(p supply.Package, ids []string) {
	s := newSubject(Query{Package: p})
	name := string(p.Ecosystem) + " " + s.key.Name + " " + s.version
	f[name] = append(f[name], strings.Join(sortedSet(ids), " "))
}

// timed runs a scanner, whose exit code says only whether it found anything.
func timed(t *testing.T, folder string, command ...string) (stdout []byte, cost string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = folder
	start := time.Now()
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout, time.Since(start).Round(time.Millisecond).String() + " (CPU " + (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Round(time.Millisecond).String() + ")"
}

func sluiceFlaws(t *testing.T, project string) (flawsByPackage, string) {
	t.Helper()
	out := t.TempDir()
	_, cost := timed(t, project, "sluice", "scan", "--stage", "deps", "--offline", "--no-cache", "--no-config", "--min-confidence", "low", "-o", out)
	var report struct {
		Findings []struct {
			Dependency struct {
				supply.Package
				Advisory struct {
					ID      string
					Aliases []string
				}
			}
		}
	}
	data, _ := os.ReadFile(filepath.Join(out, "findings.json"))
	if err := json.Unmarshal(data, &report); err != nil {
		t.Fatalf("%s: %v", project, err)
	}
	flaws := flawsByPackage{}
	for _, f := range report.Findings {
		flaws.add(f.Dependency.Package, append(f.Dependency.Advisory.Aliases, f.Dependency.Advisory.ID))
	}
	return flaws, cost
}

func scannerFlaws(t *testing.T, project string) (flawsByPackage, string) {
	t.Helper()
	stdout, cost := timed(t, project, "osv-scanner", "scan", "source", "--offline", "--no-resolve", "--no-call-analysis=go", "--format", "json", "-r", ".")
	var report struct {
		Results []struct {
			Packages []struct {
				Package supply.Package
				Groups  []struct{ Aliases []string }
			}
		}
	}
	// It prints nothing for a project with no packages.
	if err := json.Unmarshal(stdout, &report); err != nil && len(bytes.TrimSpace(stdout)) > 0 {
		t.Fatalf("%s: %v", project, err)
	}
	flaws := flawsByPackage{}
	for _, result := range report.Results {
		for _, p := range result.Packages {
			for _, group := range p.Groups {
				flaws.add(p.Package, group.Aliases)
			}
		}
	}
	return flaws, cost
}
