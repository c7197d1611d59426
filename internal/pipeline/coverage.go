package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

// cover adds up what became of the files, and decides whether that is enough for a pass.
func (s *scan) cover() {
	summary := &s.record.Result.Summary
	c := &summary.Coverage
	if !s.runs(run.StageCode) {
		s.coverImporters()
		return
	}
	c.Stages = []run.Stage{run.StageCode}
	unfinished := map[string]bool{}
	for _, gap := range s.solved.Gaps {
		if !gap.Failed {
			continue
		}
		f := s.byPath[gap.Path]
		if f != nil {
			f.checked &^= run.CheckAnalyzer
		}
		if f == nil || f.Named || f.imported {
			unfinished[gap.Path] = true
			c.Problems = append(c.Problems, run.Problem{Path: gap.Path, Reason: run.ProblemUnfinished, Function: gap.Function, Detail: gap.Reason})
		}
	}

	failed := slices.ContainsFunc(c.Scanners, func(other run.Scanner) bool { return other.Failure != "" })
	scanned := len(c.Scanners) > 0 && !failed
	s.record.Files = make(map[string]run.Check, len(s.files))
	languages, skipped := map[string]run.Language{}, map[run.SkipReason]int{}
	var failedFiles, failedLines, otherLines, huntedLines int
	for _, f := range s.files {
		if f.gone || !f.Named && !f.visited {
			continue
		}
		s.record.Files[f.path] = f.checked
		if s.sarifFiles != nil {
			s.record.Files[f.path] = 0 // a triage reports none of Sluice's own findings
		}
		if scanned && s.takes(f) {
			s.record.Files[f.path] |= run.CheckScanner
		}
		if f.problem != nil && (f.reported() || f.imported) {
			c.Problems = append(c.Problems, *f.problem)
		}
		if !f.Named {
			continue
		}
		if f.checked&run.CheckSecrets != 0 {
			c.SecretFiles++
		}
		name := cmp.Or(f.language, scope.OtherLanguage(f.path+f.script))
		switch {
		case f.Skip != "":
			skipped[f.Skip]++
			continue
		case name == "":
			continue
		case f.language == "" && s.isHunted(f):
			huntedLines += f.lines
		case f.language == "":
			otherLines += f.lines
		case f.problem != nil && f.problem.Reason != run.ProblemPartial:
			failedFiles, failedLines = failedFiles+1, failedLines+f.lines
			continue
		default:
			c.Files, c.Lines = c.Files+1, c.Lines+f.lines
		}
		sum := languages[name]
		languages[name] = run.Language{Name: name, Files: sum.Files + 1, Lines: sum.Lines + f.lines, Analyzed: f.language != ""}
	}

	for _, language := range languages {
		c.Languages = append(c.Languages, language)
	}
	slices.SortFunc(c.Languages, func(a, b run.Language) int { return cmp.Or(b.Lines-a.Lines, strings.Compare(a.Name, b.Name)) })
	for reason, files := range skipped {
		c.Skipped = append(c.Skipped, run.Skipped{Reason: reason, Files: files})
	}
	slices.SortFunc(c.Skipped, func(a, b run.Skipped) int { return cmp.Or(b.Files-a.Files, cmp.Compare(a.Reason, b.Reason)) })
	slices.SortStableFunc(c.Problems, func(a, b run.Problem) int { return strings.Compare(a.Path, b.Path) })

	// Whoever names only files such as .env asks for no more than their secrets.
	onlySecretsAsked := c.SecretFiles == len(s.repo.Targets) &&
		!slices.ContainsFunc(s.repo.Targets, func(t repo.Target) bool { return t.IsFolder })
	var unchecked []string
	if s.change != nil {
		unchecked = s.uncheckedChanges()
	}
	if s.sarifFiles != nil {
		// What the analyzer left out is only what it could not help with.
		c.Languages = slices.DeleteFunc(c.Languages, func(l run.Language) bool { return !l.Analyzed })
		c.Skipped, c.Problems = []run.Skipped{}, []run.Problem{}
	}
	switch {
	case failed:
		summary.Stopped = &run.Stop{Reason: run.StopScannerFailed}
	case s.sarifFiles != nil:
	case unchecked != nil:
		summary.Stopped = &run.Stop{Reason: run.StopChangeUnchecked, Items: unchecked}
	case otherLines > c.Lines+failedLines && scanned:
	case otherLines > c.Lines+failedLines+huntedLines:
		summary.Stopped = &run.Stop{Reason: run.StopOtherLanguages}
	case 2*(failedFiles+len(unfinished)) > c.Files+failedFiles || failedLines > 0 && failedLines+otherLines > c.Lines:
		summary.Stopped = &run.Stop{Reason: run.StopMostlyFailed}
	case c.Files == 0 && huntedLines == 0 && !onlySecretsAsked:
		summary.Stopped = &run.Stop{Reason: run.StopNothingChecked}
	}
}

// coverImporters stands in for cover without the code stage. A file that could not be read may hide the use of a package.
func (s *scan) coverImporters() {
	summary := &s.record.Result.Summary
	s.record.Files = make(map[string]run.Check, len(s.files))
	for _, f := range s.files {
		if !f.gone && f.Named {
			s.record.Files[f.path] = 0
		}
		if f.problem != nil && f.analyzable() {
			summary.Coverage.Problems = append(summary.Coverage.Problems, *f.problem)
		}
	}
	summary.Stopped = &run.Stop{Reason: run.StopNothingChecked} // until a later stage has checked something
}
