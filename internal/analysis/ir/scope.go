package ir

// Visibility says where a declared name can be seen.
type Visibility uint8

// The visibilities. At the top of a file, outside any block, each declares a global.
const (
	// FromHere covers the names built after the declaration, to the end of its block.
	FromHere Visibility = iota
	// WholeBlock covers the whole block, as let does in JavaScript.
	WholeBlock
	// WholeFunction covers the whole function, as var does, or an assignment in Python.
	WholeFunction
	// WholeFile declares a global from anywhere, as global does in Python.
	WholeFile
)

type scope struct{ parent, function int32 }

type variable struct {
	function, slot int32
	// from is the first node that sees the variable.
	from          Ref
	global, boxed bool
	assignments   int32
}

type binding struct {
	scope int32
	name  Str
}

type openFunction struct {
	index, scope int32
	params       []Param
}

// scopes binds names once the whole file is known, since a use may precede its declaration.
// Until then a name is an OpFree node whose A is its scope.
type scopes struct {
	all       []scope
	current   int32
	functions []openFunction
	variables []variable
	bindings  map[binding]int32
}

func (b *Builder) resetScopes() {
	b.all, b.current = append(b.all[:0], scope{parent: -1}), 0
	b.functions = append(b.functions[:0], openFunction{})
	b.variables = b.variables[:0]
	if b.bindings == nil || len(b.bindings) > 1024 {
		b.bindings = map[binding]int32{}
	}
	clear(b.bindings)
}

func (b *Builder) function() *openFunction { return &b.functions[len(b.functions)-1] }

// AtTop reports whether no function or block is open.
func (b *Builder) AtTop() bool { return b.current == 0 }

// BeginBlock opens a block scope.
func (b *Builder) BeginBlock() {
	b.all = append(b.all, scope{b.current, b.function().index})
	b.current = int32(len(b.all) - 1)
}

// EndBlock closes the innermost block scope.
func (b *Builder) EndBlock() { b.current = b.all[b.current].parent }

func (b *Builder) openFunction(index int32) {
	b.functions = append(b.functions, openFunction{index: index, scope: int32(len(b.all))})
	b.BeginBlock()
}

func (b *Builder) closeFunction() openFunction {
	open := *b.function()
	b.functions = b.functions[:len(b.functions)-1]
	b.current = b.all[open.scope].parent
	return open
}

// Declare makes name a variable. Declaring it again in the same scope changes nothing.
func (b *Builder) Declare(name string, visibility Visibility) {
	where, from := b.current, none
	switch visibility {
	case FromHere:
		from = Ref(len(b.file.Nodes))
	case WholeFunction:
		where = b.function().scope
	case WholeFile:
		b.bindings[binding{b.function().scope, b.str(name)}] = b.declare(0, b.str(name), 0)
		return
	}
	b.declare(where, b.str(name), from)
}

func (b *Builder) declare(where int32, name Str, from Ref) int32 {
	if known, ok := b.bindings[binding{where, name}]; ok {
		return known
	}
	v := variable{function: b.all[where].function, global: where == 0}
	if !v.global {
		v.slot, v.from = b.newSlot(v.function), from
	}
	b.variables = append(b.variables, v)
	b.bindings[binding{where, name}] = int32(len(b.variables) - 1)
	return int32(len(b.variables) - 1)
}

func (b *Builder) declareParam(name Str) int32 {
	delete(b.bindings, binding{b.function().scope, name}) // parameters may share a name, such as "_"
	return b.variables[b.declare(b.function().scope, name, 0)].slot
}

func (b *Builder) newSlot(function int32) int32 {
	b.file.Funcs[function].Slots++
	return b.file.Funcs[function].Slots - 1
}

// Name reads a variable, or is the target of an Assign. A name that the file does not declare
// is looked up in the enclosing classes (if the language allows), the package, the
// wildcard imports and the specs.
func (b *Builder) Name(at Span, name string) Ref {
	return add(b, at, OpFree, 0, b.current, b.str(name), 0)
}

// TypeName is Name where only a type or package can be meant, so no variable or field hides it.
func (b *Builder) TypeName(at Span, name string) Ref {
	return add(b, at, OpFree, FlagType, none, b.str(name), 0)
}

// Temp makes a variable of the open function. Unlike other refs, it may be used many times.
func (b *Builder) Temp(at Span) Ref {
	return add(b, at, OpLocal, 0, b.newSlot(b.function().index), none, 0)
}

func (b *Builder) lookUp(use Ref) int32 {
	n := &b.file.Nodes[use]
	for s := n.A; s >= 0; s = b.all[s].parent {
		if v, ok := b.bindings[binding{s, Str(n.B)}]; ok && b.variables[v].from <= use {
			return v
		}
	}
	return -1
}

func (b *Builder) bindNames() {
	nodes := b.file.Nodes
	// C holds a name's variable between the two passes. Targets precede their assignments.
	for i := range nodes {
		switch n := &nodes[i]; {
		case n.Op == OpFree:
			if n.C = b.lookUp(Ref(i)); n.C >= 0 {
				v := &b.variables[n.C]
				v.boxed = v.boxed || !v.global && v.function != b.all[n.A].function
			}
		case n.Op == OpAssign && nodes[n.A].Op == OpFree && nodes[n.A].C >= 0:
			b.variables[nodes[n.A].C].assignments++
		}
	}
	for _, decl := range b.file.Decls {
		b.variables[b.bindings[binding{0, decl.Name}]].assignments++
	}
	shared := sharing{b, map[[2]int32]int32{}, map[int32][]Ref{}}
	for i := range nodes {
		n := &nodes[i]
		if n.Op != OpFree {
			continue
		}
		function, index := b.all[n.A].function, n.C
		n.A, n.C = 0, 0
		if index < 0 {
			continue
		}
		switch v := b.variables[index]; {
		case v.global:
			n.Op, n.Flag = OpGlobal, flagIf(v.assignments <= 1)
		case v.boxed:
			n.Op, n.A = OpBoxed, shared.slot(function, index)
		default:
			n.Op, n.A = OpLocal, v.slot
		}
	}
	for i := range b.file.Funcs {
		b.file.Funcs[i].Captures = b.list(shared.captures[int32(i)])
	}
	b.markBoxedParams()
}

func (b *Builder) markBoxedParams() {
	for _, v := range b.variables {
		if !v.boxed {
			continue
		}
		fn := &b.file.Funcs[v.function]
		for _, run := range []Range{fn.Params, {max(fn.Receiver, 1), fn.Receiver + 1}} {
			for p := run.From; p < run.To; p++ {
				if b.file.Params[p].Slot == v.slot {
					b.file.Params[p].Flags |= Boxed
				}
			}
		}
	}
}

// sharing threads a captured variable through each function between its declaration and its use.
type sharing struct {
	b        *Builder
	slots    map[[2]int32]int32
	captures map[int32][]Ref
}

func (s sharing) slot(function, index int32) int32 {
	if v := s.b.variables[index]; v.function == function {
		return v.slot
	}
	slot, ok := s.slots[[2]int32{function, index}]
	if !ok {
		outer := s.slot(s.b.file.Funcs[function].Parent, index)
		slot = s.b.newSlot(function)
		s.slots[[2]int32{function, index}] = slot
		s.captures[function] = append(s.captures[function], Ref(outer), Ref(slot))
	}
	return slot
}
