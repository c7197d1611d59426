package web

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/view"
)

// startPage says what a run would do, before anything starts.
func (v *visit) startPage() error {
	if v.job().running() {
		return v.goTo(v.project.link + "/live")
	}
	form := v.settings()
	page := &view.Start{Form: form, Continuing: form["continue"] != "", Triage: form["sarif"] != "" || form["continue"] == "triage"}
	earlier, _ := v.earlier(form["continue"]) // prepare reports the error
	for _, m := range v.models(earlier) {
		page.Models.Choices = append(page.Models.Choices, m.Choice)
	}
	none := view.Choice{Value: noModel, Label: v.say("No model")}
	if len(page.Models.Choices) == 0 || page.Models.Choices[0].Value != "" {
		none.Value = ""
		page.Models.Choices = slices.Insert(page.Models.Choices, 0, none)
	} else {
		page.Models.Choices = append(page.Models.Choices, none)
	}
	page.Models.Choose(form["model"])

	p, err := v.prepare(form)
	if err == nil {
		v.describe(p, page)
		page.Approval, err = v.approval(p)
	}
	if err != nil {
		page.Failure = explain(err)
	}
	return v.page("start", "start", v.say("New scan"), page)
}

func (v *visit) describe(p *plan, page *view.Start) {
	for _, name := range p.SARIF {
		page.Subjects = append(page.Subjects, filepath.Base(name))
	}
	for _, name := range p.Options.Paths {
		if relative, err := filepath.Rel(v.project.Root, name); err == nil && relative != "." && p.SARIF == nil {
			page.Subjects = append(page.Subjects, filepath.ToSlash(relative))
		}
	}
	var flags []string
	for _, flag := range p.Command.Flags {
		flags = append(flags, "--"+flag[0]+"="+flag[1])
	}
	page.Flags, page.Notices = strings.Join(flags, " "), p.notices
	if page.Dependencies = slices.Contains(p.stages(), run.StageDeps); page.Dependencies && !p.Options.Offline {
		if source := p.Options.Advisories; !(advisory.Source{Dir: source.Dir}).IsLocal() {
			page.Host = "api.osv.dev"
			if mirror, err := url.Parse(source.URL); err == nil && mirror.Host != "" {
				page.Host = mirror.Host
			}
		}
	}
	if p.model == nil {
		return
	}
	areas, limits := p.Options.Review.Bounds()
	page.Model, page.Profile, page.Queued = cmp.Or(p.model.Model, llm.AutoModel), p.model.Profile, p.model.Provider == llm.Agent
	page.Areas, page.Budget, page.Tokens = areas, limits.USD, limits.Tokens
	page.Minutes = strconv.FormatFloat(limits.Time.Minutes(), 'f', -1, 32)
	page.Estimate = v.project.link + "/estimate" + settings(page.Form).query()
}

// approval returns what the repository's policy asks the user to approve, or nil.
func (v *visit) approval(p *plan) (*view.Approval, error) {
	options := pipeline.Options(p.Options)
	if options.NoConfig || options.Diff != "" {
		return nil, nil
	}
	pending, err := pipeline.Unapproved(v.ctx, v.options(v.project.Root))
	if pending == nil || options.Approved {
		return nil, err
	}
	approval := &view.Approval{Digest: pending.Digest}
	for _, file := range pending.Files {
		approval.Files = append(approval.Files, view.Text(file))
	}
	// Only a run can tell whether any comment would hide a finding.
	if len(v.history) > 0 && v.history[0].Summary.Gate.Unapproved != nil {
		approval.Comments = v.history[0].Summary.Gate.Unapproved.IgnoreComments
	}
	if approval.Files == nil && approval.Comments == 0 {
		return nil, err
	}
	return approval, err
}

func (v *visit) approvePolicy() error {
	if err := pipeline.Approve(v.ctx, v.options(v.project.Root), v.r.PostFormValue("digest")); err != nil {
		return err
	}
	v.goBack(&view.Flash{Text: v.say("The policy is approved until it changes.")})
	return nil
}

// estimate analyzes the code to plan the model's work. It calls no model.
func (v *visit) estimate() error {
	answer := map[string]any{}
	p, err := v.prepare(v.settings())
	if err == nil && p.model == nil {
		return errNoPage
	}
	if err == nil {
		options := rehearsal(p.Options)
		options.Review.Plan = true
		var result *sluice.Result
		if result, err = p.run(v.ctx, options); err == nil {
			answer["Plan"] = &view.Estimate{Plan: result.Plan}
		}
	}
	if err != nil {
		answer["Failure"] = explain(err)
	}
	v.write(v.w, http.StatusOK, "estimate", answer)
	return nil
}

// rehearsal returns options that write nothing, start no other program and ask no service.
func rehearsal(options sluice.Options) sluice.Options {
	if options.With != nil {
		options.With, options.BaseSARIF = nil, nil
	}
	options.NoHistory, options.Record, options.WriteBaseline, options.Offline = true, false, "", true
	return options
}

func (r *Request) run(ctx context.Context, options sluice.Options) (*sluice.Result, error) {
	if r.SARIF != nil {
		return sluice.Triage(ctx, r.SARIF, options)
	}
	return sluice.Scan(ctx, options)
}

func (v *visit) start() error {
	form := v.settings()
	p, err := v.prepare(form)
	if err != nil {
		return v.goTo(v.project.link + "/start" + form.query()) // which says what is wrong
	}
	p.form = form
	if err := v.startJob(p); err != nil {
		return err
	}
	return v.goTo(v.project.link + "/live")
}
