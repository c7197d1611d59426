package ruby

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A classScope is the state of one class or module body.
type classScope struct {
	name string
	// folder is the qualified name as a path, such as admin/users_controller.
	folder string
	// hidden holds the methods that "private :name" hides, and filters those that run before actions.
	hidden, filters map[string]bool
	private         bool
}

// A placement says how a definition sits in its class or file.
type placement struct{ static, conditional, private bool }

// definedClass lowers a class, a module or the assignment of a record. A::B is lowered as B inside A, so it returns the outermost name.
func (l *lowerer) definedClass(n node) (name node, class ir.Ref) {
	names := constantPath(n.Field("left"), constantPath(n.Field("name"), nil))
	if len(names) == 0 {
		return node{}, l.unknown(n)
	}
	outerClass, outerFrame, outerMethod := l.class, l.frame, l.method
	l.frame, l.method = frame{}, l.newMethod("")
	folder := ""
	if outerClass != nil {
		folder = outerClass.folder
	}
	last := len(names) - 1
	for _, part := range names[:last] {
		folder = path.Join(folder, underscore(part.Text()))
		l.b.BeginClass(ir.Def{Name: part.Text(), Span: at(part), NameSpan: at(part), Flags: ir.Static | ir.Partial}, nil)
	}
	l.class = &classScope{name: names[last].Text(), folder: path.Join(folder, underscore(names[last].Text()))}
	class = l.classBody(n, names[last])
	for i := last; i > 0; i-- {
		l.b.Field(ir.Def{Name: names[i].Text(), Flags: ir.Static | ir.Const, Span: at(names[i]), Value: class})
		class = l.b.EndClass()
	}
	l.class, l.frame, l.method = outerClass, outerFrame, outerMethod
	return names[0], class
}

// constantPath appends the names of A::B::C.
func constantPath(n node, names []node) []node {
	switch n.Kind() {
	case "constant":
		return append(names, n)
	case "scope_resolution":
		return append(constantPath(n.Field("scope"), names), n.Field("name"))
	}
	return names
}

func (l *lowerer) classBody(n, name node) ir.Ref {
	var head classHead
	body := n.Field("body")
	if head.record = n.Field("right"); head.record.Exists() {
		body = head.record.Field("block").Field("body")
	}
	l.readHead(body, &head)
	var rest []node
	switch base := first(n.Field("superclass")); {
	case base.Kind() == "constant" && base.Text() == name.Text():
		head.bases = append(head.bases, l.b.LoadOrOuter(at(base), 0, base.Text()))
	case base.Kind() == "constant" || base.Kind() == "scope_resolution":
		head.bases = append(head.bases, l.expression(base))
	case isRecord(base):
		head.record = base
	case base.Exists():
		rest = append(rest, base)
	}
	def := ir.Def{Name: name.Text(), Span: at(n), NameSpan: at(name), Flags: ir.Static | ir.Partial, Annotations: head.filters}
	if n.Kind() == "module" {
		def.Flags |= ir.Abstract
	}
	if head.record.Exists() {
		def.Flags |= ir.Record
	}
	l.b.BeginClass(def, head.bases)
	for field := first(head.record.Field("arguments")); word(field) != ""; field = next(field) {
		l.b.Field(ir.Def{Name: word(field), Span: at(field)})
	}
	l.members(body, placement{}, &rest)
	l.declareLayout(name, body)
	if len(rest) > 0 {
		l.b.Method(l.function(ir.Def{Name: "<clinit>", Span: at(n), NameSpan: at(name), Flags: ir.Static | ir.Private}, func() ir.Ref {
			l.lendsSelf = false
			mark := len(l.stack)
			for _, statement := range rest {
				l.stack.Step(l.expression(statement))
			}
			return l.sequence(body, mark)
		}))
	}
	return l.b.EndClass()
}

// A classHead is what a body declares of its class as a whole.
type classHead struct {
	bases, filters []ir.Ref
	// record is the call of Struct.new or Data.define that gives its fields.
	record node
}

func isRecord(n node) bool {
	maker, method := n.Field("receiver").Text(), n.Field("method").Text()
	return maker == "Struct" && method == "new" || maker == "Data" && method == "define"
}

func (l *lowerer) readHead(body node, head *classHead) {
	for n := first(body); n.Exists(); n = next(n) {
		switch macro := macroName(n); {
		case macro == "include" || macro == "extend" || macro == "prepend":
			for mixin := first(n.Field("arguments")); mixin.Exists(); mixin = next(mixin) {
				if kind := mixin.Kind(); kind == "constant" || kind == "scope_resolution" {
					head.bases = append(head.bases, l.expression(mixin))
				}
			}
		case macro == "included" || macro == "prepended":
			l.readHead(n.Field("block").Field("body"), head)
		case macro == "private" || macro == "protected":
			l.class.hidden = addNames(l.class.hidden, n)
		case isFilter(macro):
			head.filters = append(head.filters, l.filter(n))
		}
	}
}

