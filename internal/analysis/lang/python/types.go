package python

import (
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// typeOf lowers an annotation. It gives 0 for one that names no single type.
func (l *lowerer) typeOf(n node) ir.Ref {
	switch n.Kind() {
	case "type", "parenthesized_expression":
		return l.typeOf(first(n))
	case "identifier", "attribute", "member_type":
		return l.namedType(at(n), n.Text())
	case "string":
		if name, ok := plainString(n); ok {
			return l.namedType(at(n), strings.TrimSuffix(name, " | None"))
		}
	case "call":
		return l.typeOf(first(n))
	case "union_type", "binary_operator":
		return l.typeOf(onlyAlternative(first(n)))
	case "generic_type", "subscript":
		return l.genericType(n)
	}
	return 0
}

func (l *lowerer) namedType(span ir.Span, name string) ir.Ref {
	foreign := func(r rune) bool { return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	switch last := name[strings.LastIndexByte(name, '.')+1:]; last {
	case "", "Any", "object", "Self", "Final", "ClassVar", "TypeAlias":
		return 0
	}
	if strings.ContainsFunc(name, foreign) {
		return 0
	}
	return l.dotted(span, name)
}

// dotted reads a name such as a.b.c.
func (l *lowerer) dotted(span ir.Span, name string) ir.Ref {
	root, rest, more := strings.Cut(name, ".")
	ref := l.name(span, root)
	for more {
		root, rest, more = strings.Cut(rest, ".")
		ref = l.b.Load(span, ref, root)
	}
	return ref
}

// onlyAlternative gives the one type among n and its later siblings that is not None.
func onlyAlternative(n node) (only node) {
	for ; n.Exists(); n = next(n) {
		if n.Text() == "None" {
			continue
		}
		if only.Exists() {
			return node{}
		}
		only = n
	}
	return only
}

// typeArgument gives A in T[A, B].
func typeArgument(n node) node {
	if n.Kind() == "generic_type" {
		return first(n.Child("type_parameter"))
	}
	return n.Field("subscript")
}

func (l *lowerer) genericType(n node) ir.Ref {
	argument := typeArgument(n)
	switch lastName(n) {
	case "Optional", "Union":
		return l.typeOf(onlyAlternative(argument))
	case "Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "Awaitable", "Mapped", "InitVar", "ContextManager", "AsyncContextManager":
		return l.typeOf(argument)
	case "Coroutine":
		return l.typeOf(next(next(argument)))
	case "Literal":
		return l.b.Name(at(n), "int") // like a number, it holds no attacker's text
	case "Type", "type", "Callable":
		return 0
	case "dict", "Dict", "Mapping", "MutableMapping", "DefaultDict", "defaultdict", "OrderedDict":
		return l.b.Generic(at(n), l.b.Name(at(n), "dict"), l.typeOf(next(argument)))
	case "tuple", "Tuple":
		if next(argument).Text() == "..." {
			return l.b.Generic(at(n), 0, l.typeOf(argument))
		}
		mark := len(l.stack)
		for ; argument.Exists(); argument = next(argument) {
			l.stack.Push(l.typeOf(argument))
		}
		return l.b.Tuple(at(n), l.stack.Pop(mark)...)
	case "list", "List", "set", "Set", "frozenset", "FrozenSet", "Sequence", "Collection", "Iterable", "Iterator",
		"Generator", "AsyncIterable", "AsyncIterator", "AsyncGenerator", "deque", "Deque":
		return l.b.Generic(at(n), 0, l.typeOf(argument))
	}
	return l.typeOf(first(n))
}

// annotatedAlias lowers Annotated[T, markers...] as a value. A type has no place for markers,
// so one that names a dependency rides as its element, where the solver looks for it too.
func (l *lowerer) annotatedAlias(n node) ir.Ref {
	mark, alias := l.pushMetadata(n), l.typeOf(n)
	for marker := next(typeArgument(n)); marker.Exists(); marker = next(marker) {
		if name := lastName(marker); name == "Depends" || name == "Security" {
			alias = l.b.Generic(at(n), alias, l.typeOf(marker))
		}
	}
	l.stack.Push(alias)
	return l.sequence(n, mark)
}

// pushMetadata pushes the markers of Annotated[T, markers...], and returns their mark.
func (l *lowerer) pushMetadata(n node) int {
	mark := len(l.stack)
	switch n.Kind() {
	case "type":
		l.pushMetadata(first(n))
	case "union_type", "binary_operator":
		l.pushMetadata(onlyAlternative(first(n)))
	case "generic_type", "subscript":
		switch argument := typeArgument(n); lastName(n) {
		case "Optional":
			l.pushMetadata(argument)
		case "Annotated":
			for marker := next(argument); marker.Exists(); marker = next(marker) {
				l.stack.Step(l.expression(marker))
			}
		}
	}
	return mark
}
