// Package cli is the sluice command: it reads flags, starts runs through the public package, and prints them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
)

// An app is the state of one invocation.
type app struct {
	args     []string
	language i18n.Language
	verbose  bool
	// exitCode is that of a command that returns no error.
	exitCode int
	// failure is the summary of a run that ended in an error.
	failure *run.Summary
	// summary is that of a run that was gated and reported.
	summary *run.Summary
}

// Main runs one command and returns its exit code.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	a := &app{args: args}
	root := a.rootCommand()
	root.SetArgs(args)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		a.addCompletions(root)
	}
	cmd, err := root.ExecuteContextC(ctx)
	defer a.notify(ctx, cmd, a.outcome(err))
	if err == nil {
		return a.exitCode
	}
	if a.failure.ExitCode == run.ExitIncomplete {
		err = errors.New("interrupted; nothing was reported")
	}
	say(err.Error())
	// A mistake in one flag can keep --json from being parsed.
	if slices.Contains([]string{"scan", "triage", "merge", "report"}, cmd.Name()) && (slices.Contains(args, "--json") || slices.Contains(args, "--json=true")) {
		_ = report.SummaryLine(os.Stdout, *a.failure) // there is nowhere left to report a failure to
	}
	return a.failure.ExitCode
}

// outcome returns the summary of a command that ended with err. It is nil if the command gated no run and did not fail.
func (a *app) outcome(err error) *run.Summary {
	if err == nil {
		return a.summary
	}
	if a.failure == nil {
		summary := run.NewSummary(time.Now())
		gate.Fail(&summary, err)
		a.failure = &summary
	}
	return a.failure
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "sluice",
		Short:         "Sluice finds the security bugs that an attacker can really reach, and shows the proof.",
		Example:       "  sluice scan            scan the current folder\n  sluice show 3fa9c1     read one finding in full",
		Version:       sluice.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE:          unknownCommand,
	}
	root.SetVersionTemplate("sluice {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	flags := root.PersistentFlags()
	flags.Var(parsed(&a.language, i18n.Parse), "language", "the language of reports, by `CODE`: en or ja")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "list everything, and time each phase")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Find and judge:", []*cobra.Command{a.scanCommand(), a.triageCommand(), a.uiCommand(), a.showCommand(), a.explainCommand(), a.routesCommand(), a.fixCommand(), a.markCommand()}},
		{"Past runs:", []*cobra.Command{a.historyCommand(), a.compareCommand(), a.reportCommand(), a.mergeCommand(), a.publishCommand()}},
		{"Packages:", []*cobra.Command{a.packagesCommand(), a.dbCommand()}},
		{"Coding agents:", []*cobra.Command{a.threatsCommand(), a.mcpCommand(), a.taskCommand(), a.guardCommand()}},
		{"Set up and check:", []*cobra.Command{a.initCommand(), a.doctorCommand(), a.evalCommand(), a.debugCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		// A job that forgot its command must not pass.
		fmt.Fprint(os.Stderr, root.UsageString(), "\n")
		return errors.New("name a command, such as: sluice scan")
	}
	if _, err := os.Stat(args[0]); err == nil {
		return fmt.Errorf("unknown command %q; to scan it, run: sluice scan %s", args[0], args[0])
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	return fmt.Errorf("unknown command %q; %s", args[0], suggest.Hint(args[0], names))
}

// unknownSubcommand fails, so that a job that forgot or misspelled one does not pass.
func unknownSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, cmd.CommandPath()+" "+sub.Use)
	}
	problem := "name a command"
	if len(args) > 0 {
		problem = fmt.Sprintf("unknown command %q", args[0])
	}
	return fmt.Errorf("%s; use: %s", problem, strings.Join(names, " | "))
}

func flagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				names = append(names, "--"+f.Name)
			}
		})
		if hint := suggest.HintOr("--"+unknown.GetSpecifiedName(), names, ""); hint != "" {
			return fmt.Errorf("%w; %s", err, hint)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// argumentCount accepts the given numbers of arguments.
func argumentCount(counts ...int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(counts, len(args)) {
			return fmt.Errorf("wrong number of arguments; the form is: %s %s", cmd.Parent().CommandPath(), cmd.Use)
		}
		return nil
	}
}

// say prints one diagnostic, which may quote the repository.
func say(message string) { fmt.Fprintln(os.Stderr, inert.Line("sluice: "+message)) }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// style says how to write to stdout.
func (a *app) style() report.Options {
	options := report.Options{Language: a.language, Verbose: a.verbose}
	if isTerminal(os.Stdout) {
		options.Width, _, _ = term.GetSize(int(os.Stdout.Fd()))
		// The old Windows console prints escape codes as they are.
		options.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
			(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	}
	return options
}
