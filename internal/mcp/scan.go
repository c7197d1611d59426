package mcp

import (
	"context"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
)

func (s *Server) addScanTools() {
	add(s, tool{name: "scan_repository", title: "Scan the project", connects: true,
		description: "Scan a whole project or folder for security bugs and secrets, and return the summary with a scan_id for get_findings. " +
			"It runs none of the code and writes nothing into the project. To check your own edits, verify_code_security is quicker."}, s.scanRepository)
	add(s, tool{name: "get_summary", title: "Summarize a scan",
		description: "Return how a stored scan ended: its result, counts of findings, and what went unchecked. Scans from the command line count too."}, s.getSummary)
	add(s, tool{name: "get_findings", title: "Read a scan's findings",
		description: "Return a page of a stored scan's findings, worst first, each with its trace and repair. With finding_id, return that one in full."}, s.getFindings)
}

// A reviewer is who hunts and judges beside the analyzer.
type reviewer string

const (
	noReview reviewer = "none"
	byAgent  reviewer = "agent"
	byModel  reviewer = "model"
)

// A focus names a built-in method of hunting.
type focus string

type scanArguments struct {
	Path   string   `json:"path,omitempty" jsonschema:"The folder or file to scan. Default: the server's first root."`
	Review reviewer `json:"review,omitempty" jsonschema:"Who hunts for what rules cannot see, and judges the findings: none; agent, which queues tasks for you; or model, the one that the user set up. Default: that model if there is one, and else none."`
	Quick  bool     `json:"quick,omitempty" jsonschema:"Review only the 40 riskiest areas."`
	NoHunt bool     `json:"no_hunt,omitempty" jsonschema:"Only judge the analyzer's findings."`
	Focus  focus    `json:"focus,omitempty" jsonschema:"What the review hunts for."`
}

// review narrows the operator's review. Nothing here can raise a limit or pick a connection. It returns nil for none.
func (s *Server) review(ctx context.Context, in scanArguments, target string, stage run.Stage) (*sluice.Review, error) {
	steers := in.Quick || in.NoHunt || in.Focus != ""
	switch {
	case in.Review == noReview && steers:
		return nil, fail(invalidArguments, `Leave them out, or set review to "agent".`, "quick, no_hunt and focus are about a review")
	case in.Review == noReview:
		return nil, nil
	case in.NoHunt && in.Focus != "":
		return nil, fail(invalidArguments, "Leave out one of them.", "focus is about the hunt, which no_hunt leaves out")
	}
	var r sluice.Review
	if s.Scan.Review != nil {
		r = *s.Scan.Review
	}
	if in.Review == byAgent {
		r.Model = sluice.Model{Provider: llm.Agent}
	}
	if r.NoHunt, r.Focus = in.NoHunt, string(in.Focus); in.Quick {
		r.Depth = "quick"
	}
	switch settings, err := llm.Resolve(r.Model, r.Env, string(stage), ""); {
	case err != nil:
		return nil, err
	case settings == nil && (steers || in.Review == byModel):
		return nil, fail(invalidArguments, `Set review to "agent" to do the review yourself, or ask the user to start the server with --profile NAME.`, "the server has no model")
	case settings == nil:
		r.Depth = "" // the operator's depth is for when there is a review
	case settings.Provider == llm.Agent:
		return &r, s.mayQueue(ctx, target)
	}
	return &r, nil
}

// storedScan runs a scan that get_findings and the command line can read afterwards. With no stage, it has those that sluice scan would.
func (s *Server) storedScan(ctx context.Context, request *sdk.CallToolRequest, in scanArguments, stages ...run.Stage) (*run.Result, *summary, error) {
	target, _, err := s.roots.resolve("", in.Path)
	if err != nil {
		return nil, nil, err
	}
	options := s.Scan
	options.Paths, options.Stages = []string{target}, stages
	if options.Review, err = s.review(ctx, in, target, append(stages, run.StageCode)[0]); err != nil {
		return nil, nil, err
	}
	result, err := s.scan(ctx, request, options)
	if err != nil {
		return nil, nil, err
	}
	out := summarize(result.Result)
	if out.Warnings = result.warnings; waitsForAgent(&result.Summary) {
		out.Next += project{in.Path}.reminder()
	}
	return result.Result, out, nil
}

