package outside

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// An origin is what an expression stands for. The zero value is nothing that is known.
type origin struct {
	kind kind
	// module and member name something of a library's. For ownPackage, module is the package.
	module, member string
	// unit and index are a file of the project, and one of its classes or functions.
	unit  *unit
	index int32
}

type kind uint8

const (
	libraryName   kind = iota + 1 // a module, or something in it
	libraryValue                  // a value of the type that member names
	libraryMethod                 // a method or field of such a value
	ownPackage
	ownFile
	ownClass
	ownValue // an instance of one of the project's classes
	ownFunction
)

const (
	// maxBases bounds the classes that a member is looked for in, since bases may form a cycle.
	maxBases = 16
	// maxMember bounds a member's path, which a long chain of names would otherwise make quadratic.
	maxMember = 300
)

func (o origin) isCallable() bool { return o.kind == libraryName || o.kind == libraryMethod }

// instance returns a value of the type that o names.
func (o origin) instance() origin {
	switch o.kind {
	case libraryName:
		o.kind = libraryValue
	case ownClass:
		o.kind = ownValue
	default:
		return origin{}
	}
	return o
}

func (u *unit) origin(ref ir.Ref) origin {
	if ref == 0 {
		return origin{}
	}
	if u.known[ref] == 0 {
		u.known[ref] = 1 // what depends on itself is nothing
		if o := u.find(ref); o.kind != 0 {
			u.origins = append(u.origins, o)
			u.known[ref] = int32(len(u.origins))
		}
	}
	return u.origins[u.known[ref]-1]
}

func (u *unit) find(ref ir.Ref) origin {
	n := u.Nodes[ref]
	a, b := ir.Ref(n.A), ir.Ref(n.B)
	switch n.Op {
	case ir.OpImport:
		return u.imported(u.String(ir.Str(n.A)))
	case ir.OpLoad:
		return u.project.load(u.origin(a), u.String(ir.Str(n.B)))
	case ir.OpCall:
		return u.result(u.origin(a), n.Flag&ir.FlagNew != 0)
	case ir.OpGlobal:
		return cmp.Or(u.declared(u.decls[u.String(ir.Str(n.B))]), u.assigned(u.variableAt(ref), ref))
	case ir.OpLocal, ir.OpBoxed:
		return u.local(ref)
	case ir.OpFree:
		return u.free(n)
	case ir.OpCast:
		return cmp.Or(u.origin(b).instance(), u.origin(a))
	case ir.OpObject:
		return u.origin(b).instance()
	case ir.OpAssign:
		return u.origin(b)
	case ir.OpGeneric:
		return u.origin(a)
	case ir.OpIndex: // the first of several results
		if key := u.Nodes[b]; u.project.traits.MultipleResults && key.Op == ir.OpInt && key.A == 0 {
			return u.origin(a)
		}
	case ir.OpTuple:
		if parts := u.list(ir.List(n.A)); len(parts) > 0 && u.project.traits.MultipleResults {
			return u.origin(parts[0])
		}
	case ir.OpSeq:
		if steps := u.list(ir.List(n.A)); len(steps) > 0 {
			return u.origin(steps[len(steps)-1])
		}
	case ir.OpFunc:
		return origin{kind: ownFunction, unit: u, index: n.A}
	case ir.OpClass:
		return origin{kind: ownClass, unit: u, index: n.A}
	}
	return origin{}
}

func (u *unit) imported(module string) origin {
	p := u.project
	switch target, file := p.Resolve(u.Path, module); {
	case p.traits.DottedPackages || p.traits.LooseNames:
		// A library may share a namespace with the project, and a class's name with one of its files.
	case target.File != "":
		return origin{kind: ownFile, unit: p.units[file]}
	case target.Package != "":
		return origin{kind: ownPackage, module: target.Package}
	case target.Prefix != "" && target.Library == "", strings.HasPrefix(module, "."):
		return origin{}
	}
	return origin{kind: libraryName, module: module}
}

func (u *unit) declared(decl *ir.Field) origin {
	if decl == nil {
		return origin{}
	}
	return cmp.Or(u.origin(decl.Type).instance(), u.origin(decl.Value))
}

// assigned goes by the last assignment before a use, or else by the first, which may declare the type.
func (u *unit) assigned(v variable, use ir.Ref) origin {
	all := u.assignmentsTo(v)
	if len(all) == 0 {
		return origin{}
	}
	before, _ := slices.BinarySearch(all, use)
	return cmp.Or(u.origin(all[max(before-1, 0)]), u.origin(all[0]))
}

func (u *unit) local(ref ir.Ref) origin {
	v := u.variableAt(ref)
	for ; v.function != 0; v.function = u.Funcs[v.function].Parent {
		fn := &u.Funcs[v.function]
		if fn.Receiver != 0 && u.Params[fn.Receiver].Name == v.name {
			if fn.Owner != 0 {
				return u.project.load(origin{kind: ownPackage, module: u.String(u.Package)}, u.String(fn.Owner)).instance()
			}
			return origin{kind: ownValue, unit: u, index: fn.Class}
		}
		for _, param := range u.Params[fn.Params.From:fn.Params.To] {
			if param.Name == v.name {
				return u.origin(param.Type).instance()
			}
		}
		if len(u.assignmentsTo(v)) > 0 {
			break
		}
	}
	return u.assigned(v, ref)
}

