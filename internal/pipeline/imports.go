package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/sarif"
	"github.com/sluice/sluice/internal/scanner"
)

// imports are other scanners' logs, and the findings made of them.
type imports struct {
	files []*sarif.File
	// absent are the scanners that could not run.
	absent   []run.Scanner
	findings []finding.Finding
	// refs are the results behind each finding, by its Scanner, which every copy of a finding shares.
	refs map[*finding.Scanner][]sarif.Ref
}

func readSARIF(names []string) ([]*sarif.File, error) {
	var files []*sarif.File
	for _, name := range names {
		text, err := repo.ReadDataOutside(name)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w; name the SARIF file that the scanner wrote", name, err)
		}
		file, err := sarif.Read(name, text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// gather reads the SARIF files, and runs the scanners. One of those that fails leaves the run incomplete.
func (s *scan) gather(ctx context.Context) (err error) {
	if s.imports.files, err = readSARIF(s.sarifFiles); err != nil {
		return err
	}
	for _, name := range s.With {
		var file *sarif.File
		text, err := scanner.Run(ctx, name, s.repo, s.Offline)
		if err == nil {
			file, err = sarif.Read(name+"'s output", text)
		}
		if err != nil {
			s.imports.absent = append(s.imports.absent, run.Scanner{Name: name, Failure: excerpt.Mask("", err.Error())})
		} else {
			s.imports.files = append(s.imports.files, file)
		}
	}
	return nil
}

func (s *scan) scannerPaths() *sarif.Paths {
	var listed []string
	for _, f := range s.files {
		listed = append(listed, f.path)
	}
	folder := "."
	if s.sarifFiles != nil && s.repo.Targets[0].IsFolder {
		folder = s.repo.Targets[0].Path
	}
	return sarif.NewPaths(s.repo.Root, folder, listed)
}

// reportedFiles returns the files that the scanners' results name.
func (s *scan) reportedFiles() map[string]bool {
	paths, reported := s.scannerPaths(), map[string]bool{}
	for _, file := range s.imports.files {
		for i := range file.Runs {
			for _, path := range paths.Resolve(&file.Runs[i]) {
				reported[path] = true
			}
		}
	}
	return reported
}

// place makes findings of the results, and counts them. A result that an earlier run also has makes no second finding.
func (s *scan) place() {
	coverage := &s.record.Result.Summary.Coverage
	coverage.Scanners = s.imports.absent
	if len(s.imports.files) == 0 {
		return
	}
	paths := s.scannerPaths()
	// Placing shows no code, so this view need not know what to mask.
	view := code.New(s.read, nil, nil)
	type identity struct {
		rule, message string
		at            finding.Location
		copy          int
	}
	s.imports.refs = map[*finding.Scanner][]sarif.Ref{}
	seen, masked := map[identity]*finding.Scanner{}, map[string]string{}
	mask := func(text string) string {
		if _, done := masked[text]; !done {
			masked[text] = strings.Join(strings.Fields(excerpt.Mask("", text)), " ")
		}
		return masked[text]
	}
	for i, file := range s.imports.files {
		for j := range file.Runs {
			r := &file.Runs[j]
			count := run.Scanner{Name: r.Tool, Results: len(r.Results)}
			if r.Failed {
				count.Failure = "it says that it did not finish, so results may be missing"
			}
			resolved, copies := paths.Resolve(r), map[identity]int{}
			for _, result := range r.Results {
				f := convert(result, r.Tool, resolved, view, mask)
				if !f.Placed() {
					count.Unplaced++
				} else if !s.takes(s.byPath[f.Location.Path]) {
					count.Excluded++
					continue
				}
				key := identity{rule: f.Rule, message: result.Message, at: f.Location}
				copies[key]++
				if key.copy = copies[key]; seen[key] == nil {
					seen[key], s.imports.findings = f.Scanner, append(s.imports.findings, f)
				}
				s.imports.refs[seen[key]] = append(s.imports.refs[seen[key]], sarif.Ref{File: i, Run: j, Result: result.Index})
			}
			coverage.Scanners = append(coverage.Scanners, count)
		}
	}
	// Findings at one place get their ids in this order, which must not be the scanner's.
	slices.SortStableFunc(s.imports.findings, func(a, b finding.Finding) int { return strings.Compare(a.Description.Message, b.Description.Message) })
}

// takes reports whether another scanner's results in a file belong to this run.
// Whoever brings a SARIF file has chosen its scope, so there only an exclusion leaves one out.
func (s *scan) takes(f *file) bool {
	if s.sarifFiles != nil {
		return f.Skip != run.SkipExcluded
	}
	return f.Named && f.Skip == ""
}

func convert(result sarif.Result, tool string, resolved map[string]string, view *code.View, mask func(string) string) finding.Finding {
	f := finding.Finding{Rule: result.Rule, Severity: result.Severity, Confidence: finding.ConfidenceMedium, Origin: finding.OriginScanner,
		Location: result.Location, Scanner: &finding.Scanner{Name: tool},
		Description: &finding.Description{Title: mask(result.Title), Message: mask(result.Message), CWEs: result.CWEs}}
	if rule.QuotesSecret(&f) {
		f.Description.Message = excerpt.MaskQuoted(f.Description.Message)
	} else if result.Fingerprint != "" { // that of a credential may be a hash of it
		f.Scanner.Fingerprint = code.Digest(result.Fingerprint)
	}
	// locate makes the columns whole, and reports whether the repository has the lines.
	locate := func(at finding.Location) (finding.Location, bool) {
		at.Path = resolved[at.Path]
		if len(view.LinesAt(at)) == 0 {
			at.EndLine = at.StartLine
			return at, false
		}
		whole := view.WholeLines(at)
		if at.StartColumn == 0 || at.EndLine == at.StartLine && at.EndColumn != 0 && at.EndColumn <= at.StartColumn {
			return whole, true
		}
		if at.EndColumn == 0 || at.EndLine > whole.EndLine {
			at.EndLine, at.EndColumn = whole.EndLine, whole.EndColumn
		}
		return at, true
	}
	if f.Scanner.Unplaced = resolved[result.Location.Path] == ""; f.Placed() {
		at, exists := locate(result.Location)
		// Scanners cut snippets short, so only the start is compared.
		seen, _, _ := strings.Cut(strings.TrimSpace(result.Snippet), "\n")
		if seen = code.Squeeze(seen); seen == "requireslogin" || rule.QuotesSecret(&f) {
			seen = ""
		}
		f.Location = at
		f.Scanner.Stale = at.StartLine > 0 && (!exists || !strings.Contains(code.Squeeze(strings.Join(view.LinesAt(at), "")), seen[:min(len(seen), 100)]))
		for i, step := range result.Trace {
			kind := finding.StepFlow
			if i == len(result.Trace)-1 {
				kind = finding.StepSink
			} else if i == 0 {
				kind = finding.StepSource
			}
			if at, exists := locate(step); exists && len(result.Trace) > 1 {
				f.Trace = append(f.Trace, finding.Step{Kind: kind, Location: at})
			}
		}
	}
	if result.Suppressed != "" {
		f.Suppression = &finding.Suppression{Reason: mask(result.Suppressed), Location: f.Location}
	}
	return f
}

// triagedSARIF adds the verdicts to the scanners' own logs.
func (s *scan) triagedSARIF() ([]byte, error) {
	result := &s.record.Result
	all, byRef := result.All(), map[sarif.Ref]*finding.Finding{}
	byID := make(map[string]*finding.Finding, len(all))
	for i := range all {
		byID[all[i].ID] = &all[i]
		for _, ref := range s.imports.refs[all[i].Scanner] {
			byRef[ref] = &all[i]
		}
	}
	for from, id := range s.folded {
		for _, ref := range s.imports.refs[from] {
			byRef[ref] = byID[id]
		}
	}
	return sarif.Triaged(s.imports.files, byRef, s.policy.gate.Dismisses, s.view.Masked)
}
