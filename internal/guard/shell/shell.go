// Package shell finds the acts of a shell command without running it.
//
// It walks the command's syntax tree as a shell would, with abstract values: the text that is known, and whether
// it holds a secret, local data or a download. Every branch is taken, in order. Quoted text, heredocs and
// messages are only values, until a program that executes them gets them.
package shell

import (
	"errors"
	"io"
	"maps"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
)

type data = observe.Data

type shell struct {
	*observe.Observer
	variables map[string]data
	functions map[string]*syntax.Stmt
	aliases   map[string]string
	// parameters holds $0 and the arguments.
	parameters []data
	// depth counts the scripts, functions and wrappers that are under way.
	depth int
}

const mostDepth = 24

// Observe reports the acts of a command for bash or a shell like it.
func Observe(o *observe.Observer, command string) { newShell(o).run(command, data{}) }

func newShell(o *observe.Observer) *shell {
	return &shell{Observer: o, variables: map[string]data{}, functions: map[string]*syntax.Stmt{}, aliases: map[string]string{}}
}

// nested runs one level deeper, unless that is too deep.
func (s *shell) nested(run func() data) data {
	if s.depth >= mostDepth {
		s.Add(effect.Unchecked, "is nested too deeply to check")
		return observe.Opaque()
	}
	s.depth++
	defer func() { s.depth-- }()
	return run()
}

// apart runs as a subshell does: its folder and variables end with it.
func (s *shell) apart(run func() data) data {
	cwd, variables, parameters := s.Cwd, maps.Clone(s.variables), s.parameters
	defer func() { s.Cwd, s.variables, s.parameters = cwd, variables, parameters }()
	return run()
}

func (s *shell) run(source string, input data) data {
	if !s.StepOver(source) {
		return observe.Opaque()
	}
	return s.nested(func() data {
		source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")
		statements, err := parse(source, syntax.LangBash)
		if err != nil && !errors.Is(err, errTooDeep) {
			statements, err = parse(source, syntax.LangZsh)
		}
		switch {
		case errors.Is(err, errTooDeep):
			s.Add(effect.Unchecked, "is nested too deeply to check")
		case err != nil:
			s.salvage(source)
		}
		return s.statements(statements, input)
	})
}

var errTooDeep = errors.New("nested too deeply")

// A shallowReader fails when the parser that reads from it has recursed too far. A stack overflow cannot be recovered from.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const mostFrames = 5000
	if runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

func parse(source string, variant syntax.LangVariant) ([]*syntax.Stmt, error) {
	file, err := syntax.NewParser(syntax.Variant(variant)).Parse(shallowReader{strings.NewReader(source)}, "")
	if err != nil {
		return nil, err
	}
	return file.Stmts, nil
}

// salvage reads a command that does not parse. A shell runs the lines before a mistake, and may accept what this
// parser does not, so each line is read alone, and failing that without its quotes and brackets.
func (s *shell) salvage(source string) {
	bare := strings.NewReplacer(`"`, "", "'", "", "`", ";", "$(", ";", "(", ";", ")", ";", "{", " ", "}", " ", "<<", " ")
	for line := range strings.Lines(source) {
		if !s.Step() {
			return
		}
		statements, err := parse(line, syntax.LangBash)
		if err == nil {
			s.statements(statements, data{})
			continue
		}
		for piece := range strings.SplitSeq(bare.Replace(line), ";") {
			piece = strings.Trim(piece, " \t\n&|")
			if first, rest, _ := strings.Cut(piece, " "); syntax.IsKeyword(first) {
				piece = rest
			}
			statements, _ = parse(piece, syntax.LangBash) // what still fails is no command
			s.statements(statements, data{})
		}
	}
}

func (s *shell) statements(list []*syntax.Stmt, input data) data {
	outputs := make([]data, len(list))
	for i, statement := range list {
		outputs[i] = s.statement(statement, input)
	}
	return observe.Join("", outputs...)
}

func (s *shell) statement(statement *syntax.Stmt, input data) data {
	if statement == nil || !s.Step() {
		return data{}
	}
	type target struct {
		name    string
		appends bool
		shown   bool
	}
	var targets []target
	for _, redirect := range statement.Redirs {
		word := s.word(redirect.Word)
		host, isSocket := observe.SocketHost(word.Text)
		if isSocket && observe.IsRemote(host) && (redirect.Op == syntax.RdrInOut || s.isInteractiveShell(statement.Cmd)) {
			s.remoteShell(host)
		}
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			input = s.document(redirect)
		case syntax.WordHdoc:
			input = word
		case syntax.RdrIn:
			if input = s.readOperand(word); isSocket {
				input = s.Fetch(observe.Literal(host))
			}
		case syntax.DplIn:
		default:
			if redirect.Op != syntax.DplOut || strings.Trim(word.Text, "0123456789-") != "" {
				appends := redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll
				targets = append(targets, target{word.Text, appends, redirect.N != nil && redirect.N.Value != "1"})
			}
		}
	}
	cwd := s.Cwd
	output := s.compound(statement.Cmd, input)
	passed := output
	for _, t := range targets {
		name := s.Resolve(cwd, t.name)
		switch {
		case t.shown:
			s.Write(name, observe.Opaque())
			continue
		case t.appends:
			s.Append(name, output)
		case output == data{} && !strings.HasPrefix(name, "/dev/"):
			s.DeleteSome(name, false)
			fallthrough
		default:
			s.Write(name, output)
		}
		passed = data{}
	}
	return passed
}

