// Package analysis is the analyzer's front door: files go in, findings and routes come out.
package analysis

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/lang/javascript"
	"github.com/sluice/sluice/internal/analysis/link"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/analysis/syntax"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/analysis/template"
	"github.com/sluice/sluice/internal/analysis/workflow"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/scope"
)

// Options configure one analysis.
type Options struct {
	// Specs are the team's own spec files, by repository path.
	Specs map[string][]byte
	// DistrustSpecs lets Specs add findings, and never hide one.
	DistrustSpecs bool
	// Index asks for Result.Index, which takes a little longer.
	Index bool
	// Proofs adds Index.Sinks, which takes several times as long.
	Proofs bool
	// ProofsIn, if set, returns the only files whose sinks need proofs. Solve calls it.
	ProofsIn func() map[string]bool
	// CacheDir is a folder for this repository's lowered files. Empty turns the cache off.
	CacheDir string

	// outlinesOnly lets tests see how the largest projects are solved.
	outlinesOnly bool
}

// An Analyzer collects files and then solves them together.
type Analyzer struct {
	specs   []*spec.File
	options Options
	cache   *cache

	mu        sync.Mutex
	parts     map[*frontEnd]*part
	manifests map[string][]byte
	templates template.Set
	// workflows holds the findings in workflows, which need no solving.
	workflows []finding.Finding
	idle      []*worker
	// background covers loading specs and saving the cache.
	background sync.WaitGroup
}

// A part is one language's share of the project.
type part struct {
	files   []*ir.File
	library func() (*spec.Library, error)
}

type worker struct {
	parser  syntax.Parser
	builder ir.Builder
}

// FileResult says how far one file could be analyzed.
type FileResult struct {
	// Err is why the file was left out: a crash, a limit, or text that does not parse at all.
	Err error
	// Partial is why some of the file was left out, such as "syntax error at line 12".
	Partial string
	// Cached is set when the file did not need parsing.
	Cached bool
}

// A Gap is a function where the solver met one of its bounds and was less exact.
type Gap = taint.Gap

// Result is what the analyzer found, in a stable order. Findings have no ID yet.
type Result struct {
	Findings []finding.Finding
	Routes   []finding.Route
	Gaps     []Gap
	// Index is empty unless Options.Index is set.
	Index Index
}

// New checks the team's specs and starts an analysis. A mistake in a spec is an
// error with its file, line and a suggestion.
func New(options Options) (*Analyzer, error) {
	a := &Analyzer{options: options, cache: openCache(options.CacheDir), parts: map[*frontEnd]*part{}, manifests: map[string][]byte{}}
	var ids []string
	for _, end := range frontEnds() {
		ids = append(ids, end.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(options.Specs)) {
		file, err := spec.Parse(name, options.Specs[name], ids)
		if err != nil {
			return nil, err
		}
		a.specs = append(a.specs, file)
	}
	return a, nil
}

// Add parses one file. It is safe for concurrent use, and does not keep text,
// which is UTF-8 with "\n" line ends and no byte-order mark.
func (a *Analyzer) Add(ctx context.Context, path string, text []byte) (result FileResult) {
	if workflow.Is(path) {
		found, err := workflow.Check(path, text)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.workflows = append(a.workflows, found...)
		return FileResult{Err: err}
	}
	end, _ := frontEndFor(path + scope.ScriptExtension(path, text))
	if template.MayBe(path) {
		a.templates.Add(path, text)
		if host, _ := hostOf(path); host != nil {
			a.partFor(host) // its solver checks the template even if no code renders it
		}
		if end == nil {
			if text = javascript.PageScript(text); text == nil {
				return result
			}
			end, _ = frontEndFor(".js")
		}
	}
	if end == nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.manifests[path] = bytes.Clone(text)
		return result
	}
	p := a.partFor(end)
	var encoded []byte
	encoded, result.Cached, result.Err = a.cache.load(path, text, func() ([]byte, error) { return a.lower(ctx, end, path, text) })
	if result.Err != nil {
		return result
	}
	file := ir.Decode(path, encoded)
	result.Partial = file.String(file.Damage)
	a.mu.Lock()
	defer a.mu.Unlock()
	p.files = append(p.files, file)
	return result
}

func (a *Analyzer) partFor(end *frontEnd) *part {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.parts[end] == nil {
		library := sync.OnceValues(func() (*spec.Library, error) { return a.compile(end, !a.options.DistrustSpecs) })
		a.parts[end] = &part{library: library}
		a.background.Go(func() { _, _ = library() }) // Solve gets the error
	}
	return a.parts[end]
}

func (a *Analyzer) teamSpecs(end *frontEnd) []*spec.File {
	return slices.DeleteFunc(slices.Clone(a.specs), func(file *spec.File) bool { return file.Language != end.ID })
}

func (a *Analyzer) compile(end *frontEnd, withTeamSpecs bool) (*spec.Library, error) {
	files, err := end.specs()
	if withTeamSpecs {
		files = slices.Concat(files, a.teamSpecs(end))
	}
	return spec.Compile(files), err
}

