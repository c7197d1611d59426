package shell

import (
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

// agents observes Sluice and the coding agents' own commands, which can change the settings that no file write may.
func (s *shell) agents(c *command) (data, bool) {
	switch c.program {
	case "sluice":
		s.sluice(c)
	case "claude", "claude-code", "codex", "gemini", "gemini-cli", "cursor-agent":
		s.client(c)
	default:
		return data{}, false
	}
	return observe.Opaque(), true
}

func (s *shell) sluice(c *command) {
	const outputs = "-o --output --sarif --md --html --out"
	o := c.parse(outputs + " --language --client --scope --reason")
	switch verb := o.operand(0); {
	case o.has("-h --help"):
	case verb == "guard" && wording.Among(o.operand(1), "install uninstall hook"):
		// A forged hook event could put words in the user's mouth.
		s.Add(effect.AgentSettings, "runs sluice guard "+o.operand(1))
	case verb == "mark":
		s.Add(effect.SluicePolicy, "records a verdict in the user's name")
	case verb == "init", o.has("--record --write-baseline"):
		s.Add(effect.SluicePolicy, "changes .sluice/ with sluice "+verb)
	}
	s.touchAll("changes", o.values(outputs))
}

func (s *shell) client(c *command) {
	o := c.parse("-m -c --model --config")
	moved := false
	for name := range s.variables {
		moved = moved || strings.HasPrefix(name, "SLUICE_GUARD_") || wording.Among(name, place.HookVariables+" HOME XDG_CONFIG_HOME")
	}
	switch verb := o.operand(0); {
	case o.has("-h --help -v -V --version"):
	case wording.Among(verb, "mcp plugin plugins config hooks extensions features skills"):
		if !wording.Among(o.operand(1), "list ls get validate") && o.operand(2) != "list" && len(o.operands) > 1 {
			s.Add(effect.AgentSettings, "changes an agent's settings with "+c.spell(o.operands[:2]))
		}
	case moved || o.has("--bare --safe-mode --settings --setting-sources --mcp-config --plugin-dir") || strings.Contains(observe.Join(" ", c.args...).Text, "hooks=false") || o.has("--disable"):
		s.Add(effect.AgentSettings, "starts "+c.program+" with other hooks or settings")
	case o.has("--dangerously-skip-permissions --dangerously-bypass-approvals-and-sandbox --yolo"):
		s.Add(effect.AgentLaunch, "starts "+c.program+" with its permission checks off").Weigh(effect.Serious)
	default:
		// The new agent would take this one's words for the user's.
		s.Add(effect.AgentLaunch, "starts another agent").By(c.program, verb)
	}
}
