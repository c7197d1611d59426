package web

import (
	"context"
	"errors"
	"time"

	"github.com/sluice/sluice/internal/view"
)

// redrawTime paces the page of a run that goes on.
const redrawTime = 200 * time.Millisecond

func (v *visit) livePage() error {
	j := v.job()
	switch {
	case j == nil:
		return v.goTo(v.project.link)
	case j.running():
		progress, found := j.state()
		return v.page("live", "live", v.say("Scanning"), map[string]any{"Progress": progress, "Found": arrivals(found)})
	case j.runID != "":
		return v.goTo(v.project.runLink(j.runID))
	}
	problem := view.Problem{Heading: v.say("The run could not be done"), Text: explain(j.err), Link: v.project.link + "/start" + j.form.query(), Label: v.say("Try again")}
	if errors.Is(j.err, context.Canceled) {
		problem.Heading, problem.Text = v.say("Stopped"), v.say("The analysis had not ended, so there is nothing to keep.")
	}
	return v.page("problem", "live", problem.Heading, problem)
}

func arrivals(found *view.Run) *view.List {
	if found == nil {
		return nil
	}
	return found.List(nil)
}

func (v *visit) liveEvents() error {
	j, sent := v.job(), map[string]string{}
	redraw := time.NewTicker(redrawTime)
	defer redraw.Stop()
	for j.running() {
		progress, found := j.state()
		for name, data := range map[string]any{"progress": progress, "arrivals": arrivals(found)} {
			part, err := v.part(name, data)
			if err != nil {
				return err
			}
			if part != sent[name] {
				sent[name] = part
				v.event("parts", part)
			}
		}
		select {
		case <-redraw.C:
		case <-j.done:
		case <-v.ctx.Done():
			return nil
		}
	}
	v.event("end", v.project.link+"/live")
	return nil
}

// liveFinding shows a finding while its run goes on, and afterwards leads to it in the stored run.
func (v *visit) liveFinding() error {
	j := v.job()
	if j == nil {
		return v.goTo(v.project.link)
	}
	var item view.Item
	_, found := j.state()
	if found != nil {
		item, _ = found.Find(v.r.PathValue("id"))
	}
	if item.Finding != nil && j.running() {
		detail := found.Detail(item)
		return v.page("finding", "live", detail.Title(), detail)
	}
	if item.Finding != nil && j.runID != "" {
		if stored, err := v.load(j.runID); err == nil {
			for f := range stored.Each {
				if f.Rule == item.Rule && f.Location == item.Location {
					return v.goTo(stored.Link + "/findings/" + f.ID)
				}
			}
		}
	}
	return v.goTo(v.project.link + "/live")
}

func (v *visit) stop() error {
	if j := v.job(); j != nil {
		j.halt()
	}
	return v.goTo(v.project.link + "/live")
}