// free looks up a name that the file does not declare.
func (u *unit) free(n ir.Node) origin {
	p, name := u.project, u.String(ir.Str(n.B))
	if class := u.Funcs[u.functionAt(n.Span)].Class; p.traits.ImplicitMembers && n.Flag != ir.FlagType && class != 0 {
		if o, found := u.ownMember(class, name); found {
			return o
		}
	}
	if d, found := p.shared[member{pkg: u.String(u.Package), name: name}]; found {
		return d.unit.declared(d.field)
	}
	if p.classes[name] {
		return origin{}
	}
	return origin{kind: libraryName, member: name}
}

func (u *unit) ownMember(index int32, name string) (o origin, found bool) {
	class := &u.Classes[index]
	for i := class.Fields.From; i < class.Fields.To; i++ {
		if u.String(u.Fields[i].Name) == name {
			return u.declared(&u.Fields[i]), true
		}
	}
	for _, method := range u.list(class.Methods) {
		if o = u.origin(method); o.kind == ownFunction && u.String(u.Funcs[o.index].Name) == name {
			return o, true
		}
	}
	o, found = u.project.methods[member{u.String(u.Package), u.String(class.Name), name}]
	return o, found
}

func (p *project) load(from origin, name string) origin {
	switch from.kind {
	case libraryName:
		return p.inLibrary(from, name)
	case libraryValue:
		return origin{kind: libraryMethod, module: from.module, member: join(from.member, name)}
	case libraryMethod: // it was a field, which in Go often has the name of its type, as a request's URL does
		if p.traits.Structs {
			return origin{kind: libraryMethod, module: from.module, member: SomeType + from.member[strings.LastIndexByte(from.member, '.'):] + "." + name}
		}
	case ownPackage:
		if d, found := p.shared[member{pkg: from.module, name: name}]; found {
			return d.unit.declared(d.field)
		}
	case ownFile:
		return from.unit.declared(from.unit.decls[name])
	case ownValue:
		return p.inherited(from, name)
	}
	return origin{}
}

func (p *project) inLibrary(from origin, name string) origin {
	switch whole := join(from.module, from.member); {
	case len(whole) > maxMember:
		return origin{}
	case name == "default" && from.member == "":
		return from
	case p.traits.DottedPackages && p.shared[member{pkg: whole, name: name}].unit != nil:
		return p.load(origin{kind: ownPackage, module: whole}, name)
	case p.traits.Structs && from.module != "" && from.member != "": // a package's variable
		return p.load(typeNamedBy(from, "Default"), name)
	}
	from.member = join(from.member, name)
	return from
}

// inherited finds a member in a class or its bases, the project's own before a library's.
func (p *project) inherited(value origin, name string) (fromLibrary origin) {
	classes := []origin{value}
	for i := 0; i < min(len(classes), maxBases); i++ {
		switch c := classes[i]; c.kind {
		case libraryValue:
			fromLibrary = cmp.Or(fromLibrary, p.load(c, name))
		case ownValue:
			if o, found := c.unit.ownMember(c.index, name); found {
				return o
			}
			for _, base := range c.unit.list(c.unit.Classes[c.index].Bases) {
				classes = append(classes, c.unit.origin(base).instance())
			}
		}
	}
	return fromLibrary
}

// result returns what a call gives.
func (u *unit) result(callee origin, constructs bool) origin {
	traits := u.project.traits
	owner, name := "", callee.member
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		owner, name = name[:dot], name[dot+1:]
	}
	initial, _ := utf8.DecodeRuneInString(name)
	switch {
	case callee.kind == ownFunction:
		return callee.unit.origin(callee.unit.Funcs[callee.index].Result).instance()
	case callee.kind == ownClass, callee.kind == libraryName && (constructs || traits.CallConstructs && unicode.IsUpper(initial)):
		return callee.instance()
	case callee.kind == libraryName && traits.Messages && name == "new":
		return origin{kind: libraryValue, module: callee.module, member: owner}
	case !callee.isCallable() || callee.module == "":
		return origin{}
	case callee.kind == libraryName && traits.Structs:
		return typeNamedBy(callee, "New")
	}
	return origin{kind: libraryValue, module: callee.module, member: SomeType}
}

// typeNamedBy follows Go's convention that NewClient makes a Client, and that DefaultClient is one.
func typeNamedBy(o origin, prefix string) origin {
	name, follows := strings.CutPrefix(o.member, prefix)
	if !follows || name == "" || strings.IndexFunc(name[1:], unicode.IsUpper) >= 0 { // as in NewRequestWithContext
		name = SomeType
	}
	return origin{kind: libraryValue, module: o.module, member: name}
}

func join(path, name string) string {
	if path == "" || name == "" {
		return path + name
	}
	return path + "." + name
}
