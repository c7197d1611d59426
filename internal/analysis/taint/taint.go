// Package taint follows input through a project's IR to the places where it does harm.
//
// The solver is an abstract interpreter. It runs each module's top level, then every entry point,
// then whatever nothing called. One value carries types, constants, a string's shape and taint
// together, so calls are resolved as they are met and no call graph is built first. A function
// runs once for each shape of its inputs (summary.go), paths are merged where they meet
// (state.go), and checks are facts about an input's identity (fact.go). State that outlives a
// request only grows, and the runs that read it are repeated when it does.
//
// It ignores implicit flows and reflection, and limits.go lists where it trades precision for cost.
package taint

import (
	"context"
	"math/bits"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/link"
	"github.com/sluice/sluice/internal/analysis/spec"
	templates "github.com/sluice/sluice/internal/analysis/template"
)

// Input is one language's part of a project.
type Input struct {
	Project *link.Project
	Traits  lang.Traits
	Library *spec.Library
	Views   *templates.Views
	// Settings returns the values in the project's configuration files.
	Settings func() map[string]string
	// Operations returns the routes in the project's OpenAPI files.
	Operations func() []Operation
	// Index asks for Output.Index.
	Index bool
	// Proofs adds the sinks and their proofs to the index, at several times the cost.
	Proofs bool
	// NeedsProof, if set, leaves the sinks of other files unproven.
	NeedsProof func(path string) bool
	// OutlinesOnly gives no function a budget of exact summaries, as if all had spent theirs.
	OutlinesOnly bool
}

// flow is the part of the solver's state that belongs to the code now running.
type flow struct {
	frame *frame
	run   *run
	trail []assignment
	// facts below floor belong to callers.
	facts []fact
	floor int
	// dead: no path reaches this point.
	dead                        bool
	depth, loopDepth, unrolling int
	site                        site
}

type solver struct {
	flow
	ctx      context.Context
	project  *link.Project
	traits   lang.Traits
	library  *spec.Library
	settings func() map[string]string
	// These sinks are operations, not calls. Each is nil where the language is immune.
	keyedWrite, backtracking *spec.Sink

	modules        []*module
	classes        []*class
	filterRules    map[*class][]filterRule
	packageMembers map[packageMember][]*module
	namespaces     map[[2]string]*object
	wholes         map[partKey]*class
	// undeclared holds the names that no file declares.
	undeclared *object

	names                   names
	interned                map[uint64]*name
	captureNames            []*name
	smallInts               [maxListed + 2]*value
	libValues, libInstances map[*spec.Node]*value
	libStates               map[*spec.Node]*object
	patterns                map[string]*pattern

	scripts   scripts
	spellings spellings

	// starting: top-level code is still running, so the program is not whole yet.
	starting            bool
	standIns            uint64
	summaries, outlines map[uint64]*summary
	queue, staleRoots   []*root
	// round is 0 for top-level code, 1 for the first pass over the roots, and then counts the reruns.
	round       int
	exactBudget int32
	// loose are closures that may never be called where the solver can see.
	loose []*object

	hits       map[hitKey]*hit
	found      []*hit
	routes     []*route
	registered map[routeKey]bool
	// openGroup is the group whose callback is running, and latestRoutes are those of the last call that added any.
	openGroup    *router
	latestRoutes []*route
	gaps         []Gap
	// indexer is set for an index, and prover is the same only if proofs are wanted too.
	indexer, prover *indexer
	pages           pages
	// opening is the function that is about to run with nothing assumed of its callers.
	opening *function
	proving bool

	objects, functions, epoch, stamp int32
	steps, stepLimit, nextCheck      int
	// pruned counts the decisions that constants made.
	pruned int
	// setUps counts the routes registered and the functions stored.
	setUps  int
	scratch []assignment
	// unused is the statement now starting.
	unused    *ir.Node
	readers   []reader
	hashing   truth
	slashTest slashTest
	// sinksSeen counts the sinks met that an exported function's parameter should not reach.
	sinksSeen      int
	surveyed       survey
	calls          pool[call]
	frames         pool[frame]
	targets        pool[[4]target]
	instantiations pool[instantiation]
	branches       [][]branch
}

