package review

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/run"
)

type memoryStore struct{ answers sync.Map }

func (m *memoryStore) Answer(_ context.Context, key string) ([]byte, error) {
	data, _ := m.answers.Load(key)
	answer, _ := data.([]byte)
	return answer, nil
}

func (m *memoryStore) SaveAnswer(_ context.Context, key string, answer []byte) error {
	m.answers.Store(key, answer)
	return nil
}

// A bench is a repository, a store and a server that several runs share.
type bench struct {
	t        testing.TB
	files    map[string]string
	store    memoryStore
	server   *llmtest.Server
	settings *llm.Settings
	limits   llm.Limits
}

func newBench(t testing.TB, files map[string]string, options llmtest.Options, script llmtest.Script) *bench {
	b := &bench{t: t, files: files, server: llmtest.Start(t, options, script)}
	b.settings = b.server.Settings(llmtest.Chat)
	return b
}

func (b *bench) read(name string) ([]byte, error) { return []byte(b.files[name]), nil }

func (b *bench) reviewer() *Reviewer {
	view := lookup.View{Files: map[string]lookup.Role{}}
	for name := range b.files {
		if view.Files[name] = lookup.Own; strings.HasPrefix(name, "vendor/") {
			view.Files[name] = lookup.Dependency
		}
	}
	r := New(lookup.New(view, b.read, nil), Options{Settings: b.settings, Budget: llm.NewBudget(b.limits), Store: &b.store, Emit: func(run.Event) {}})
	b.t.Cleanup(r.Close)
	return r
}

func (b *bench) hunt(options HuntOptions) Catch {
	return b.reviewer().NewHunt(b.t.Context(), options).Run(b.t.Context())
}

func (b *bench) judge(options JudgeOptions, findings ...finding.Finding) (map[string]finding.Verdict, *Judge) {
	options.View, options.MinConfidence = code.New(b.read, &analysis.Result{}, nil), 0.7
	if options.Effort.Turns == 0 {
		options.Effort, _ = Effort("")
	}
	j := b.reviewer().NewJudge(options)
	verdicts, _ := j.Judge(b.t.Context(), findings)
	return verdicts, j
}

func (b *bench) calls() int { return len(b.server.Requests()) }

type fields = map[string]any

func cite(file string, line int, quote string) fields {
	return fields{"file": file, "line": line, "quote": quote, "note": "seen"}
}

func bug(cwe int, trace ...fields) fields {
	return fields{"title": "A bug", "explanation": "Why.", "recommendation": "How.", "cwe": cwe, "severity": "High", "confidence": "high", "trace": trace}
}

var firstLines = regexp.MustCompile(`(?m)^## (\S+).*\n(\d+)\|(.*)`)

// diligent answers as a model that read the pack would: it quotes each file.
func diligent(r llmtest.Request, bugs ...fields) llmtest.Reply {
	var examined []fields
	for _, m := range firstLines.FindAllStringSubmatch(r.First(), -1) {
		line, _ := strconv.Atoi(m[2])
		examined = append(examined, cite(m[1], line, m[3]))
	}
	return llmtest.Answer(fields{"examined": examined, "findings": append([]fields{}, bugs...)})
}

func findsNothing(r llmtest.Request) llmtest.Reply { return diligent(r) }

// manyAreas makes files that are each too large to share an area.
func manyAreas(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("part%02d.rs", i)] = strings.Repeat(fmt.Sprintf("let total = add(total, step_%d, request);\n", i), 300)
	}
	return files
}

func reasons(gaps []run.Gap) string {
	var all []string
	for _, gap := range gaps {
		all = append(all, string(gap.Reason))
	}
	return strings.Join(all, " ")
}
