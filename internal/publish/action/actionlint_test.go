//go:build actionlint

package action_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/publish/starter"
	"github.com/sluice/sluice/internal/testkit"
)

// actionlint reads workflows, and checks a local action's metadata and inputs where one uses it.
// It does not look into a composite action's steps, so they are also given to it as a workflow.
func TestActionlint(t *testing.T) {
	workflows := []string{starter.Files(starter.GitHub, "")[1].Text, starter.Files(starter.GitHub, "a#b,c")[1].Text, stepsAsWorkflow()}
	manual := string(testkit.Must(os.ReadFile(filepath.Join(project, "docs/ci.md"))))
	for _, block := range regexp.MustCompile("(?s)```yaml\n(on:.*?)```").FindAllStringSubmatch(manual, -1) {
		workflows = append(workflows, block[1])
	}
	if len(workflows) < 6 {
		t.Fatal("the manual's workflows were not found")
	}
	for _, name := range testkit.Must(filepath.Glob(filepath.Join(project, ".github/workflows/*.yml"))) {
		workflows = append(workflows, string(testkit.Must(os.ReadFile(name))))
	}
	folder := t.TempDir()
	write(filepath.Join(folder, "action.yml"), string(testkit.Must(os.ReadFile(filepath.Join(project, "action.yml")))))
	for i, text := range workflows {
		write(filepath.Join(folder, fmt.Sprintf(".github/workflows/%d.yml", i)), strings.ReplaceAll(text, "sluice/sluice@main", "./"))
	}
	shell(t, folder, "git init -q && actionlint")
}

func stepsAsWorkflow() string {
	a := loadAction()
	inputs, outputs := map[string]any{}, map[string]string{}
	for name := range a.Inputs {
		inputs[name] = map[string]string{"type": "string"}
	}
	for name, output := range a.Outputs {
		outputs[name] = output.Value
	}
	return string(testkit.Must(yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"action": map[string]any{"runs-on": "ubuntu-latest", "outputs": outputs, "steps": a.Runs.Steps}},
	})))
}
