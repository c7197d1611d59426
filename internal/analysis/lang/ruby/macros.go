package ruby

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// macro handles a call in a class's body that defines methods, and reports whether n is one.
func (l *lowerer) macro(n node, where placement) bool {
	if name := n.Text(); n.Kind() == "identifier" && (name == "private" || name == "protected" || name == "public") {
		l.class.private = name != "public"
		return true
	}
	name, arg, block := macroName(n), first(n.Field("arguments")), n.Field("block")
	switch {
	case name == "":
		return false
	case arg.Kind() == "method" || arg.Kind() == "singleton_method":
		where.private = name != "public"
		l.declareMethod(arg, where)
	case strings.Contains(name, "attr_") && !block.Exists():
		l.accessors(n, name, where)
	case name == "alias_method" && word(arg) != "":
		l.forwarder(arg, node{}, word(next(arg)), where)
	case name == "delegate" && word(option(n, "to")) != "" && !option(n, "prefix").Exists():
		for ; arg.Kind() == "simple_symbol"; arg = next(arg) {
			l.forwarder(arg, option(n, "to"), word(arg), where)
		}
	case name == "define_method" && block.Exists() && word(arg) != "":
		l.methodFrom(block, word(arg), at(arg), 0)
	default:
		return l.railsMacro(n, name)
	}
	return true
}

// accessors defines the methods of attr_reader, attr_writer, attr_accessor and their class-level kin.
func (l *lowerer) accessors(call node, macro string, where placement) {
	flags := ir.Private
	if where.static || !strings.HasPrefix(macro, "attr_") {
		flags |= ir.Static
	}
	reads, writes := strings.HasSuffix(macro, "reader"), strings.HasSuffix(macro, "writer")
	both := strings.HasSuffix(macro, "accessor")
	for arg := first(call.Field("arguments")); arg.Exists(); arg = next(arg) {
		name, span := word(arg), at(arg)
		if name != "" && (reads || both) {
			l.b.Method(l.function(ir.Def{Name: name, Span: span, NameSpan: span, Flags: flags}, func() ir.Ref {
				return l.b.Return(span, l.b.Load(span, l.self(span), "@"+name))
			}))
		}
		if name != "" && (writes || both) {
			l.b.Method(l.function(ir.Def{Name: name + "=", Span: span, NameSpan: span, Flags: flags}, func() ir.Ref {
				l.b.Param(ir.Def{Name: "value", Span: span})
				return l.b.Assign(span, l.b.Load(span, l.self(span), "@"+name), l.b.Name(span, "value"))
			}))
		}
	}
}

// forwarder defines a method that calls another: of self, or of what owner names.
func (l *lowerer) forwarder(name, owner node, method string, where placement) {
	span, own, flags := at(name), strings.TrimPrefix(name.Text(), ":"), ir.Private
	if own == method && !owner.Exists() {
		return
	}
	if where.static {
		flags |= ir.Static
	}
	l.b.Method(l.function(ir.Def{Name: own, Span: span, NameSpan: span, Flags: flags}, func() ir.Ref {
		l.b.Param(ir.Def{Name: restName, Span: span, Flags: ir.Rest})
		target := l.b.Temp(span)
		receiver := l.self(span)
		if field := word(owner); strings.HasPrefix(field, "@") {
			receiver = l.b.Load(span, receiver, field)
		} else if field != "" {
			receiver = l.identifier(span, field)
		}
		// With no arguments it may be an attribute, which a spread would hide.
		result := l.b.If(span, l.b.Name(span, restName), l.send(span, target, method, l.b.Spread(span, l.b.Name(span, restName), false)), l.send(span, target, method))
		return l.b.Seq(span, l.b.Assign(span, target, receiver), l.b.Return(span, result))
	}))
}
