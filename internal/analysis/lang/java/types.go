package java

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A declaredType is a variable's type, with any brackets written after its name.
type declaredType struct{ base, dimensions syntax.Node }

// typeOf returns the type that a parameter, resource or loop declares.
func typeOf(n syntax.Node) declaredType { return declaredType{n.Field("type"), n.Field("dimensions")} }

func (l *lowerer) declaredType(t declaredType) ir.Ref { return l.arrayOf(l.typ(t.base), t.dimensions) }

func (l *lowerer) arrayOf(element ir.Ref, dimensions syntax.Node) ir.Ref {
	for _, c := range []byte(dimensions.Text()) {
		if c == '[' {
			element = l.b.Generic(lang.At(dimensions), 0, element)
		}
	}
	return element
}

// typ lowers a type. It is zero where the source names none, as with var or a type variable.
func (l *lowerer) typ(n syntax.Node) ir.Ref {
	switch n.Kind() {
	case "type_identifier", "identifier":
		if name := n.Text(); name == "var" || slices.Contains(l.typeVariables, name) {
			return 0
		}
		return l.name(n)
	case "integral_type", "floating_point_type", "boolean_type":
		return l.name(n)
	case "scoped_type_identifier", "scoped_identifier":
		return l.b.Load(lang.At(n), l.rawType(n.First()), lastChild(n).Text())
	case "generic_type":
		return l.genericType(n)
	case "array_type":
		return l.arrayOf(l.typ(n.Field("element")), n.Field("dimensions"))
	case "annotated_type":
		return l.typ(lastChild(n))
	case "wildcard":
		if n.Child("extends").Exists() {
			return l.typ(lastChild(n))
		}
	}
	return 0
}

// rawType lowers a type without its arguments.
func (l *lowerer) rawType(n syntax.Node) ir.Ref {
	if n.Kind() == "generic_type" {
		n = n.First()
	}
	return l.typ(n)
}

func (l *lowerer) genericType(n syntax.Node) ir.Ref {
	raw := n.First()
	if !isContainer(simpleName(raw)) {
		return l.typ(raw)
	}
	return l.b.Generic(lang.At(n), l.typ(raw), l.typ(lastChild(raw.Next())))
}

// isContainer reports whether a type's last argument is the type of its values.
// An Optional or a future counts as a collection of one, since it is used like a stream.
func isContainer(name string) bool {
	switch name {
	case "Iterable", "Iterator", "ListIterator", "Enumeration", "Collection", "Stream",
		"List", "ArrayList", "LinkedList", "CopyOnWriteArrayList", "Vector", "Stack", "ImmutableList",
		"Set", "HashSet", "LinkedHashSet", "SortedSet", "NavigableSet", "TreeSet", "EnumSet", "ImmutableSet",
		"Queue", "Deque", "ArrayDeque", "PriorityQueue", "BlockingQueue", "LinkedBlockingQueue", "ConcurrentLinkedQueue",
		"Map", "HashMap", "LinkedHashMap", "SortedMap", "NavigableMap", "TreeMap", "EnumMap", "Hashtable",
		"ConcurrentMap", "ConcurrentHashMap", "ImmutableMap",
		"Optional", "Future", "CompletableFuture", "CompletionStage", "Mono", "Flux":
		return true
	}
	return false
}

func simpleName(n syntax.Node) string {
	if last := lastChild(n); last.Exists() {
		return last.Text()
	}
	return n.Text()
}

// beginTypeVariables brings the type parameters of a class or method into scope, until the returned count is restored.
func (l *lowerer) beginTypeVariables(n syntax.Node) (outer int) {
	outer = len(l.typeVariables)
	for parameter := range n.Field("type_parameters").Children {
		if len(l.typeVariables) < maxLocals {
			l.typeVariables = append(l.typeVariables, parameter.Child("type_identifier").Text())
		}
	}
	return outer
}
