package taint

import (
	"strconv"
	"strings"
)

// format fills a template in the style of printf or of Python's str.format.
func (s *solver) format(template *value, args []argument, rest *value) *value {
	if template = s.asText(template); !template.hasText() {
		all := []*value{template}
		for _, arg := range args {
			all = append(all, unknown, arg.value)
		}
		return tainted(s.concat(append(all, orUnknown(rest))...).labels)
	}
	parts := []*value{{kind: stringKind, labels: template.labels, flags: template.flags}}
	text, next, used := template.text, 0, false
	for text != "" {
		start, end, key, numeric := nextPlaceholder(text)
		parts = append(parts, &value{kind: template.kind, text: text[:start], flags: template.flags})
		if text = text[end:]; start == end {
			break
		}
		v := s.formatArgument(args, key, &next)
		if v == nil {
			v = orUnknown(rest)
		}
		if numeric && v.kind != intKind {
			v = unknown
		}
		parts, used = append(parts, v), true
	}
	if !used || template.kind == shapeKind {
		for _, arg := range args[min(next, len(args)):] {
			parts = append(parts, tainted(s.deepLabels(arg.value)))
		}
	}
	return s.concat(parts...)
}

func (s *solver) formatArgument(args []argument, key string, next *int) *value {
	key, _, _ = strings.Cut(strings.ReplaceAll(key, "[", "."), ".")
	index, err := strconv.Atoi(key)
	if key == "" {
		index, err = *next, nil
		*next++
	}
	for i, arg := range args {
		if err == nil && i == index && arg.keyword == nil || arg.keyword != nil && arg.keyword.text == key {
			return arg.value
		}
	}
	if err != nil && len(args) == 1 && args[0].keyword == nil {
		return s.index(args[0].value, stringValue(key))
	}
	return nil
}

// nextPlaceholder finds the first placeholder of a template. With none, start and end are its length.
func nextPlaceholder(text string) (start, end int, key string, numeric bool) {
	for i := 0; i+1 < len(text); i++ {
		switch c := text[i]; {
		case (c == '%' || c == '{') && text[i+1] == c:
			i++
		case c == '{':
			length := strings.IndexByte(text[i:], '}')
			if length < 0 || strings.ContainsAny(text[i+1:i+length], " \"'\n{") {
				continue
			}
			key, style, _ := strings.Cut(text[i+1:i+length], ":")
			key, _, _ = strings.Cut(key, "!")
			return i, i + length + 1, key, strings.HasSuffix(style, "d") || strings.HasSuffix(style, "f")
		case c == '%':
			if end, key, verb := printfVerb(text, i+1); verb != 0 {
				return i, end, key, strings.IndexByte("dfeigxXot", verb) >= 0
			}
		}
	}
	return len(text), len(text), "", false
}

func printfVerb(text string, i int) (end int, key string, verb byte) {
	if closer := strings.IndexAny(text[i:], ")]"); closer > 0 && (text[i] == '(' || text[i] == '[') {
		key, i = text[i+1:i+closer], i+closer+1
	}
	flags := i
	for i < len(text) && strings.IndexByte("0123456789+-#.$", text[i]) >= 0 {
		i++
	}
	if position, _, ok := strings.Cut(text[flags:i], "$"); ok {
		key = position
	}
	if n, err := strconv.Atoi(key); err == nil {
		key = strconv.Itoa(n - 1)
	}
	if i == len(text) || strings.IndexByte("sSvqrwadfeigxXotTcjO", text[i]) < 0 {
		return 0, "", 0
	}
	return i + 1, key, text[i]
}