func (s *Server) scanRepository(ctx context.Context, request *sdk.CallToolRequest, in scanArguments) (*summary, error) {
	_, out, err := s.storedScan(ctx, request, in)
	return out, err
}

// A scanChoice is the arguments that name a stored run.
type scanChoice struct {
	ScanID string `json:"scan_id,omitempty" jsonschema:"As scan_repository returned it. Default: the project's latest scan."`
	project
}

// stored returns a run of the roots. Another project's is as good as absent.
func (s *Server) stored(ctx context.Context, in scanChoice) (*run.Result, error) {
	r, err := s.roots.openAround(ctx, in.Path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	db, err := s.openStore(ctx)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	id := strings.TrimSpace(in.ScanID)
	if id == "" {
		entries, err := db.History(ctx, r.Root)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(entries, func(e run.Entry) bool { return s.roots.holdRun(e.Summary.Subject) })
		if i < 0 {
			return nil, fail(notFound, "Call scan_repository first.", "this project has no stored scan")
		}
		id = entries[i].Summary.RunID
	}
	absent := fail(notFound, "Give the whole id, leave scan_id out for the latest scan, or call scan_repository.", "no stored scan in the server's roots has the id %.60q", id)
	if len(id) != len("20060102-150405-abcdef") { // the store would take the start of an id, and name others that share it
		return nil, absent
	}
	record, err := db.Run(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !s.roots.holdRun(record.Result.Summary.Subject) {
		return nil, absent
	}
	if err != nil {
		return nil, err
	}
	return &record.Result, nil
}

func (s *Server) getSummary(ctx context.Context, _ *sdk.CallToolRequest, in scanChoice) (*summary, error) {
	result, err := s.stored(ctx, in)
	if err != nil {
		return nil, err
	}
	return summarize(result), nil
}

// A findingList is one of the three that a run keeps.
type findingList string

const (
	shownFindings      findingList = "shown"
	hiddenFindings     findingList = "hidden"
	suppressedFindings findingList = "suppressed"
)

type findingsArguments struct {
	scanChoice
	MinSeverity finding.Severity `json:"min_severity,omitempty" jsonschema:"Leave out findings below this."`
	List        findingList      `json:"list,omitempty" jsonschema:"shown (the default); hidden, of lower confidence; or suppressed by a comment or verdict."`
	FindingID   string           `json:"finding_id,omitempty" jsonschema:"Return only this finding, with its whole trace, risk and evidence."`
	paging
}

type findingsAnswer struct {
	ScanID string `json:"scan_id"`
	// Stages and Paths keep a scan of a part from passing for one of the whole.
	Stages []run.Stage `json:"stages"`
	Paths  []string    `json:"paths,omitempty" jsonschema:"What was scanned, if not all of root."`
	outcome
	findingPage
}

func (s *Server) getFindings(ctx context.Context, _ *sdk.CallToolRequest, in findingsArguments) (*findingsAnswer, error) {
	result, err := s.stored(ctx, in.scanChoice)
	if err != nil {
		return nil, err
	}
	findings := result.Findings
	id := strings.ToLower(strings.TrimSpace(in.FindingID))
	switch {
	case id != "":
		findings = slices.DeleteFunc(result.All(), func(f finding.Finding) bool { return !strings.HasPrefix(f.ID, id) })
		if len(findings) == 0 {
			return nil, fail(notFound, "Leave finding_id out to list them.", "scan %s has no finding %.60q", result.Summary.RunID, id)
		}
	case in.List == hiddenFindings:
		findings = result.Hidden
	case in.List == suppressedFindings:
		findings = result.Suppressed
	}
	summary := &result.Summary
	out := &findingsAnswer{ScanID: summary.RunID, Stages: summary.Coverage.Stages, Paths: listed(summary.Subject.Paths), outcome: outcomeOf(summary)}
	out.findingPage, err = s.pageOfFindings(result, findings, in.MinSeverity, in.paging, id != "")
	return out, err
}
