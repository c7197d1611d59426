//go:build govulncheck

package sluice_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

var records = flag.String("osv", "", "a folder of the Go vulnerability database's OSV records")

// TestAgainstGovulncheck compares reach in each Go module that is named after -args. It lists every difference,
// and fails for a flaw that govulncheck finds called and that Sluice leaves out, or puts down to development.
func TestAgainstGovulncheck(t *testing.T) {
	if *records == "" || flag.NArg() == 0 {
		t.Fatal("add: -args -osv FOLDER MODULE...")
	}
	database := sluice.Advisories{Dir: t.TempDir()}
	if _, err := (advisory.Source{Dir: database.Dir}).Import(t.Context(), []string{*records}, advisory.WriteOptions{AsOf: time.Now()}); err != nil {
		t.Fatal(err)
	}
	for _, module := range flag.Args() {
		t.Run(filepath.Base(module), func(t *testing.T) {
			result, err := sluice.Scan(t.Context(), sluice.Options{Paths: []string{filepath.Join(module, "go.mod")}, Stages: []sluice.Stage{sluice.StageDeps}, Advisories: database})
			if err != nil {
				t.Fatal(err)
			}
			ours, release := map[string]*sluice.Dependency{}, ""
			for _, f := range result.All() {
				d := f.Dependency
				if d.Name == supply.GoLibrary {
					if release = d.Version; strings.Count(release, ".") == 1 {
						release += ".99" // Sluice assumes the last patch, and govulncheck the first
					}
				}
				for _, id := range append(d.Advisory.Aliases, d.Advisory.ID) {
					ours[d.Name+" "+id] = d
				}
			}
			theirs, calledByBoth, counts := calledFlaws(t, module, release), map[*sluice.Dependency]bool{}, map[finding.Reach]int{}
			direct := 0
			for _, flaw := range slices.Sorted(maps.Keys(theirs)) {
				d := ours[flaw]
				if d == nil || d.Reach == finding.ReachDevelopment {
					t.Errorf("%s is called by %s, and Sluice has %+v", flaw, theirs[flaw], d)
					continue
				}
				if counts[d.Reach]++; d.Reach == finding.ReachCalled {
					calledByBoth[d] = true
				} else if len(theirs[flaw]) == 1 {
					direct++
					t.Logf("%s: %s; govulncheck has the project itself call %s", flaw, d.Reach, theirs[flaw])
				} else {
					t.Logf("%s: %s; govulncheck goes through %s", flaw, d.Reach, theirs[flaw])
				}
			}
			for _, f := range result.All() {
				if d := f.Dependency; d.Reach == finding.ReachCalled && !calledByBoth[d] {
					t.Logf("%s %s: only Sluice finds %s called, at %s:%d %v", d.Name, d.Advisory.ID, f.Trace[len(f.Trace)-1].Subject, d.Uses[0].Path, d.Uses[0].StartLine, f.Doubts)
				}
			}
			t.Logf("of %d flaws, govulncheck finds %d called, which Sluice has as %v; %d of the rest are called by the project itself", len(result.All()), len(theirs), counts, direct)
		})
	}
}

// calledFlaws maps "MODULE ID" to the shortest chain that govulncheck gives, without the project's own part.
func calledFlaws(t *testing.T, module, release string) map[string][]string {
	t.Helper()
	folder, _ := filepath.Abs(*records) // it has been read
	cmd := exec.CommandContext(t.Context(), "govulncheck", "-db", "file://"+folder, "-format", "json", "./...")
	cmd.Dir, cmd.Env, cmd.Stderr = module, append(os.Environ(), "GOVERSION=go"+release, "GOTOOLCHAIN=local"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	called := map[string][]string{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var message struct {
			Finding struct {
				OSV   string
				Trace []struct{ Module, Package, Receiver, Function string }
			}
		}
		if err := decoder.Decode(&message); err != nil {
			t.Fatal(err)
		}
		trace := message.Finding.Trace // from the symbol up
		var chain []string
		for _, frame := range trace {
			if frame.Function == "" || frame.Module == trace[len(trace)-1].Module {
				break
			}
			chain = slices.Insert(chain, 0, filepath.Base(frame.Package)+"."+frame.Receiver+"."+frame.Function)
		}
		if chain == nil {
			continue
		}
		if flaw := trace[0].Module + " " + message.Finding.OSV; called[flaw] == nil || len(chain) < len(called[flaw]) {
			called[flaw] = chain
		}
	}
	return called
}
