package threat

import (
	"context"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/inventory"
)

// Facts are what is known of a repository. The zero value knows nothing.
type Facts struct {
	// Scanned is set when the analyzer checked most of the code, so that a lack of findings means something.
	Scanned  bool
	Routes   []finding.Route
	Findings []finding.Finding
	// LeftOut is set when the scan has further findings, suppressed or of low confidence.
	LeftOut bool
	// Libraries are the names of the packages that the project's own code depends on.
	Libraries []string
	Files     []string
	// Gaps say what may be missing from the rest. They are inert.
	Gaps []string
}

// Survey gathers the facts of a repository's targets from their files and from a scan of them.
// Tests, fixtures and vendored code say nothing of the product, and are left out.
func Survey(ctx context.Context, r *repo.Repo, scan *run.Result) Facts {
	facts := Facts{
		Scanned: scan.Summary.Stopped == nil && scan.Summary.Coverage.Files > 0,
		Routes:  scan.Routes, Findings: scan.Findings, LeftOut: len(scan.Hidden)+len(scan.Suppressed) > 0,
	}
	inScope := scope.New(r.Targets)
	facts.Files = slices.DeleteFunc(r.List(ctx).Files, func(name string) bool {
		decision := inScope.Decide(name)
		return !decision.Named || slices.Contains([]run.SkipReason{run.SkipTest, run.SkipFixture, run.SkipVendored}, decision.Skip)
	})
	declared := inventory.Read(ctx, r, facts.Files)
	for _, d := range declared.Dependencies {
		if d.Relation != supply.Transitive && !d.Development {
			facts.Libraries = append(facts.Libraries, d.Name)
		}
	}
	facts.Libraries = union(facts.Libraries, nil)
	facts.Gaps = gapsOf(scan, declared.Gaps)
	return facts
}

func gapsOf(scan *run.Result, manifests []supply.Gap) (gaps []string) {
	voice := phrase.Voice{Quote: inert.Line}
	for _, gap := range voice.Gaps(&scan.Summary, maxExamples) {
		gaps = append(gaps, strings.TrimSpace(gap.Heading+" "+strings.Join(gap.Items, "; ")))
	}
	var unread []string
	for _, gap := range manifests {
		if gap.Kind == supply.Unreadable {
			unread = append(unread, gap.Path)
		}
	}
	if len(unread) > 0 {
		gaps = append(gaps, "The libraries in these files could not be read: "+voice.Files(unread, maxExamples))
	}
	return gaps
}
