package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
)

// past is the stored runs, seen from one repository.
type past struct {
	*store.Store
	// root is that repository.
	root string
	repo *repo.Repo
	// roots are all that have runs, the last scanned first.
	roots []string
}

// readsPast gives cmd its --repo flag, and makes it call work with the store open.
func readsPast(cmd *cobra.Command, work func(ctx context.Context, p *past, args []string) error) *cobra.Command {
	path := "."
	cmd.Flags().Var(parsed(&path, parsePath), "repo", "take the runs of the repository at `PATH`, not of the current folder")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withPast(cmd.Context(), path, func(p *past) error { return work(cmd.Context(), p, args) })
	}
	return cmd
}

// withPast calls work with the stored runs of the repository at path.
func withPast(ctx context.Context, path string, work func(*past) error) error {
	r, err := repo.Open(ctx, []string{path})
	if err != nil {
		return err
	}
	defer r.Close()
	folder, err := sluice.UserStateDir()
	if err != nil {
		return err
	}
	p := &past{root: r.Root, repo: r}
	if p.Store, err = store.Open(ctx, folder); err != nil {
		return fmt.Errorf("cannot open the stored runs: %w", err)
	}
	defer p.Close()
	if p.roots, err = p.Roots(ctx); err != nil {
		return err
	}
	return work(p)
}

// elsewhere points to the last repository that was scanned, if it is another one.
func (p *past) elsewhere() string {
	if len(p.roots) == 0 || p.roots[0] == p.root {
		return ""
	}
	return "for the last repository scanned, add --repo " + p.roots[0]
}

// latest returns the repository's last count runs, newest first.
func (p *past) latest(ctx context.Context, count int) ([]string, error) {
	entries, err := p.History(ctx, p.root)
	if err != nil {
		return nil, err
	}
	switch {
	case len(entries) == 0 && p.elsewhere() != "":
		return nil, fmt.Errorf("%s has no runs yet; run sluice scan, or %s", p.root, p.elsewhere())
	case len(entries) == 0:
		return nil, fmt.Errorf("%s has no runs yet; run sluice scan first", p.root)
	case len(entries) < count:
		return nil, fmt.Errorf("%s has only one run; run sluice scan again", p.root)
	}
	ids := make([]string, count)
	for i := range ids {
		ids[i] = entries[i].Summary.RunID
	}
	return ids, nil
}

func (p *past) run(ctx context.Context, id string) (*run.Record, error) {
	record, err := p.Run(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("there is no run %q; sluice history lists them", id)
	}
	return record, err
}

// namedOrLast returns the run that a command's argument names or, with none, the last.
func (p *past) namedOrLast(ctx context.Context, ids []string) (record *run.Record, err error) {
	if len(ids) == 0 {
		if ids, err = p.latest(ctx, 1); err != nil {
			return record, err
		}
	}
	return p.run(ctx, ids[0])
}

// shortestID is the least of an id that show takes: less would match a finding by chance.
const shortestID = 4

// finding returns the finding whose id starts as given, from the newest run that has it.
func (p *past) finding(ctx context.Context, given string) (_ *run.Result, f finding.Finding, err error) {
	id := strings.ToLower(strings.TrimSpace(given))
	if _, ok := rule.Lookup(id); ok {
		return nil, f, fmt.Errorf("%s is a rule; run: sluice explain %[1]s", id)
	}
	if len(id) < shortestID {
		return nil, f, fmt.Errorf("give at least %d characters of the finding's id", shortestID)
	}
	record, err := p.RunWithFinding(ctx, p.root, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, f, err
	}
	var matches []finding.Finding
	if err == nil {
		matches = slices.DeleteFunc(record.Result.All(), func(other finding.Finding) bool { return !strings.HasPrefix(other.ID, id) })
	}
	if len(matches) == 0 {
		return nil, f, fmt.Errorf("no stored run has a finding %q; sluice scan prints each finding's id", given)
	}
	if len(matches) > 1 {
		return nil, f, fmt.Errorf("%q starts several findings' ids, such as %s and %s; give more of it", id, matches[0].ID, matches[1].ID)
	}
	return &record.Result, matches[0], nil
}

// ownFinding is finding, for a command that goes on to read the repository's code.
func (p *past) ownFinding(ctx context.Context, given string) (*run.Result, finding.Finding, error) {
	result, f, err := p.finding(ctx, given)
	if err == nil && result.Summary.Subject.Root != p.root {
		err = fmt.Errorf("that finding is in another repository; add --repo %s", result.Summary.Subject.Root)
	}
	return result, f, err
}
