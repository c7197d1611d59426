// Package comment tells code from comments, in any usual language.
package comment

import (
	"bytes"
	"path"
	"strings"
)

// TemplateExtensions lists those of page templates, with spaces between them.
const TemplateExtensions = ".html .htm .xhtml .jinja .jinja2 .j2 .njk .ejs .hbs .handlebars .mustache .pug .jade .twig .tmpl .tpl .gohtml .ftl .vm .haml .slim .heex .eex .liquid .mako"

// A dialect is how a family of languages writes comments.
type dialect struct {
	line []string
	// blocks are pairs of an opening and a closing mark.
	blocks [][2]string
	// quotes open strings that end with their line, and longQuotes those that need not.
	quotes     string
	longQuotes []string
	// docstrings makes a comment of a long string that stands alone.
	docstrings bool
}

func dialectOf(name string) dialect {
	slashes := dialect{line: []string{"//"}, blocks: [][2]string{{"/*", "*/"}}, quotes: `"'`, longQuotes: []string{`"""`, "`"}}
	markup := [][2]string{{"<!--", "-->"}, {"<%--", "--%>"}, {"<%#", "%>"}, {"{{!--", "--}}"}, {"{{/*", "*/}}"}, {"{# ", "#}"}, {"@*", "*@"}}
	extension := strings.ToLower(path.Ext(name))
	among := func(list string) bool { return strings.Contains(" "+list+" ", " "+extension+" ") }
	switch {
	case extension == ".py" || extension == ".pyi":
		return dialect{line: []string{"#"}, quotes: `"'`, longQuotes: []string{`"""`, "'''"}, docstrings: true}
	case extension == ".php" || extension == ".phtml" || extension == ".tf":
		slashes.line = append(slashes.line, "# ")
		return slashes
	case among(".sql .lua .hs .elm"):
		return dialect{line: []string{"--"}, blocks: [][2]string{{"/*", "*/"}, {"{-", "-}"}}, quotes: `"'`}
	case among(".clj .cljs .cljc .ini"):
		return dialect{line: []string{";", "# "}, quotes: `"`}
	case extension == ".erl":
		return dialect{line: []string{"%"}, quotes: `"`}
	case extension == ".vb":
		return dialect{line: []string{"'"}, quotes: `"`}
	case among(TemplateExtensions + " .xml .config .erb .jsp .jspx .vue .svelte .astro .cshtml .razor .aspx .asp"):
		return dialect{line: []string{"// "}, blocks: append(markup, [2]string{"/* ", "*/"})}
	case among(".rb .rake .pl .pm .sh .bash .zsh .ps1 .psm1 .r .ex .exs .cr .jl .nim .coffee .yaml .yml .toml .conf .cfg .properties .txt") || extension == "":
		return dialect{line: []string{"#"}, blocks: [][2]string{{"=begin", "=end"}}, quotes: `"'`}
	}
	return slashes
}

// Blank returns text from the named file with a space for each byte of its comments.
// It knows only comments and strings, and can mistake a regular expression for either.
func Blank(name, text string) string {
	l := lexer{dialect: dialectOf(name)}
	return string(l.read(text))
}

// InStrings reports, for each byte of text from the named file, whether a string is open there. It can err as Blank does.
func InStrings(name, text string) []bool {
	l := lexer{dialect: dialectOf(name), inStrings: make([]bool, len(text))}
	l.read(text)
	return l.inStrings
}

type lexer struct {
	dialect
	// closer ends the comment or string that is open.
	closer    string
	inComment bool
	// continues is set when the last line of code ended in the middle of an expression.
	continues bool
	// inStrings is filled in unless it is nil.
	inStrings []bool
}

// read returns text with its comments blanked.
func (l *lexer) read(text string) []byte {
	code := []byte(text)
	at := 0
	for line := range strings.SplitSeq(text, "\n") {
		l.blank(line, at, code[at:at+len(line)])
		at += len(line) + 1
	}
	return code
}

func (l *lexer) blank(line string, offset int, out []byte) {
	for i := 0; i < len(line); {
		size, comment := l.next(line, i)
		for end := min(i+size, len(line)); i < end; i++ {
			if comment {
				out[i] = ' '
			} else if l.inStrings != nil {
				l.inStrings[offset+i] = l.closer != ""
			}
		}
	}
	if len(l.closer) == 1 && strings.Contains(l.quotes, l.closer) {
		l.closer = ""
	}
	if code := bytes.TrimSpace(out); len(code) > 0 {
		l.continues = bytes.ContainsAny(code[len(code)-1:], `([{,=+%\`)
	}
}

// next returns the size of the token at i, and whether it belongs to a comment.
func (l *lexer) next(line string, i int) (size int, comment bool) {
	rest := line[i:]
	if l.closer != "" {
		if strings.HasPrefix(rest, l.closer) {
			size, l.closer = len(l.closer), ""
			return size, l.inComment
		}
		if rest[0] == '\\' && !l.inComment && l.closer != "`" {
			return 2, false
		}
		return 1, l.inComment
	}
	if c := rest[0]; c == ' ' || c == '\t' || 'a' <= c && c <= 'z' {
		return 1, false
	}
	for _, block := range l.blocks {
		if strings.HasPrefix(rest, block[0]) {
			l.closer, l.inComment = block[1], true
			return len(block[0]), true
		}
	}
	for _, mark := range l.line {
		if strings.HasPrefix(rest, mark) {
			return len(rest), true
		}
	}
	for _, quote := range l.longQuotes {
		if strings.HasPrefix(rest, quote) {
			l.closer, l.inComment = quote, l.docstrings && !l.continues && strings.TrimSpace(line[:i]) == ""
			return len(quote), l.inComment
		}
	}
	if strings.Contains(l.quotes, rest[:1]) {
		l.closer, l.inComment = rest[:1], false
	}
	return 1, false
}
