package ruby

import "strings"

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// isClassName tells Account from LIMITS.
func isClassName(constant string) bool {
	return strings.ContainsFunc(constant, func(c rune) bool { return 'a' <= c && c <= 'z' })
}

// underscore turns HTMLPage into html_page.
func underscore(name string) string {
	out := make([]byte, 0, len(name)+4)
	for i := range len(name) {
		c := name[i]
		if isUpper(c) {
			if i > 0 && (!isUpper(name[i-1]) || i+1 < len(name) && name[i+1] >= 'a') {
				out = append(out, '_')
			}
			c += 'a' - 'A'
		}
		out = append(out, c)
	}
	return string(out)
}

// camelize turns line_item into LineItem.
func camelize(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			out.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return out.String()
}

func singular(word string) string {
	for _, rule := range [...][2]string{{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"people", "person"}, {"ss", "ss"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok {
			return stem + rule[1]
		}
	}
	return word
}

func plural(word string) string {
	for _, rule := range [...][2]string{{"ey", "eys"}, {"ay", "ays"}, {"y", "ies"}, {"ss", "sses"}, {"us", "uses"}, {"x", "xes"}, {"ch", "ches"}, {"sh", "shes"}, {"s", "s"}} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok {
			return stem + rule[1]
		}
	}
	return word + "s"
}
