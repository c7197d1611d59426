package inert

import "strings"

// Source is Text for source code, whose tabs must stay.
func Source(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		parts := strings.Split(line, "\t")
		for j, part := range parts {
			parts[j] = Visible(part)
		}
		lines[i] = Commands(strings.Join(parts, "\t"))
	}
	return strings.Join(lines, "\n")
}
