package taint

import (
	"regexp/syntax"
	"slices"
)

// checkBacktracking reports input that is tried on a pattern which can take exponential time. If whole is set, all of it must match.
func (s *solver) checkBacktracking(p *pattern, whole bool, labels []label, c *call) {
	if s.backtracking != nil && p.ambiguous && (whole || p.mayFail) {
		s.report(s.backtracking, string(s.backtracking.Rule), c, argument{}, labels, untrusted, 0)
	}
}

func isLoop(re *syntax.Regexp) bool {
	return re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max < 0
}

func isOptional(re *syntax.Regexp) bool {
	return re.Op == syntax.OpStar || re.Op == syntax.OpQuest || re.Op == syntax.OpRepeat && re.Min == 0 || re.Op == syntax.OpCapture && isOptional(re.Sub[0])
}

// hasAmbiguousLoop reports whether a loop's body can be just another loop, so that a run of text splits between them in many ways.
func hasAmbiguousLoop(re *syntax.Regexp) bool {
	return isLoop(re) && mayBeLoop(re.Sub[0]) || slices.ContainsFunc(re.Sub, hasAmbiguousLoop)
}

func mayBeLoop(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpCapture, syntax.OpAlternate, syntax.OpQuest:
		return slices.ContainsFunc(re.Sub, mayBeLoop)
	case syntax.OpConcat:
		needed := slices.DeleteFunc(slices.Clone(re.Sub), isOptional)
		return len(needed) == 1 && mayBeLoop(needed[0]) || len(needed) == 0 && slices.ContainsFunc(re.Sub, mayBeLoop) ||
			slices.ContainsFunc(re.Sub, func(part *syntax.Regexp) bool { return isLoop(part) && swallows(part, needed) })
	}
	return isLoop(re)
}

// swallows reports whether a loop over characters can also match each of the parts around it, as in ([-\w]*\w)*.
func swallows(loop *syntax.Regexp, parts []*syntax.Regexp) bool {
	own := rangesOf(loop.Sub[0])
	return !slices.ContainsFunc(parts, func(part *syntax.Regexp) bool {
		theirs := rangesOf(part)
		for i := 0; i < len(own); i += 2 {
			for j := 0; j < len(theirs); j += 2 {
				if own[i] <= theirs[j+1] && theirs[j] <= own[i+1] {
					return false
				}
			}
		}
		return part != loop
	})
}

// rangesOf returns the pairs of bounds of a pattern that matches one character.
func rangesOf(re *syntax.Regexp) []rune {
	switch {
	case re.Op == syntax.OpCharClass:
		return re.Rune
	case re.Op == syntax.OpLiteral && len(re.Rune) == 1:
		return []rune{re.Rune[0], re.Rune[0]}
	}
	return nil
}
