package golang

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// function is the state of the function being lowered.
type function struct {
	// results are the named results.
	results []*ast.Ident
	// isPredicate is set when the only result is a bool.
	isPredicate bool
	// labels says of each label whether it has been passed (true) or only jumped to (false).
	labels map[string]bool
}

func (l *lowerer) file(file *ast.File) ir.Ref {
	l.meanings, l.qualifiers, l.addressed = map[string]meaning{}, map[string]bool{}, addressedNames(l.text)
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				spec := spec.(*ast.TypeSpec)
				l.meanings[spec.Name.Name] = meaning{typeName, spec.Type, spec.Name.Name}
			}
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			l.funcDecl(decl)
		case *ast.GenDecl:
			l.packageGroup(decl)
		}
	}
	for _, def := range l.hoisted {
		l.Decl(def)
	}
	l.declareImports(file.Imports)
	return l.popSeq(l.span(file.FileStart, file.FileEnd), 0)
}

func declaredName(name *ast.Ident) string {
	if name.Name == "_" {
		return ""
	}
	return name.Name
}

func (l *lowerer) shared(name *ast.Ident, flags ir.Flags, typ, value ir.Ref) {
	l.Decl(ir.Def{Name: declaredName(name), Flags: flags | ir.Shared, Span: l.at(name), Type: typ, Value: value})
}

func (l *lowerer) packageGroup(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			l.shared(spec.Name, ir.Const, 0, l.typeSpec(spec))
		case *ast.ValueSpec:
			l.packageValues(spec, group.Tok == token.CONST)
		}
	}
}

func (l *lowerer) packageValues(spec *ast.ValueSpec, constant bool) {
	var flags ir.Flags
	if constant {
		flags = ir.Const
	}
	typ := l.typ(spec.Type)
	if len(spec.Values) == 1 && len(spec.Names) > 1 {
		at, results := l.at(spec), l.uniqueName("results", spec)
		l.Decl(ir.Def{Name: results, Flags: ir.Const, Span: at, Value: l.expr(spec.Values[0])})
		for i, name := range spec.Names {
			l.shared(name, flags, typ, l.Index(at, l.Name(at, results), l.Int(at, int64(i))))
		}
		return
	}
	for i, name := range spec.Names {
		var value ir.Ref
		switch {
		case i < len(spec.Values):
			value = l.initial(name, spec.Values[i])
		case constant:
			value = l.Number(l.at(name))
		default:
			value = l.zero(l.at(name), spec.Type, typ, true)
		}
		l.shared(name, flags, typ, value)
	}
}

// uniqueName makes a name that no source can spell.
func (l *lowerer) uniqueName(name string, n ast.Node) string {
	return name + "#" + strconv.Itoa(int(n.Pos()-l.base))
}

// initial is a variable's first value. A literal is not constant if the variable's address is taken.
func (l *lowerer) initial(name *ast.Ident, e ast.Expr) ir.Ref {
	value := l.expr(e)
	switch e.(type) {
	case *ast.BasicLit, *ast.Ident:
		if l.addressed[name.Name] && !l.isLocal(e) {
			return l.If(l.at(e), 0, value, l.Cast(l.at(e), 0, l.Name(l.at(e), "any")))
		}
	}
	return value
}

func (l *lowerer) funcDecl(decl *ast.FuncDecl) {
	defer l.forget(len(l.undo))
	l.typeParams(decl.Type.TypeParams)
	def := ir.Def{Name: decl.Name.Name, Span: l.at(decl), NameSpan: l.at(decl.Name)}
	if !decl.Name.IsExported() {
		def.Flags = ir.Private
	}
	switch {
	case decl.Recv != nil && len(decl.Recv.List) > 0:
		receiver := decl.Recv.List[0]
		def.Owner = l.owner(receiver.Type)
		l.Decl(ir.Def{Flags: ir.Const | ir.Shared, Span: def.NameSpan, Value: l.lowerFunc(def, receiver, decl.Type, decl.Body)})
	case def.Name == "init":
		l.pending.Push(l.Call(def.NameSpan, l.lowerFunc(def, nil, decl.Type, decl.Body)))
	default:
		l.shared(decl.Name, ir.Const, 0, l.lowerFunc(def, nil, decl.Type, decl.Body))
	}
}

// owner names a receiver's type, and brings its type parameters into scope.
func (l *lowerer) owner(receiver ast.Expr) string {
	name, arguments := baseName(receiver)
	for _, argument := range arguments {
		if param, ok := argument.(*ast.Ident); ok {
			l.define(param.Name, meaning{kind: opaqueType})
		}
	}
	return name
}

