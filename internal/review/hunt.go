package review

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/area"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/run"
)

// DefaultMaxTurns bounds one hunting agent, unless the user sets another bound.
const DefaultMaxTurns = 100

// HuntOptions say where and how to hunt.
type HuntOptions struct {
	// Found is what the analyzer and the search for secrets reported.
	Found []finding.Finding
	// Method is the text of the focus. If it is empty, the general one applies.
	Method   string
	MaxTurns int
	// MaxAreas keeps only the riskiest areas. Zero keeps all.
	MaxAreas int
	// Changed, if set, keeps the hunt to the files that it accepts, and Mine to the areas that it accepts.
	Changed func(path string) bool
	Mine    func(area.Area) bool
	// Named accepts the files that the user asked for by name. They are hunted in even if they look like a copied library.
	Named func(path string) bool
	// Root names the repository, for what is remembered of its last finished hunt.
	Root string
	// Incremental hunts only the files that have changed since then, and keeps its findings in the others.
	Incremental bool
}

// A Hunt is the areas of one run.
type Hunt struct {
	HuntOptions
	r *Reviewer
	// Areas are the riskiest first.
	Areas []area.Area
	// beyond are those past MaxAreas.
	beyond []area.Area
	// libraries counts the files that are left out as copies of one.
	libraries int
	// declared holds the places where an API description names a handler, by the handler's short name.
	declared map[string][]string
	// kept is the part of the last finished hunt that still holds.
	kept memory
}

// NewHunt splits the code into areas. It calls no model.
func (r *Reviewer) NewHunt(ctx context.Context, options HuntOptions) *Hunt {
	h := &Hunt{HuntOptions: options, r: r, kept: memory{Files: map[string]string{}}}
	if h.Incremental {
		h.recall(ctx)
	}
	code := area.Code(r.x, func(path string) bool { return h.kept.Files[path] == "" && (h.Changed == nil || h.Changed(path)) })
	own := area.WithoutLibraries(r.x, code, h.Found, func(path string) bool { return h.Changed != nil || h.Named != nil && h.Named(path) })
	h.libraries, h.declared = len(code)-len(own), declaredHandlers(ctx, r.x)
	h.Areas = area.Split(r.x, own, h.Found, max(h.size(r.planned()), leastPack))
	if h.MaxAreas > 0 && len(h.Areas) > h.MaxAreas {
		h.Areas, h.beyond = h.Areas[:h.MaxAreas:h.MaxAreas], h.Areas[h.MaxAreas:]
	}
	if h.Mine != nil {
		h.Areas = slices.DeleteFunc(h.Areas, func(a area.Area) bool { return !h.Mine(a) })
	}
	return h
}

// A memory is a finished hunt. Files are those hunted and Cited those that its findings cite, each with its digest.
type memory struct {
	Findings     []finding.Finding
	Files, Cited map[string]string
}

func (h *Hunt) memoryKey() string { return digest("last hunt", h.Root, h.Method) }

// recall keeps what the last finished hunt found in files that are unchanged. A finding that
// also cites a changed file may be gone, so all of its files are hunted again.
func (h *Hunt) recall(ctx context.Context) {
	var last memory
	if !h.r.load(ctx, h.memoryKey(), &last) {
		h.r.Emit(run.Notice{Message: "no hunt of this repository has finished yet, so all of it is hunted"})
		return
	}
	x := h.r.x
	changed := func(at finding.Location) bool { return x.Digest(at.Path) != last.Cited[at.Path] }
	maps.DeleteFunc(last.Files, func(path, digest string) bool { return x.Digest(path) != digest || x.Role(path) != lookup.Own })
	for _, f := range last.Findings {
		if !slices.ContainsFunc(f.Places(), changed) {
			h.kept.Findings = append(h.kept.Findings, f)
			continue
		}
		for _, at := range f.Places() {
			delete(last.Files, at.Path)
		}
	}
	maps.Copy(h.kept.Files, last.Files)
}

