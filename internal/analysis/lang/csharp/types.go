package csharp

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// typ lowers a type. It is zero where the source names none, as with var or a type variable.
func (l *lowerer) typ(n syntax.Node) ir.Ref {
	switch n = unwrapped(n); n.Kind() {
	case "array_type":
		return l.b.Generic(lang.At(n), 0, l.typ(n.First()))
	case "generic_name", "qualified_name":
		if element := elementType(n); element.Exists() {
			return l.b.Generic(lang.At(n), l.rawType(n), l.typ(element))
		}
	}
	return l.rawType(n)
}

// rawType lowers a type without its arguments.
func (l *lowerer) rawType(n syntax.Node) ir.Ref {
	switch at := lang.At(n); n.Kind() {
	case "identifier", "generic_name", "alias_qualified_name":
		if name := spelling(n); name != "var" && name != "dynamic" && !slices.Contains(l.typeVariables, name) {
			return l.b.TypeName(at, name)
		}
	case "predefined_type":
		if name := libraryName(n.Text()); name != "" {
			return l.b.TypeName(at, name)
		}
	case "qualified_name", "member_access_expression":
		return l.b.Load(at, l.rawType(n.First()), spelling(n))
	case "nullable_type":
		return l.rawType(n.First())
	}
	return 0
}

// libraryName returns the type in the namespace System that a keyword stands for, unless that says nothing of a value.
func libraryName(keyword string) string {
	switch keyword {
	case "string":
		return "String"
	case "bool":
		return "Boolean"
	case "char":
		return "Char"
	case "byte", "sbyte":
		return "Byte"
	case "int", "uint", "short", "ushort":
		return "Int32"
	case "long", "ulong", "nint", "nuint":
		return "Int64"
	case "float", "double":
		return "Double"
	case "decimal":
		return "Decimal"
	}
	return ""
}

// typeArgument returns the last type argument of a name, if it has any.
func typeArgument(n syntax.Node) syntax.Node {
	if n.Kind() != "generic_name" {
		n = n.Field("name")
	}
	return lastChild(n.Child("type_argument_list"))
}

// unwrapped returns T for T? and Task<T>, and for other types that stand for one T.
func unwrapped(n syntax.Node) syntax.Node {
	switch n.Kind() {
	case "nullable_type", "ref_type", "scoped_type", "pointer_type":
		return unwrapped(n.First())
	case "generic_name", "qualified_name":
		switch spelling(n) {
		case "Task", "ValueTask", "Nullable", "Lazy", "IOptions", "IOptionsSnapshot":
			return unwrapped(typeArgument(n))
		}
	}
	return n
}

// elementType returns the type of a collection's values, if n is a collection's type.
func elementType(n syntax.Node) syntax.Node {
	if n = unwrapped(n); n.Kind() == "array_type" {
		return n.First()
	}
	switch spelling(n) {
	case "IEnumerable", "IAsyncEnumerable", "IEnumerator", "ICollection", "IReadOnlyCollection", "Collection", "ReadOnlyCollection", "ObservableCollection",
		"List", "IList", "IReadOnlyList", "LinkedList", "ImmutableList", "ImmutableArray", "DbSet", "IQueryable",
		"Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory",
		"ISet", "IReadOnlySet", "HashSet", "SortedSet", "ImmutableHashSet", "FrozenSet", "Queue", "Stack", "ConcurrentQueue", "ConcurrentBag",
		"Dictionary", "IDictionary", "IReadOnlyDictionary", "SortedDictionary", "SortedList", "ConcurrentDictionary", "ImmutableDictionary", "FrozenDictionary":
		return typeArgument(n)
	}
	return syntax.Node{}
}

// beginTypeVariables brings the type parameters of a class or method into scope, until the returned count is restored.
func (l *lowerer) beginTypeVariables(n syntax.Node) (outer int) {
	outer = len(l.typeVariables)
	for parameter := range n.Child("type_parameter_list").Children {
		if len(l.typeVariables) < maxLocals {
			l.typeVariables = append(l.typeVariables, spelling(parameter.Field("name")))
		}
	}
	return outer
}
