package java

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// MyBatis implements a mapper interface from SQL in XML or in annotations, and pastes each
// ${name} into the SQL as text. A mapper file lowers to a class that implements the interface.
// Only the interface knows the parameters' names, so it gets a method that gathers them.

const (
	gatherPrefix   = "<parameters>"
	fragmentPrefix = "<sql>"
	gathered       = "_parameter"
)

func isXML(file string) bool { return strings.EqualFold(path.Ext(file), ".xml") }

// claims picks the XML files that may be mappers.
func claims(file string) string {
	if lower := strings.ToLower(file); isXML(file) && path.Base(lower) != "pom.xml" &&
		(strings.Contains(lower, "mapp") || strings.Contains(lower, "batis") || strings.Contains(lower, "dao") || strings.Contains(lower, "sqlmap")) {
		return "MyBatis XML"
	}
	return ""
}

func isMapper(class syntax.Node) bool {
	name := class.Field("name").Text()
	return class.Kind() == "interface_declaration" && (annotated(class, "Mapper").Exists() ||
		strings.HasSuffix(name, "Mapper") || strings.HasSuffix(name, "Dao") || strings.HasSuffix(name, "DAO"))
}

// gatherer makes the method that returns what a statement's ${name} are looked up in.
func (l *lowerer) gatherer(method syntax.Node) ir.Ref {
	name := method.Field("name")
	outer := l.beginFunc(ir.Def{Name: gatherPrefix + name.Text(), Flags: ir.Static, Span: lang.At(method), NameSpan: lang.At(name)})
	l.parameters(method.Field("parameters"))
	return l.endFunc(outer, l.b.Return(lang.At(name), l.gather(method.Field("parameters"))))
}

func (l *lowerer) gather(parameters syntax.Node) ir.Ref {
	b, mark := l.b, len(l.stack)
	for parameter := range parameters.Children {
		at, name := lang.At(parameter), parameterName(parameter)
		switch alias := annotated(parameter, "Param").Field("arguments").First(); {
		case alias.Kind() == "string_literal":
			l.stack.Step(b.Keyword(at, stringValue(alias.Text()), l.name(name)))
		case parameters.First().Next().Exists():
			l.stack.Step(b.Keyword(at, name.Text(), l.name(name)))
		default:
			return l.name(name)
		}
	}
	return b.Object(lang.At(parameters), 0, l.stack.Pop(mark)...)
}

// annotatedSQL returns the annotation that holds a method's SQL, if that pastes in any text.
func annotatedSQL(method syntax.Node) syntax.Node {
	if n := annotated(method, "Select", "Insert", "Update", "Delete"); strings.Contains(n.Text(), "${") && !method.Field("body").Exists() {
		return n
	}
	return syntax.Node{}
}

func (l *lowerer) pushAnnotatedSQL(annotation, parameters syntax.Node) {
	at := lang.At(parameters)
	l.b.Declare(gathered, ir.FromHere)
	l.stack.Step(l.b.Assign(at, l.b.Name(at, gathered), l.gather(parameters)))
	l.pushSubstitutions(annotation.Text(), lang.At(annotation).Start)
	l.stack.Step(l.b.Return(at, l.b.Cast(at, 0, l.b.Name(at, "Object"))))
}

// pushSubstitutions lowers each ${...} in SQL that starts at offset start.
func (l *lowerer) pushSubstitutions(sql string, start uint32) {
	for {
		before, after, _ := strings.Cut(sql, "${")
		property, rest, closed := strings.Cut(after, "}")
		if !closed {
			return
		}
		at := ir.Span{Start: start + uint32(len(before)), End: start + uint32(len(sql)-len(rest))}
		text := l.b.Concat(at, l.b.String(at, before), l.property(at, property))
		l.stack.Step(l.b.New(at, l.qualified(at, "org.apache.ibatis.scripting.xmltags.TextSqlNode"), text))
		sql, start = rest, at.End
	}
}

// property reads a path such as page.sort, from a loop's item or else from the parameters.
func (l *lowerer) property(at ir.Span, expression string) (value ir.Ref) {
	if end := strings.IndexAny(expression, "[(,"); end >= 0 {
		expression = expression[:end]
	}
	for name := range strings.SplitSeq(strings.TrimSpace(expression), ".") {
		if value == 0 {
			if _, isItem := l.local(name); isItem || name == gathered {
				value = l.b.Name(at, name)
				continue
			}
			value = l.b.Name(at, gathered)
		}
		value = l.b.Load(at, value, name)
	}
	return value
}

