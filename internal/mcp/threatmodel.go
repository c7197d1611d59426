package mcp

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/textual"
	"github.com/sluice/sluice/internal/threat"
)

func (s *Server) addThreatModelTools() {
	add(s, tool{name: "perform_threat_model", title: "Model the project's threats",
		description: "Build a threat model from the library and a scan of the project: its components, its real entry points with their guards, and each threat " +
			"with the findings that bear it out. With no component_ids it covers those that the code and the task suggest. It writes nothing."}, s.threatModel)
	add(s, tool{name: "update_threat_model_file", title: "Write " + threat.File, writes: true, repeatable: true,
		description: "Write that threat model to " + threat.File + " in the project's folder, and keep whatever people wrote there. " +
			"No other tool writes into the project."}, s.updateThreatModel)
}

// A modelRequest is the arguments that say what a threat model covers.
type modelRequest struct {
	components
	Task string `json:"task,omitempty" jsonschema:"What the project or the planned feature does."`
	project
}

// survey scans a project for the facts of its threat model.
func (s *Server) survey(ctx context.Context, call *sdk.CallToolRequest, r *repo.Repo, in modelRequest) (*threat.Library, threat.Request, error) {
	request := threat.Request{Components: in.ComponentIDs, Task: in.Task}
	library, err := s.libraryFor(r, in.components)
	if err != nil {
		return nil, request, err
	}
	result, err := s.scan(ctx, call, s.analysisOf(targetOf(r)))
	if err != nil {
		return nil, request, err
	}
	request.Facts = threat.Survey(ctx, r, result.Result)
	return library, request, ctx.Err()
}

// A modelPart is one of a threat model's two long lists.
type modelPart string

const (
	threatsPart     modelPart = "threats"
	entryPointsPart modelPart = "entry_points"
)

type modelArguments struct {
	modelRequest
	Part modelPart `json:"part,omitempty" jsonschema:"The list to page through. Default: threats, whose first page also has the first entry points."`
	paging
}

// An overview is a threat model without its long lists.
type overview struct {
	Risk            finding.Severity `json:"risk_level,omitempty" jsonschema:"Missing if no component was recognized."`
	Components      []componentView  `json:"components,omitempty"`
	ThreatCount     int              `json:"threat_count"`
	EntryPointCount int              `json:"entry_point_count"`
	Unchecked       []string         `json:"unchecked,omitempty" jsonschema:"What the model could not see."`
}

func overviewOf(m *threat.Model) overview {
	if len(m.Components) == 0 {
		return overview{EntryPointCount: len(m.EntryPoints), Unchecked: append(m.Gaps, "No component was recognized, so this model says nothing of the risk. Give component_ids.")}
	}
	return overview{m.Risk, suggested(m.Components), len(m.Threats), len(m.EntryPoints), m.Gaps}
}

type entryPointView struct {
	Method     string   `json:"method"`
	Route      string   `json:"route,omitempty"`
	Handler    string   `json:"handler"`
	Path       string   `json:"path"`
	Line       int      `json:"line"`
	Guards     []string `json:"guards,omitempty" jsonschema:"What stands in front of the handler. None seen here is no proof that there is none."`
	Components []string `json:"components,omitempty"`
}

type assessmentView struct {
	threat.Assessment
	FindingsLeftOut int `json:"findings_left_out,omitempty"`
}

type modelAnswer struct {
	overview
	paged
	EntryPoints     []entryPointView        `json:"entry_points,omitempty"`
	Threats         []assessmentView        `json:"threats,omitempty" jsonschema:"Each has a status: found, no-finding or unchecked. None means that it is dealt with."`
	Countermeasures []threat.Countermeasure `json:"countermeasures,omitempty" jsonschema:"Those of this page's threats."`
	Notice          string                  `json:"notice"`
}

func (s *Server) threatModel(ctx context.Context, call *sdk.CallToolRequest, in modelArguments) (*modelAnswer, error) {
	r, err := s.roots.open(ctx, in.Path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	library, request, err := s.survey(ctx, call, r, in.modelRequest)
	if err != nil {
		return nil, err
	}
	m, err := library.Model(request)
	if err != nil {
		return nil, err
	}
	out := &modelAnswer{overview: overviewOf(m), Notice: dataNotice + " " + teamNotice}
	if in.Offset > 0 {
		out.Components = nil
	}
	if in.Part == entryPointsPart {
		in.Limit = cmp.Or(in.Limit, maxPageItems)
		out.EntryPoints, out.paged, err = pageOf(m.EntryPoints, in.paging, describeEntryPoint)
		return out, err
	}
	if in.Offset == 0 {
		if out.EntryPoints, _, err = pageOf(m.EntryPoints, paging{}, describeEntryPoint); err != nil {
			return nil, err
		}
	}
	out.Threats, out.Countermeasures, out.paged, err = pageOfThreats(m.Threats, m.Countermeasures, in.paging, func(a *threat.Assessment) (assessmentView, []string) {
		view := assessmentView{*a, max(len(a.Findings)-maxListed, 0)}
		view.Findings = a.Findings[:len(a.Findings)-view.FindingsLeftOut]
		return view, a.Countermeasures
	})
	return out, err
}

func describeEntryPoint(e *threat.EntryPoint) entryPointView {
	return entryPointView{e.Method, textual.Clip(e.Path, maxCode), textual.Clip(e.Handler, maxCode), e.Location.Path, e.Location.StartLine,
		phrase.Items(voice, e.Guards, maxListed, func(guard string) string { return textual.Clip(guard, maxCode) }), e.Components}
}

type updateArguments struct {
	modelRequest
	Fresh bool `json:"fresh,omitempty" jsonschema:"Drop the components that the file covers and this call does not. What people wrote still stays."`
}

type updateAnswer struct {
	Path      string `json:"path"`
	Action    string `json:"action" jsonschema:"created, updated or unchanged."`
	KeptLines int    `json:"kept_lines" jsonschema:"The lines that people wrote, which all stay."`
	overview
}

func (s *Server) updateThreatModel(ctx context.Context, call *sdk.CallToolRequest, in updateArguments) (*updateAnswer, error) {
	r, err := s.roots.open(ctx, in.Path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	// In a folder such as .claude/commands, a Markdown file is an order to an agent. A work tree there is a project.
	folder := targetOf(r)
	if below := filepath.ToSlash(strings.TrimPrefix(folder, s.roots.holding(folder))); strings.Contains(below, "/.") && (!r.Git || r.Root != folder) {
		return nil, fail(invalidArguments, "Give the project's folder as path.", "%s is not written in a hidden folder", threat.File)
	}
	library, request, err := s.survey(ctx, call, r, in.modelRequest)
	if err != nil {
		return nil, err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	update, err := library.UpdateFile(r, r.Targets[0].Path, request, in.Fresh)
	if err != nil {
		return nil, err
	}
	return &updateAnswer{filepath.Join(r.Root, filepath.FromSlash(update.Path)), update.Action, update.KeptLines, overviewOf(update.Model)}, nil
}