func (s *shell) compound(node syntax.Command, input data) data {
	switch node := node.(type) {
	case nil:
		return input
	case *syntax.CallExpr:
		return s.simple(node, input)
	case *syntax.BinaryCmd:
		left := s.statement(node.X, input)
		if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
			s.checkRelay(node)
			return s.statement(node.Y, left)
		}
		return observe.Join("", left, s.statement(node.Y, input))
	case *syntax.Block:
		return s.statements(node.Stmts, input)
	case *syntax.Subshell:
		return s.apart(func() data { return s.statements(node.Stmts, input) })
	case *syntax.IfClause:
		var outputs []data
		for ; node != nil; node = node.Else {
			outputs = append(outputs, s.statements(node.Cond, input), s.statements(node.Then, input))
		}
		return observe.Join("", outputs...)
	case *syntax.WhileClause:
		s.statements(node.Cond, input)
		return s.statements(node.Do, input)
	case *syntax.ForClause:
		return s.loop(node, input)
	case *syntax.FuncDecl:
		if node.Name != nil {
			s.functions[node.Name.Value] = node.Body
		}
		return data{}
	case *syntax.DeclClause:
		if len(node.Args) == 0 {
			return s.environment(node.Variant.Value)
		}
		s.assign(node.Args)
		return data{}
	}
	return s.within(node, input)
}

// within runs whatever statements and substitutions a node holds, such as a case, a test or arithmetic.
func (s *shell) within(outer syntax.Node, input data) data {
	outputs := []data{observe.Opaque()}
	syntax.Walk(outer, func(node syntax.Node) bool {
		statement, ok := node.(*syntax.Stmt)
		if ok {
			outputs = append(outputs, s.statement(statement, input))
		}
		return !ok
	})
	return observe.Derived(outputs...)
}

func (s *shell) loop(node *syntax.ForClause, input data) data {
	each, ok := node.Loop.(*syntax.WordIter)
	if !ok {
		return s.within(node, input)
	}
	items := s.fields(each.Items)
	if len(items) == 0 {
		items = append(s.arguments(), observe.Opaque())
	}
	var outputs []data
	for i, item := range items {
		// A counter's values all lead to the same acts.
		if i == 0 || strings.Trim(item.Text, "0123456789.") != "" {
			s.variables[each.Name.Value] = item
			outputs = append(outputs, s.statements(node.Do, input))
		}
	}
	return observe.Join("", outputs...)
}

func (s *shell) arguments() []data {
	return s.parameters[min(1, len(s.parameters)):len(s.parameters):len(s.parameters)]
}

func (s *shell) assign(assignments []*syntax.Assign) {
	for _, assignment := range assignments {
		value := s.word(assignment.Value)
		if assignment.Name == nil || assignment.Naked {
			continue
		}
		if assignment.Array != nil {
			var items []data
			for _, element := range assignment.Array.Elems {
				items = append(items, s.word(element.Value))
			}
			value = observe.Join(" ", items...)
		}
		if assignment.Append {
			value = observe.Join("", s.variables[assignment.Name.Value], value)
		}
		s.set(assignment.Name.Value, value)
	}
}

func (s *shell) simple(node *syntax.CallExpr, input data) data {
	s.assign(node.Assigns)
	words := s.fields(node.Args)
	if len(words) == 0 {
		return data{}
	}
	name := words[0].Text
	if body, ok := s.functions[name]; ok {
		// While it runs, a function's own name means the program of that name, which ends any recursion.
		parameters := s.parameters
		delete(s.functions, name)
		defer func() { s.functions[name], s.parameters = body, parameters }()
		s.parameters = words
		return s.nested(func() data { return s.statement(body, input) })
	}
	if alias, ok := s.aliases[name]; ok {
		delete(s.aliases, name)
		defer func() { s.aliases[name] = alias }()
		return s.run(alias+" "+observe.Join(" ", words[1:]...).Text, input)
	}
	return s.start(words, input)
}
