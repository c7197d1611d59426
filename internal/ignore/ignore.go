// Package ignore reads "sluice:ignore RULE reason" comments and matches them to findings.
package ignore

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/comment"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/textual"
)

const marker = "sluice:ignore"

// maxReason bounds the code points kept of a reason, which on a minified line runs on for megabytes.
const maxReason = 500

// A Comment asks to suppress one rule's findings on one line.
type Comment struct {
	Location finding.Location
	Rule     string
	Reason   string
	// Target is the comment's own line if code precedes it, and otherwise the next line of code.
	Target int
	// InString is set for one that seems to lie in a string literal, as a test's sample does. It is no fault
	// if that suppresses nothing. It still applies, since a regular expression can be mistaken for a string.
	InString bool
}

// Mentioned is a quick test for whether text may hold a comment.
func Mentioned(text []byte) bool { return bytes.Contains(text, []byte(marker)) }

// Parse returns a file's comments in order. One that names several rules, with commas, counts once for each.
func Parse(path string, text []byte) []Comment {
	var comments []Comment
	waiting := 0 // the comments from here on have no target yet
	number, offset := 0, 0
	inStrings := comment.InStrings(path, string(text))
	for line := range strings.Lines(string(text)) {
		number++
		before, after, found := strings.Cut(line, marker)
		start := offset + len(before)
		offset += len(line)
		if code, ok := beforeComment(before); found && ok && endsWord(after) {
			column := utf8.RuneCountInString(before) + 1
			at := finding.Location{Path: path, StartLine: number, StartColumn: column, EndLine: number, EndColumn: column + len(marker)}
			rules, reason := split(after)
			for id := range strings.SplitSeq(rules, ",") {
				comments = append(comments, Comment{Location: at, Rule: id, Reason: reason, InString: inStrings[start]})
			}
			line = code
		}
		if isCode(line) {
			for ; waiting < len(comments); waiting++ {
				comments[waiting].Target = number
			}
		}
	}
	return comments
}

var openers = []string{"{/*", "/**", "<!--", "/*", "//", "{#", "--", "#", "*", ";"}

// beforeComment cuts off the comment opener that text must end in.
func beforeComment(text string) (code string, ok bool) {
	text = strings.TrimSpace(text)
	for _, opener := range openers {
		if code, ok := strings.CutSuffix(text, opener); ok {
			// Right after a quotation mark, this is a string about such comments.
			return code, strings.TrimRight(code, "\"'`") == code || closesString(code)
		}
	}
	return "", false
}

// closesString reports whether the quotation mark that code ends in has a partner.
func closesString(code string) bool { return strings.Count(code, code[len(code)-1:])%2 == 0 }

func endsWord(after string) bool { return after == "" || unicode.IsSpace(rune(after[0])) }

func isCode(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line != "*/" && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "* ")
}

// split takes the rules and the reason from what follows the marker.
func split(text string) (rules, reason string) {
	for _, closer := range []string{"*/", "-->", "#}"} {
		text, _, _ = strings.Cut(text, closer)
	}
	words := strings.Fields(text)
	for len(words) > 0 && (rules == "" || strings.HasSuffix(rules, ",")) && len(rules) < maxReason {
		rules, words = rules+words[0], words[1:]
	}
	reason = strings.TrimLeft(strings.Join(words, " "), "-–—: ")
	if !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		reason = ""
	}
	return strings.ToLower(strings.TrimRight(textual.Head(rules, maxReason), ":,")), textual.Head(reason, maxReason)
}

// Mistake returns what is wrong with the way a comment is written, if anything.
func (c Comment) Mistake() (run.IgnoreProblem, bool) {
	problem := run.IgnoreProblem{Location: c.Location, Rule: c.Rule}
	switch _, known := rule.Lookup(c.Rule); {
	case c.Rule == "":
		problem.Kind = run.IgnoreNoRule
	case !known:
		problem.Kind, problem.Suggestion = run.IgnoreUnknownRule, suggest.Nearest(c.Rule, rule.IDs())
	case c.Reason == "":
		problem.Kind = run.IgnoreNoReason
	}
	return problem, problem.Kind != ""
}

// Match returns the suppression of each finding, or nil, and the well-written comments that suppress nothing.
// A comment covers a finding of its rule whose location includes the comment's target line.
func Match(comments []Comment, findings []finding.Finding) (suppressions []*finding.Suppression, unused []Comment) {
	type place struct {
		path, rule string
		line       int
	}
	byPlace := map[place]Comment{}
	comments = slices.DeleteFunc(slices.Clone(comments), func(c Comment) bool { _, bad := c.Mistake(); return bad })
	for _, c := range comments {
		byPlace[place{c.Location.Path, family(c.Rule), c.Target}] = c
	}
	used := map[place]bool{}
	suppressions = make([]*finding.Suppression, len(findings))
	for i, f := range findings {
		for line := f.Location.StartLine; line <= f.Location.EndLine; line++ {
			here := place{f.Location.Path, family(f.Rule), line}
			if c, ok := byPlace[here]; ok {
				suppressions[i], used[here] = &finding.Suppression{Reason: c.Reason, Location: c.Location}, true
			}
		}
	}
	return suppressions, slices.DeleteFunc(comments, func(c Comment) bool { return used[place{c.Location.Path, family(c.Rule), c.Target}] })
}

// family lets either name cover the one finding that a secret and a hard-coded key merge into.
func family(id string) string {
	if id == rule.HardCodedKey {
		return rule.Secret
	}
	return id
}
