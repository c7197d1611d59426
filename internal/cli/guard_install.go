package cli

import (
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/guard/client"
	"github.com/sluice/sluice/internal/guard/install"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/inert"
)

// hookTarget is the settings file that the flags choose.
type hookTarget struct {
	client  client.Client
	forUser bool
}

func (t *hookTarget) register(cmd *cobra.Command) *cobra.Command {
	clientFlag(cmd, &t.client)
	cmd.Flags().Var(parsed(&t.forUser, func(scope string) (bool, error) {
		if scope = strings.ToLower(scope); scope != "project" && scope != "user" {
			return false, fmt.Errorf("expected project or user, got %q", scope)
		}
		return scope == "user", nil
	}), "scope", "whose settings, by `SCOPE`: project (default) or user")
	cmd.Args = argumentCount(0)
	return cmd
}

func (t *hookTarget) file() (string, error) {
	home, err := os.UserHomeDir()
	if t.forUser {
		return install.UserFile(t.client, home, os.Getenv), err
	}
	cwd, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return install.ProjectFile(t.client, place.NewMap(home, cwd, os.Getenv).Project)
}

// hookProgram returns "sluice" if PATH finds this program, since a project's settings are shared, and otherwise its path.
func hookProgram() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("sluice"); err == nil && sameFile(found, self) {
		return "sluice", nil
	}
	return self, nil
}

func guardInstallCommand() *cobra.Command {
	var t hookTarget
	return t.register(&cobra.Command{
		Use:     "install --client NAME",
		Short:   "Add the guard's hooks to a coding agent's settings",
		Example: "  sluice guard install --client claude\n  sluice guard install --client codex --scope user",
		RunE: func(*cobra.Command, []string) error {
			file, err := t.file()
			if err != nil {
				return err
			}
			program, err := hookProgram()
			if err != nil {
				return err
			}
			changed, err := install.Add(t.client, file, program)
			if err != nil {
				return err
			}
			if setting := install.TurnedOff(file); setting != "" {
				return fmt.Errorf("the guard's hooks are in %s, but %s there turns every hook off; remove that setting", file, setting)
			}
			if !changed {
				fmt.Println(inert.Line("The guard's hooks are already in " + file))
				return nil
			}
			fmt.Println(inert.Line("Added the guard's hooks to " + file))
			switch t.client {
			case client.Codex:
				fmt.Println("Codex skips new hooks until you trust them: start it, and open /hooks.")
			case client.Gemini:
				fmt.Println("Gemini CLI runs hooks only in a trusted folder. Restart it.")
			}
			if program != "sluice" && !t.forUser {
				say("this program is not the sluice on PATH, so the hooks name its full path; before you commit them, put it on PATH and install again")
			}
			return nil
		},
	})
}

func guardUninstallCommand() *cobra.Command {
	var t hookTarget
	return t.register(&cobra.Command{
		Use:     "uninstall --client NAME",
		Short:   "Take the guard's hooks out of a coding agent's settings",
		Example: "  sluice guard uninstall --client claude\n  sluice guard uninstall --client codex --scope user",
		RunE: func(*cobra.Command, []string) error {
			file, err := t.file()
			if err != nil {
				return err
			}
			changed, err := install.Remove(file)
			switch {
			case err != nil:
				return err
			case changed:
				fmt.Println(inert.Line("Removed the guard's hooks from " + file))
			default:
				fmt.Println(inert.Line("The guard has no hooks in " + file))
			}
			return nil
		},
	})
}
