package template

import "strings"

// maxMarkup bounds the text kept of one attribute or line of script. Past it, the place counts as plain text.
const maxMarkup = 400

const (
	tagStart    = "<a "
	scriptStart = "<script>"
)

// markup follows a page's fixed text, to know whether an output lands in a tag or a script.
type markup struct {
	// recent is empty in plain text. Otherwise it is one of the two starts, and then the current attribute or line.
	recent []byte
	quote  byte
	// opensScript: the current tag starts code that runs.
	opensScript bool
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func (m *markup) restart(start string) { m.recent = append(m.recent[:0], start...) }

func (m *markup) add(text string) {
	for i := range len(text) {
		switch c := text[i]; {
		case len(m.recent) == 0:
			if c == '<' && i+1 < len(text) && isLetter(text[i+1]) {
				m.restart(tagStart)
				m.opensScript = hasPrefixFold(text[i:], "<script")
			}
		case m.recent[1] == tagStart[1]:
			m.addToTag(c)
		case c == '<' && hasPrefixFold(text[i:], "</script"):
			m.restart("")
		case c == '\n':
			m.restart(scriptStart)
		case len(m.recent) < maxMarkup:
			m.recent = append(m.recent, c)
		}
	}
}

func (m *markup) addToTag(c byte) {
	if m.quote == 0 && (c == '>' || c == ' ' || c == '\n' || c == '\t') {
		if kind, ok := strings.CutPrefix(string(m.recent), tagStart+"type="); ok && !strings.Contains(kind, "script") && !strings.Contains(kind, "module") {
			m.opensScript = false
		}
		switch {
		case c != '>':
			m.restart(tagStart)
		case m.opensScript:
			m.restart(scriptStart)
		default:
			m.restart("")
		}
		return
	}
	if c == m.quote {
		m.quote = 0
	} else if m.quote == 0 && (c == '"' || c == '\'') {
		m.quote = c
	}
	if len(m.recent) < maxMarkup {
		m.recent = append(m.recent, c)
	}
}

// before returns a short page that ends in the same kind of place.
func (m *markup) before() string {
	if len(m.recent) >= maxMarkup {
		return ""
	}
	return string(m.recent)
}
