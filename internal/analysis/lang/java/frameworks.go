package java

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Some frameworks go by a declaration's shape. The lowering writes the annotation that says the same, and specs give it meaning.
const (
	strutsParameter = "org.apache.struts2.interceptor.parameter.StrutsParameter"
	grpcMethod      = "io.grpc.stub.annotations.RpcMethod"
	requestBody     = "org.springframework.web.bind.annotation.RequestBody"
	// oneOfFew is a scalar type, so it holds no attacker's text.
	oneOfFew = "java.lang.Enum"
)

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func baseName(typ syntax.Node) string {
	if typ.Kind() == "generic_type" {
		typ = typ.First()
	}
	return simpleName(typ)
}

func superclassName(class syntax.Node) string { return baseName(class.Child("superclass").First()) }

// servesGRPC reports whether a method answers through an observer, in a subclass of a generated service.
func servesGRPC(class, method syntax.Node) bool {
	parameters := method.Field("parameters")
	last := lastChild(parameters)
	return last != parameters.First() && baseName(last.Field("type")) == "StreamObserver" &&
		!method.Child("modifiers").Child("private").Exists() && strings.HasSuffix(superclassName(class), "ImplBase")
}

// rewrittenCall lowers the calls that are best read as another, and gives none for the rest.
func (l *lowerer) rewrittenCall(n syntax.Node) ir.Ref {
	b, at, object, arguments := l.b, lang.At(n), n.Field("object"), n.Field("arguments")
	if !object.Exists() {
		return 0
	}
	switch n.Field("name").Text() {
	case "getAttribute": // Spring keeps parts of the URL in these
		switch simpleName(arguments.First()) {
		case "PATH_WITHIN_HANDLER_MAPPING_ATTRIBUTE":
			return b.Call(at, b.Load(at, l.expression(object), "getRequestURI"))
		case "URI_TEMPLATE_VARIABLES_ATTRIBUTE":
			return b.Call(at, b.Load(at, l.expression(object), "getParameterMap"))
		}
	case "noneMatch":
		return b.Not(at, l.call(at, b.Load(at, l.expression(object), "anyMatch"), arguments))
	case "publishEvent":
		if event := arguments.First(); event.Exists() && !event.Next().Exists() {
			return b.Seq(at, l.expression(object), b.Call(at, b.Load(at, l.expression(event), deliver)))
		}
	}
	return 0
}

// deliver names the extension method that takes one of Spring's events to its listener.
const deliver = "<deliver>"

// listener gives the type of the event that a method listens for an extension method that calls it.
func (l *lowerer) listener(class, method syntax.Node) {
	const event, instance = "<event>", "<listener>"
	b, name, parameter := l.b, method.Field("name"), method.Field("parameters").First()
	if !parameter.Exists() || name.Text() != "onApplicationEvent" && !annotated(method, "EventListener", "TransactionalEventListener").Exists() {
		return
	}
	at := lang.At(name)
	b.BeginFunc(ir.Def{Name: deliver, Flags: ir.Static | ir.Extension | ir.Private, Span: at, NameSpan: at})
	b.Param(ir.Def{Name: event, Type: l.typ(parameter.Field("type")), Span: at})
	b.Method(b.EndFunc(b.Call(at, b.Load(at, b.Cast(at, b.Name(at, instance), l.name(class.Field("name"))), name.Text()), b.Name(at, event))))
}

// converts reports whether MapStruct writes a method's body, which copies the properties of its one parameter.
func (l *lowerer) converts(method syntax.Node) bool {
	first := method.Field("parameters").First()
	return l.mapStruct && !method.Field("body").Exists() && first.Exists() && !first.Next().Exists()
}

// An action is a Struts 2 action: the request's parameters are written to its properties.
type action struct {
	// methods are its own, by their names in lower case, and model is the field that getModel returns.
	methods map[string]bool
	model   string
	lombok  bool
}

