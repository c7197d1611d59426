package inert

import "strings"

// CodeSpan sets text as Markdown inline code. Backslash escapes would not do:
// GitHub still links addresses, @mentions and #references in escaped text.
func CodeSpan(text string) string {
	if text = Line(text); text == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// CodeCell is CodeSpan for a table cell, where a bar ends the cell even inside code.
func CodeCell(text string) string {
	// Parsers disagree on a bar that follows a backslash, so that one is spelled out.
	return strings.ReplaceAll(CodeSpan(strings.ReplaceAll(text, `\|`, `\\x7c`)), "|", `\|`)
}

// CodeBlock fences lines that are already inert, so that none of them can end the block.
func CodeBlock(language, lines string) string {
	fence := strings.Repeat("`", max(3, longestTicks(lines)+1))
	return fence + language + "\n" + strings.TrimSuffix(lines, "\n") + "\n" + fence
}

func longestTicks(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
