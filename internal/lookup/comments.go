package lookup

import (
	"path"
	"slices"
	"strings"
)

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
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".py" || extension == ".pyi":
		return dialect{line: []string{"#"}, quotes: `"'`, longQuotes: []string{`"""`, "'''"}, docstrings: true}
	case extension == ".php" || extension == ".phtml" || extension == ".tf":
		slashes.line = append(slashes.line, "# ")
		return slashes
	case isOneOf(extension, ".sql .lua .hs .elm"):
		return dialect{line: []string{"--"}, blocks: [][2]string{{"/*", "*/"}, {"{-", "-}"}}, quotes: `"'`}
	case isOneOf(extension, ".clj .cljs .cljc .ini"):
		return dialect{line: []string{";", "# "}, quotes: `"`}
	case extension == ".erl":
		return dialect{line: []string{"%"}, quotes: `"`}
	case extension == ".vb":
		return dialect{line: []string{"'"}, quotes: `"`}
	case isOneOf(extension, templateExtensions+" .xml .config .erb .jsp .jspx .vue .svelte .astro .cshtml .razor .aspx .asp"):
		return dialect{line: []string{"// "}, blocks: append(markup, [2]string{"/* ", "*/"})}
	case isOneOf(extension, ".rb .rake .pl .pm .sh .bash .zsh .ps1 .psm1 .r .ex .exs .cr .jl .nim .coffee .yaml .yml .toml .conf .cfg .properties .txt") || extension == "":
		return dialect{line: []string{"#"}, blocks: [][2]string{{"=begin", "=end"}}, quotes: `"'`}
	}
	return slashes
}

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// blankComments is a lexer of comments and strings only. It can mistake a regular expression for either.
func blankComments(name string, lines []string) []string {
	lexer := commentLexer{dialect: dialectOf(name)}
	code := make([]string, len(lines))
	for i, line := range lines {
		if IsProse(name) {
			code[i] = strings.Repeat(" ", len(line))
		} else {
			code[i] = lexer.blank(line)
		}
	}
	return code
}

type commentLexer struct {
	dialect
	// closer ends the comment or string that is open.
	closer    string
	inComment bool
	// continues is set when the last line of code ended in the middle of an expression.
	continues bool
}

func (l *commentLexer) blank(line string) string {
	out := []byte(line)
	for i := 0; i < len(line); {
		size, comment := l.next(line, i)
		for end := min(i+size, len(line)); i < end; i++ {
			if comment {
				out[i] = ' '
			}
		}
	}
	if len(l.closer) == 1 && strings.Contains(l.quotes, l.closer) {
		l.closer = ""
	}
	if code := strings.TrimSpace(string(out)); code != "" {
		l.continues = strings.ContainsAny(code[len(code)-1:], `([{,=+%\`)
	}
	return string(out)
}

// next returns the size of the token at i, and whether it belongs to a comment.
func (l *commentLexer) next(line string, i int) (size int, comment bool) {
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
