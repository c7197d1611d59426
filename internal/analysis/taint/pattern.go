package taint

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// A pattern is what a regular expression tells of the text that it is tried on.
type pattern struct {
	// admits holds the special characters that a match may contain.
	admits threats
	// finds holds those that match by themselves, wherever they are.
	finds                  threats
	findsDots              bool
	anchorsStart, anchored bool
	// ambiguous: a backtracking engine takes exponential time to give a match up. mayFail: its own end can make it.
	ambiguous, mayFail bool
	// prefix is the literal text that every match starts with.
	prefix string
}

const allCharacters = ^harms &^ (startsWithHost | startsWithSlashes)

// patternOf analyzes a regular expression object or string, or returns nil.
func (s *solver) patternOf(v *value) *pattern {
	if len(v.objects) == 1 && v.objects[0].peek(s.names.pattern) != nil {
		v = v.objects[0].peek(s.names.pattern)
	}
	if v.kind != stringKind {
		return nil
	}
	p, known := s.patterns[v.text]
	if !known {
		source := v.text
		if s.traits.DelimitedPatterns {
			source = undelimited(source)
		}
		p = analyzePattern(source)
		s.patterns[v.text] = p
	}
	return p
}

// undelimited turns "/a/m" into "(?m)a". Of the flags, only "m" changes what a pattern proves.
func undelimited(source string) string {
	body := strings.TrimRight(source, "imsxuADSUXJn")
	if len(body) < 2 {
		return source
	}
	if strings.Contains(source[len(body):], "m") {
		return "(?m)" + body[1:len(body)-1]
	}
	return body[1 : len(body)-1]
}

func analyzePattern(source string) *pattern {
	tree, err := syntax.Parse(portable(source), syntax.Perl)
	if err != nil {
		return nil
	}
	p := &pattern{admits: admitted(tree), finds: foundAlone(tree), anchorsStart: anchors(tree, true)}
	p.ambiguous = !strings.Contains(source, "]++") && !strings.Contains(source, "]*+") && hasAmbiguousLoop(tree)
	p.mayFail = tree.Op == syntax.OpConcat && !isOptional(tree.Sub[len(tree.Sub)-1])
	p.anchored = p.anchorsStart && anchors(tree, false)
	p.findsDots = slices.ContainsFunc(append([]*syntax.Regexp{tree}, tree.Sub...), func(re *syntax.Regexp) bool {
		return re.Op == syntax.OpLiteral && string(re.Rune) == ".." && (re == tree || tree.Op == syntax.OpAlternate || tree.Op == syntax.OpCapture)
	})
	for _, part := range tree.Sub {
		if tree.Op != syntax.OpConcat {
			break
		}
		if part.Op == syntax.OpLiteral {
			p.prefix += string(part.Rune)
		} else if part.Op != syntax.OpBeginText && part.Op != syntax.OpBeginLine {
			if admitted(part)&characters("/?@") != 0 {
				break
			}
			p.prefix += "x"
		}
	}
	return p
}

// portable rewrites other languages' syntax to Go's. Lookarounds only narrow a match, so they are dropped.
func portable(source string) string {
	for _, opener := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		for start := strings.Index(source, opener); start >= 0; start = strings.Index(source, opener) {
			end := start + 1
			for depth := 1; end < len(source) && depth > 0; end++ {
				switch source[end] {
				case '\\':
					end++
				case '(':
					depth++
				case ')':
					depth--
				}
			}
			source = source[:start] + source[min(end, len(source)):]
		}
	}
	return strings.NewReplacer(`\Z`, `\z`, `\p{Alnum}`, `\w`, `\p{Alpha}`, `\w`, `\p{Digit}`, `\d`, `\u00`, `\x`, `\\`, `\\`, "]++", "]+", "]*+", "]*").Replace(source)
}

func inClass(ranges []rune) (bits threats) {
	for _, c := range special {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= c && c <= ranges[i+1] {
				bits |= characters(string(c))
			}
		}
	}
	return bits
}

func admitted(re *syntax.Regexp) (bits threats) {
	switch re.Op {
	case syntax.OpLiteral:
		return characters(string(re.Rune))
	case syntax.OpCharClass:
		return inClass(re.Rune)
	case syntax.OpAnyChar:
		return allCharacters
	case syntax.OpAnyCharNotNL:
		return allCharacters &^ characters("\n")
	}
	for _, part := range re.Sub {
		bits |= admitted(part)
	}
	return bits
}

func foundAlone(re *syntax.Regexp) (bits threats) {
	switch re.Op {
	case syntax.OpLiteral:
		if len(re.Rune) == 1 {
			return characters(string(re.Rune))
		}
	case syntax.OpCharClass:
		return inClass(re.Rune)
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus, syntax.OpStar:
		for _, part := range re.Sub {
			bits |= foundAlone(part)
		}
	case syntax.OpConcat:
		// Optional parts, as in ".*[;&].*" or "\r?\n", need nothing.
		needed := slices.DeleteFunc(slices.Clone(re.Sub), func(part *syntax.Regexp) bool { return part.Op == syntax.OpStar || part.Op == syntax.OpQuest })
		if len(needed) == 1 {
			return foundAlone(needed[0])
		}
	}
	return bits
}