// remember notes a finished hunt for a later incremental one.
func (h *Hunt) remember(ctx context.Context, findings []finding.Finding, checked map[string]string) {
	last := memory{Findings: findings, Files: checked, Cited: map[string]string{}}
	for _, f := range findings {
		for _, at := range f.Places() {
			last.Cited[at.Path] = h.r.x.Digest(at.Path)
		}
	}
	h.r.save(ctx, h.memoryKey(), last)
}

// A Catch is what a hunt came back with.
type Catch struct {
	// Findings are those that were found before, some now explained or surer, and then the new ones.
	Findings []finding.Finding
	Summary  run.Hunt
	Specs    []run.SpecSuggestion
	Gaps     []run.Gap
	// Checked lists the files that were hunted in full.
	Checked []string
}

// Run hunts in each area. An area that fails becomes a gap, and the others go on.
func (h *Hunt) Run(ctx context.Context) Catch {
	answers, errs := make([]*Answer, len(h.Areas)), make([]error, len(h.Areas))
	h.r.each(ctx, run.PhaseHunt, len(h.Areas), func(ctx context.Context, i int) {
		if answers[i], errs[i] = h.hunt(ctx, h.Areas[i], h.r.planned()); answers[i] != nil {
			h.r.Emit(run.AreaDone{Paths: h.Areas[i].Paths(), Findings: h.merge(answers[i].Findings)[len(h.Found):]})
		}
	})
	catch := Catch{Summary: run.Hunt{Areas: len(h.Areas), NotAsked: len(h.beyond), Libraries: h.libraries, UnchangedFiles: len(h.kept.Files)}}
	all := Answer{Findings: h.kept.Findings, Files: map[string]string{}}
	checked, undone := maps.Clone(h.kept.Files), slices.Clone(h.beyond)
	for i, a := range h.Areas {
		all.add(answers[i])
		if errs[i] != nil {
			gap := h.r.gap(errs[i])
			gap.Paths = a.Paths()
			catch.Gaps, undone = append(catch.Gaps, gap), append(undone, a)
			continue
		}
		catch.Summary.Checked++
		maps.Copy(checked, digests(h.r.x, a.Paths()...))
	}
	for _, a := range undone {
		for _, path := range a.Paths() {
			delete(checked, path)
		}
	}
	if len(catch.Gaps) == 0 && h.Changed == nil && h.Mine == nil {
		h.remember(ctx, distinct(all.Findings), checked)
	}
	catch.Findings, catch.Specs, catch.Checked = h.merge(all.Findings), h.newSpecs(all.Specs), slices.Sorted(maps.Keys(checked))
	catch.Summary.Dropped = all.Dropped
	return catch
}

// hunt gets one area checked. With an error, the answer may hold what was found before it.
func (h *Hunt) hunt(ctx context.Context, a area.Area, planned frame) (*Answer, error) {
	task := h.task(a, planned)
	if task == nil || h.size(planned) < leastPack {
		return nil, h.r.noRoom(planned)
	}
	return h.r.resolve(ctx, task, func(f frame) (*Answer, error) {
		if h.size(f) < leastPack {
			return nil, h.r.noRoom(f)
		}
		if fitted := h.task(a, f); fitted != nil {
			return h.r.ask(ctx, fitted, f, agent.Limits{Turns: cmp.Or(h.MaxTurns, DefaultMaxTurns), ReadLines: 300, Matches: 50})
		}
		parts := area.Split(h.r.x, a.Pieces, h.Found, h.size(f))
		if len(parts) == 1 {
			return nil, h.r.noRoom(f)
		}
		whole := &Answer{Files: map[string]string{}}
		for _, part := range parts {
			answer, err := h.hunt(ctx, part, f)
			if whole.add(answer); err != nil {
				return whole, err
			}
		}
		return whole, nil
	})
}

func (a *Answer) add(more *Answer) {
	if more != nil {
		a.Findings, a.Specs, a.Dropped = slices.Concat(a.Findings, more.Findings), slices.Concat(a.Specs, more.Specs), a.Dropped+more.Dropped
		maps.Copy(a.Files, more.Files)
	}
}
