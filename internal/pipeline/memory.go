package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/sluice/sluice/internal/atomicfile"
	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/compare"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// memory is what a repository remembers of its findings.
type memory struct {
	ledger   ledger.Ledger
	baseline baseline.Baseline
	// hiding holds the text of each of the two files that can hide a finding, and that the user did not name.
	hiding map[string][]byte
}

// readKept returns nil for a file that is not there.
func readKept(tree repo.Tree, name string) ([]byte, error) {
	text, err := tree.ReadData(name)
	if err != nil && !repo.IsAbsent(err) {
		return nil, fmt.Errorf("cannot read %s: %w; mend it, or scan with --no-config", name, err)
	}
	return text, nil
}

func (s *scan) loadMemory(tree repo.Tree) (m memory, err error) {
	m.hiding = map[string][]byte{}
	var text []byte
	if !s.NoConfig {
		if text, err = readKept(tree, ledger.Path); err != nil {
			return m, err
		}
		if m.ledger, err = ledger.Parse(text); err != nil {
			return m, err
		}
		if len(m.ledger.Strict()) < len(m.ledger) {
			m.hiding[ledger.Path] = text
		}
	}
	switch {
	case s.BaselineFile != "":
		text, err = s.readNamed(tree, "baseline", s.BaselineFile)
	case s.NoConfig:
		return m, nil
	default:
		text, err = readKept(tree, baseline.Path)
	}
	if err == nil {
		m.baseline, err = baseline.Parse(cmp.Or(s.BaselineFile, baseline.Path), text)
	}
	if len(m.baseline) > 0 && s.BaselineFile == "" {
		m.hiding[baseline.Path] = text
	}
	return m, err
}

// readNamed reads a file that a flag names. If the change could have edited it, it is read as the base has it.
func (s *scan) readNamed(tree repo.Tree, what, name string) ([]byte, error) {
	text, err := repo.ReadDataOutside(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the %s file %s: %w", what, name, err)
	}
	if inside, ok := s.repo.Inside(name); ok && tree != repo.Tree(s.repo) {
		return readKept(tree, inside)
	}
	return text, nil
}

// vouched reports whether a file is as Sluice last wrote it for this user, with nothing unapproved in it.
func (s *scan) vouched(ctx context.Context, path string, text []byte) bool {
	db := s.store()
	if db == nil {
		return false
	}
	return slices.ContainsFunc([]string{path, path + aboutToWrite}, func(key string) bool {
		ok, err := db.Approved(ctx, filepath.Join(s.repo.Root, key), digest(text))
		return ok && err == nil
	})
}

// aboutToWrite ends the key that vouches for a text before it is written, so that a kill just after the write does not lose the approval.
const aboutToWrite = ".next"

func (s *scan) vouch(ctx context.Context, path string, text []byte) {
	if db := s.store(); db != nil {
		if err := db.Approve(ctx, filepath.Join(s.repo.Root, path), digest(text)); err != nil {
			s.warn("approvals cannot be remembered: %v", err)
		}
	}
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// recordVerdicts puts this run's decisive verdicts in the ledger. A dismissal that needs a person stays out.
func (s *scan) recordVerdicts(ctx context.Context, findings []finding.Finding) error {
	sealer, day := ledger.NewSealer(s.view), s.day()
	var entries []ledger.Entry
	for i := range findings {
		f := &findings[i]
		if v := f.Verdict; v != nil && v.Recorded == "" && v.Result != finding.Uncertain && !gate.Contested(f) {
			entries = append(entries, sealer.Entry(f, *v, day))
		}
	}
	return s.enter(ctx, entries)
}

func (s *scan) day() string { return s.record.Started.UTC().Format("2006-01-02") }

// enter adds a run's verdicts to the ledger.
func (s *scan) enter(ctx context.Context, entries []ledger.Entry) error {
	return s.editLedger(ctx, func(l ledger.Ledger) bool {
		// A person's verdict gives way only to a person's, or once this run has seen it expire.
		entries = slices.DeleteFunc(entries, func(e ledger.Entry) bool {
			old := l[e.ID]
			return old.By == finding.ByPerson && e.By != finding.ByPerson && old.Seal != s.policy.ledger[e.ID].Seal
		})
		for _, e := range entries {
			l[e.ID] = e
		}
		return len(entries) > 0
	})
}

// editLedger changes the working tree's ledger, which it reads anew, so that nobody else's entries are lost.
// It writes the file if edit returns true.
func (s *scan) editLedger(ctx context.Context, edit func(ledger.Ledger) bool) error {
	if s.store() != nil {
		lock := flock.New(filepath.Join(s.StateDir, "ledger.lock"))
		if err := lock.Lock(); err != nil {
			return err
		}
		defer lock.Close()
	}
	before, err := readKept(s.repo, ledger.Path)
	if err != nil {
		return err
	}
	l, err := ledger.Parse(before)
	if err != nil {
		return err
	}
	trusted := len(l.Strict()) == len(l) || s.vouched(ctx, ledger.Path, before)
	if !edit(l) {
		return nil
	}
	after, err := l.Marshal()
	if err == nil {
		if trusted {
			s.vouch(ctx, ledger.Path, before)
			s.vouch(ctx, ledger.Path+aboutToWrite, after)
		}
		err = s.repo.Replace(ledger.Path, after)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", ledger.Path, err)
	}
	if trusted {
		s.vouch(ctx, ledger.Path, after)
	}
	return nil
}

// writeBaseline makes the open findings the backlog, beside the entries that this run did not check.
func (s *scan) writeBaseline(ctx context.Context, findings []finding.Finding) error {
	name := s.WriteBaseline
	var before []byte
	var old baseline.Baseline
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		if before, err = repo.ReadDataOutside(name); err == nil {
			old, err = baseline.Parse(name, before)
		}
		if err != nil {
			return err
		}
	}
	open := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.Suppression != nil || s.policy.gate.Dismisses(&f) || f.Rule == rule.MaliciousPackage
	})
	kept := s.notChecked(old, findings)
	s.policy.baseline = baseline.New(open, s.record.Anchors, kept)
	text := s.policy.baseline.Marshal()
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = atomicfile.Write(name, text, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; choose another path", name, repo.Cause(err))
	}
	// Keeping someone else's entries does not approve them.
	if inside, _ := s.repo.Inside(name); inside == baseline.Path && (len(kept) == 0 || s.vouched(ctx, baseline.Path, before)) {
		s.vouch(ctx, baseline.Path, text)
	}
	return nil
}

// notChecked returns the entries that this run could not have found again.
func (s *scan) notChecked(old baseline.Baseline, findings []finding.Finding) baseline.Baseline {
	found := make(map[string]bool, len(findings))
	for _, f := range findings {
		found[f.ID] = true
	}
	exists := func(path string) bool {
		_, err := s.repo.Lstat(path)
		return !repo.IsAbsent(err)
	}
	return slices.DeleteFunc(old, func(e baseline.Entry) bool {
		ran := e.Origin != "" && s.sarifFiles == nil
		if e.Origin == finding.OriginScanner {
			ran = !s.foldedIDs[e.ID] && !slices.ContainsFunc(s.record.Result.Summary.Coverage.Scanners,
				func(other run.Scanner) bool { return other.Name == e.Scanner && other.Failure != "" })
		}
		return found[e.ID] || ran && compare.CheckedAgain(&s.record, e.Finding(), exists)
	})
}