func anchors(re *syntax.Regexp, start bool) bool {
	switch re.Op {
	case syntax.OpBeginText:
		return start
	case syntax.OpEndText:
		return !start
	case syntax.OpConcat, syntax.OpCapture:
		return anchors(re.Sub[(len(re.Sub)-1)*boolToInt(!start)], start)
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(part *syntax.Regexp) bool { return !anchors(part, start) })
	}
	return false
}

// lacking returns what an input loses by holding none of the characters outside admits.
func lacking(admits threats) threats {
	gone := allCharacters&^admits | shaped
	if admits&characters(" ;<'\"(") == 0 {
		gone |= untrusted
	}
	return gone
}

// match tries a regular expression, or a matcher, on text. The result holds the groups.
func (s *solver) match(re, text *value, atStart, whole bool, c *call) *value {
	if len(re.objects) == 1 && re.objects[0].peek(s.names.subject) != nil {
		text = re.objects[0].peek(s.names.subject)
	}
	labels, p := s.ownLabels(text), s.patternOf(re)
	if len(labels) == 0 {
		return unknown
	}
	result := &value{labels: derive(labels, madeFrom, s.argumentsKey(c)), verdict: &verdict{}}
	if p == nil {
		if len(s.deepLabels(re)) == 0 {
			result.verdict.ifTrue = trustedHosts(labels) // a pattern for hosts comes from the configuration
		}
		return result
	}
	s.checkBacktracking(p, whole, labels, c)
	result.labels = mapLabels(result.labels, func(l *label) { l.clear(lacking(p.admits)) })
	if whole || p.anchored || atStart && strings.HasSuffix(strings.TrimRight(s.patternText(re), ")"), "$") || atStart && strings.HasSuffix(s.patternText(re), `\Z`) {
		result.verdict.ifTrue = append(factsOn(labels, lacking(p.admits)), trustedHosts(labels)...)
	}
	if (whole || atStart || p.anchorsStart) && hostIsFixed(p.prefix) {
		result.verdict.ifTrue = append(result.verdict.ifTrue, factsOn(labels, requestHost|redirect|option)...)
	}
	if !whole && !atStart || strings.HasPrefix(s.patternText(re), ".*") {
		if result.verdict.ifFalse = factsOn(labels, p.finds); p.findsDots {
			result.verdict.ifFalse = append(result.verdict.ifFalse, noClimbing(labels)...)
		}
	}
	return result
}

func (s *solver) patternText(re *value) string {
	if len(re.objects) == 1 && re.objects[0].peek(s.names.pattern) != nil {
		return re.objects[0].peek(s.names.pattern).text
	}
	return re.text
}

// replaceText replaces old, which is a regular expression if isRegex is set, at every place if everywhere is.
func (s *solver) replaceText(text, old, with *value, isRegex, everywhere bool, c *call) *value {
	text = s.asText(text)
	if len(old.objects) == 1 && old.objects[0].peek(s.names.pattern) != nil {
		isRegex, everywhere = true, everywhere || old.objects[0].peek(s.names.everywhere) != nil
	}
	if slices.ContainsFunc(with.objects, (*object).isCode) {
		with = s.maybe(func() *value { return s.invoke(with, c.site, tainted(text.labels)) }).withLabels(nil)
	}
	with = s.asText(with)
	if before, after, ok := strings.Cut(text.text, old.text); ok && !isRegex && old.kind == stringKind && old.text != "" && len(text.labels) == 0 {
		piece := func(part string) *value { return &value{kind: text.kind, text: part, flags: soft} }
		return s.concat(piece(before), with, piece(after))
	}
	if p := s.patternOf(old); isRegex && p != nil {
		s.checkBacktracking(p, false, text.labels, c)
	}
	var gone threats
	switch p := s.patternOf(old); {
	case !everywhere || old.kind != stringKind && p == nil:
	case isRegex && p != nil:
		gone = p.finds | pathClimb*threats(boolToInt(p.findsDots))
	case !isRegex && len(old.text) == 1:
		gone = characters(old.text)
	case !isRegex && old.text == "..":
		gone = pathClimb
	}
	if with.text == `'\''` || with.text == `'"'"'` {
		gone |= command // the way to put a quote between a shell's quotes
	}
	if source := s.patternText(old); strings.HasPrefix(source, `^(`) && strings.Contains(source, `\.\.`) && strings.HasSuffix(source, ")+") && len(text.labels) > 0 && text.labels[0].marks&normalized != 0 {
		gone |= pathClimb // a normalized path has ".." only at its start
	}
	// A character that comes back doubled or after a backslash is escaped.
	if escapes := strings.HasPrefix(with.text, `\`) || with.text == "''"; !escapes {
		gone &^= characters(with.text) &^ characters("&;_-")
	}
	key := s.argumentsKey(c)
	result := &value{labels: joinLabels(mapLabels(text.labels, func(l *label) {
		l.id = l.id.child(madeFrom, key)
		l.escape(gone)
		l.threats &^= shaped
	}), with.labels)}
	if text.hasText() {
		result.kind, result.text = shapeKind, text.text
	}
	return result
}
