package web

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
)

// linesAround is how much of a long file is shown on each side of the line asked for.
const linesAround = 1500

// filePage shows a file that the run cites, masked. Where it cannot vouch for the mask, it shows only the lines that the run kept.
func (v *visit) filePage() error {
	name := v.r.FormValue("path")
	line, _ := strconv.Atoi(v.r.FormValue("line"))
	if !v.cites(name) {
		return missing("this run does not cite that file, so the app does not show it")
	}
	lines, caveat := v.readMasked(name, min(max(line, 1), repo.MaxFileSize))
	if lines == nil {
		lines = v.run.Sources[name]
	}
	file := v.run.File(name, lines, v.r.FormValue("finding"))
	file.Caveat = caveat
	return v.page("file", "findings", path.Base(name), file)
}

func (v *visit) cites(name string) bool {
	isIt := func(at finding.Location) bool { return at.Path == name }
	for f := range v.run.Each {
		places := f.Places()
		if f.Verdict != nil {
			for _, e := range f.Verdict.Evidence {
				places = append(places, e.Location())
			}
		}
		if f.Dependency != nil {
			places = append(places, f.Dependency.Uses...)
		}
		if f.Placed() && slices.ContainsFunc(places, isIt) {
			return name != ""
		}
	}
	return slices.ContainsFunc(v.run.Routes, func(r finding.Route) bool { return isIt(r.Location) }) ||
		slices.ContainsFunc(v.run.Packages, func(p run.Package) bool { return p.Path == name })
}

// readMasked returns the lines around one, or else nil. The caveat says why any are missing.
func (v *visit) readMasked(name string, line int) (lines map[int]string, caveat string) {
	if lookup.IsCredentials(name) {
		return nil, v.say("This is a file of credentials, so only the lines of its findings are shown.")
	}
	text, err := v.readUnchanged(name)
	var masking []finding.Finding
	if err == nil {
		masking, err = v.credentials()
	}
	if err != nil {
		return nil, v.say("Only the lines that the run kept are shown: %s.", explain(err))
	}
	file := code.New(func(string) ([]byte, error) { return text, nil }, nil, masking)
	kept := v.run.Sources[name]
	for number, was := range kept {
		if !code.Fits(file.Masked(name).Line(number), was) {
			return nil, v.say("Only the lines that the run kept are shown: %s.", errChanged.Error())
		}
	}
	lines = map[int]string{}
	file.Masked(name).Keep(lines, finding.Location{StartLine: line, EndLine: line}, linesAround)
	if len(lines) < len(file.Lines(name)) {
		caveat = v.say("This file is long, so only the part around line %s is shown.", line)
	}
	// As in the reports, a secret's neighbours are left out, since they are often secrets too.
	for _, f := range masking {
		for _, at := range f.Places() {
			for number := at.StartLine - run.ContextLines; at.Path == name && number <= min(at.EndLine, line+linesAround)+run.ContextLines; number++ {
				delete(lines, number)
				caveat = v.say("Secrets are masked, and the lines next to them are left out.")
			}
		}
	}
	maps.Copy(lines, kept)
	return lines, caveat
}

var errChanged = errors.New("the file has changed since then; scan again to see all of it")

// readUnchanged refuses a file that was written after the run, since it may hold a key that the run does not know of.
func (v *visit) readUnchanged(name string) ([]byte, error) {
	r, err := repo.Open(v.ctx, []string{v.project.Root})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	text, err := r.Read(name)
	if err != nil {
		return nil, repo.Cause(err)
	}
	switch info, err := r.Lstat(name); {
	case err != nil:
		return nil, repo.Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a link to another file")
	case info.ModTime().After(v.run.Started):
		return nil, errChanged
	}
	return text, nil
}

// credentials returns the findings whose code is a credential. Some keys are known only by how the code uses them,
// and a run that is not a whole scan may have left those findings out, so then the analyzer is asked.
func (v *visit) credentials() (found []finding.Finding, err error) {
	keep := func(f *finding.Finding) {
		if rule.QuotesSecret(f) {
			found = append(found, *f)
		}
	}
	for f := range v.run.Each {
		keep(f)
	}
	s := &v.run.Summary
	if !s.Triage && !s.Shard.Valid() && len(s.Subject.Paths) == 0 && slices.Contains(s.Coverage.Stages, run.StageCode) {
		return found, nil
	}
	solved, _, err := pipeline.Inspect(v.ctx, v.options(v.project.Root))
	if err != nil {
		return nil, err
	}
	for i := range solved.Findings {
		keep(&solved.Findings[i])
	}
	return found, nil
}
