package web

import (
	"context"
	"errors"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/view"
)

// A fix is a request for a patch. Like a job, it belongs to no page.
type fix struct {
	link string
	stop context.CancelFunc
	done chan struct{}
	// patch and err are set when done is closed.
	patch *sluice.Patch
	err   error
}

func (s *Server) fixAt(link string) *fix {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.fixes[link]
}

// state is nil if there is no request.
func (f *fix) state() *view.Patch {
	if f == nil {
		return nil
	}
	state := &view.Patch{Link: f.link}
	select {
	case <-f.done:
		if f.err != nil {
			state.Failure = explain(f.err)
		} else {
			state.Fix = f.patch
		}
	default:
	}
	return state
}

// fixCommand is the command whose model and exclusions a fix takes: the project's last that had a model, if this run had one.
func (v *visit) fixCommand() store.Command {
	if v.run.Summary.Review == nil {
		return v.Defaults
	}
	last, _ := v.earlier(v.run.Command()) // without one, it is the defaults
	return last
}

func (v *visit) fixers() []view.Model { return v.models(v.fixCommand()) }

func (v *visit) fixLink() string { return v.run.Link + "/findings/" + v.r.PathValue("id") + "/fix" }

func (v *visit) startFix() error {
	item, err := v.finding(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	earlier := v.fixCommand()
	request, err := v.Read(store.Command{Name: earlier.Name, Folder: v.project.Root, Flags: modelFlags(v.r.PostFormValue("model"))}, earlier)
	if err != nil {
		return err
	}
	from, result := request.Options, v.run.Result
	options := sluice.Options{Review: from.Review, Exclude: from.Exclude, PolicyFile: from.PolicyFile, Approved: from.Approved, StateDir: from.StateDir, CacheDir: from.CacheDir}
	f := &fix{link: v.fixLink(), done: make(chan struct{})}

	v.lock.Lock()
	defer v.lock.Unlock()
	if last := v.fixes[f.link].state(); last == nil || last.Fix != nil || last.Failure != "" {
		f.stop, err = v.background(func(ctx context.Context) {
			defer close(f.done)
			if f.patch, f.err = sluice.Fix(ctx, result, *item.Finding, options); f.err != nil && ctx.Err() != nil {
				f.err = errors.New(v.say("You stopped the model before it gave a patch."))
			}
		})
		if err != nil {
			return err
		}
		v.fixes[f.link] = f
	}
	return v.goTo(v.back())
}

func (v *visit) fixEvents() error {
	f := v.fixAt(v.fixLink())
	if f == nil {
		return errNoPage
	}
	select {
	case <-f.done:
	case <-v.ctx.Done():
		return nil
	}
	part, err := v.part("patch", f.state())
	if err == nil {
		v.event("parts", part)
		v.event("end", "")
	}
	return err
}

func (v *visit) stopFix() error {
	if f := v.fixAt(v.fixLink()); f != nil {
		f.stop()
	}
	return v.goTo(v.back())
}

func (v *visit) downloadPatch() error {
	state := v.fixAt(v.fixLink()).state()
	if state == nil || state.Fix == nil {
		return missing("there is no patch for that finding yet")
	}
	return v.attach(state.Fix.Finding+".patch", []byte(state.Fix.Patch))
}
