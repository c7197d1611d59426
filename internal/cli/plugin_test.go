package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/run"
)

const pluginFolder = "../../plugin"

var pluginSkills = []string{"scan", "security-review", "threat-model", "verify-code"}

func projectText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func projectJSON(t *testing.T, name string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(projectText(t, name)), into); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
}

func skillText(t *testing.T, name string) string {
	t.Helper()
	return projectText(t, pluginFolder+"/skills/"+name+"/SKILL.md")
}

// inShop returns a maker of commands that run in a committed copy of the example, with a home of their own.
func inShop(t *testing.T) (folder string, command func(string, ...string) *exec.Cmd) {
	t.Helper()
	folder, home := t.TempDir(), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples/shop")); err != nil {
		t.Fatal(err)
	}
	command = func(program string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = folder, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
		return cmd
	}
	for _, args := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm shop"} {
		if out, err := command("git", strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	return folder, command
}

func TestMarketplaceLeadsToTheSkills(t *testing.T) {
	var marketplace struct {
		Plugins []struct{ Name, Source string }
	}
	var manifest struct{ Name string }
	projectJSON(t, "../../.claude-plugin/marketplace.json", &marketplace)
	plugin := filepath.Join("../..", marketplace.Plugins[0].Source)
	projectJSON(t, plugin+"/.claude-plugin/plugin.json", &manifest)
	if manifest.Name != marketplace.Plugins[0].Name {
		t.Errorf("the plugin is %q, but is listed as %q", manifest.Name, marketplace.Plugins[0].Name)
	}
	for _, name := range pluginSkills {
		parts := strings.SplitN(projectText(t, plugin+"/skills/"+name+"/SKILL.md"), "---\n", 3)
		var head struct{ Name, Description string }
		if err := yaml.Unmarshal([]byte(parts[1]), &head); err != nil || head.Name != name || head.Description == "" || len(head.Description) > 1024 {
			t.Errorf("%s starts with %+v: %v", name, head, err)
		}
		for _, needed := range []string{"fetch it first with your own tools", "## With Sluice's MCP tools", "## With the `sluice` command", "## Without Sluice"} {
			if !strings.Contains(parts[2], needed) {
				t.Errorf("%s lacks %q", name, needed)
			}
		}
	}
}

func TestSkillsNameWhatThePluginsServerOffers(t *testing.T) {
	var settings struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	projectJSON(t, pluginFolder+"/.mcp.json", &settings)
	_, command := inShop(t)
	server := settings.MCPServers["sluice"]
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: command(server.Command, server.Args...)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	tools, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	offered, _ := json.Marshal(tools)
	var skills string
	for _, name := range pluginSkills {
		skills += skillText(t, name)
	}
	for _, match := range regexp.MustCompile("`([a-z_]+)`").FindAllStringSubmatch(skills, -1) {
		if !strings.Contains(string(offered), `"`+match[1]+`"`) && match[1] != "sluice" {
			t.Errorf("a skill names %s, which is neither a tool nor a field", match[0])
		}
	}
	for _, tool := range tools.Tools {
		if !strings.Contains(skills, "`"+tool.Name+"`") {
			t.Errorf("no skill uses %s", tool.Name)
		}
	}
}

func TestCommandsForAgentsRun(t *testing.T) {
	pages := map[string]string{}
	for _, name := range pluginSkills {
		pages[name] = skillText(t, name)
	}
	for _, name := range []string{"threats.md", "agent-cli.md"} {
		pages[name] = projectText(t, "../../docs/"+name)
	}
	for name, page := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder, command := inShop(t)
			if _, example, ok := strings.Cut(page, "```yaml\n"); ok {
				example, _, _ = strings.Cut(example, "```")
				threats := filepath.Join(folder, ".sluice/threats")
				if os.MkdirAll(threats, 0o700) != nil || os.WriteFile(filepath.Join(threats, "team.yaml"), []byte(example), 0o600) != nil {
					t.Fatal("cannot save the page's example")
				}
			}
			lines := regexp.MustCompile(`(?m)^sluice [^#\n]*`).FindAllString(page, -1)
			for _, line := range lines {
				if strings.HasPrefix(line, "sluice packages") {
					line += " --offline"
				}
				cmd := command("sh", "-c", line)
				out, _ := cmd.CombinedOutput()
				if !slices.Contains([]int{0, 1, run.ExitIncomplete}, cmd.ProcessState.ExitCode()) || len(out) == 0 {
					t.Errorf("%s: %s\n%s", line, cmd.ProcessState, out)
				}
			}
			if len(lines) == 0 {
				t.Error("found no command")
			}
		})
	}
}

func TestWithoutTheProgramThePluginHintsOnce(t *testing.T) {
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	projectJSON(t, pluginFolder+"/hooks/hooks.json", &settings)
	root, _ := filepath.Abs(pluginFolder)
	onlyShell := t.TempDir()
	for _, name := range []string{"sh", "cat"} {
		if program, err := exec.LookPath(name); err != nil || os.Symlink(program, filepath.Join(onlyShell, name)) != nil {
			t.Skip("needs " + name)
		}
	}
	var spoke []string
	for event, groups := range settings.Hooks {
		for _, group := range groups {
			for _, hook := range group.Hooks {
				cmd := exec.CommandContext(t.Context(), "sh", "-c", hook.Command)
				cmd.Env = []string{"PATH=" + onlyShell, "HOME=" + onlyShell, "CLAUDE_PLUGIN_ROOT=" + root}
				out, err := cmd.CombinedOutput()
				var answer struct{ SystemMessage string }
				if err != nil || len(out) > 0 && (json.Unmarshal(out, &answer) != nil || !strings.Contains(answer.SystemMessage, "install")) {
					t.Errorf("%s: %v\n%s", event, err, out)
				}
				if len(out) > 0 {
					spoke = append(spoke, event)
				}
			}
		}
	}
	if !slices.Equal(spoke, []string{"SessionStart"}) {
		t.Errorf("the hint came on %v", spoke)
	}
}
