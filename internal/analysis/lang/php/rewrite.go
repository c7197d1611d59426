package php

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// parse reads the source. If the grammar fails on it, a rewritten text gets a second try.
func parse(b *ir.Builder, source lang.Source, php *syntax.Grammar) (syntax.Node, error) {
	tree, err := source.Parser.Parse(source.Context, php, source.Text)
	if err != nil {
		return syntax.Node{}, err
	}
	if tree.Damage() == "" {
		return tree.Root(), nil
	}
	source.Text = rewritten(source.Text)
	return source.Parse(b, php)
}

var (
	bracedOffset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\$\w+|->\w+|\])(\{[^{};\n]+\})`) })
	enumBody     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?ms)^enum\s.*?^\}`) })
	enumConstant = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*((?:\w+ +)*const +(?:[\w?|\\]+ +)?)\w+ *=`)
	})
)

// rewritten replaces the syntax that the grammar lacks, and keeps every offset.
func rewritten(source []byte) []byte {
	text := bytes.ReplaceAll(source, []byte("<?xml"), []byte("<!xml")) // it would open PHP code
	// Before PHP 8, $text{0} meant $text[0]. In a string, "$a{$b}" still means two variables.
	line, quotes := 0, 0
	for _, at := range bracedOffset().FindAllSubmatchIndex(text, -1) {
		if newline := bytes.LastIndexByte(text[line:at[2]], '\n'); newline >= 0 {
			line, quotes = line+newline, 0
		}
		quotes, line = quotes+bytes.Count(text[line:at[2]], []byte(`"`)), at[2]
		if quotes%2 == 0 || text[at[2]+1] != '$' {
			text[at[2]], text[at[3]-1] = '[', ']'
		}
	}
	// An enum's constant becomes one of its cases.
	for _, body := range enumBody().FindAll(text, -1) {
		for _, at := range enumConstant().FindAllSubmatchIndex(body, -1) {
			copy(body[at[2]:], append([]byte("case"), bytes.Repeat([]byte(" "), at[3]-at[2]-len("case"))...))
		}
	}
	return text
}
