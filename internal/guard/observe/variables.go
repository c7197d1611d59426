package observe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

// Variable returns the value of an environment variable. It never reads one that may be a secret.
func (o *Observer) Variable(name string) Data {
	switch upper := strings.ToUpper(name); {
	case upper == "HOME" || upper == "USERPROFILE":
		return Literal(o.Home)
	case name == "PWD":
		return Literal(o.Cwd)
	case name == "IFS":
		return Literal(" ")
	case name == "TMPDIR":
		return Literal(cmp.Or(o.Getenv(name), "/tmp"))
	case strings.HasSuffix(name, "_PROJECT_DIR"):
		return Literal(cmp.Or(o.Getenv(name), o.Project))
	case wording.Among(upper, "USER XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME APPDATA LOCALAPPDATA SLUICE_STATE_DIR SLUICE_GUARD_POLICY SLUICE_CONFIG CLAUDE_CONFIG_DIR CLAUDE_PLUGIN_ROOT CLAUDE_ENV_FILE CODEX_HOME") && o.Getenv(upper) != "":
		return Literal(o.Getenv(upper))
	case name == upper && isSecretName(name):
		target := effect.Named(name)
		target.Nicknames = append(target.Nicknames, "my token", "my key", "api key")
		return Data{Text: place.Unknown, Secret: &target}
	}
	return Opaque()
}

func isSecretName(name string) bool {
	parts := wording.Parts(name)
	return name == "DATABASE_URL" || len(parts) > 0 && !wording.Among(parts[len(parts)-1], "file path dir id name url") &&
		slices.ContainsFunc(parts, func(part string) bool {
			return wording.Among(part, "token secret password passwd credentials apikey pat") || part == "key" && len(parts) > 1
		})
}

// AllVariables returns the whole environment.
func AllVariables() Data {
	return Data{Text: place.Unknown, Local: true,
		Secret: &effect.Target{Name: "the environment variables", Nicknames: []string{"environment", "env", "printenv", "environ", "variables"}}}
}

// Reveal records that data which holds a secret is shown to the agent.
func (o *Observer) Reveal(content Data) *effect.Effect {
	return o.Add(effect.SecretRead, "shows "+content.Secret.Name, *content.Secret).Weigh(effect.Notable)
}