func (l *lowerer) typeParams(params *ast.FieldList) {
	for _, field := range fieldsOf(params) {
		for _, name := range field.Names {
			l.define(name.Name, meaning{kind: opaqueType})
		}
	}
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

// lowerFunc lowers the signature's types before it opens the function, since a
// parameter may have the name of a package, as in url *url.URL.
func (l *lowerer) lowerFunc(def ir.Def, receiver *ast.Field, signature *ast.FuncType, body *ast.BlockStmt) ir.Ref {
	params, results := fieldsOf(signature.Params), fieldsOf(signature.Results)
	mark := len(l.pending)
	for _, field := range params {
		l.pending.Push(l.typ(field.Type))
	}
	firstResult := len(l.pending)
	for _, field := range results {
		typ := l.typ(field.Type)
		for range max(len(field.Names), 1) {
			l.pending.Push(typ)
		}
	}
	if types := l.pending[firstResult:]; len(types) == 1 {
		def.Type = types[0]
	} else if len(types) > 1 {
		def.Type = l.Tuple(l.at(signature.Results), types...)
	}
	var receiverType ir.Ref
	if receiver != nil {
		receiverType = l.typ(receiver.Type)
	}
	if body == nil {
		def.Flags |= ir.Abstract
	}

	outer, scope := l.function, len(l.undo)
	l.function = function{}
	if len(results) == 1 {
		name, ok := results[0].Type.(*ast.Ident)
		l.isPredicate = ok && name.Name == "bool"
	}
	l.BeginFunc(def)
	if receiver != nil {
		l.Receiver(l.param(receiver, 0, receiverType))
	}
	for i, field := range params {
		for n := range max(len(field.Names), 1) {
			l.Param(l.param(field, n, l.pending[mark+i]))
		}
	}
	var code ir.Ref
	if body != nil {
		steps := len(l.pending)
		l.namedResults(results, firstResult)
		l.statements(body.List)
		code = l.popSeq(l.at(body), steps)
	}
	l.pending.Pop(mark)
	l.forget(scope)
	l.function = outer
	return l.EndFunc(code)
}

// param describes the nth name of a field.
func (l *lowerer) param(field *ast.Field, n int, typ ir.Ref) ir.Def {
	def := ir.Def{Name: "_", Type: typ, Span: l.at(field)}
	if n < len(field.Names) {
		def.Name = field.Names[n].Name
		l.define(def.Name, meaning{kind: localName})
		if len(field.Names) > 1 {
			def.Span = l.at(field.Names[n])
		}
	}
	if _, ok := field.Type.(*ast.Ellipsis); ok {
		def.Flags = ir.Rest
	}
	return def
}

// namedResults pushes the steps that zero the named results, whose types are pending from index types on.
func (l *lowerer) namedResults(results []*ast.Field, types int) {
	for _, field := range results {
		for _, name := range field.Names {
			at := l.at(name)
			zero := l.zero(at, field.Type, l.pending[types+len(l.results)], l.addressed[name.Name])
			l.pending.Step(l.assign(at, l.declare(name), zero))
			l.results = append(l.results, name)
		}
	}
}

func (l *lowerer) localGroup(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			l.localType(spec)
		case *ast.ValueSpec:
			l.localValues(spec, group.Tok == token.CONST)
		}
	}
}

func (l *lowerer) localValues(spec *ast.ValueSpec, constant bool) {
	at := l.at(spec)
	if len(spec.Values) > 0 {
		targets := make([]ast.Expr, len(spec.Names))
		for i, name := range spec.Names {
			targets[i] = name
		}
		l.assignAll(at, targets, spec.Values, true, spec.Type)
		return
	}
	typ := l.typ(spec.Type)
	for _, name := range spec.Names {
		var value ir.Ref
		if constant {
			value = l.Number(at)
		} else {
			value = l.zero(at, spec.Type, typ, l.addressed[name.Name])
		}
		l.pending.Step(l.assign(at, l.declare(name), value))
	}
}

func (l *lowerer) localType(spec *ast.TypeSpec) {
	if _, ok := ast.Unparen(spec.Type).(*ast.InterfaceType); ok {
		l.define(spec.Name.Name, meaning{kind: opaqueType})
		return
	}
	global := l.uniqueName(spec.Name.Name, spec)
	l.define(spec.Name.Name, meaning{typeName, spec.Type, global})
	l.hoist(global, l.at(spec.Name), l.typeSpec(spec))
}

// hoist moves a local or anonymous type to the top of the file, so that fields and closures can name it with no frame.
func (l *lowerer) hoist(global string, at ir.Span, typ ir.Ref) {
	l.hoisted = append(l.hoisted, ir.Def{Name: global, Flags: ir.Const, Span: at, Value: typ})
}
