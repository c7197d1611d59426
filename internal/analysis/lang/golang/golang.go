// Package golang lowers Go to the IR. It reads one file at a time and checks no types, so
// where the syntax alone is ambiguous it goes by what the file declares and by convention.
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// Language returns the Go front end.
func Language() *lang.Language {
	return &lang.Language{
		ID:          "go",
		Extensions:  map[string]string{".go": "Go"},
		Traits:      lang.Traits{EnforcedTypes: true, StructuralInterfaces: true, Structs: true, MultipleResults: true},
		Lower:       lower,
		Manifest:    func(file string) bool { return path.Base(file) == "go.mod" },
		NewResolver: newResolver,
	}
}

// Operations with no op of their own are calls of these members, which core.yaml describes.
const (
	sendMember  = "#send"
	sliceMember = "#slice"
	storeMember = "#store"
)

type lowerer struct {
	*ir.Builder
	text    []byte
	base    token.Pos
	pending lang.Stack
	depth   int
	damaged bool
	names
	imports
	function
}

func lower(b *ir.Builder, source lang.Source) (ir.Ref, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source.Text, parser.SkipObjectResolution|parser.AllErrors)
	l := lowerer{Builder: b, text: source.Text, base: file.FileStart}
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		first := list[0].Pos.Offset
		if len(file.Decls) == 0 {
			return 0, fmt.Errorf("syntax error at line %d", l.line(first))
		}
		l.damage("syntax error", first)
	}
	b.SetPackage(path.Dir(source.Path))
	return l.file(file), nil
}

func (l *lowerer) line(offset int) int {
	return bytes.Count(l.text[:min(offset, len(l.text))], []byte("\n")) + 1
}

func (l *lowerer) damage(what string, offset int) {
	if !l.damaged {
		l.damaged = true
		l.SetDamage(fmt.Sprintf("%s at line %d", what, l.line(offset)))
	}
}

// enter counts one level of nesting, unless n is too deep to lower.
func (l *lowerer) enter(n ast.Node) bool {
	if l.depth >= syntax.MaxDepth {
		l.damage(fmt.Sprintf("nesting deeper than %d", syntax.MaxDepth), int(l.at(n).Start))
		return false
	}
	l.depth++
	return true
}

func (l *lowerer) leave() { l.depth-- }

func (l *lowerer) at(n ast.Node) ir.Span { return l.span(n.Pos(), n.End()) }

// span clamps, since the parser makes up positions for tokens that are missing.
func (l *lowerer) span(from, to token.Pos) ir.Span {
	start := min(max(int(from-l.base), 0), len(l.text))
	return ir.Span{Start: uint32(start), End: uint32(min(max(int(to-l.base), start), len(l.text)))}
}

func (l *lowerer) popSeq(at ir.Span, mark int) ir.Ref {
	return l.pending.Sequence(l.Builder, at, mark)
}