// Solve analyzes a project. It fails only if the context ends or a template cannot be read.
func Solve(ctx context.Context, in Input) (*Output, error) {
	s := newSolver(ctx, in)
	s.startModules()
	s.findEntries()
	s.findOperations(in.Operations)
	// Code that opens connections goes first, so that handlers find their types and need not run again.
	handlers, loose := s.queue, s.loose
	s.queue, s.loose = nil, nil
	s.runScripts()
	s.runUncalled(func(fn *function) bool { return setsThingsUp(fn.name.text) })
	s.queue, s.loose = handlers, loose
	s.drain()
	s.runUncalled(func(*function) bool { return true })
	for len(s.staleRoots) > 0 {
		s.round++
		s.queue, s.staleRoots = s.staleRoots, nil
		s.drain()
	}
	s.runExported()
	s.checkPages()
	if s.prover != nil {
		s.openSinks(in.NeedsProof)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.output(), in.Views.Err()
}

func newSolver(ctx context.Context, in Input) *solver {
	s := &solver{
		ctx: ctx, project: in.Project, traits: in.Traits, library: in.Library, settings: in.Settings,
		packageMembers: map[packageMember][]*module{}, namespaces: map[[2]string]*object{}, wholes: map[partKey]*class{}, filterRules: map[*class][]filterRule{},
		interned:  make(map[uint64]*name, 1<<12),
		libValues: map[*spec.Node]*value{}, libInstances: map[*spec.Node]*value{}, libStates: map[*spec.Node]*object{}, patterns: map[string]*pattern{},
		summaries: map[uint64]*summary{}, outlines: map[uint64]*summary{}, hits: map[hitKey]*hit{}, registered: map[routeKey]bool{}, epoch: 1, readers: make([]reader, 1),
	}
	if in.Index {
		s.indexer = &indexer{calls: map[edge]bool{}, leads: map[Place]bool{}, unresolved: map[Place]bool{}, sinks: map[hitKey]*Sink{}}
		s.indexer.Unresolved, s.indexer.Unlowered = map[string]Tally{}, map[string]Tally{}
	}
	if in.Proofs {
		s.prover = s.indexer
	}
	s.initNames()
	for i := range s.smallInts {
		s.smallInts[i] = intValue(i)
	}
	s.position(maxListed)
	s.undeclared = s.newObject()
	s.undeclared.global = true
	s.initPages(in.Views)
	for _, sink := range s.library.Any.SetSinks {
		if sink.Form == "keyed-write" {
			s.keyedWrite = sink
		}
	}
	for _, sink := range s.library.Any.Sinks {
		if sink.Form == "backtracking" {
			s.backtracking = sink
		}
	}
	nodes := 0
	for i, file := range in.Project.Files {
		nodes += len(file.Nodes)
		s.modules = append(s.modules, s.newModule(i, file))
	}
	if s.traits.LooseNames {
		s.library.IgnoreCase()
		s.indexSpellings()
	}
	// A power of two changes seldom, so that an edit does not shift the results for other code.
	s.exactBudget = int32(min(max(projectBudget>>bits.Len(uint(nodes)), leastShare), greatestShare))
	if in.OutlinesOnly {
		s.exactBudget = 0
	}
	return s
}

func (s *solver) startModules() {
	s.starting = true
	for _, m := range s.modules {
		for i := 1; i < len(m.Classes); i++ {
			s.classAt(m, int32(i))
		}
	}
	described := s.library.Root.Member("project")
	for _, m := range s.modules {
		s.frame = m.top
		for i := 1; i < len(m.functions); i++ {
			s.adopt(&m.functions[i], described)
		}
	}
	for _, m := range s.modules {
		s.start(m)
	}
	s.starting, s.round = false, 1
}

// adopt gives a method that is declared outside its class to that class, and finds what a project's spec says of a function.
func (s *solver) adopt(fn *function, described *spec.Node) {
	if m := fn.module; fn.Owner != 0 {
		n := s.nameIn(m, fn.Owner)
		if home := s.packageOwner(m.String(m.Package), n, m); home != nil && home.Nodes[home.declared[n].Value].Op == ir.OpClass {
			fn.owner = s.classAt(home, home.Nodes[home.declared[n].Value].A)
			fn.owner.methods = append(fn.owner.methods, fn)
		}
	}
	if described != nil && fn.owner != nil {
		described = described.Member(fn.owner.name.text)
	}
	if described != nil {
		fn.lib = described.Member(fn.name.text)
	}
}

// findEntries evaluates the declarations that nothing has read, and finds the routes that need no call.
func (s *solver) findEntries() {
	for _, m := range s.modules {
		s.inModule(m.top, func() {
			for _, decl := range m.Decls {
				if op := m.Nodes[decl.Value].Op; decl.Name != 0 && op != ir.OpLoad && op != ir.OpImport {
					s.global(m, s.nameIn(m, decl.Name))
				}
			}
			for i := 1; i < len(m.functions); i++ {
				if fn := &m.functions[i]; fn.Annotations != 0 && fn.Parent == 0 && fn.owner == nil {
					s.annotate(fn, fn.closure, nil)
				}
			}
			s.findFileEntries(m)
		})
	}
	for _, c := range s.classes {
		if c.Parent != 0 {
			continue // its decorators need the variables of a function that has not run
		}
		s.inModule(c.frame, func() {
			s.link(c.merged())
			for _, field := range c.module.Fields[c.Fields.From:c.Fields.To] {
				if op := c.module.Nodes[field.Value].Op; field.Flags&ir.Static != 0 && op > ir.OpFree {
					s.classMember(c.merged(), c.object.value(), c.object, s.nameIn(c.module, field.Name))
				}
			}
			s.findClassEntries(c)
		})
	}
}

func (s *solver) inModule(in *frame, code func()) {
	s.isolated(in, func() { s.guarded(in.module, nil, code) })
}
