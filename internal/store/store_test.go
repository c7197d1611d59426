package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sluice/sluice/internal/run"
)

func open(t *testing.T, folder string) *Store {
	t.Helper()
	s, err := Open(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func record(root, id string) *run.Record {
	return &run.Record{Anchors: map[string]string{"abcdef": "anchor"},
		Result: run.Result{Summary: run.Summary{RunID: id, Subject: run.Subject{Root: root}}}}
}

func TestKeepsTheLatestRunsOfEachRepository(t *testing.T) {
	s, ctx := open(t, filepath.Join(t.TempDir(), "odd #%20 name")), t.Context()
	err := s.Save(ctx, record("/other", "other"))
	for i := range KeptRuns + 2 {
		err = errors.Join(err, s.Save(ctx, record("/busy", fmt.Sprintf("run-%03d", i))))
	}
	entries, historyErr := s.History(ctx, "/busy")
	if err != nil || historyErr != nil || len(entries) != KeptRuns || entries[KeptRuns-1].Summary.RunID != "run-002" {
		t.Fatalf("got %d runs, %v, %v", len(entries), err, historyErr)
	}
	if _, err := s.Run(ctx, "run-001"); !errors.Is(err, ErrNotFound) {
		t.Errorf("a dropped run: %v", err)
	}
	if _, err := s.Run(ctx, "run-0"); err == nil || !strings.Contains(err.Error(), "several") {
		t.Errorf("an ambiguous id: %v", err)
	}
	for root, want := range map[string]string{"/other": "other", "/new": "run-101"} {
		if got, err := s.RunWithFinding(ctx, root, "abcd"); err != nil || got.Result.Summary.RunID != want {
			t.Errorf("from %s: got %+v, %v", root, got, err)
		}
	}
	if _, err := s.RunWithFinding(ctx, "/busy", "bcde"); !errors.Is(err, ErrNotFound) {
		t.Errorf("the middle of an id: %v", err)
	}
}

func TestManyWritersOnANewStore(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			s, err := Open(t.Context(), folder)
			if err == nil {
				err = errors.Join(s.Save(t.Context(), record("/a", fmt.Sprint(i))), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if entries, err := open(t, folder).History(t.Context(), "/a"); len(entries) != 8 {
		t.Errorf("got %d runs, %v", len(entries), err)
	}
}

func TestMigration(t *testing.T) {
	folder, current := t.TempDir(), migrations
	if err := open(t, folder).Save(t.Context(), record("/a", "old")); err != nil {
		t.Fatal(err)
	}
	migrations = append(migrations[:len(current):len(current)], "ALTER TABLE runs ADD COLUMN note TEXT;")
	t.Cleanup(func() { migrations = current })
	if ids, err := open(t, folder).column(t.Context(), "SELECT id FROM runs WHERE note IS NULL"); len(ids) != 1 {
		t.Errorf("after migrating: %v, %v", ids, err)
	}
	migrations = current
	if _, err := Open(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "newer Sluice") {
		t.Errorf("an older program: %v", err)
	}
}

func TestDamagedFileIsLeftAlone(t *testing.T) {
	folder, junk := t.TempDir(), strings.Repeat("not a database\n", 100)
	if err := os.WriteFile(Files(folder)[0], []byte(junk), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), folder)
	if after, _ := os.ReadFile(Files(folder)[0]); err == nil || !strings.Contains(err.Error(), "delete it") || string(after) != junk {
		t.Errorf("got %v", err)
	}
}
