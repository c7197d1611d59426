// Package inert turns text from a repository into text that a terminal, a CI
// log or a Markdown page shows and never obeys.
package inert

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe to print on one line of a terminal or CI log. Line ends,
// escapes, invisible characters and invalid bytes become escapes such as \n and
// \u202e, and CI commands are broken. Applying it twice changes nothing more.
func Line(text string) string { return Commands(Visible(text)) }

// Text is Line for a message of several lines: it keeps the line feeds.
func Text(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Visible replaces control characters, invisible characters and invalid bytes with escapes.
func Visible(text string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); {
		if c := text[i]; ' ' <= c && c <= '~' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if invalid := r == utf8.RuneError && size == 1; invalid || hidden(r) {
			out.WriteString(text[done:i])
			out.WriteString(escape(r, text[i], size))
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func hidden(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point)
}

func escape(r rune, first byte, size int) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case size == 1:
		return fmt.Sprintf(`\x%02x`, first)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// Commands breaks the CI commands in one line with a backslash. GitHub obeys
// "::name::" after leading space, and "##[name]" anywhere; Azure Pipelines and
// TeamCity obey "##vso[" and "##teamcity[".
func Commands(line string) string {
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		line = line[:len(line)-len(rest)] + `\` + rest
	}
	if !strings.Contains(line, "##") {
		return line
	}
	parts := strings.Split(line, "[")
	for i, before := range parts[:len(parts)-1] {
		if OpensCommand(before) {
			parts[i] += `\`
		}
	}
	return strings.Join(parts, "[")
}

const longestOpening = "##teamcity"

// OpensCommand reports whether a "[" that follows before would open a CI command.
func OpensCommand(before string) bool {
	return strings.HasSuffix(before, "##") || strings.HasSuffix(before, "##vso") || strings.HasSuffix(before, longestOpening)
}
