// Package ir is the one small language that every front end lowers to and the solver runs.
//
// A function's body is a tree of nodes with structured control flow, and every node is an
// expression. A File is a few pointer-free slices that hold nothing from other files,
// so it is cheap to keep and to cache.
package ir

// Indexes into a File's slices. Zero always means "none".
type (
	// Ref is a node.
	Ref int32
	// Str is a string.
	Str int32
	// List is a run of refs.
	List int32
)

// An Op says what a node does, and what its operands A, B and C are.
type Op uint8

// The ops. The Builder method of the same name documents each.
const (
	OpNone    Op = iota
	OpUnknown    // A List of operands, B Str syntax kind
	OpString     // A Str
	OpInt        // A the value
	OpNumber
	OpBool // A 0 or 1
	OpNull
	OpLocal    // A slot, B Str name
	OpBoxed    // A slot of a variable that closures share, B Str name
	OpGlobal   // B Str name declared at the top of this file
	OpFree     // B Str name that this file does not declare
	OpImport   // A Str module
	OpSuper    // A Ref receiver
	OpLoad     // A Ref object, B Str field
	OpIndex    // A Ref object, B Ref key
	OpElement  // A Ref collection, Flag Part
	OpAssign   // A Ref target, B Ref value
	OpCall     // A Ref callee, B List arguments
	OpKeyword  // A Ref value, B Str name
	OpEntry    // A Ref value, B Ref key
	OpSpread   // A Ref
	OpConcat   // A List
	OpBinary   // A Ref, B Ref, Flag Operator
	OpAnd      // A Ref, B Ref
	OpOr       // A Ref, B Ref
	OpNot      // A Ref
	OpObject   // A List members, B Ref type
	OpArray    // A List elements, B Ref type
	OpTuple    // A List
	OpFunc     // A index of Funcs
	OpClass    // A index of Classes
	OpCast     // A Ref value, B Ref type
	OpGeneric  // A Ref container type, B Ref element type
	OpTypeTest // A Ref value, B Ref type
	OpSeq      // A List
	OpIf       // A Ref condition, B Ref then, C Ref else
	OpSwitch   // A Ref subject, B List cases
	OpCase     // A List values, B Ref body
	OpLoop     // A Ref condition, B Ref body, C Ref post
	OpLabel    // A Ref body, B Str
	OpBreak    // B Str label
	OpContinue // B Str label
	OpReturn   // A Ref
	OpYield    // A Ref
	OpThrow    // A Ref
	OpTry      // A Ref body, B List catches, C Ref finally
	OpCatch    // A Ref target, B Ref body
	opCount
)

// Flags of single ops.
const (
	FlagNew       = 1 // OpCall: it constructs
	FlagOrSelf    = 1 // OpLoad: a missing field gives the object itself
	FlagOrOuter   = 2 // OpLoad: a method that the object lacks may be a name outside the file
	FlagKeywords  = 1 // OpSpread: it spreads fields, not elements
	FlagFalls     = 1 // OpCase: its end falls into the next case
	FlagBodyFirst = 1 // OpLoop: the body runs before the first test
	FlagType      = 1 // OpFree: it names a type, so only a nested class can hide it
	FlagUnchanged = 1 // OpGlobal: the file assigns the name at most once
)

// An Operator is the flag of OpBinary.
type Operator uint8

// The operators.
const (
	Add Operator = iota // also joins strings and lists
	Subtract
	Multiply
	Divide
	Remainder // also formats, when the left side is a string
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	In         // the left side is an element, key or substring of the right
	Union      // "|"
	Arithmetic // any other operator whose result is a number
)

// A Part is the flag of OpElement.
type Part uint8

// The parts of a collection.
const (
	Values Part = iota
	Keys
	// Items are what a plain loop gives in Python: a list's values, and a dictionary's keys.
	Items
)

// A Span is a range of byte offsets in the source.
type Span struct{ Start, End uint32 }

// A Node is one operation.
type Node struct {
	Op      Op
	Flag    uint8
	A, B, C int32
	Span
}