// macroName gives the method of a call with no receiver, and otherwise "".
func macroName(n node) string {
	if n.Kind() != "call" || n.Field("receiver").Exists() {
		return ""
	}
	return n.Field("method").Text()
}

// addNames adds a call's symbols to a set.
func addNames(set map[string]bool, call node) map[string]bool {
	for arg := first(call.Field("arguments")); arg.Exists(); arg = next(arg) {
		if name := word(arg); name != "" {
			if set == nil {
				set = map[string]bool{}
			}
			set[name] = true
		}
	}
	return set
}

func (l *lowerer) members(body node, where placement, rest *[]node) {
	for n := first(body); n.Exists(); n = next(n) {
		l.member(n, where, rest)
	}
}

// member declares what a statement of a class or file defines, and leaves all other code in rest.
func (l *lowerer) member(n node, where placement, rest *[]node) {
	switch n.Kind() {
	case "method", "singleton_method":
		l.declareMethod(n, where)
	case "class", "module":
		if l.class != nil && n.Kind() == "module" && n.Field("name").Text() == "ClassMethods" {
			l.staticMembers(n.Field("body"), rest) // a concern gives these to the classes that include it
		} else if name, class := l.definedClass(n); name.Exists() {
			l.declare(name, class, ir.Const)
		} else {
			l.b.Decl(ir.Def{Value: class})
		}
	case "singleton_class":
		l.staticMembers(n.Field("body"), rest)
	case "assignment", "operator_assignment":
		l.constantAssignment(n, where, rest)
	case "alias":
		if l.class != nil {
			l.forwarder(n.Field("name"), node{}, strings.TrimPrefix(n.Field("alias").Text(), ":"), where)
		}
	case "if", "unless", "elsif", "begin", "if_modifier", "unless_modifier":
		if !defines(n) {
			*rest = append(*rest, n)
			return
		}
		fallthrough
	case "then", "else", "rescue", "ensure":
		where.conditional = true
		l.members(n, where, rest)
	case "exceptions", "exception_variable":
	default:
		if block := n.Field("block"); block.Exists() && holdsMembers(macroName(n)) {
			where.static = where.static || macroName(n) == "class_methods"
			l.members(block.Field("body"), where, rest)
		} else if l.class == nil || !l.macro(n, where) {
			*rest = append(*rest, n)
		}
	}
}

func (l *lowerer) constantAssignment(n node, where placement, rest *[]node) {
	switch name, value := n.Field("left"), n.Field("right"); {
	case name.Kind() != "constant":
		*rest = append(*rest, n)
	case isRecord(value):
		_, class := l.definedClass(n)
		l.declare(name, class, ir.Const)
	case where.conditional:
		l.declare(name, l.expression(value), 0)
	default:
		l.declare(name, l.expression(value), ir.Const)
	}
}

// holdsMembers reports whether a macro's block is more of the body around it.
func holdsMembers(macro string) bool {
	return macro == "class_methods" || macro == "included" || macro == "prepended" || macro == "helpers" || macro == "class_eval" || macro == "no_commands"
}

func (l *lowerer) staticMembers(body node, rest *[]node) {
	if l.class != nil {
		defer func(private bool) { l.class.private = private }(l.class.private)
	}
	l.members(body, placement{static: true}, rest)
}

// defines reports whether a conditional statement holds a definition.
func defines(n node) bool {
	switch n.Kind() {
	case "method", "singleton_method", "class", "module", "singleton_class":
		return true
	case "assignment":
		return n.Field("left").Kind() == "constant"
	case "if", "unless", "elsif", "begin", "if_modifier", "unless_modifier", "then", "else", "rescue":
		for child := range n.Children {
			if defines(child) {
				return true
			}
		}
	}
	return false
}

func (l *lowerer) declare(name node, value ir.Ref, flags ir.Flags) {
	def := ir.Def{Name: name.Text(), Span: at(name), NameSpan: at(name), Value: value}
	if l.class != nil {
		def.Flags = flags | ir.Static
		l.b.Field(def)
	} else {
		def.Flags = flags | ir.Shared
		l.b.Decl(def)
	}
}

func (l *lowerer) declareMethod(n node, where placement) {
	name := n.Field("name")
	if l.class == nil {
		l.declare(name, l.definedMethod(n, 0), ir.Const)
		return
	}
	var flags ir.Flags
	switch {
	case where.static || n.Kind() == "singleton_method":
		flags = ir.Static
	case name.Text() == "initialize":
		flags = ir.Constructor
	case where.private || l.class.private || l.class.hidden[name.Text()]:
		flags = ir.Private
	}
	l.b.Method(l.definedMethod(n, flags))
}
