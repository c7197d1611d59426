package secrets

import (
	"bytes"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

const (
	maxName = 80
	// A value longer than this is not searched again for assignments of its own, which bounds
	// how often any byte is read.
	maxReread = 200
)

// assignment finds a value given to a name that holds the keyword at the offset at.
func (s *scanner) assignment(at int) (resume int) {
	nameEnd := s.skip(at, isName)
	nameStart := s.back(at, maxName, isName)
	if nameEnd-nameStart > maxName {
		return nameEnd
	}
	from, bare := s.valueAfter(nameStart, nameEnd)
	if from < 0 || !bare && s.openingQuote(from) < 0 {
		return nameEnd
	}
	n := parseName(string(s.text[nameStart:nameEnd]))
	if n.class == holdsNoSecret {
		return nameEnd
	}
	start, end, whole := s.valueAt(from, nameStart)
	value := string(s.text[start:end])
	if !textual.HasAnyPrefix(value, "Bearer ", "Basic ") && (n.class != holdsToken || !s.encodedLogin(start, end)) {
		r := s.judge(n, value, start)
		if !whole && r != (rank{}) {
			r = doubtful
		} else if r == probable && s.inComment(nameStart) {
			r = notable // an old secret, or just as often a sample from some manual
		}
		s.report(start, end, n.kind(), r, byName)
	}
	if end-from > maxReread {
		return end
	}
	return nameEnd
}

var (
	typeAnnotation = pattern{source: `^(?:: *[&\w'.\[\]| ]{1,30}?| +string|\[\d*\]) *= *`}
	valueField     = pattern{source: `^(?:["']?,?\s+["']?(?i:value|default)["']? *[:=] *|</key>\s*<string>)`}
	// In "password=" + value + "&", the quote ends a string rather than starting one.
	betweenStrings = pattern{source: `^["']?(?: *[+.,].*[+.,(] *["']?$| +[+.%]|[),;]+(?: |$))`}
	elementRest    = pattern{source: `^(?: [\w:-]+="[^"<>]*")*>`}
)

// valueAfter returns where the value given to a name starts, or -1, and whether it may lack quotes.
func (s *scanner) valueAfter(nameStart, nameEnd int) (from int, bare bool) {
	if s.byteAt(nameStart-1) == '<' {
		return s.matchEnd(&elementRest, nameEnd), true
	}
	at := nameEnd
	if s.byteAt(at) == '\\' {
		at++
	}
	quoted := isQuote(s.byteAt(at))
	if quoted {
		at++
		at += count(s.byteAt(at) == ']' || s.byteAt(at) == ')')
	}
	at = s.skip(at, isBlank)
	if from = s.afterOperator(at); from >= 0 {
		return s.afterSeparator(nameStart, nameEnd, from, quoted)
	}
	if next := s.skip(at, func(c byte) bool { return isSpace(c) || c == ',' || c == '"' }); s.hasAt(next+1, "alue") || s.hasAt(next, "</key>") {
		return s.matchEnd(&valueField, nameEnd), s.file.format == formatYAML || s.byteAt(next) == '<'
	}
	return s.withoutOperator(nameStart, nameEnd, at, quoted)
}

// afterOperator returns the end of the assignment, comparison or fallback operator at a place, or -1.
func (s *scanner) afterOperator(at int) int {
	switch s.byteAt(at) {
	case '=', ':', '?', '|', '!':
		for _, operator := range [...]string{"===", "!==", "==", "!=", "=>", ":=", "?=", "??", "||", "?:", "=", ":"} {
			if s.hasAt(at, operator) {
				return at + len(operator)
			}
		}
	}
	return -1
}

func (s *scanner) afterSeparator(nameStart, nameEnd, at int, quotedName bool) (from int, bare bool) {
	from = s.skip(at, isBlank)
	if s.file.format <= formatData {
		if s.byteAt(at-1) == ':' && !quotedName && s.openingQuote(from) < 0 {
			return s.afterType(nameEnd), false
		}
		// Inside a string, name=value is part of a connection string, query or command line.
		before := s.byteAt(nameStart - 1)
		embedded := at == nameEnd+1 && from == at && (before == ';' || before == '?' || before == '&' || before == '"' || s.hasAt(nameStart, "--"))
		if embedded {
			return from, true
		}
		// No identifier looks random, so such a value is in a comment or in a longer string.
		if looksRandom(string(s.text[from:s.skip(from, isWord)])) {
			return from, true
		}
		return s.skip(from, func(c byte) bool { return isSpace(c) || c == '(' }), false
	}
	if c := s.byteAt(from); s.file.format == formatYAML && (c == '|' || c == '>') {
		from = s.skip(s.skip(from, func(c byte) bool { return c == '|' || c == '>' || c == '-' }), isSpace)
	}
	// In ${NAME:-fallback} and ${name:fallback}, the value follows the colon.
	if s.hasAt(nameStart-2, "${") {
		from += count(s.byteAt(from) == '-')
		return from, s.byteAt(from) != '?' && s.byteAt(from) != '+'
	}
	return from, s.byteAt(at-1) != ':' || from > at
}

// afterType returns the place after the type and "=" in a declaration such as name: str = "value", or -1.
func (s *scanner) afterType(nameEnd int) int {
	if line, _, _ := bytes.Cut(s.window(nameEnd, 40), []byte("\n")); bytes.IndexByte(line, '=') < 0 {
		return -1
	}
	return s.matchEnd(&typeAnnotation, nameEnd)
}

// withoutOperator handles the forms in which only a space, comma or bracket follows the name.
func (s *scanner) withoutOperator(nameStart, nameEnd, at int, quotedName bool) (from int, bare bool) {
	switch c := s.byteAt(at); {
	case quotedName: // define("NAME", "value")
		if c == ',' && s.byteAt(s.back(max(0, nameStart-1), 2, isBlank)-1) == '(' {
			return s.skip(at+1, isBlank), false
		}
	case c == '(': // setPassword("value")
		if called := string(s.text[nameStart:nameEnd]); textual.HasAnyPrefix(called[strings.LastIndexByte(called, '.')+1:], "set", "Set", "with", "With", "password", "apiKey") {
			return at + 1, false
		}
	case c == '[' || s.hasAt(at, "string "):
		return s.afterType(nameEnd), false
	case at > nameEnd && c != '`': // password value, but not a Go field's tag
		directive := s.startsLine(nameStart) && s.byteAt(s.skip(at, isBare)) == '\n' && !strings.HasSuffix(s.file.name, ".txt")
		return at, s.file.format == formatSettings && directive ||
			s.file.format > formatData && (s.hasAt(nameStart, "--") || s.hasAt(nameStart-len("ENV "), "ENV "))
	}
	return -1, false
}

// matchEnd returns the end of an anchored pattern's match at a place, or -1.
func (s *scanner) matchEnd(p *pattern, at int) int {
	if span := p.get().FindIndex(s.window(at, maxName)); span != nil {
		return at + span[1]
	}
	return -1
}

// startsLine reports whether only indentation or a list marker precedes a place.
func (s *scanner) startsLine(at int) bool {
	return s.byteAt(s.back(at, maxName, func(c byte) bool { return isBlank(c) || c == '-' })-1) == '\n'
}

// inComment reports whether a place in code is in a comment that starts its own line.
func (s *scanner) inComment(at int) bool {
	const reach = 600
	if s.file.format != formatCode {
		return false
	}
	line := s.skip(s.back(at, reach, inLine), isBlank)
	if s.hasAt(line, "//") || s.hasAt(line, "# ") || s.hasAt(line, "* ") {
		return true
	}
	from := max(0, at-reach)
	opener := bytes.LastIndex(s.text[from:at], []byte("/*"))
	return opener >= 0 && s.startsLine(from+opener) && !bytes.Contains(s.text[from+opener:at], []byte("*/"))
}

// openingQuote returns the offset of the quote that opens a string literal at a place, or -1.
func (s *scanner) openingQuote(at int) int {
	switch c := s.byteAt(at); {
	case isQuote(c):
		return at
	case strings.IndexByte(`bruLN@\`, c) >= 0 && isQuote(s.byteAt(at+1)):
		return at + 1
	case s.hasAt(at, `[]byte("`):
		return at + len("[]byte(")
	}
	return -1
}

// valueAt returns the span of the value that starts at the offset from. It is not whole
// when it may be only a piece of some longer expression or sentence. Where there is no value,
// the span is empty and marks how far the text was read.
func (s *scanner) valueAt(from, nameStart int) (start, end int, whole bool) {
	if quote := s.openingQuote(from); quote >= 0 {
		return s.quotedValue(quote)
	}
	switch {
	case s.byteAt(from-1) == '>' && s.byteAt(from-2) != '=':
		start = s.skip(from, isSpace)
		start += len("<![CDATA[") * count(s.hasAt(start, "<![CDATA["))
		end = s.skip(start, func(c byte) bool { return c != '<' && c != '\n' })
		end = start + len(bytes.TrimSuffix(bytes.TrimSpace(s.text[start:end]), []byte("]]>")))
		return start, end, true
	case s.hasAt(nameStart-2, "${"):
		return from, s.skip(from, func(c byte) bool { return isBare(c) && c != '}' }), true
	case s.startsLine(nameStart) && (s.file.format == formatYAML || s.file.format == formatSettings):
		for end = from; s.byteAt(end) != '\n' && (s.byteAt(end) != '#' || !isBlank(s.byteAt(end-1))); {
			end++
		}
		return from, s.back(end, end-from, isSpace), true
	}
	before := s.byteAt(nameStart - 1)
	inQuery := before == '?' || before == '&'
	end = s.skip(from, func(c byte) bool { return isBare(c) && c != ';' && (c != '&' || !inQuery) })
	if s.byteAt(from) == '$' && s.byteAt(end) != '\n' {
		return end, end, false
	}
	return from, end, s.byteAt(s.back(from, maxName, isBlank)-1) != ':' || s.byteAt(end) == '\n'
}

func (s *scanner) quotedValue(quote int) (start, end int, whole bool) {
	closer := string(s.text[quote : quote+1])
	start = quote + 1
	if s.byteAt(quote-1) == '\\' {
		closer = `\` + closer
	} else if s.hasAt(start, closer+closer) {
		start += 2
	}
	for end = start; !s.hasAt(end, closer); end++ {
		if s.byteAt(end) == '\n' {
			end = min(end, len(s.text))
			return end, end, false
		}
		end += count(s.text[end] == '\\')
	}
	inner := string(s.text[start:end])
	random := looksRandom(inner)
	// Outside code, backticks run a command or mark up a word.
	if closer == "`" && s.file.format != formatCode || !random && betweenStrings.matches(inner) {
		return end, end, false
	}
	next := s.byteAt(s.skip(end+len(closer), isBlank))
	return start, end, next != '+' && next != '%' && !isAlnum(s.byteAt(end+len(closer))) || random
}

// sqlPassword finds the password in IDENTIFIED BY 'password'.
func (s *scanner) sqlPassword(at int) (resume int) {
	quote := at + len("fied by ")
	if !isQuote(s.byteAt(quote)) {
		return at
	}
	start, end, _ := s.quotedValue(quote)
	if !s.nearby(at, "identified by") {
		return end
	}
	s.report(start, end, kindPassword, s.judge(parseName(kindPassword), string(s.text[start:end]), start), byName)
	return end
}
