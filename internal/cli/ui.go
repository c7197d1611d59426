package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/web"
)

func (a *app) uiCommand() *cobra.Command {
	config := web.Config{Defaults: store.Command{Name: "scan"}, Read: a.readCommand}
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "ui [PATH]",
		Short: "Scan, read traces and decide findings in the browser",
		Long: "Serve the app on this machine only, print its address, and open it. PATH is the project to open; by default, the current folder.\n" +
			"The app shares its runs and the ledger with the other commands. Ctrl-C stops it, and keeps what a run has found.",
		Example: "  sluice ui\n  sluice ui ~/code/shop --profile work\n  sluice ui --no-open --port 7878",
		Args:    argumentCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if config.Port < 0 || config.Port > 65535 {
				return fmt.Errorf("--port: expected a number from 1 to 65535, got %d", config.Port)
			}
			if config.StateDir, err = sluice.UserStateDir(); err != nil {
				return err
			}
			config.CacheDir, _ = sluice.UserCacheDir() // without one, it only takes longer
			config.Defaults.Folder, _ = os.Getwd()     // without one, relative paths fail when they are used
			config.Language = a.language
			server, err := web.Listen(cmd.Context(), config)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, server.Close()) }()
			if err := server.Open(cmd.Context(), append(args, ".")[0]); err != nil {
				return err
			}
			fmt.Println(server.Address())
			say("the app is at that address, which holds its key; Ctrl-C stops it")
			if !noOpen {
				go func() {
					if err := server.Launch(); err != nil {
						say("cannot open a browser (" + err.Error() + "); open the address yourself")
					}
				}()
			}
			return server.Serve()
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&config.Port, "port", 0, "listen on this `PORT` of 127.0.0.1 (default: any that is free)")
	flags.BoolVar(&noOpen, "no-open", false, "only print the address")
	// These are checked now, and kept as text for each run that the app starts.
	connection := pflag.NewFlagSet("", pflag.ContinueOnError)
	connectionFlags(connection, &sluice.Model{})
	for _, name := range []string{"profile", "provider", "model", "base-url", "auth-token-file"} {
		flag := connection.Lookup(name)
		flags.Var(parsedFlag{func(text string) error {
			config.Defaults.Flags = append(config.Defaults.Flags, [2]string{name, text})
			return flag.Value.Set(text)
		}}, name, flag.Usage)
	}
	return cmd
}

// readCommand parses a command for the app, and fills in what it leaves out from an earlier one, as --continue does.
// The flags that write reports are accepted and have no effect.
func (a *app) readCommand(now, earlier store.Command) (*web.Request, error) {
	var f scanFlags
	flags := pflag.NewFlagSet(now.Name, pflag.ContinueOnError)
	f.registerScan(flags, &outputs{})
	folder := flags.String("repo", now.Folder, "")
	flags.String("language", "", "")
	flags.Bool("batch", false, "")
	for _, flag := range now.Flags {
		if err := flags.Set(flag[0], flag[1]); err != nil {
			return nil, flagError(&cobra.Command{}, err)
		}
	}
	if err := inherit(&now, new(anchored(earlier)), flags); err != nil {
		return nil, fmt.Errorf("cannot continue that command here: %w; run sluice %s --continue in %s", err, earlier.Name, earlier.Folder)
	}
	if flags.Changed("batch") {
		return nil, fmt.Errorf("that run was one of a batch; run sluice scan --continue in %s", earlier.Folder)
	}
	request := &web.Request{Command: store.Command{Name: now.Name, Folder: now.Folder, Arguments: now.Arguments}, Options: f.Options}
	for _, flag := range now.Flags {
		keep(&request.Command, flag[0], flag[1])
	}
	options := &request.Options
	if options.Paths = now.Arguments; now.Name == "triage" {
		options.Paths, request.SARIF = []string{*folder}, now.Arguments
	}
	if !f.noModel {
		options.Review, f.review.Language = f.review, a.language
	}
	options.Advisories = sluice.UserAdvisories()
	options.StateDir, options.CacheDir = userFolders(f.noCache)
	return request, nil
}

// anchored returns a command whose paths no longer depend on the folder that it was typed in.
func anchored(c store.Command) store.Command {
	anchor := func(path string, always bool) string {
		whole := filepath.Join(c.Folder, path)
		if _, err := os.Stat(whole); filepath.IsAbs(path) || err != nil && !always {
			return path
		}
		return whole
	}
	c.Flags, c.Arguments = slices.Clone(c.Flags), slices.Clone(c.Arguments)
	for i, flag := range c.Flags {
		switch flag[0] {
		case "repo", "policy", "baseline", "write-baseline", "base-sarif":
			c.Flags[i][1] = anchor(flag[1], true)
		case "auth-token-file", "context", "focus", "artifact": // these may be no path, or start with ~
			c.Flags[i][1] = anchor(flag[1], false)
		}
	}
	if c.Name == "triage" && !slices.ContainsFunc(c.Flags, func(flag [2]string) bool { return flag[0] == "repo" }) {
		c.Flags = append(c.Flags, [2]string{"repo", c.Folder})
	}
	if c.Name == "scan" && len(c.Arguments) == 0 {
		c.Arguments = []string{"."}
	}
	for i, path := range c.Arguments {
		c.Arguments[i] = anchor(path, true)
	}
	return c
}
