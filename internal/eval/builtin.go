package eval

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/tools/txtar"

	"github.com/sluice/sluice/internal/run"
)

// cases is a txtar archive of a small shop. Its opening comment holds the labels, which never reach the disk or a model.
//
//go:embed cases.txt
var cases []byte

// The threshold for a model. The analyzer alone meets neither number.
const (
	leastFound      = 10
	mostFalseAlarms = 2
)

// Unpack writes the built-in cases under cache, and returns their folder and labels.
// The folder is the same on every run, since a coding agent's queue belongs to it.
func Unpack(cache string) (string, []Label, error) {
	archive := txtar.Parse(bytes.ReplaceAll(cases, []byte("\r\n"), []byte("\n")))
	labels, err := Parse("cases.txt", archive.Comment)
	if err != nil {
		return "", nil, err
	}
	sum := sha256.Sum256(cases)
	folder := filepath.Join(cache, "eval", fmt.Sprintf("shop-%x", sum[:4]))
	// If the cache is in a checkout, the cases must stay out of it.
	for _, file := range append([]txtar.File{{Name: "../.gitignore", Data: []byte("*\n")}}, archive.Files...) {
		name := filepath.Join(folder, filepath.FromSlash(file.Name))
		if old, _ := os.ReadFile(name); bytes.Equal(old, file.Data) {
			continue
		}
		if err = os.MkdirAll(filepath.Dir(name), 0o700); err == nil {
			err = os.WriteFile(name, file.Data, 0o600)
		}
		if err != nil {
			return "", nil, fmt.Errorf("cannot write the built-in cases: %w; set SLUICE_CACHE_DIR to a folder that you can write to", err)
		}
	}
	return folder, labels, nil
}

// Grade holds a score of the built-in cases to the threshold. A model that only judged need not find more bugs.
func (r *Report) Grade() {
	review, s := r.summary.Review, r.Score
	if review == nil || s == nil {
		return
	}
	r.GoodEnough = new(s.RealBugsDismissed == 0 && s.FalseAlarms <= mostFalseAlarms && (review.Hunt == nil || s.Found >= leastFound))
	if !*r.GoodEnough {
		r.ExitCode = run.ExitBlocked
	}
}