func (a *Analyzer) lower(ctx context.Context, end *frontEnd, path string, text []byte) (encoded []byte, err error) {
	w := new(worker)
	a.mu.Lock()
	if last := len(a.idle) - 1; last >= 0 {
		w, a.idle = a.idle[last], a.idle[:last]
	}
	a.mu.Unlock()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("internal error: %v", failure)
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		a.idle = append(a.idle, w)
	}()
	w.builder.Reset(path)
	if scope.ScriptExtension(path, text) == ".ts" {
		path += ".ts" // the front end picks its grammar by the name
	}
	body, err := end.Lower(&w.builder, lang.Source{Path: path, Text: text, Context: ctx, Parser: &w.parser})
	if err != nil {
		return nil, err
	}
	return w.builder.Finish(body).Encode(), nil
}

// Imported returns those candidates that the files added so far import and that are not
// added yet. To analyze a folder with what it imports, add them and ask again until none is left.
func (a *Analyzer) Imported(candidates []string) (imported []string) {
	for end, p := range a.parts {
		var all, waiting []string
		added := map[string]bool{}
		for _, file := range p.files {
			all, added[file.Path] = append(all, file.Path), true
		}
		for _, path := range candidates {
			if own, _ := frontEndFor(path); own == end && !added[path] {
				waiting = append(waiting, path)
			}
		}
		all = append(all, waiting...)
		slices.Sort(all)
		imported = append(imported, link.Imported(p.files, waiting, end.NewResolver(all, a.manifestsOf(end)))...)
	}
	slices.Sort(imported)
	return imported
}

func (a *Analyzer) manifestsOf(end *frontEnd) map[string][]byte {
	own := maps.Clone(a.manifests)
	maps.DeleteFunc(own, func(path string, _ []byte) bool { return end.Manifest == nil || !end.Manifest(path) })
	return own
}

// Solve analyzes everything added. It calls read, from several goroutines, for the text of templates and of files that it cites.
func (a *Analyzer) Solve(ctx context.Context, read func(path string) ([]byte, error)) (*Result, error) {
	a.background.Go(a.stopWorkers)
	a.background.Go(a.cache.save)
	settings := sync.OnceValue(func() map[string]string { return readSettings(a.manifests) })
	outputs := make([]*solution, len(frontEnds()))
	var group errgroup.Group
	for i, end := range frontEnds() {
		if p := a.parts[end]; p != nil {
			group.Go(func() (err error) {
				outputs[i], err = a.solve(ctx, end, p, settings, a.templates.For(end.ID, read))
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return describe(outputs, a.workflows, read)
}

// A solution is what the solver found in one language.
type solution struct {
	*taint.Output
	project *link.Project
}

func (a *Analyzer) solve(ctx context.Context, end *frontEnd, p *part, settings func() map[string]string, views *template.Views) (*solution, error) {
	slices.SortFunc(p.files, func(x, y *ir.File) int { return strings.Compare(x.Path, y.Path) })
	in := taint.Input{Project: link.New(end.Language, p.files, a.manifestsOf(end)), Traits: end.Traits, Settings: settings, Views: views, Index: a.options.Index || a.options.Proofs, OutlinesOnly: a.options.outlinesOnly}
	in.Operations = func() []taint.Operation { return readOperations(a.manifests) }
	var err error
	if in.Library, err = p.library(); err != nil {
		return nil, err
	}
	out, err := taint.Solve(ctx, in)
	if a.options.ProofsIn != nil {
		wanted := a.options.ProofsIn()
		in.NeedsProof = func(path string) bool { return wanted[path] }
	}
	if err == nil && a.options.Proofs {
		out.Index.Sinks, err = prove(ctx, in)
	}
	if err != nil || !a.options.DistrustSpecs || len(a.teamSpecs(end)) == 0 {
		return &solution{out, in.Project}, err
	}
	// Even a sink changes what its call returns, so only a second solution can be sure to hide nothing.
	if in.Library, err = a.compile(end, true); err != nil {
		return nil, err
	}
	more, err := taint.Solve(ctx, in)
	if err != nil {
		return nil, err
	}
	out.Bugs, out.Routes = append(out.Bugs, more.Bugs...), append(out.Routes, more.Routes...)
	return &solution{out, in.Project}, nil
}

// prove solves again for the sinks alone. Proofs assume the worst of callers and checks, which is no ground for a finding.
func prove(ctx context.Context, in taint.Input) ([]*taint.Sink, error) {
	if in.NeedsProof != nil && !slices.ContainsFunc(in.Project.Files, func(file *ir.File) bool { return in.NeedsProof(file.Path) }) {
		return nil, nil
	}
	in.Proofs = true
	out, err := taint.Solve(ctx, in)
	if err != nil {
		return nil, err
	}
	return out.Index.Sinks, nil
}

func (a *Analyzer) stopWorkers() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, w := range a.idle {
		w.parser.Close()
	}
	a.idle = nil
}

// Close stops the parser processes and finishes writing the cache.
func (a *Analyzer) Close() {
	a.stopWorkers()
	a.background.Wait()
}
