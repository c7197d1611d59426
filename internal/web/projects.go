package web

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/view"
)

// maxRecent is the number of projects in the sidebar.
const maxRecent = 15

// A project is a repository that the user has scanned or opened. An address names it by its id, never by a path.
type project struct {
	store.Project
	id, link string
}

func (s *Server) projectAt(p store.Project) project {
	id := code.Digest(p.Root)
	return project{p, id, s.base + "/p/" + id}
}

// listProjects returns those whose folders are still there.
func (s *Server) listProjects(ctx context.Context) (projects []project, err error) {
	stored, err := s.store.Projects(ctx)
	for _, p := range stored {
		if _, err := os.Stat(p.Root); err == nil {
			projects = append(projects, s.projectAt(p))
		}
	}
	return projects, err
}

// Open makes the repository that holds a folder the project that the app's address leads to, whatever is scanned later.
// Call it before Serve.
func (s *Server) Open(ctx context.Context, folder string) (err error) {
	s.landing, err = s.addProject(ctx, folder)
	return err
}

// addProject makes the repository that holds a folder the most recent project, and returns its link.
func (s *Server) addProject(ctx context.Context, folder string) (string, error) {
	r, err := repo.Open(ctx, []string{folder})
	if err != nil {
		return "", err
	}
	defer r.Close()
	if !r.Targets[0].IsFolder {
		return "", fmt.Errorf("%s is a file; name the folder that holds it", folder)
	}
	p := store.Project{Root: r.Root, Folder: r.Targets[0].Path}
	return s.projectAt(p).link, s.store.OpenProject(ctx, p, time.Now())
}

// sidebar returns the recent projects, and the current one. The caller holds the lock.
func (v *visit) sidebar() (recent []view.Project, current *view.Project) {
	for i, p := range v.projects {
		isCurrent := v.project != nil && p.id == v.project.id
		if i >= maxRecent && !isCurrent {
			continue
		}
		shown := view.Project{Name: filepath.Base(p.Root), Root: p.Root, Link: p.link, Busy: v.jobs[p.Root].running()}
		if isCurrent {
			current = new(shown)
		}
		if slices.ContainsFunc(v.projects, func(other project) bool { return other.id != p.id && filepath.Base(other.Root) == shown.Name }) {
			shown.Name = filepath.Join(filepath.Base(filepath.Dir(p.Root)), shown.Name)
		}
		recent = append(recent, shown)
	}
	return recent, current
}

func (v *visit) home() error {
	if len(v.projects) == 0 {
		return v.goTo(v.base + "/add")
	}
	return v.goTo(v.projects[0].link)
}

// latest leads to whatever is newest in a project.
func (v *visit) latest() error {
	switch {
	case v.job().running():
		return v.goTo(v.project.link + "/live")
	case len(v.history) == 0:
		return v.goTo(v.project.link + "/start")
	}
	return v.goTo(v.project.runLink(v.history[0].Summary.RunID))
}

func (p *project) runLink(id string) string { return p.link + "/runs/" + id }

type addForm struct{ Path, Failure string }

func (v *visit) addPage() error { return v.page("add", "", v.say("Add a folder"), addForm{}) }

func (v *visit) add() error {
	given := v.r.PostFormValue("path")
	folder := strings.Trim(given, " \t\"") // a file manager copies a path with quotes
	if home, err := os.UserHomeDir(); err == nil && (folder == "~" || strings.HasPrefix(filepath.ToSlash(folder), "~/")) {
		folder = home + folder[1:]
	}
	link, err := v.addProject(v.ctx, folder)
	if err != nil {
		v.show(http.StatusUnprocessableEntity, "add", view.Page{Title: v.say("Add a folder"), Data: addForm{given, explain(err)}})
		return nil
	}
	return v.goTo(link)
}
