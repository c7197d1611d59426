package mcp

import (
	"context"
	"path/filepath"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/threat"
)

func (s *Server) addVerifyTool() {
	add(s, tool{name: "verify_code_security", title: "Verify changed code",
		description: "Call this after you edit code. It analyzes the changed files within their whole repository, and returns each finding that starts, " +
			"passes or ends in them, with its trace and repair, and the checklist for the components. It uses no model and no network."}, s.verify)
}

type verifyArguments struct {
	Files []string `json:"files,omitempty" jsonschema:"The files that you changed, from the project's folder. Default: what git shows as changed or untracked."`
	components
	project
	MinSeverity finding.Severity `json:"min_severity,omitempty" jsonschema:"Leave out findings below this."`
	paging
	ChecklistOffset position `json:"checklist_offset,omitempty" jsonschema:"Where the checklist's page starts: its last next_offset."`
}

type verifyAnswer struct {
	outcome
	Files []string `json:"files" jsonschema:"The files that were verified."`
	Facts []string `json:"facts"`
	// Suppressed shows an agent, and whoever reads its transcript, what was excused and not repaired.
	Suppressed []string `json:"suppressed,omitempty"`
	Hidden     int      `json:"hidden,omitempty" jsonschema:"The findings of lower confidence, which are not listed."`
	findingPage
	Checklist *checklist `json:"checklist,omitempty" jsonschema:"For you to confirm by reading the code. A scan can show that a countermeasure is missing, but not that it is there."`
	Warnings  []string   `json:"warnings,omitempty"`
}

type checklist struct {
	Components []string `json:"components"`
	Suggested  bool     `json:"suggested,omitempty" jsonschema:"Set when you named no components, and these were picked from the files' routes, names and findings."`
	paged
	Checks []checkView `json:"checks" jsonschema:"Those with findings come first, and then the worst."`
}

type checkView struct {
	threat.Entry
	Severity finding.Severity `json:"severity"`
	How      string           `json:"how"`
	Findings []string         `json:"findings,omitempty" jsonschema:"The findings that suggest it is missing."`
}

