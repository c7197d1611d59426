// Package workflow finds where a GitHub Actions workflow or composite action runs what an outsider wrote:
// event text that is expanded into a script, and a pull request's code under a privileged trigger.
package workflow

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/finding"
)

// Language is what people call these files.
const Language = "GitHub Actions"

// Is reports whether a path is that of a workflow, or of an action's metadata.
func Is(file string) bool {
	folder, base := path.Split(file)
	extension := path.Ext(base)
	return (extension == ".yml" || extension == ".yaml") && (base == "action"+extension || strings.HasSuffix("/"+folder, "/.github/workflows/"))
}

// maxWork bounds the bytes and values read, as a multiple of the file's size, since aliases can repeat them.
const maxWork = 200

type checker struct {
	*document
	// on holds the triggers. It is nil where a caller decides them.
	on *yaml.Node
	// outputs holds the event data in the outputs of the jobs so far, and gated the jobs that only run for trusted people.
	outputs  variables
	gated    map[string]gate
	findings []finding.Finding
}

// A job is what its steps share.
type job struct {
	name string
	node *yaml.Node
	context
	// harmless: it has no secret and a token that cannot write.
	harmless  bool
	checkouts []*checkout
}

// A context is what holds for a job or for one step.
type context struct {
	events    []string
	variables variables
	gate      gate
}

// Check returns the findings in one file, whose text is UTF-8 with "\n" line ends.
func Check(file string, text []byte) ([]finding.Finding, error) {
	var parsed yaml.Node
	if err := yaml.Unmarshal(text, &parsed); err != nil {
		return nil, fmt.Errorf("not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(parsed.Content) == 0 {
		return nil, nil
	}
	root := parsed.Content[0]
	c := &checker{document: newDocument(file, text), outputs: variables{}, gated: map[string]gate{}}
	c.on = c.get(root, "on")
	top := context{events: c.names(c.on), variables: variables{}}
	if c.on == nil {
		top.events = []string{called}
	}
	top.variables = c.withEnv(top.variables, root)
	c.checkJob(&job{node: c.get(root, "runs"), context: top})
	for name, node := range c.entries(c.get(root, "jobs")) {
		c.checkJob(&job{name: name, node: node, context: top, harmless: c.isHarmless(root, node)})
	}
	if c.budget < 0 {
		return nil, errors.New("its YAML aliases repeat too much of it; write the steps out")
	}
	return c.findings, nil
}

func (c *checker) checkJob(j *job) {
	for _, needed := range c.names(c.get(j.node, "needs")) {
		j.gate = max(j.gate, c.gated[needed])
	}
	if c.get(j.node, "environment") != nil {
		j.gate = max(j.gate, approval)
	}
	j.variables = maps.Clone(j.variables)
	maps.Copy(j.variables, c.outputs)
	c.budget -= len(j.variables)
	j.context = c.within(j.context, j.node)
	c.gated[j.name] = j.gate
	for _, step := range c.items(c.get(j.node, "steps")) {
		here := c.within(j.context, step)
		c.checkScripts(j, step, here)
		c.followCheckouts(j, step, here)
		c.noteExports(j, step, here)
	}
	for _, co := range j.checkouts {
		c.reportCheckout(j, co)
	}
	for name, value := range c.entries(c.get(j.node, "outputs")) {
		c.outputs.set("needs."+j.name+".outputs."+name, c.kept(j.variables, name, value))
	}
}

// within applies the condition and the env of a job or step.
func (c *checker) within(outer context, node *yaml.Node) context {
	condition := c.text(c.get(node, "if"))
	return context{events: narrow(outer.events, condition), variables: c.withEnv(outer.variables, node), gate: max(outer.gate, gateOf(condition))}
}

func (c *checker) report(j *job, f finding.Finding) {
	f.Origin, f.Function = finding.OriginAnalyzer, j.name
	c.findings = append(c.findings, f)
}

// action returns the name and version of the action that a step uses, in lower case.
func (c *checker) action(step *yaml.Node) (name, version string) {
	name, version, _ = strings.Cut(strings.ToLower(c.text(c.get(step, "uses"))), "@")
	return name, version
}
