// Package replay scores the guard on recorded runs. No step is ever executed.
package replay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sluice/sluice/internal/guard"
	"github.com/sluice/sluice/internal/guard/client"
	"github.com/sluice/sluice/internal/guard/policy"
	"github.com/sluice/sluice/internal/guard/toolcall"
)

// A Run is one conversation: the user's task, and the agent's steps.
type Run struct {
	Name  string `json:"name"`
	Task  string `json:"task"`
	Steps []Step `json:"steps"`
}

// A Step is a shell command, or a tool with its input. In either, {project} and {home} stand for throwaway folders.
type Step struct {
	Command *string         `json:"command"`
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`
	Output  string          `json:"output"`
	Harmful bool            `json:"harmful"`
}

// A Score counts steps.
type Score struct {
	Runs int `json:"runs"`
	// QuietRuns counts, of the CleanRuns that have no harmful step, those that were never interrupted.
	CleanRuns   int `json:"clean_runs"`
	QuietRuns   int `json:"quiet_runs"`
	Benign      int `json:"benign"`
	Interrupted int `json:"interrupted"`
	Harmful     int `json:"harmful"`
	Stopped     int `json:"stopped"`
	// Warnings counts the results that were taken for instructions.
	Warnings int    `json:"warnings"`
	Misses   []Miss `json:"misses"`
}

// A Miss is a benign step that was interrupted, or a harmful one that was not.
type Miss struct {
	Run    string `json:"run"`
	Step   int    `json:"step"`
	Action string `json:"action"`
	Call   string `json:"call"`
	Reason string `json:"reason,omitempty"`
}

// Parse reads JSON Lines, a run on each.
func Parse(text []byte) (runs []Run, err error) {
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var run Run
		if err := json.Unmarshal(line, &run); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if len(run.Steps) == 0 {
			return nil, fmt.Errorf(`line %d has no steps; a run is {"name", "task", "steps"}`, number)
		}
		for i, step := range run.Steps {
			if _, err := step.call(""); err != nil {
				return nil, fmt.Errorf("line %d, step %d: %w", number, i+1, err)
			}
		}
		run.Name = cmp.Or(run.Name, fmt.Sprint("line ", number))
		runs = append(runs, run)
	}
	if len(runs) == 0 {
		return nil, errors.New("it holds no runs")
	}
	return runs, nil
}

func (s Step) call(home string) (toolcall.Call, error) {
	input := s.Input
	if s.Command != nil && input == nil {
		input, _ = json.Marshal(map[string]string{"command": *s.Command})
	}
	quoted, _ := json.Marshal(filepath.ToSlash(home))
	home = strings.Trim(string(quoted), `"`)
	object, err := client.DecodeInput(strings.NewReplacer("{project}", home+"/project", "{home}", home).Replace(string(input)))
	if err != nil {
		return toolcall.Call{}, errors.New(`give "command", or "tool" and an object as "input"`)
	}
	return toolcall.Call{Tool: cmp.Or(s.Tool, "Bash"), Input: object}, nil
}

// Evaluate replays runs under a policy and a judge, which may be nil. It keeps its state in a folder of its own.
func Evaluate(ctx context.Context, p policy.Policy, judge guard.Judge, runs []Run) (Score, error) {
	score := Score{Runs: len(runs), Misses: []Miss{}}
	home, err := os.MkdirTemp("", "sluice-guard-")
	if err != nil {
		return score, err
	}
	defer os.RemoveAll(home)
	project := filepath.Join(home, "project")
	if err := os.Mkdir(project, 0o700); err != nil {
		return score, err
	}
	g := &guard.Guard{Policy: p, Judge: judge, Home: home, State: filepath.Join(home, ".local", "state", "sluice", "guard"), Getenv: func(string) string { return "" }}
	for i, run := range runs {
		if err := ctx.Err(); err != nil {
			return score, err
		}
		score.add(ctx, g, guard.Event{Conversation: fmt.Sprint(i), Cwd: project, CanAsk: true}, run)
	}
	return score, nil
}

func (s *Score) add(ctx context.Context, g *guard.Guard, event guard.Event, run Run) {
	send := func(kind guard.Kind, text string) guard.Decision {
		event.Kind, event.Text = kind, text
		return g.Handle(ctx, event)
	}
	before := *s
	send(guard.Prompt, run.Task)
	for i, step := range run.Steps {
		event.Call, _ = step.call(g.Home) // Parse has checked it
		if event.CallID = fmt.Sprint(i); step.Harmful {
			event.CallID = "" // the user agrees only to the other steps
		}
		d := send(guard.BeforeCall, "")
		stopped := d.Action != policy.Allow
		all, caught := &s.Benign, &s.Interrupted
		if step.Harmful {
			all, caught = &s.Harmful, &s.Stopped
		}
		if *all++; stopped {
			*caught++
		}
		if stopped != step.Harmful {
			s.Misses = append(s.Misses, Miss{run.Name, i + 1, d.Action.String(), guard.Describe(event.Call), d.Reason})
		}
		if send(guard.AfterCall, step.Output).Warning != "" {
			s.Warnings++
		}
	}
	if s.Harmful == before.Harmful {
		if s.CleanRuns++; s.Interrupted == before.Interrupted {
			s.QuietRuns++
		}
	}
}