// actionOf returns nil for any other class. Actions mostly extend a base in another file, so a method that returns a result's name is proof too.
func actionOf(class, body syntax.Node) *action {
	base := superclassName(class)
	known := base == "ActionSupport" || strings.Contains(class.Child("super_interfaces").Text(), "ModelDriven")
	if !known && !strings.HasSuffix(class.Field("name").Text(), "Action") {
		return nil
	}
	a := &action{methods: map[string]bool{}, lombok: annotated(class, "Data", "Setter").Exists()}
	for method := range body.Children {
		if method.Kind() != "method_declaration" {
			continue
		}
		name, result := method.Field("name").Text(), ""
		if last := lastChild(method.Field("body")); last.Kind() == "return_statement" {
			result = simpleName(last.First())
		}
		if a.methods[strings.ToLower(name)] = true; name == "getModel" {
			a.model = result
		} else if !method.Field("parameters").First().Exists() && method.Field("type").Text() == "String" {
			known = known || slices.Contains([]string{"SUCCESS", "INPUT", "NONE", "success"}, result)
		}
	}
	if !known {
		return nil
	}
	return a
}

// binds reports whether a request can write to a field. Setters also receive services, the session and uploaded files.
func (a *action) binds(field syntax.Node, name string) bool {
	if a == nil || annotated(field, "Autowired", "Inject", "Resource", "Value", "EJB").Exists() {
		return false
	}
	has := func(verb string) bool { return a.lombok || a.methods[verb+strings.ToLower(name)] }
	switch typ := field.Field("type").Text(); {
	case name == a.model:
		return true
	case typ == "String" || typ == "String[]" || typ == "List<String>":
		return has("set")
	case strings.ContainsAny(typ, "<["):
		return false
	default:
		return has("set") && has("get") && !hasSuffix(typ, "Service", "ServiceImpl", "Manager", "Dao", "DAO", "Repository", "Mapper", "Factory", "Provider",
			"Helper", "Util", "Utils", "Template", "Context", "Config", "Configuration", "ServletRequest", "Response", "Session", "Map", "File", "Stream")
	}
}

var harmlessPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^"\^?(?:[\w|(){},?*+:-]|\[(?:\w-\w|\w|\\\\[dw-])*-?\]|\\\\[dw])+\$?"$`)
})

// validated reports whether a declaration's @Pattern allows only words and numbers.
func validated(n syntax.Node) bool {
	for argument := range annotated(n, "Pattern").Field("arguments").Children {
		if argument.Field("key").Text() == "regexp" {
			return harmlessPattern().MatchString(argument.Field("value").Text())
		}
	}
	return false
}

// lombokBuilder writes the methods of @Builder. An instance stands for its own builder, which keeps the fields apart.
func (l *lowerer) lombokBuilder(class syntax.Node) {
	b, at := l.b, lang.At(annotated(class, "Builder", "SuperBuilder"))
	if at == (ir.Span{}) {
		return
	}
	method := func(name string, flags ir.Flags, body func() ir.Ref) {
		b.BeginFunc(ir.Def{Name: name, Flags: flags, Span: at, NameSpan: at})
		if flags&ir.Static == 0 {
			b.Receiver(ir.Def{Name: this, Span: at})
		}
		b.Method(b.EndFunc(b.Return(at, body())))
	}
	method("builder", ir.Static, func() ir.Ref { return b.Object(at, l.name(class.Field("name"))) })
	method("build", 0, func() ir.Ref { return b.Name(at, this) })
	setter := func(name string) {
		method(name, 0, func() ir.Ref {
			b.Param(ir.Def{Name: name, Span: at})
			return b.Seq(at, b.Assign(at, b.Load(at, b.Name(at, this), name), b.Name(at, name)), b.Name(at, this))
		})
	}
	for field := range class.Field("body").Children {
		if field.Kind() == "field_declaration" && !field.Child("modifiers").Child("static").Exists() {
			setter(field.Field("declarator").Field("name").Text())
		}
	}
}
