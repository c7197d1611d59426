package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/sluice/sluice/internal/compare"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/view"
)

// maxLoaded is the number of runs that are kept in memory.
const maxLoaded = 4

// A loadedRun is a stored run with the verdicts that have been given since.
type loadedRun struct {
	*view.Run
	stored *run.Result
	// ledger stands for the state of the ledger that Run takes in.
	ledger string
	// trouble says why it takes in none.
	trouble error
}

type runCache struct {
	lock sync.Mutex
	// loaded has the last used at its end.
	loaded []*loadedRun
	// edits counts the app's own changes to ledgers, which may be too close together for a file's time to tell.
	edits int
}

func (c *runCache) edited() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.edits++
}

// entry finds a run in the project's history.
func (v *visit) entry(id string) (run.Entry, error) {
	i := slices.IndexFunc(v.history, func(e run.Entry) bool { return e.Summary.RunID == id })
	if i < 0 {
		return run.Entry{}, missing("this project has no run %q; History lists those that are kept", id)
	}
	return v.history[i], nil
}

func (v *visit) load(id string) (*loadedRun, error) {
	entry, err := v.entry(id)
	if err != nil {
		return nil, err
	}
	c := &v.runs
	c.lock.Lock()
	defer c.lock.Unlock()
	r := &loadedRun{ledger: strconv.Itoa(c.edits)}
	if info, err := os.Stat(filepath.Join(v.project.Root, ledger.Path)); err == nil {
		r.ledger += fmt.Sprint(" ", info.Size(), info.ModTime())
	}
	if i := slices.IndexFunc(c.loaded, func(other *loadedRun) bool { return other.Summary.RunID == id }); i >= 0 {
		if r.stored = c.loaded[i].stored; c.loaded[i].ledger == r.ledger {
			r = c.loaded[i]
		}
		c.loaded = slices.Delete(c.loaded, i, i+1)
	} else if r.stored, err = v.store.Result(v.ctx, id); err != nil {
		return nil, err
	}
	if r.Run == nil {
		// What is loaded outlives this request, so it must not be cut short with it.
		amended, changed, err := pipeline.Amend(v.life, v.options(), r.stored, entry.Started)
		r.Run, r.trouble = view.NewRun(amended, v.project.runLink(id), v.Language), err
		r.Started, r.Amended = entry.Started, changed
	}
	if c.loaded = append(c.loaded, r); len(c.loaded) > maxLoaded {
		c.loaded = slices.Delete(c.loaded, 0, 1)
	}
	return r, nil
}

func (v *visit) filter() view.Filter { return view.ParseFilter(v.r.URL.Query()) }

func (v *visit) findingsPage() error {
	return v.page("findings", "findings", v.say("Findings"), v.run.List(v.filter()))
}

// search answers the command palette.
func (v *visit) search() error {
	items := v.run.List(v.filter()).Items
	v.write(v.w, http.StatusOK, "matches", items[:min(len(items), 8)])
	return nil
}

func (v *visit) finding(id string) (view.Item, error) {
	item, found := v.run.Find(id)
	if !found {
		return item, missing("this run has no finding %q", id)
	}
	return item, nil
}

func (v *visit) findingPage() error {
	item, err := v.finding(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	filter, detail := v.filter(), v.run.Detail(item)
	had, _ := strconv.Atoi(v.r.FormValue("at"))
	a := &view.Actions{Neighbours: v.run.Neighbours(item, filter, had), Fix: item.Link + "/fix"}
	filter["at"] = strconv.Itoa(max(a.Position, had))
	a.Here, detail.Actions = item.Link+filter.Query(), a
	if a.Fixable = item.Placed() && item.Dependency == nil && !rule.QuotesSecret(item.Finding); a.Fixable {
		a.Models, a.Patch = v.fixers(), v.fixAt(a.Fix).state()
	}
	return v.page("finding", "findings", detail.Title(), detail)
}

func (v *visit) dependenciesPage() error {
	return v.page("dependencies", "dependencies", v.say("Dependencies"), v.run.PackageTable(v.filter()))
}

func (v *visit) routesPage() error {
	return v.page("routes", "routes", v.say("Routes"), v.run.RouteTable(v.filter()))
}

func (v *visit) coveragePage() error { return v.page("coverage", "coverage", v.say("Coverage"), nil) }

// download renders the run as sluice report does, with the verdicts that the pages show.
func (v *visit) download() error {
	format, err := report.ParseFormat(v.r.PathValue("format"))
	if err != nil {
		return missing("%v", err)
	}
	record, err := v.store.Run(v.ctx, v.run.Summary.RunID)
	if err != nil {
		return err
	}
	result, _, _ := pipeline.Amend(v.ctx, v.options(), &record.Result, record.Started) // the pages say why, and show the run as it ended
	data, err := report.Render(format, result, v.Language)
	if err != nil {
		return missing("%v", err)
	}
	return v.attach(format.FileName(), data)
}

func (v *visit) historyPage() error {
	return v.page("history", "history", v.say("History"), view.NewHistory(v.history))
}

func (v *visit) comparePage() error {
	var records [2]*run.Record
	for i, key := range []string{"before", "after"} {
		entry, err := v.entry(v.r.FormValue(key))
		if err == nil {
			records[i], err = v.store.Run(v.ctx, entry.Summary.RunID)
		}
		if err != nil {
			return err
		}
	}
	comparison, err := compare.Stored(v.ctx, records[0], records[1])
	if err != nil {
		return err
	}
	return v.page("compare", "history", v.say("What changed"), view.Compare(&comparison, v.history, v.project.runLink(""), v.filter()))
}
