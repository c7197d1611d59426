package inventory

import "strings"

// An item is a line of an indented file, with the lines below it.
type item struct {
	text     string
	line     int
	indent   int
	children []*item
}

// outline reads a file by its indentation alone. That is enough for the graph in a generated lockfile,
// and many times quicker than parsing its YAML again.
func outline(data []byte) *item {
	stack := []*item{{indent: -1}}
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		text := strings.TrimSpace(line)
		if text == "" || text[0] == '#' {
			continue
		}
		next := &item{text: text, line: number, indent: len(line) - len(strings.TrimLeft(line, " "))}
		for stack[len(stack)-1].indent >= next.indent {
			stack = stack[:len(stack)-1]
		}
		parent := stack[len(stack)-1]
		parent.children, stack = append(parent.children, next), append(stack, next)
	}
	return stack[0]
}

// pair splits `key: value` or `key value`, either of which may be quoted.
func (it *item) pair() (key, value string) {
	if quote := it.text[:1]; quote == `"` || quote == "'" {
		key, value, _ = strings.Cut(it.text[1:], quote)
		value = strings.TrimPrefix(value, ":")
	} else {
		key, value, _ = strings.Cut(it.text, " ")
		key = strings.TrimSuffix(key, ":")
	}
	return key, strings.Trim(value, ` "'`)
}

// value returns the value of the child with a key.
func (it *item) value(key string) string {
	for _, child := range it.children {
		if k, v := child.pair(); k == key {
			return v
		}
	}
	return ""
}

// under returns the children of the children with these keys.
func (it *item) under(keys ...string) []*item {
	var items []*item
	for _, child := range it.children {
		key, _ := child.pair()
		for _, wanted := range keys {
			if key == wanted {
				items = append(items, child.children...)
			}
		}
	}
	return items
}