// Flags describe a definition.
type Flags uint32

// The flags of definitions.
const (
	Static      Flags = 1 << iota // Func, Field: it belongs to the class
	Constructor                   // Func
	Getter                        // Func: reading the property calls it
	Abstract                      // Func: it has no body; Class: an interface or abstract class
	Enum                          // Class: its values hold no attacker's text
	Const                         // Field, Decl: it never changes
	Shared                        // Decl: the other files of the package see it
	Rest                          // Param: it collects the remaining arguments
	KeywordRest                   // Param: it collects the remaining keyword arguments
	Private                       // Func: code outside its class or package cannot call it
	Record                        // Class: with no constructor, arguments fill its fields in order or by name
	Protected                     // Func: code that is neither a subclass nor in its package cannot call it
	Extension                     // Func: it is static, and can be called as a method of its first argument
	Partial                       // Class: it is one class with the others of its name and package
	Calls                         // Func: its body holds a call; set by the Builder
	Boxed                         // Param: closures share it; set by the Builder
	ByName                        // Param: only a keyword argument fills it
	Script                        // Func: top-level code that each request runs afresh; its parameters are its variables
	Reference                     // Param: it gets a box; see Given
)

// Given is the field of a Reference parameter's box that holds the argument.
// What the function stores in the box under the parameter's name replaces the argument.
const Given = "<given>"

// A Range is a run of one of a File's slices.
type Range struct{ From, To int32 }

// A Func is a function, method or closure. Funcs[0] is the file's top-level code.
type Func struct {
	Name  Str
	Flags Flags
	// Span covers the definition and NameSpan its name.
	Span, NameSpan Span
	Params         Range
	// Receiver indexes Params, or is 0.
	Receiver int32
	// Owner names the type that a method declared outside any class belongs to.
	Owner Str
	// Class is the innermost class around the function, and Parent the innermost function.
	Class, Parent int32
	Result        Ref
	Annotations   List
	Body          Ref
	// Slots counts the variables, and Size the nodes.
	Slots, Size int32
	// Captures holds pairs: a slot of the parent, and the slot that shares its box here.
	Captures List
}

// A Param is a parameter or receiver.
type Param struct {
	Name          Str
	Flags         Flags
	Slot          int32
	Type, Default Ref
	Annotations   List
	Span          Span
}

// A Class is a class, interface, struct or other named type. Classes[0] is unused.
type Class struct {
	Name  Str
	Flags Flags
	Span  Span
	// Outer is the innermost class around it, and Parent the innermost function.
	Outer, Parent      int32
	Bases, Annotations List
	// Methods holds OpFunc nodes.
	Methods List
	Fields  Range
}

// A Field is a class's field, or a name declared at the top of a file. Its value is worked
// out when it is first read, so order does not matter.
type Field struct {
	Name  Str
	Flags Flags
	Type  Ref
	// Value is an expression. For an instance field it may be an Initializer.
	Value       Ref
	Annotations List
	Span        Span
}

// Header holds a file's single values.
type Header struct {
	// Package is shared by the files that see each other's Shared declarations.
	Package Str
	// Exports names the global that importing this file gives. With none, it gives all globals.
	Exports Str
	// Wildcards are the modules and classes whose members are all in scope.
	Wildcards List
	// Damage says what could not be parsed.
	Damage Str
}

// A File is one lowered source file.
type File struct {
	Path string
	Header
	Nodes   []Node
	Lists   []Ref
	Funcs   []Func
	Params  []Param
	Classes []Class
	Fields  []Field
	Decls   []Field
	// String i is text[ends[i-1]:ends[i]].
	ends []uint32
	text []byte
}

// List returns the refs of a list.
func (f *File) List(l List) []Ref { return f.Lists[l+1 : l+1+List(f.Lists[l])] }

// StringCount is one more than the greatest Str.
func (f *File) StringCount() int { return len(f.ends) }

// String returns a string of the file without copying it.
func (f *File) String(s Str) string {
	if s == 0 {
		return ""
	}
	return view(f.text[f.ends[s-1]:f.ends[s]])
}