func (s *Server) verify(ctx context.Context, request *sdk.CallToolRequest, in verifyArguments) (*verifyAnswer, error) {
	if in.Path == "" && len(in.Files) > 0 {
		in.Path = s.roots.holding(in.Files[0])
	}
	r, err := s.roots.open(ctx, in.Path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var picked selection
	if len(in.Files) > 0 {
		picked, err = s.namedFiles(targetOf(r), in.Files)
	} else {
		picked, err = changedFiles(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	library, err := s.libraryFor(r, in.components)
	if err != nil {
		return nil, err
	}
	result, err := s.scanFiles(ctx, request, r, picked.files)
	if err != nil {
		return nil, err
	}
	findings := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return f.Origin == finding.OriginAnalyzer && slices.ContainsFunc(f.Places(), func(at finding.Location) bool { return picked.secretsOnly[at.Path] })
	})
	summary := &result.Summary
	out := &verifyAnswer{outcome: verified(r, *summary, findings, picked), Hidden: summary.Counts.Hidden, Warnings: result.warnings,
		Files:      listed(summary.Subject.Paths),
		Facts:      factsOf(summary)[:1],
		Suppressed: phrase.Items(voice, result.Suppressed, maxListed, voice.Suppressed)}
	if in.Offset == 0 {
		if out.Checklist, err = checklistFor(library, in, threat.Facts{Routes: result.Routes, Findings: findings, Files: summary.Subject.Paths}); err != nil {
			return nil, err
		}
	}
	out.findingPage, err = s.pageOfFindings(result.Result, findings, in.MinSeverity, in.paging, false)
	return out, err
}

// scanFiles scans files with the project around them.
func (s *Server) scanFiles(ctx context.Context, request *sdk.CallToolRequest, project *repo.Repo, files []string) (scanned, error) {
	own, err := repo.Open(ctx, files)
	if err != nil {
		return scanned{}, fail(invalidArguments, "Verify one project's files in each call.", "%v", err)
	}
	defer own.Close()
	folder := targetOf(project)
	if own.Git && (project.Git || within(folder, own.Root)) {
		return s.scan(ctx, request, s.analysisOf(files...))
	}

	// Outside git, a scan of files cannot tell where their project ends, and would miss their callers.
	// So the findings come from a scan of the project, and only the coverage from one of the files.
	if slices.ContainsFunc(files, func(name string) bool { return !within(folder, name) }) {
		return scanned{}, fail(invalidArguments, "Give their project's folder as path.", "some of the files are not in %s", folder)
	}
	whole, err := s.scan(ctx, request, s.analysisOf(append([]string{folder}, files...)...))
	if err != nil {
		return whole, err
	}
	alone, err := s.scan(ctx, nil, s.analysisOf(files...))
	if err != nil {
		return alone, err
	}
	summary := &whole.Summary
	summary.Status, summary.Stopped, summary.Coverage = alone.Summary.Status, alone.Summary.Stopped, alone.Summary.Coverage
	if named := summary.Subject.Paths; len(named) > len(own.Targets) {
		summary.Subject.Paths = slices.DeleteFunc(named, func(path string) bool { return filepath.Join(summary.Subject.Root, path) == folder })
	}
	elsewhere := func(at finding.Location) bool {
		return !slices.ContainsFunc(files, func(name string) bool { return within(name, filepath.Join(summary.Subject.Root, at.Path)) })
	}
	apart := func(f finding.Finding) bool { return len(slices.DeleteFunc(f.Places(), elsewhere)) == 0 }
	whole.Findings, whole.Suppressed = slices.DeleteFunc(whole.Findings, apart), slices.DeleteFunc(whole.Suppressed, apart)
	whole.Routes = slices.DeleteFunc(whole.Routes, func(route finding.Route) bool { return elsewhere(route.Location) })
	summary.Counts.Hidden = len(slices.DeleteFunc(whole.Hidden, apart))
	return whole, nil
}

// checklistFor returns nil if no component applies.
func checklistFor(library *threat.Library, in verifyArguments, facts threat.Facts) (*checklist, error) {
	list, page := &checklist{Components: in.ComponentIDs}, paging{Offset: in.ChecklistOffset, Limit: maxPageItems}
	if len(list.Components) == 0 { // nobody asked for this one, so it comes in small pages
		list.Components, list.Suggested, page.Limit = threat.IDs(library.Suggest("", facts)), true, maxListed
	}
	checks, err := library.Checklist(list.Components, facts.Findings)
	if len(checks) == 0 || err != nil {
		return nil, err
	}
	list.Checks, list.paged, err = pageOf(checks, page, func(c *threat.Check) checkView {
		return checkView{c.Entry, c.Severity, c.How, c.Findings[:min(len(c.Findings), maxListed)]}
	})
	return list, err
}

// verified is stricter than the gate, which lets a small gap pass. Each of these files was asked about.
func verified(r *repo.Repo, s run.Summary, findings []finding.Finding, picked selection) outcome {
	if s.Stopped != nil && s.Stopped.Reason == run.StopOtherLanguages {
		s.Stopped = nil // its advice is about flags, and the languages are named anyway
	}
	out := outcomeOf(&s)
	if paths := picked.unanalyzed(r); len(paths) > 0 {
		out.Unchecked = append(out.Unchecked, "Only searched for secrets, so read these yourself: "+voice.Language.Join(listed(paths)))
	}
	if len(picked.skipped) > 0 {
		out.Unchecked = append(out.Unchecked, "Changed, and left out as from any scan: "+voice.Language.Join(listed(picked.skipped)))
	}
	if len(picked.leftOut) > 0 {
		out.Unchecked = append(out.Unchecked, "Changed, and not verified: "+voice.Language.Join(listed(picked.leftOut)))
	}
	if len(picked.leftOut) > 0 || len(s.Coverage.Problems) > 0 || voice.OtherLanguages(&s) != "" {
		out.Status = run.StatusIncomplete
	}
	switch {
	case slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Blocks }):
		out.Result = run.GateBlocked
	case slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.NeedsPerson }):
		out.Result = run.GateNeedsPerson
	case out.Status != run.StatusCompleted:
		out.Result = run.GateIncomplete
	default:
		out.Result = run.GatePassed
	}
	return out
}
