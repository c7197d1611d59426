package ir

// A Def describes a function, parameter, class, field or declaration. Each method
// that takes one says which parts it reads.
//
// An annotation or decorator is its expression: a Name or Load, or a Call of one.
type Def struct {
	Name  string
	Flags Flags
	// Span covers the definition, and NameSpan its name.
	Span, NameSpan Span
	Type, Value    Ref
	Annotations    []Ref
	// Owner names the type of a method that is declared outside any class, as in Go.
	Owner string
}

type openClass struct {
	index   int32
	methods []Ref
	fields  []Field
}

// BeginFunc opens a function, which becomes a closure if it uses outer variables. Type
// is its result's. Lower Type and Annotations first, so that they bind outside it.
func (b *Builder) BeginFunc(def Def) {
	fn := Func{
		Name: b.str(def.Name), Flags: def.Flags, Span: def.Span, NameSpan: def.NameSpan, Owner: b.str(def.Owner),
		Parent: b.function().index, Result: def.Type, Annotations: b.list(def.Annotations), Size: int32(len(b.file.Nodes)),
	}
	if len(b.classes) > 0 {
		fn.Class = b.classes[len(b.classes)-1].index
	}
	b.file.Funcs = append(b.file.Funcs, fn)
	b.openFunction(int32(len(b.file.Funcs) - 1))
}

// Param declares the open function's next parameter. Value is its default. For a
// pattern, give it a name that no source can spell and unpack it at the top of the body.
func (b *Builder) Param(def Def) {
	open := b.function()
	open.params = append(open.params, b.param(def))
}

// Receiver declares the variable, such as "this" or "self", that holds the object that the
// open function is called on. A Static method's receiver is its class.
func (b *Builder) Receiver(def Def) {
	b.file.Funcs[b.function().index].Receiver = int32(len(b.file.Params))
	b.file.Params = append(b.file.Params, b.param(def))
}

func (b *Builder) param(def Def) Param {
	name := b.str(def.Name)
	return Param{name, def.Flags, b.declareParam(name), def.Type, def.Value, b.list(def.Annotations), def.Span}
}

// EndFunc closes the open function and gives it as a value.
func (b *Builder) EndFunc(body Ref) Ref {
	open := b.closeFunction()
	fn := &b.file.Funcs[open.index]
	fn.Body, fn.Size = body, int32(len(b.file.Nodes))-fn.Size
	fn.Params.From = int32(len(b.file.Params))
	b.file.Params = append(b.file.Params, open.params...)
	fn.Params.To = int32(len(b.file.Params))
	return add(b, fn.Span, OpFunc, 0, open.index, none, 0)
}

// BeginClass opens a class. bases are the types that it extends, implements or embeds.
func (b *Builder) BeginClass(def Def, bases []Ref) {
	class := Class{Name: b.str(def.Name), Flags: def.Flags, Span: def.Span, Parent: b.function().index, Bases: b.list(bases), Annotations: b.list(def.Annotations)}
	if len(b.classes) > 0 {
		class.Outer = b.classes[len(b.classes)-1].index
	}
	b.classes = append(b.classes, openClass{index: int32(len(b.file.Classes))})
	b.file.Classes = append(b.file.Classes, class)
}

// Method adds the result of EndFunc to the open class. Overloads share a name.
func (b *Builder) Method(function Ref) {
	open := &b.classes[len(b.classes)-1]
	open.methods = append(open.methods, function)
}

// Field adds a field to the open class. A nested class is a Static field whose Value is the class.
func (b *Builder) Field(def Def) {
	open := &b.classes[len(b.classes)-1]
	open.fields = append(open.fields, b.field(def))
}

// Initializer wraps the Value of an instance Field that is more than a literal, so
// that it runs for each instance, with the instance in the variable receiver.
func (b *Builder) Initializer(at Span, receiver string, value func() Ref) Ref {
	b.BeginFunc(Def{Span: at, NameSpan: at, Flags: Getter | Private})
	b.Receiver(Def{Name: receiver})
	return b.EndFunc(b.Return(at, value()))
}

// EndClass closes the open class and gives it as a value.
func (b *Builder) EndClass() Ref {
	open := b.classes[len(b.classes)-1]
	b.classes = b.classes[:len(b.classes)-1]
	class := &b.file.Classes[open.index]
	class.Methods = b.list(open.methods)
	class.Fields.From = int32(len(b.file.Fields))
	b.file.Fields = append(b.file.Fields, open.fields...)
	class.Fields.To = int32(len(b.file.Fields))
	return add(b, class.Span, OpClass, 0, open.index, none, 0)
}

// Decl declares a name at the top of the file whose Value is worked out when it is first
// read: an import, a hoisted function, a type, a package variable. With no Name it is
// only evaluated, which suits a method with an Owner. Call it outside any function.
func (b *Builder) Decl(def Def) {
	b.Declare(def.Name, WholeBlock)
	b.file.Decls = append(b.file.Decls, b.field(def))
}

func (b *Builder) field(def Def) Field {
	return Field{b.str(def.Name), def.Flags, def.Type, def.Value, b.list(def.Annotations), def.Span}
}
