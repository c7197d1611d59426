package taint

import (
	"regexp"
	"strings"
	"sync"
)

// What an input can do depends on the text before it, in a URL, a path, a query or a page.

// placeAfter puts an input after some text. shape is the input's own text so far.
func placeAfter(l *label, before, shape string, afterInput bool) {
	l.threats &^= shaped | prototypeRef
	if shape != hole || before != "" && !strings.HasSuffix(before, "://") { // an origin is compared as its host is
		l.marks &^= hostName
	}
	if before == "" {
		return
	}
	l.marks &^= normalized | relative
	own, _, _ := strings.Cut(shape, hole)
	prefix := before + own
	gone := prototypeKey
	if prefix != "/" {
		gone |= pathAbsolute
	}
	if strings.TrimLeft(prefix, "-") != "" && prefix != hole {
		gone |= option
	}
	switch {
	case hostIsFixed(prefix):
		if gone |= requestHost | redirect; strings.ContainsAny(prefix, "?#") {
			gone |= requestPath
		}
	case strings.Trim(prefix, hole+"/") == "" && prefix[0] == 0 && !afterInput:
		l.marks |= unknownPrefix
	}
	if l.marks&shellWord != 0 && l.escaped&command != 0 && undoesShellQuoting(prefix) {
		l.threats, l.escaped, l.marks = l.threats|command, l.escaped&^command, l.marks&^shellWord
	}
	if shape == hole {
		if inQuotes(before) || l.escaped&sqlQuoted != 0 && strings.HasSuffix(before, `"`) {
			gone |= sqlBare | xpathBare
		}
		if l.threats&htmlNeeds(before) != 0 {
			l.threats |= htmlContext
		}
	}
	l.clear(gone)
}

// hostIsFixed reports whether nothing that follows the start of a URL can change its host.
func hostIsFixed(prefix string) bool {
	if _, authority, ok := strings.Cut(prefix, "//"); ok && !strings.ContainsAny(prefix[:len(prefix)-len(authority)-2], "/?#") {
		return strings.ContainsAny(strings.TrimLeft(authority, "/"), "/?#")
	}
	// A view name such as "redirect:" is no part of the URL.
	if scheme, rest, ok := strings.Cut(prefix, ":"); ok && !strings.ContainsAny(scheme, "/?#"+hole) {
		prefix = rest
	}
	if path, rooted := strings.CutPrefix(prefix, "/"); rooted {
		return path != "" && path[0] != '\\'
	}
	return strings.ContainsAny(prefix, "/?#")
}

var secondShell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s/;&|])(?:(?:ba|da|k|z)?sh -[a-z]*c |su [^;&|]*-c |eval [^;&|]*|ssh (?:-[iplFoJ] \S+ |-[tTnqAvC46]+ )*[^-\s]\S* (?:[^-\s][^;&|]*)?)$`)
})

// undoesShellQuoting reports whether a quoted word still runs after some command text.
func undoesShellQuoting(before string) bool {
	var open byte
	for i := 0; i < len(before); i++ {
		switch c := before[i]; {
		case c == '\\' && open != '\'':
			i++
		case c == open:
			open = 0
		case open == 0 && (c == '"' || c == '\''):
			open = c
		}
	}
	// A substitution starts its quoting afresh.
	return open != 0 && !strings.Contains(before, "$(") || secondShell().MatchString(before)
}

func inQuotes(before string) bool {
	return (strings.Count(before, "'")-strings.Count(before, `\'`))%2 == 1
}

// htmlNeeds returns what an input needs, besides "<", to do harm after some HTML.
func htmlNeeds(before string) threats {
	open := strings.LastIndexByte(before, '<')
	if open < 0 {
		return 0
	}
	lower := strings.ToLower(before)
	quoted := func(text string) bool { return strings.Count(text, `"`)%2 == 1 || inQuotes(text) }
	if script := strings.LastIndex(lower, "<script"); script > strings.LastIndex(lower, "</script") && strings.Contains(lower[script:], ">") {
		if quoted(lower[script+strings.IndexByte(lower[script:], '>'):]) {
			return htmlQuote
		}
		return htmlScript
	}
	tag := strings.ToLower(before[open:])
	if strings.Contains(tag, ">") || !strings.Contains(tag, "=") || len(tag) < 2 || tag[1] < 'a' || tag[1] > 'z' {
		return 0
	}
	attribute, starts := strings.CutSuffix(strings.TrimRight(tag, `"'`), "=")
	if !quoted(tag) && starts || starts && (strings.HasSuffix(attribute, " href") || strings.HasSuffix(attribute, "action")) {
		return htmlScript
	}
	if quoted(tag) {
		return htmlQuote
	}
	return 0
}
