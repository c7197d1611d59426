package golang

import (
	"go/ast"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// typ lowers a type. Unlike other refs, the result may be used many times.
func (l *lowerer) typ(e ast.Expr) ir.Ref {
	if e == nil || !l.enter(e) {
		return 0
	}
	defer l.leave()
	switch e := e.(type) {
	case *ast.Ident:
		switch m := l.meanings[e.Name]; {
		case m.kind == typeName:
			return l.Name(l.at(e), m.global)
		case m.kind == foreignName && e.Name != "any":
			return l.Name(l.at(e), e.Name)
		}
	case *ast.SelectorExpr:
		if _, ok := e.X.(*ast.Ident); ok && !l.isLocal(e.X) {
			return l.selector(e)
		}
	case *ast.StarExpr:
		return l.typ(e.X)
	case *ast.ParenExpr:
		return l.typ(e.X)
	case *ast.IndexExpr:
		return l.typ(e.X)
	case *ast.IndexListExpr:
		return l.typ(e.X)
	case *ast.StructType:
		if len(fieldsOf(e.Fields)) > 0 {
			at, global := l.at(e), l.uniqueName("struct", e)
			if l.meanings[global].kind != typeName { // each literal of a named slice comes back to its element's type
				l.meanings[global] = meaning{kind: typeName}
				l.hoist(global, at, l.structType(ir.Def{Span: at}, e))
			}
			return l.Name(at, global)
		}
	case *ast.ArrayType, *ast.Ellipsis, *ast.MapType, *ast.ChanType:
		return l.Generic(l.at(e), 0, l.typ(elementOf(e)))
	}
	return 0
}

func elementOf(container ast.Expr) ast.Expr {
	switch e := container.(type) {
	case *ast.ArrayType:
		return e.Elt
	case *ast.Ellipsis:
		return e.Elt
	case *ast.MapType:
		return e.Value
	case *ast.ChanType:
		return e.Value
	}
	return nil
}

// baseName returns the last name in a type such as *pkg.List[T], and its type arguments.
func baseName(e ast.Expr) (name string, arguments []ast.Expr) {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.StarExpr:
			e = x.X
		case *ast.IndexExpr:
			e, arguments = x.X, []ast.Expr{x.Index}
		case *ast.IndexListExpr:
			e, arguments = x.X, x.Indices
		case *ast.SelectorExpr:
			return x.Sel.Name, arguments
		case *ast.Ident:
			return x.Name, arguments
		default:
			return "", nil
		}
	}
}

// underlying follows a name to its definition, as far as this file has it.
func (l *lowerer) underlying(e ast.Expr) ast.Expr {
	for range 8 { // definitions may form a cycle
		switch x := ast.Unparen(e).(type) {
		case *ast.IndexExpr:
			e = x.X
		case *ast.IndexListExpr:
			e = x.X
		case *ast.Ident:
			if e = l.meanings[x.Name].underlying; e == nil {
				return x
			}
		default:
			return x
		}
	}
	return e
}

func (l *lowerer) typeSpec(spec *ast.TypeSpec) ir.Ref {
	defer l.forget(len(l.undo))
	l.typeParams(spec.TypeParams)
	def := ir.Def{Name: spec.Name.Name, Span: l.at(spec)}
	switch e := ast.Unparen(spec.Type).(type) {
	case *ast.StructType:
		return l.structType(def, e)
	case *ast.InterfaceType:
		return l.interfaceType(def, e)
	}
	if spec.Assign.IsValid() {
		return l.typ(spec.Type)
	}
	mark := len(l.pending)
	l.pending.Step(l.typ(spec.Type))
	l.BeginClass(def, l.pending.Pop(mark))
	return l.EndClass()
}

func (l *lowerer) structType(def ir.Def, e *ast.StructType) ir.Ref {
	fields := fieldsOf(e.Fields)
	types := len(l.pending)
	for _, field := range fields {
		l.pending.Push(l.fieldType(field))
	}
	bases := len(l.pending)
	for i, field := range fields {
		if len(field.Names) == 0 {
			l.pending.Step(l.pending[types+i])
		}
	}
	l.BeginClass(def, l.pending.Pop(bases))
	for i, typ := range l.pending.Pop(types) {
		field := fields[i]
		if len(field.Names) == 0 {
			name, _ := baseName(field.Type)
			l.Field(ir.Def{Name: name, Type: typ, Span: l.at(field)})
		}
		for _, name := range field.Names {
			l.Field(ir.Def{Name: name.Name, Type: typ, Span: l.at(name)})
		}
	}
	return l.EndClass()
}

func (l *lowerer) interfaceType(def ir.Def, e *ast.InterfaceType) ir.Ref {
	mark := len(l.pending)
	for _, field := range fieldsOf(e.Methods) {
		switch field.Type.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			l.pending.Step(l.typ(field.Type))
		}
	}
	def.Flags = ir.Abstract
	l.BeginClass(def, l.pending.Pop(mark))
	for _, field := range fieldsOf(e.Methods) {
		if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
			name := field.Names[0]
			l.Method(l.lowerFunc(ir.Def{Name: name.Name, Span: l.at(field), NameSpan: l.at(name)}, nil, signature, nil))
		}
	}
	return l.EndClass()
}

func isNumeric(name string) bool {
	switch name {
	case "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr",
		"float32", "float64", "complex64", "complex128":
		return true
	}
	return false
}

// zero is the value of a variable of the type e, which is already lowered to typ. An open
// variable may be filled where the solver does not look, so it is neither constant nor empty.
func (l *lowerer) zero(at ir.Span, e ast.Expr, typ ir.Ref, open bool) ir.Ref {
	var constant ir.Ref
	switch under := l.underlying(e).(type) {
	case *ast.Ident:
		switch name := under.Name; {
		case name == "string":
			constant = l.String(at, "")
		case name == "bool":
			constant = l.Bool(at, false)
		case isNumeric(name) || name == "byte" || name == "rune":
			constant = l.Int(at, 0)
		case name == "error" || name == "any" && !open:
			constant = l.Null(at)
		default:
			return l.Object(at, typ)
		}
	case *ast.ArrayType:
		return l.collection(at, under, typ, open || under.Len != nil)
	case *ast.MapType:
		return l.collection(at, under, typ, open)
	case *ast.StructType, *ast.SelectorExpr:
		return l.Object(at, typ)
	default:
		if open && typ == 0 {
			return l.Object(at, 0)
		}
		constant = l.Null(at)
	}
	if open {
		constant = 0
	}
	return l.Cast(at, constant, typ)
}

// collection makes a slice, channel or map that is empty, or else has unknown contents.
func (l *lowerer) collection(at ir.Span, under ast.Expr, typ ir.Ref, filled bool) ir.Ref {
	_, isMap := under.(*ast.MapType)
	mark := len(l.pending)
	if filled {
		l.pending.Push(l.Spread(at, l.Cast(at, 0, typ), isMap))
	}
	switch under.(type) {
	case *ast.ArrayType, *ast.ChanType:
		return l.Array(at, typ, l.pending.Pop(mark)...)
	}
	return l.Object(at, typ, l.pending.Pop(mark)...)
}
