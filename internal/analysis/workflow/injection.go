package workflow

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/analysis/template"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A datum is a field of the github context, and its way so far.
type datum struct {
	field string
	whole bool
	trace []finding.Step
}

// maxData bounds the fields that one variable is known to hold, and maxTrace the steps kept of each one's way.
const (
	maxData  = 32
	maxTrace = 16
)

// variables maps a lower-case path, such as "env.title", to what it holds.
type variables map[string][]datum

func (v variables) set(path string, data []datum) {
	if path = strings.ToLower(path); len(data) == 0 {
		delete(v, path)
	} else {
		v[path] = data[:min(len(data), maxData)]
	}
}

func through(data []datum, step finding.Step) []datum {
	data = slices.Clone(data)
	for i := range data {
		if trace := data[i].trace; len(trace) < maxTrace && trace[len(trace)-1].Location != step.Location {
			data[i].trace = append(slices.Clip(trace), step)
		}
	}
	return data
}

func (c *checker) evaluate(in variables, e expression) (data []datum) {
	for _, v := range template.Evaluate(Language, e.source) {
		path := strings.ToLower(strings.Join(v.Path, "."))
		if path == "github" || strings.HasPrefix(path, "github.") {
			data = append(data, datum{path, v.Whole, []finding.Step{{Kind: finding.StepSource, Location: c.locate(e), Subject: v.Name()}}})
		}
		data = append(data, in[path]...)
	}
	return data
}

// kept returns what a scalar holds that is given a name.
func (c *checker) kept(in variables, name string, scalar *yaml.Node) (data []datum) {
	for _, e := range c.expressions(scalar) {
		data = append(data, through(c.evaluate(in, e), finding.Step{Kind: finding.StepAssign, Location: c.locate(e), Subject: name})...)
	}
	return data
}

func (c *checker) withEnv(outer variables, node *yaml.Node) variables {
	env := c.get(node, "env")
	if env == nil {
		return outer
	}
	inner := maps.Clone(outer)
	c.budget -= len(outer)
	for name, value := range c.entries(env) {
		inner.set("env."+name, c.kept(outer, name, value))
	}
	return inner
}

// scriptInputs maps the actions that run one of their inputs as code to that input.
var scriptInputs = [...][2]string{
	{"actions/github-script", "script"}, {"azure/cli", "inlineScript"}, {"azure/powershell", "inlineScript"},
	{"appleboy/ssh-action", "script"}, {"nick-fields/retry", "command"},
}

func (c *checker) checkScripts(j *job, step *yaml.Node, here context) {
	subject, script := "run", c.get(step, "run")
	action, _ := c.action(step)
	for _, known := range scriptInputs {
		if known[0] == action {
			subject, script = action, c.get(step, "with", known[1])
		}
	}
	for _, e := range c.expressions(script) {
		f := finding.Finding{Rule: rule.WorkflowInjection, Subject: subject}
		for _, d := range c.evaluate(here.variables, e) {
			// JSON is a harmless literal in JavaScript, though not in a shell.
			if d.whole && action == "actions/github-script" {
				continue
			}
			if severity, confidence := rank(d.field, d.whole, here.events); severity > f.Severity {
				f.Severity, f.Confidence, f.Trace = severity, confidence, d.trace
			}
		}
		if f.Trace == nil {
			continue
		}
		if f.Confidence < finding.ConfidenceHigh {
			f.Doubts = append(f.Doubts, finding.DoubtWeakSource)
		}
		if here.gate == membership {
			f.Confidence, f.Doubts = finding.ConfidenceLow, append(f.Doubts, finding.DoubtWeakCheck)
		}
		f.Location = c.locate(e)
		f.Trace = append(slices.Clip(f.Trace), finding.Step{Kind: finding.StepSink, Location: f.Location, Subject: subject})
		c.report(j, f)
	}
}

var (
	// A value that comes from a command is left out, since the command may well clean it.
	export        = lazily(`echo\s+["']?([\w-]+)=([^(|\n]*?)["']?\s*>>\s*"?\$\{?GITHUB_(ENV|OUTPUT)`)
	shellVariable = lazily(`\$(?:(\w+)|\{(\w+)\})`)
)

// shellData returns what the shell variables in some words hold.
func shellData(in variables, words string) (data []datum) {
	for _, name := range shellVariable().FindAllStringSubmatch(words, maxData) {
		data = append(data, in["env."+strings.ToLower(name[1]+name[2])]...)
	}
	return data
}

// noteExports follows shell variables that a step hands to later ones.
func (c *checker) noteExports(j *job, step *yaml.Node, here context) {
	script := c.get(step, "run")
	if !strings.Contains(c.text(script), "GITHUB_") {
		return
	}
	for _, match := range export().FindAllStringSubmatch(c.text(script), -1) {
		name, data := match[1], shellData(here.variables, match[2])
		if len(data) == 0 {
			continue
		}
		path := "env." + name
		if match[3] == "OUTPUT" {
			path = "steps." + c.text(c.get(step, "id")) + ".outputs." + name
		}
		j.variables.set(path, through(data, finding.Step{Kind: finding.StepAssign, Location: c.find(script, match[0]), Subject: name}))
	}
}
