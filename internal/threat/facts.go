package threat

import (
	"context"
	"slices"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

// Facts are what is known of a repository. The zero value knows nothing.
type Facts struct {
	// Scanned is set when the analyzer checked some code, so that a lack of findings means something.
	Scanned  bool
	Routes   []finding.Route
	Findings []finding.Finding
	// Libraries are the names of the packages that the project's own code depends on.
	Libraries []string
	Files     []string
	// Gaps say, in a sentence each, what may be missing from the rest.
	Gaps []string
}

// Survey gathers the facts of a repository from its files and from a scan of it.
func Survey(ctx context.Context, r *repo.Repo, scan *run.Result) Facts {
	facts := Facts{Scanned: scan.Summary.Coverage.Files > 0, Routes: scan.Routes, Findings: scan.Findings}
	inScope := scope.New(r.Targets)
	facts.Files = slices.DeleteFunc(r.List(ctx).Files, func(name string) bool { return !inScope.Decide(name).Named })
	return facts
}
