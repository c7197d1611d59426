package ir

// A Builder makes one File at a time, and keeps its buffers for the next.
//
// Methods that add a node take its source span first. A zero Ref is a valid operand
// everywhere: as a statement it does nothing, and as a value it is unknown and harmless.
// Use each Ref once; to read a value twice, keep it in a Temp.
type Builder struct {
	file    File
	strings map[string]Str
	scopes
	classes []openClass
}

// maxString bounds a literal. Longer ones keep their two ends, which is all that the solver reads.
const maxString = 2048

// Reset starts a file, inside its top-level function.
func (b *Builder) Reset(path string) {
	f := &b.file
	*f = File{
		Path: path, Nodes: append(f.Nodes[:0], Node{}), Lists: append(f.Lists[:0], 0), Funcs: append(f.Funcs[:0], Func{}),
		Params: append(f.Params[:0], Param{}), Classes: append(f.Classes[:0], Class{}), Fields: f.Fields[:0], Decls: f.Decls[:0],
		ends: append(f.ends[:0], 0), text: f.text[:0],
	}
	if b.strings == nil || len(b.strings) > 1024 {
		b.strings = map[string]Str{}
	}
	clear(b.strings)
	b.classes = b.classes[:0]
	b.resetScopes()
}

// Finish binds names and returns the file, with body as its top-level code. The
// result is valid until the next Reset; Encode makes a lasting copy.
func (b *Builder) Finish(body Ref) *File {
	b.file.Funcs[0].Body = body
	b.file.Funcs[0].Size = int32(len(b.file.Nodes))
	b.bindNames()
	return &b.file
}

// SetPackage names the package whose files see this file's Shared declarations.
func (b *Builder) SetPackage(name string) { b.file.Package = b.str(name) }

// SetExports names the global whose value an import of this file gives.
func (b *Builder) SetExports(global string) { b.file.Exports = b.str(global) }

// SetWildcards lists the modules and classes whose members are all in scope.
func (b *Builder) SetWildcards(modules []Ref) { b.file.Wildcards = b.list(modules) }

// SetDamage records what could not be parsed.
func (b *Builder) SetDamage(what string) { b.file.Damage = b.str(what) }

func (b *Builder) str(text string) Str {
	if text == "" {
		return 0
	}
	s, ok := b.strings[text]
	if !ok {
		s = Str(len(b.file.ends))
		b.file.text = append(b.file.text, text...)
		b.file.ends = append(b.file.ends, uint32(len(b.file.text)))
		b.strings[text] = s
	}
	return s
}

func (b *Builder) list(refs []Ref) List {
	if len(refs) == 0 {
		return 0
	}
	l := List(len(b.file.Lists))
	b.file.Lists = append(append(b.file.Lists, Ref(len(refs))), refs...)
	return l
}

func add[A, B ~int32](b *Builder, at Span, op Op, flag uint8, x A, y B, z Ref) Ref {
	b.file.Nodes = append(b.file.Nodes, Node{op, flag, int32(x), int32(y), int32(z), at})
	return Ref(len(b.file.Nodes) - 1)
}

const none = Ref(0)

