// Package syntax parses source text with tree-sitter into flat trees.
//
// The C parsers run in child processes (see shim.c), one for each Parser. A parser
// that crashes, hangs or runs out of memory fails its file and is started again.
package syntax

// #include "shim.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// MaxDepth is the deepest nesting that a tree keeps.
const MaxDepth = C.SLUICE_MAX_DEPTH

// hangLimit only catches a grammar's scanner looping, which no step count can see.
const hangLimit = 2 * time.Minute

// A Grammar is a tree-sitter language linked into this executable.
type Grammar struct {
	language unsafe.Pointer
	once     sync.Once
	kinds    []string
	named    []bool
	fields   []string
}

// NewGrammar wraps the result of a grammar binding's Language function.
func NewGrammar(language unsafe.Pointer) *Grammar { return &Grammar{language: language} }

func (g *Grammar) loadNames() {
	language := sitter.NewLanguage(g.language)
	for id := range uint16(language.NodeKindCount()) {
		g.kinds = append(g.kinds, language.NodeKindForId(id))
		g.named = append(g.named, language.NodeKindIsNamed(id))
	}
	g.kinds, g.named = append(g.kinds, "ERROR"), append(g.named, true)
	for id := range uint16(language.FieldCount()) + 1 {
		g.fields = append(g.fields, language.FieldNameForId(id))
	}
}

type request struct {
	grammar       int64
	length, steps uint32
}

type reply struct{ count, firstError, firstTooDeep uint32 }

// A Parser parses one file at a time. The zero value is ready; Close ends its process.
type Parser struct {
	worker *exec.Cmd
	in     io.WriteCloser
	out    io.Reader
	buffer []byte
	tree   Tree
}

// Parse returns the tree of text. The tree is valid until the next call.
func (p *Parser) Parse(ctx context.Context, grammar *Grammar, text []byte) (*Tree, error) {
	grammar.once.Do(grammar.loadNames)
	if p.worker == nil {
		if err := p.start(); err != nil {
			return nil, fmt.Errorf("the parser could not start: %w", err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, hangLimit)
	defer cancel()
	process := p.worker.Process
	defer context.AfterFunc(ctx, func() { _ = process.Kill() })()

	answer, err := p.exchange(grammar, text)
	if err != nil {
		worker := p.worker
		p.Close()
		if ctx.Err() != nil {
			return nil, fmt.Errorf("the parser was stopped: %w", ctx.Err())
		}
		return nil, fmt.Errorf("the parser crashed or ran out of memory (%s)", worker.ProcessState)
	}
	if answer.count == 0 {
		return nil, errors.New("the text is too unlike its language to parse")
	}
	p.tree.grammar, p.tree.text, p.tree.reply = grammar, string(text), answer
	return &p.tree, nil
}

func (p *Parser) exchange(grammar *Grammar, text []byte) (reply, error) {
	// A step is 100 parser operations; real code needs about one operation a byte.
	job := []request{{int64(C.sluice_grammar_offset(grammar.language)), uint32(len(text)), uint32(1000 + len(text)/5)}}
	p.buffer = append(append(p.buffer[:0], bytesOf(job)...), text...)
	if _, err := p.in.Write(p.buffer); err != nil {
		return reply{}, err
	}
	answer := make([]reply, 1)
	if _, err := io.ReadFull(p.out, bytesOf(answer)); err != nil {
		return reply{}, err
	}
	count := int(answer[0].count)
	p.tree.nodes = slices.Grow(p.tree.nodes[:0], count)[:count]
	_, err := io.ReadFull(p.out, bytesOf(p.tree.nodes))
	return answer[0], err
}

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

func (p *Parser) start() error {
	self, err := executable()
	if err != nil {
		return err
	}
	worker := exec.Command(self)
	worker.Env = append(os.Environ(), C.SLUICE_WORKER_VARIABLE+"=1")
	if p.in, err = worker.StdinPipe(); err != nil {
		return err
	}
	if p.out, err = worker.StdoutPipe(); err != nil {
		return err
	}
	if err := worker.Start(); err != nil {
		return err
	}
	p.worker = worker
	return nil
}

// executable prefers the link that still names this very program after an upgrade replaces its file.
func executable() (string, error) {
	const running = "/proc/self/exe"
	if runtime.GOOS == "linux" { // on Windows, any user could make that path
		if _, err := os.Stat(running); err == nil {
			return running, nil
		}
	}
	return os.Executable()
}

// Close ends the parser's process. The Parser can be used again.
func (p *Parser) Close() {
	if p.worker == nil {
		return
	}
	_ = p.in.Close()
	_ = p.worker.Wait() // Parse reports a bad exit; here nothing depends on it.
	p.worker, p.buffer, p.tree = nil, nil, Tree{}
}
