package taint

import (
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
)

// asText returns v as a string: its shape and the input in it.
func (s *solver) asText(v *value) *value {
	if len(v.objects)+len(v.tuple) == 0 {
		return s.settled(v)
	}
	text := &value{labels: s.deepLabels(v)}
	if v.hasText() {
		text.kind, text.text = shapeKind, v.text
	}
	for _, o := range v.objects {
		if self := o.peek(s.names.self); self != nil && self.hasText() && len(v.objects) == 1 {
			text.kind, text.text, text.flags = self.kind, self.text, self.flags&(soft|literal)
		}
	}
	return s.accountFor(text, v)
}

// concat joins strings, and works out what the text before each input leaves it able to do.
func (s *solver) concat(parts ...*value) *value { return s.accountFor(s.joinShapesOf(parts), parts...) }

func (s *solver) joinShapesOf(parts []*value) *value {
	result := value{kind: stringKind, flags: literal}
	var buffer [128]byte
	text := buffer[:0]
	for _, part := range parts {
		part = s.asText(part)
		shape := part.shape()
		if len(part.labels) > 0 {
			before := string(text)
			result.labels = joinLabels(result.labels, mapLabels(part.labels, func(l *label) { placeAfter(l, before, shape, len(result.labels) > 0) }))
		}
		if part.kind != stringKind && part.kind != intKind {
			result.kind = shapeKind
		}
		result.flags = result.flags&(part.flags|soft) | part.flags&soft
		if shape != hole || len(text) == 0 || text[len(text)-1] != 0 {
			text = append(text, shape...)
		}
	}
	result.text = shorten(text)
	switch {
	case result.kind == stringKind:
		result.truth = truthOf(result.text != "")
	case result.text == hole:
		return tainted(result.labels)
	default:
		result.flags = 0
	}
	if len(text) > maxText {
		result.kind, result.flags, result.truth = shapeKind, 0, 0
	}
	return result.copy()
}

// shorten keeps a long text's two ends, and whether a quote is open between them.
func shorten(text []byte) string {
	if len(text) <= maxText {
		return string(text)
	}
	const head, tail = maxText / 3, maxText / 2
	dropped := strings.Count(string(text[head:len(text)-tail]), "'")
	return string(text[:head]) + hole + strings.Repeat("'", dropped%2) + string(text[len(text)-tail:])
}

// placeAfter puts an input after some text. shape is the input's own text so far.
func placeAfter(l *label, before, shape string, afterInput bool) {
	l.threats &^= shaped | prototypeRef
	if shape != hole {
		l.marks &^= hostName
	}
	if before == "" {
		return
	}
	l.marks &^= normalized | relative | hostName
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
	if shape == hole {
		if inQuotes(before) {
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

// joinText joins a list's elements with a separator.
func (s *solver) joinText(list, separator *value) *value {
	elements, known := s.positions(list)
	if !known {
		return tainted(s.concat(s.element(list, ir.Items), separator).labels)
	}
	parts := make([]*value, 0, 2*len(elements))
	for i, element := range elements {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, element)
	}
	return s.concat(parts...)
}

var slash = stringValue("/")

// joinPath joins the parts of a path. In path-join an absolute part discards those before it, and path-append resolves "..".
func (s *solver) joinPath(parts []*value, op spec.Operation) *value {
	restarts, cleans := op == "path-join", op == "path-append"
	var pieces []*value
	var absolute []label
	for i, part := range parts {
		if i > 0 && parts[i-1].shape() != "/" {
			pieces = append(pieces, slash)
		}
		pieces = append(pieces, part)
		if restarts {
			absolute = joinLabels(absolute, s.asText(part).labels)
		}
	}
	joined := s.concat(pieces...)
	return joined.withLabels(mapLabels(joined.labels, func(l *label) {
		for _, part := range absolute {
			if part.id == l.id {
				l.threats |= part.threats & pathAbsolute
			}
		}
		if cleans && len(parts) > 0 && parts[0].shape() == "/" && l.threats&pathClimb != 0 {
			l.threats = l.threats&^pathClimb | pathAbsolute // nothing climbs above the root
		}
		if cleans {
			l.marks |= normalized
		}
	}))
}

func charAt(text, index *value) *value {
	if text.kind == stringKind && index.kind == intKind && index.number >= 0 && int(index.number) < len(text.text) {
		return stringValue(text.text[index.number:index.number+1]).softIf(text, index)
	}
	return tainted(derive(text.labels, elementOf, 0))
}

func (s *solver) substring(text, start, end *value, key uint64) *value {
	if len(text.objects) > 0 && text.objects[0].list || text.tuple != nil {
		if elements, known := s.positions(text); known && start.kind == intKind && start.number >= 0 && int(start.number) <= len(elements) && end.kind == nullKind {
			return s.newList(elements[start.number:]...).value()
		}
		return s.listOf(s.element(text, ir.Values))
	}
	text = s.asText(text)
	bound := func(v *value, otherwise int) int {
		switch {
		case v.kind == nullKind:
			return otherwise
		case v.kind != intKind:
			return -1
		case v.number < 0:
			return len(text.text) + int(v.number)
		}
		return min(int(v.number), len(text.text))
	}
	if from, to := bound(start, 0), bound(end, len(text.text)); text.kind == stringKind && from >= 0 && from <= to {
		return stringValue(text.text[from:to]).softIf(text, start, end)
	}
	part := partOf(text, key)
	if start.is(lastPlace) && (start.text == "." || start.text == "/") {
		part = part.withLabels(mapLabels(part.labels, func(l *label) { l.clear(anyPath) })) // an extension or a base name
	}
	return part
}

// partOf returns some piece of a text. It has lost whatever context made its input safe.
func partOf(text *value, key uint64) *value {
	return tainted(mapLabels(text.labels, func(l *label) {
		l.id, l.marks = l.id.child(madeFrom, key), l.marks&^(normalized|relative)
		if text.kind == shapeKind && l.threats&pathClimb != 0 {
			l.threats = (l.threats | anyPath | anyHost).without(^l.threats &^ harms)
		}
	}))
}

func (s *solver) split(text, separator *value, key uint64) *value {
	if text = s.asText(text); text.kind == stringKind && separator.kind == stringKind && separator.text != "" && strings.Count(text.text, separator.text) < maxListed {
		list := s.newList()
		for piece := range strings.SplitSeq(text.text, separator.text) {
			s.push(list, stringValue(piece).softened())
		}
		return list.value()
	}
	pieces := partOf(text, key)
	if separator.kind == stringKind && len(separator.text) == 1 {
		pieces = pieces.withLabels(mapLabels(pieces.labels, func(l *label) { l.clear(characters(separator.text) &^ characters(" ")) }))
	}
	return pieces
}
