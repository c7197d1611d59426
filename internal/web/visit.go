package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/view"
)

// A visit is one request, with the project and the run that its address names.
type visit struct {
	*Server
	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context

	projects []project
	project  *project
	// history is the project's, newest first.
	history []run.Entry
	run     *loadedRun
}

// A refusal is an error that is no fault of the app's.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

var errNoPage = refusal{http.StatusNotFound, "there is no such page"}

func missing(format string, args ...any) error {
	return refusal{http.StatusNotFound, fmt.Sprintf(format, args...)}
}

// answer handles a request. A form that fails goes back to its page, which then says why.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, handle func(*visit) error) {
	v := &visit{Server: s, w: w, r: r, ctx: r.Context()}
	err := v.locate()
	if err == nil {
		err = handle(v)
	}
	if err == nil || v.ctx.Err() != nil {
		return
	}
	known, refused := errors.AsType[refusal](err)
	if r.Method == http.MethodPost && !refused && v.project != nil {
		v.goBack(&view.Flash{Text: explain(err), Failure: true})
		return
	}
	problem := view.Problem{Heading: v.say("Something went wrong"), Text: explain(err), Link: s.base + "/", Label: v.say("Back to the start")}
	if known.status == http.StatusNotFound {
		problem.Heading = v.say("Not found")
	}
	if v.project != nil {
		problem.Link, problem.Label = v.project.link, v.say("Back to the project")
	}
	v.show(cmp.Or(known.status, http.StatusInternalServerError), "problem", view.Page{Title: problem.Heading, Data: problem})
}

// explain words an error for a page. It may quote the repository or a server.
func explain(err error) string { return excerpt.Mask("", err.Error()) }

// locate finds the project and the run.
func (v *visit) locate() (err error) {
	if v.projects, err = v.listProjects(v.ctx); err != nil || v.r.PathValue("project") == "" {
		return err
	}
	for i, p := range v.projects {
		if p.id == v.r.PathValue("project") {
			v.project = &v.projects[i]
		}
	}
	if v.project == nil {
		return missing("that project is not open, or its folder is gone")
	}
	if v.history, err = v.store.History(v.ctx, v.project.Root); err != nil || v.r.PathValue("run") == "" {
		return err
	}
	v.run, err = v.load(v.r.PathValue("run"))
	return err
}

// page shows a page in the app's frame.
func (v *visit) page(name, tab, title string, data any) error {
	v.show(http.StatusOK, name, view.Page{Tab: tab, Title: title, Data: data})
	return nil
}

func (v *visit) show(status int, name string, page view.Page) {
	page.Base, page.Theme = v.base, theme(v.r)
	current := v.run
	if current == nil && len(v.history) > 0 {
		current, _ = v.load(v.history[0].Summary.RunID) // a damaged run must not hide the pages that need none
	}
	v.lock.Lock()
	page.Projects, page.Project = v.sidebar()
	page.Flash, v.flash = v.flash, nil
	v.lock.Unlock()
	if current != nil {
		page.Run, page.Older = current.Run, v.superseded(current)
		if page.Flash == nil && current.trouble != nil {
			page.Flash = &view.Flash{Text: explain(current.trouble), Failure: true}
		}
	}
	v.write(v.w, status, name, page)
}

// superseded reports whether a later run is of the same kind.
func (v *visit) superseded(r *loadedRun) bool {
	for _, e := range v.history {
		if e.Summary.Triage == r.Summary.Triage {
			return e.Summary.RunID != r.Summary.RunID
		}
	}
	return false
}

func (s *Server) write(w http.ResponseWriter, status int, name string, data any) {
	var out bytes.Buffer
	if err := view.Render(&out, s.Language, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w) // the browser has gone
}

// attach sends a file to save.
func (v *visit) attach(name string, data []byte) error {
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = v.w.Write(data) // the browser has gone
	return nil
}

func (v *visit) goTo(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// back is the project's page that a form came from.
func (v *visit) back() string {
	from, err := url.Parse(cmp.Or(v.r.PostFormValue("back"), v.r.Referer()))
	if err != nil || !strings.HasPrefix(from.RequestURI(), v.project.link+"/") {
		return v.project.link
	}
	return from.RequestURI()
}

// goBack returns to that page, with the outcome.
func (v *visit) goBack(outcome *view.Flash) {
	v.tell(outcome)
	_ = v.goTo(v.back()) // it cannot fail
}

// tell leaves a message for the next page.
func (s *Server) tell(flash *view.Flash) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.flash = flash
}

// event sends one server-sent event. Its data is JSON, which has no line ends to break the stream's form.
func (v *visit) event(name, text string) {
	data, _ := json.Marshal(text) // it is a string
	v.w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(v.w, "event: %s\ndata: %s\n\n", name, data)
	_ = http.NewResponseController(v.w).Flush() // if the browser has gone, the request's context ends
}

// part renders a template that the page swaps in by its id.
func (v *visit) part(name string, data any) (string, error) {
	var out strings.Builder
	err := view.Render(&out, v.Language, name, data)
	return out.String(), err
}