func (l *lowerer) qualified(at ir.Span, name string) ir.Ref {
	first, rest, dotted := strings.Cut(name, ".")
	if !dotted {
		return l.b.Name(at, name)
	}
	value := l.b.Import(at, first)
	for part := range strings.SplitSeq(rest, ".") {
		value = l.b.Load(at, value, part)
	}
	return value
}

type mapperFile struct {
	*lowerer
	text    []byte
	decoder *xml.Decoder
	// at spans the latest token.
	at ir.Span
}

// mapperFile lowers an XML file. One that is not a mapper, or pastes nothing in, is empty.
func (l *lowerer) mapperFile(text []byte) {
	if !bytes.Contains(text, []byte("<mapper")) || !bytes.Contains(text, []byte("${")) {
		return
	}
	m := mapperFile{lowerer: l, text: text, decoder: xml.NewDecoder(bytes.NewReader(text))}
	m.decoder.Strict = false
	m.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for root := range m.children {
		namespace := attribute(root, "namespace")
		if root.Name.Local != "mapper" || namespace == "" {
			return
		}
		at, name := m.at, namespace[strings.LastIndexByte(namespace, '.')+1:]
		l.b.SetPackage(strings.TrimSuffix(namespace, "."+name))
		l.b.BeginClass(ir.Def{Name: name, Span: at}, []ir.Ref{l.qualified(at, namespace)})
		for statement := range m.children {
			m.statement(statement)
		}
		l.b.Decl(ir.Def{Name: fragmentPrefix + name, Flags: ir.Const, Span: at, Value: l.b.EndClass()})
	}
}

// children iterates over the elements up to the end of the open one, and lowers the SQL between them.
func (m *mapperFile) children(yield func(xml.StartElement) bool) {
	for {
		start := m.decoder.InputOffset()
		token, err := m.decoder.Token()
		m.at = ir.Span{Start: uint32(start), End: uint32(m.decoder.InputOffset())}
		if err != nil && !errors.Is(err, io.EOF) {
			line, _ := m.decoder.InputPos()
			m.b.SetDamage(fmt.Sprintf("syntax error at line %d", line))
		}
		switch token := token.(type) {
		case nil, xml.EndElement:
			return
		case xml.StartElement:
			if !yield(token) {
				return
			}
		case xml.CharData:
			if !m.b.AtTop() {
				m.pushSubstitutions(string(m.text[m.at.Start:m.at.End]), m.at.Start)
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return element.Attr[i].Value
	}
	return ""
}

func (m *mapperFile) statement(element xml.StartElement) {
	b, at, mark, id := m.b, m.at, len(m.stack), attribute(element, "id")
	def := ir.Def{Name: id, Span: at, NameSpan: at}
	switch element.Name.Local {
	case "select", "insert", "update", "delete":
		b.BeginFunc(def)
		b.Receiver(ir.Def{Name: this, Span: at})
		b.Param(ir.Def{Name: otherArguments, Flags: ir.Rest, Span: at})
		b.Declare(gathered, ir.FromHere)
		m.stack.Step(b.Assign(at, b.Name(at, gathered), b.Call(at, b.Name(at, gatherPrefix+id), b.Spread(at, b.Name(at, otherArguments), false))))
	default:
		def.Name, def.Flags = fragmentPrefix+id, ir.Static|ir.Private
		b.BeginFunc(def)
		b.Param(ir.Def{Name: gathered, Span: at})
	}
	m.pushSQL(0)
	m.stack.Step(b.Return(at, b.Cast(at, 0, b.Name(at, "Object"))))
	b.Method(b.EndFunc(m.sequence(at, mark)))
}

// pushSQL lowers the contents of the open element.
func (m *mapperFile) pushSQL(depth int) {
	for element := range m.children {
		if depth == syntax.MaxDepth {
			m.b.SetDamage(fmt.Sprintf("nesting deeper than %d", depth))
			return
		}
		b, at, outer := m.b, m.at, m.beginBlock()
		switch item := attribute(element, "item"); element.Name.Local {
		case "include":
			id := attribute(element, "refid")
			m.stack.Step(b.Call(at, b.Name(at, fragmentPrefix+id[strings.LastIndexByte(id, '.')+1:]), b.Name(at, gathered)))
		case "foreach":
			value := b.Element(at, m.property(at, attribute(element, "collection")), ir.Values)
			b.Declare(item, ir.FromHere)
			m.locals = append(m.locals, local{name: item})
			m.stack.Step(b.Assign(at, b.Name(at, item), value))
		}
		m.pushSQL(depth + 1)
		m.endBlock(outer)
	}
}
