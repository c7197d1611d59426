package java

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A JSP page is parsed as Java of the same length, so that spans need no mapping: its
// markup becomes spaces, and <%= x %> becomes a call of printCall. The template package reads its ${...}.
const printCall = "$"

type page struct {
	java    []byte
	imports []excerpt
	// inLibraryTag is set inside a tag such as <c:out ...>, whose attributes are not written out.
	inLibraryTag bool
}

type excerpt struct {
	text string
	at   ir.Span
}

func isPage(file string) bool { return strings.EqualFold(path.Ext(file), ".jsp") }

func readPage(source []byte) *page {
	p, text := &page{java: make([]byte, len(source))}, string(source)
	for i, c := range source {
		if p.java[i] = ' '; c == '\n' {
			p.java[i] = c
		}
	}
	for at := 0; at < len(text); {
		markup, tag, _ := strings.Cut(text[at:], "<%")
		p.addMarkup(markup)
		closer := "%>"
		if strings.HasPrefix(tag, "--") {
			closer = "--%>"
		}
		body, _, _ := strings.Cut(tag, closer)
		start := at + len(markup) + len("<%")
		if at = start + len(body) + len(closer); at <= len(text) && body != "" && closer == "%>" {
			p.addTag(body, start)
		}
	}
	return p
}

// addTag takes what stands between <% and %>, from offset start.
func (p *page) addTag(body string, start int) {
	end := start + len(body)
	switch body[0] {
	case '@':
		p.addImports(body, ir.Span{Start: uint32(start), End: uint32(end)})
	case '=':
		opener := printCall + " ("
		if p.inLibraryTag {
			opener = "  ("
			if quote := strings.IndexByte(body, '"'); quote > 0 && body[quote-1] == '\\' {
				body = strings.ReplaceAll(body, `\"`, ` "`)
			}
		}
		copy(p.java[start-len("<%"):], opener+body[1:]+");")
	default:
		code := strings.TrimPrefix(body, "!")
		copy(p.java[end-len(code):], code)
		if lastLine := code[strings.LastIndexByte(code, '\n')+1:]; strings.Contains(lastLine, "//") {
			p.java[end] = '\n'
		}
	}
}

func (p *page) addImports(directive string, at ir.Span) {
	for _, rest := range strings.Split(directive, `import="`)[1:] {
		names, _, _ := strings.Cut(rest, `"`)
		for name := range strings.SplitSeq(names, ",") {
			p.imports = append(p.imports, excerpt{strings.Trim(name, "; \t\n"), at})
		}
	}
}

func (p *page) addMarkup(markup string) {
	for i, piece := range strings.Split(markup, "<") {
		if i > 0 {
			end := strings.IndexAny(piece, " \t\n>")
			p.inLibraryTag = end > 0 && strings.Contains(piece[:end], ":")
		}
		p.inLibraryTag = p.inLibraryTag && !strings.Contains(piece, ">")
	}
}

// pageFile lowers a page to a function whose parameters are the objects that every page sees.
func (l *lowerer) pageFile(p *page, root syntax.Node) {
	b, at := l.b, ir.Span{End: uint32(len(p.java))}
	wildcards := []ir.Ref{l.qualified(at, "jakarta.servlet"), l.qualified(at, "jakarta.servlet.http"), l.qualified(at, "jakarta.servlet.jsp")}
	for _, imported := range p.imports {
		if name, all := strings.CutSuffix(imported.text, ".*"); all {
			wildcards = append(wildcards, l.qualified(imported.at, name))
		} else {
			b.Decl(ir.Def{Name: name[strings.LastIndexByte(name, '.')+1:], Flags: ir.Const, Span: imported.at, Value: l.qualified(imported.at, name)})
		}
	}
	b.SetWildcards(wildcards)
	for n := range root.Children {
		if n.Kind() == "method_declaration" {
			b.Decl(constant(n, 0, l.method(n, ir.Static)))
		}
	}

	l.inPage = true
	outer := l.beginFunc(ir.Def{Name: "_jspService", Span: at})
	for _, implicit := range [...][2]string{
		{"request", "http.HttpServletRequest"}, {"response", "http.HttpServletResponse"}, {"session", "http.HttpSession"},
		{"out", "jsp.JspWriter"}, {"pageContext", "jsp.PageContext"}, {"application", "ServletContext"},
	} {
		b.Param(ir.Def{Name: implicit[0], Type: l.qualified(at, "jakarta.servlet."+implicit[1])})
	}
	for n := range root.Children {
		if n.Kind() != "method_declaration" {
			l.stack.Step(l.statement(n))
		}
	}
	b.Decl(ir.Def{Name: "_jspService", Flags: ir.Const, Span: at, Value: l.endFunc(outer, l.sequence(at, 0))})
}

func (l *lowerer) printer(at ir.Span) ir.Ref { return l.b.Load(at, l.b.Name(at, "out"), "print") }