func flagIf(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// Unknown stands for syntax of the given kind that has no lowering. It passes its operands' taint on.
func (b *Builder) Unknown(at Span, kind string, operands ...Ref) Ref {
	return add(b, at, OpUnknown, 0, b.list(operands), b.str(kind), 0)
}

// String is a string or character literal, with its escapes decoded.
func (b *Builder) String(at Span, value string) Ref {
	if len(value) > maxString {
		value = value[:maxString/2] + value[len(value)-maxString/2:]
	}
	return add(b, at, OpString, 0, b.str(value), none, 0)
}

// Int is an integer literal.
func (b *Builder) Int(at Span, value int64) Ref {
	if int64(int32(value)) != value {
		return b.Number(at)
	}
	return add(b, at, OpInt, 0, int32(value), none, 0)
}

// Number is a number whose value does not matter, such as a float.
func (b *Builder) Number(at Span) Ref { return add(b, at, OpNumber, 0, none, none, 0) }

// Bool is true or false.
func (b *Builder) Bool(at Span, value bool) Ref {
	return add(b, at, OpBool, 0, int32(flagIf(value)), none, 0)
}

// Null is null, nil, None or undefined.
func (b *Builder) Null(at Span) Ref { return add(b, at, OpNull, 0, none, none, 0) }

// Import gives a module, by the name that the language's resolver takes.
func (b *Builder) Import(at Span, module string) Ref {
	return add(b, at, OpImport, 0, b.str(module), none, 0)
}

// Super is receiver as an instance of the enclosing class's bases. Load a member
// from it, or Call it to run the base's constructor.
func (b *Builder) Super(at Span, receiver Ref) Ref { return add(b, at, OpSuper, 0, receiver, none, 0) }

// Load reads a field, or names a method when it is the callee of a Call.
func (b *Builder) Load(at Span, object Ref, field string) Ref {
	return add(b, at, OpLoad, 0, object, b.str(field), 0)
}

// LoadOrSelf is Load, but gives the object itself when it lacks the field, as a default import does.
func (b *Builder) LoadOrSelf(at Span, object Ref, field string) Ref {
	return add(b, at, OpLoad, FlagOrSelf, object, b.str(field), 0)
}

// LoadOrOuter names the callee of a Call with no written receiver: a method of object or, failing
// that, a name that the package or the specs declare. Outside a Call, it is always that name.
func (b *Builder) LoadOrOuter(at Span, object Ref, method string) Ref {
	return add(b, at, OpLoad, FlagOrOuter, object, b.str(method), 0)
}

// Index is object[key].
func (b *Builder) Index(at Span, object, key Ref) Ref { return add(b, at, OpIndex, 0, object, key, 0) }

// Element is any one value or key of a collection. A for-each loop is a Loop with
// no condition whose body starts by assigning an Element.
func (b *Builder) Element(at Span, collection Ref, part Part) Ref {
	return add(b, at, OpElement, uint8(part), collection, none, 0)
}

// Assign stores value in target (a Name, Temp, Load or Index) and gives the value.
// Any other target only evaluates the value.
func (b *Builder) Assign(at Span, target, value Ref) Ref {
	return add(b, at, OpAssign, 0, target, value, 0)
}

// Update is target = target OP value, as in += and ++. It evaluates the parts of target twice.
func (b *Builder) Update(at Span, target Ref, op Operator, value Ref) Ref {
	return b.Assign(at, target, b.Binary(at, op, target, value))
}

// Call calls callee. An argument may be a Keyword or a Spread.
func (b *Builder) Call(at Span, callee Ref, args ...Ref) Ref { return b.call(at, 0, callee, args) }

// New constructs an instance of class.
func (b *Builder) New(at Span, class Ref, args ...Ref) Ref { return b.call(at, FlagNew, class, args) }

func (b *Builder) call(at Span, flag uint8, callee Ref, args []Ref) Ref {
	b.file.Funcs[b.function().index].Flags |= Calls
	return add(b, at, OpCall, flag, callee, b.list(args), 0)
}

// Keyword is a named argument of a Call, or a named member of an Object.
func (b *Builder) Keyword(at Span, name string, value Ref) Ref {
	return add(b, at, OpKeyword, 0, value, b.str(name), 0)
}

// Entry is a member of an Object whose key is computed.
func (b *Builder) Entry(at Span, key, value Ref) Ref { return add(b, at, OpEntry, 0, value, key, 0) }

// Spread unpacks a value in a Call, Array or Object: its fields if keywords is set, else its elements.
func (b *Builder) Spread(at Span, value Ref, keywords bool) Ref {
	return add(b, at, OpSpread, flagIf(keywords), value, none, 0)
}

// Concat is an interpolated string.
func (b *Builder) Concat(at Span, parts ...Ref) Ref {
	return add(b, at, OpConcat, 0, b.list(parts), none, 0)
}

// Binary applies an operator. Write -x as 0 - x.
func (b *Builder) Binary(at Span, op Operator, left, right Ref) Ref {
	return add(b, at, OpBinary, uint8(op), left, right, 0)
}

// And gives left if it is false, and otherwise evaluates right.
func (b *Builder) And(at Span, left, right Ref) Ref { return add(b, at, OpAnd, 0, left, right, 0) }

// Or gives left if it is true, and otherwise evaluates right. It serves for ?? too.
func (b *Builder) Or(at Span, left, right Ref) Ref { return add(b, at, OpOr, 0, left, right, 0) }

// Not negates a condition.
func (b *Builder) Not(at Span, value Ref) Ref { return add(b, at, OpNot, 0, value, none, 0) }

// Object makes a dictionary, map or struct of the given type, if any, and runs no constructor.
// A member is a Keyword, Entry or Spread; any other value fills the type's next field.
func (b *Builder) Object(at Span, typ Ref, members ...Ref) Ref {
	return add(b, at, OpObject, 0, b.list(members), typ, 0)
}

// Array makes a list, set or array of the given type, if any. An element may be a Spread.
func (b *Builder) Array(at Span, typ Ref, elements ...Ref) Ref {
	return add(b, at, OpArray, 0, b.list(elements), typ, 0)
}

// Tuple groups values that never change, such as multiple results. Index takes it apart.
func (b *Builder) Tuple(at Span, elements ...Ref) Ref {
	return add(b, at, OpTuple, 0, b.list(elements), none, 0)
}

// Cast says that value has a type: a cast, an assertion, or a variable's declared type.
//
// A type is an expression made of Name, Import, Load, Generic and Tuple, such as Name("int").
func (b *Builder) Cast(at Span, value, typ Ref) Ref {
	if typ == 0 {
		return value
	}
	return add(b, at, OpCast, 0, value, typ, 0)
}

// Generic is the type of a container whose values have the type element. container
// may be zero, as for an array. For a wrapper such as Promise<T>, use T itself.
func (b *Builder) Generic(at Span, container, element Ref) Ref {
	return add(b, at, OpGeneric, 0, container, element, 0)
}

// TypeTest is true when value has the type: instanceof, or typeof compared with a name.
func (b *Builder) TypeTest(at Span, value, typ Ref) Ref {
	return add(b, at, OpTypeTest, 0, value, typ, 0)
}

// Seq runs its steps in order and gives the last one's value.
func (b *Builder) Seq(at Span, steps ...Ref) Ref {
	if len(steps) == 1 {
		return steps[0]
	}
	return add(b, at, OpSeq, 0, b.list(steps), none, 0)
}

// If is a statement or a conditional expression. A zero condition may go either way.
func (b *Builder) If(at Span, condition, then, otherwise Ref) Ref {
	return add(b, at, OpIf, 0, condition, then, otherwise)
}

// Switch runs the first Case with a value equal to subject, and gives that body's value.
// With a zero subject, the cases' values are conditions. Break leaves it.
func (b *Builder) Switch(at Span, subject Ref, cases ...Ref) Ref {
	return add(b, at, OpSwitch, 0, subject, b.list(cases), 0)
}

// Case is one arm of a Switch; with no values it is the default. If falls is set, the end of its body runs on into the next.
func (b *Builder) Case(at Span, values []Ref, body Ref, falls bool) Ref {
	return add(b, at, OpCase, flagIf(falls), b.list(values), body, 0)
}

// Loop runs body and then post while condition holds. A zero condition means any
// number of times, as in a for-each loop; write an endless loop with Bool(true).
func (b *Builder) Loop(at Span, condition, body, post Ref, bodyFirst bool) Ref {
	return add(b, at, OpLoop, flagIf(bodyFirst), condition, body, post)
}

// Label names a statement. Break with the name leaves it, and Continue goes to the first Loop inside it.
func (b *Builder) Label(at Span, name string, body Ref) Ref {
	return add(b, at, OpLabel, 0, body, b.str(name), 0)
}

// Break leaves the labelled statement, or with "" the innermost Loop or Switch.
func (b *Builder) Break(at Span, label string) Ref {
	return add(b, at, OpBreak, 0, none, b.str(label), 0)
}

// Continue starts the next round of the labelled or innermost Loop.
func (b *Builder) Continue(at Span, label string) Ref {
	return add(b, at, OpContinue, 0, none, b.str(label), 0)
}

// Return leaves the function. A function that reaches its end returns Null.
func (b *Builder) Return(at Span, value Ref) Ref { return add(b, at, OpReturn, 0, value, none, 0) }

// Yield adds value to the list that a generator gives.
func (b *Builder) Yield(at Span, value Ref) Ref { return add(b, at, OpYield, 0, value, none, 0) }

// Throw raises value.
func (b *Builder) Throw(at Span, value Ref) Ref { return add(b, at, OpThrow, 0, value, none, 0) }

// Try runs body, any one of its catches, and finally.
func (b *Builder) Try(at Span, body Ref, catches []Ref, finally Ref) Ref {
	return add(b, at, OpTry, 0, body, b.list(catches), finally)
}

// Catch is one handler of a Try. It assigns what was thrown to target, if any.
func (b *Builder) Catch(at Span, target, body Ref) Ref {
	return add(b, at, OpCatch, 0, target, body, 0)
}
