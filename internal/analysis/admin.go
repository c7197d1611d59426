package analysis

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// An administrator who chooses a folder or an address is usually setting the product up.
// No one is meant to inject, so the other rules keep their rank behind any guard.
var (
	settingRules = []string{rule.PathTraversal, rule.SSRF}
	adminWords   = []string{"admin", "administrator", "superuser", "elevation"}
	// With one of these, a guard may also let others in.
	widerWords = []string{"or", "any", "not", "non", "unless", "optional", "except", "skip", "anonymous", "permit", "public"}
)

type handler struct {
	body   ir.Span
	guards []string
}

type handlers map[string][]handler

func handlersByFile(solved []taint.Route, routes []finding.Route) handlers {
	byFile := handlers{}
	for i, route := range routes {
		body := solved[i].Body
		byFile[body.Path] = append(byFile[body.Path], handler{body.Span, route.Guards})
	}
	return byFile
}

func isAdminOnly(guards []string) bool {
	return slices.ContainsFunc(guards, func(guard string) bool { return hasAnyWord(guard, adminWords) && !strings.ContainsAny(guard, ",|") }) &&
		!hasAnyWord(strings.Join(guards, " "), widerWords)
}

// needsAdmin reports whether an input is read in a handler, and every route to that handler is for administrators.
func (h handlers) needsAdmin(input taint.Place) (found bool) {
	for _, candidate := range h[input.Path] {
		if candidate.body.Start <= input.Start && input.End <= candidate.body.End {
			if found = isAdminOnly(candidate.guards); !found {
				return false
			}
		}
	}
	return found
}

func (h handlers) rankByCaller(f *finding.Finding, bug *taint.Bug) {
	if !slices.Contains(settingRules, f.Rule) || f.Severity <= finding.SeverityMedium || bug.Trace == nil || bug.MoreSources || !h.needsAdmin(bug.Trace[0].Place) ||
		slices.ContainsFunc(bug.OtherSources, func(at taint.Place) bool { return !h.needsAdmin(at) }) {
		return
	}
	f.Severity, f.Doubts = finding.SeverityMedium, append(f.Doubts, finding.DoubtAdminOnly)
}
