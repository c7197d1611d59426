package publish

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/ledger"
)

const (
	// dismissalPrefix tells our dismissals from a person's, which are never undone.
	dismissalPrefix = "Sluice ledger "
	maxDismissal    = 280
)

// A spot is all that an alert says of which finding it is, the column aside.
type spot struct {
	tool, rule, path string
	line             int
}

// settleAlerts dismisses the alerts that the ledger calls benign, and reopens those whose verdict no longer holds.
// A dismissal hides an alert on every branch, so it takes the ledger that is committed on the default one.
func (p *publisher) settleAlerts(ctx context.Context) (string, error) {
	if why, err := p.offDefaultBranch(ctx); err != nil || why != "" {
		return why, err
	}
	committed, err := p.ledgerAt(ctx, p.commit)
	if err != nil {
		return "", err
	}
	working, err := ledger.Parse(p.Ledger)
	if err != nil {
		return "", err
	}
	// A verdict that only this run recorded does not count, even over an older one: nobody has reviewed it yet.
	isLive := func(f *finding.Finding) bool {
		entry, ok := committed[f.ID]
		return !ok || !isBenignInLedger(f) || entry.Recorded != f.Verdict.Recorded || !entry.Is(finding.Benign) || !sameEntry(entry, working[f.ID])
	}
	// The list is read whole first, since a change of state could move alerts between pages.
	var alerts []*github.Alert
	err = each(p.api.CodeScanning.ListAlertsForRepoIter(ctx, p.owner, p.name, &github.AlertListOptions{Ref: p.Ref, ListOptions: fullPage}),
		func(alert *github.Alert) { alerts = append(alerts, alert) })
	if err != nil && status(err) != http.StatusNotFound { // 404 is "no analysis yet"
		return "", err
	}
	spots := p.spots()
	var dismissed, reopened int
	for _, alert := range alerts {
		found := p.findingsOf(alert, spots)
		if len(found) == 0 {
			continue
		}
		benign := !slices.ContainsFunc(found, isLive)
		var change github.CodeScanningAlertState
		switch {
		case benign && alert.GetState() == "open":
			reason := dismissalPrefix + found[0].ID + ": " + inert.Line(committed[found[0].ID].Reason)
			change = github.CodeScanningAlertState{State: "dismissed", DismissedReason: new("false positive"), DismissedComment: new(cut(reason, maxDismissal))}
			dismissed++
		case !benign && alert.GetState() == "dismissed" && strings.HasPrefix(alert.GetDismissedComment(), dismissalPrefix):
			change.State = "open"
			reopened++
		default:
			continue
		}
		_, _, err := p.api.CodeScanning.UpdateAlert(ctx, p.owner, p.name, int64(alert.GetNumber()), &change)
		if err != nil && (status(err) != http.StatusBadRequest || !strings.Contains(err.Error(), "already")) {
			return "", err
		}
	}
	return p.plain.Say(i18n.Text{EN: "%s dismissed, %s reopened", JA: "%s 件を却下し、%s 件を再オープンしました"}, dismissed, reopened), nil
}

// spots files each finding under Sluice, and under the scanner that made it, which may upload its own alerts.
func (p *publisher) spots() map[spot][]*finding.Finding {
	spots := map[spot][]*finding.Finding{}
	all := p.result.All()
	for i := range all {
		f := &all[i]
		at := spot{toolName, f.Rule, f.Location.Path, f.Location.StartLine}
		spots[at] = append(spots[at], f)
		if f.Scanner != nil {
			at.tool = f.Scanner.Name
			spots[at] = append(spots[at], f)
		}
	}
	return spots
}

// findingsOf returns the findings that an alert may stand for. One from another commit has other line numbers, and gets none.
func (p *publisher) findingsOf(alert *github.Alert, spots map[spot][]*finding.Finding) (found []*finding.Finding) {
	instance := alert.GetMostRecentInstance()
	if instance.GetCommitSHA() != p.commit {
		return nil
	}
	at := instance.GetLocation()
	for _, f := range spots[spot{alert.GetTool().GetName(), alert.GetRule().GetID(), at.GetPath(), at.GetStartLine()}] {
		if column := f.Location.StartColumn; column == 0 || at.GetStartColumn() == 0 || column == at.GetStartColumn() {
			found = append(found, f)
		}
	}
	return found
}
