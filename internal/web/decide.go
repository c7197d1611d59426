package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/view"
)

// chosen returns the findings that a form names.
func (v *visit) chosen() (findings []*finding.Finding, err error) {
	if err := v.r.ParseForm(); err != nil {
		return nil, refusal{http.StatusBadRequest, err.Error()}
	}
	for _, id := range v.r.PostForm["id"] {
		item, err := v.finding(id)
		if err != nil {
			return nil, err
		}
		findings = append(findings, item.Finding)
	}
	if findings == nil {
		return nil, errors.New(v.say("Choose at least one finding."))
	}
	return findings, nil
}

func (v *visit) decide() error {
	verdict := finding.Verdict{Reason: strings.TrimSpace(strings.ReplaceAll(v.r.PostFormValue("reason"), "\r\n", "\n"))}
	if err := verdict.Result.UnmarshalText([]byte(v.r.PostFormValue("verdict"))); err != nil {
		return refusal{http.StatusBadRequest, err.Error()}
	}
	outcome := v.say("Dismissed, in %s.", ledger.Path)
	if verdict.Result != finding.Benign {
		verdict.Reason, outcome = cmp.Or(verdict.Reason, v.say("Confirmed in the app, with no note.")), v.say("Confirmed, in %s.", ledger.Path)
	}
	if verdict.Reason == "" {
		return errors.New(v.say("Say why it is not a real bug. Your team will read the reason."))
	}
	return v.record(func(*finding.Finding) (finding.Verdict, error) { return verdict, nil }, func(int) string { return outcome })
}

// approveProposals makes a model's dismissals the user's own.
func (v *visit) approveProposals() error {
	return v.record(func(f *finding.Finding) (finding.Verdict, error) {
		if !f.Verdict.IsProposal() {
			return finding.Verdict{}, errors.New(v.say("No dismissal of %s is waiting for approval.", f.ID))
		}
		return finding.Verdict{Result: finding.Benign, Reason: f.Verdict.Reason, Evidence: f.Verdict.Evidence}, nil
	}, func(count int) string {
		return v.say("%s dismissal is approved, in %s.|%s dismissals are approved, in %s.", count, ledger.Path)
	})
}

// record writes a verdict on each chosen finding, and offers to undo that.
func (v *visit) record(judge func(*finding.Finding) (finding.Verdict, error), outcome func(count int) string) error {
	findings, err := v.chosen()
	if err != nil {
		return err
	}
	decisions := make([]pipeline.Decision, len(findings))
	for i, f := range findings {
		decisions[i].Finding = *f
		if decisions[i].Verdict, err = judge(f); err != nil {
			return err
		}
	}
	if err := v.editLedger(func(ctx context.Context) error { return pipeline.Decide(ctx, v.options(), v.run.Result, decisions) }); err != nil {
		return err
	}
	v.goBack(&view.Flash{Text: outcome(len(findings)), Undo: v.run.Link + "/undo", IDs: v.r.PostForm["id"]})
	return nil
}

func (v *visit) undo() error {
	if _, err := v.chosen(); err != nil {
		return err
	}
	if err := v.editLedger(func(ctx context.Context) error {
		return pipeline.Undo(ctx, v.options(), v.project.Root, v.r.PostForm["id"])
	}); err != nil {
		return err
	}
	v.goBack(&view.Flash{Text: v.say("Undone, in %s.", ledger.Path)})
	return nil
}

// editLedger finishes an edit even if the user leaves the page meanwhile.
func (s *Server) editLedger(edit func(context.Context) error) error {
	defer s.runs.edited()
	return edit(s.life)
}
