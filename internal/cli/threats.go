package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/threat"
)

// maxTask is the size of the longest task that is read from stdin.
const maxTask = 1 << 20

// A threatsRun is one of the threats commands, with the repository and library that it works on.
type threatsRun struct {
	*app
	scanFlags                 scanFlags
	folder                    string
	task                      *string
	asJSON, all, write, fresh bool

	repo    *repo.Repo
	library *threat.Library
}

func (a *app) threatsCommand() *cobra.Command {
	t := &threatsRun{app: a, scanFlags: scanFlags{Options: sluice.Options{
		NoHistory: true, FailOn: sluice.FailNever, Stages: []sluice.Stage{run.StageCode},
	}}}
	list := t.command(t.list, "list", "List the components, and when each applies", "  sluice threats list")
	list.Args = argumentCount(0)
	suggest := t.command(t.suggest, "suggest [TASK...]", "Suggest components for a task, or else for the repository",
		"  sluice threats suggest \"let users upload an avatar\"\n  sluice threats suggest - < ticket.txt\n  sluice threats suggest")
	review := t.command(t.review, "review [COMPONENT...]", "Print the risk level, threats and countermeasures of components",
		"  sluice threats review file-upload sessions\n  sluice threats review --task \"receive Stripe's webhooks\" --json")
	review.Flags().BoolVar(&t.all, "all", false, "review every component")
	model := t.command(t.model, "model [COMPONENT...]", "Make a threat model from the library and the repository's routes",
		"  sluice threats model\n  sluice threats model payments --write")
	model.Flags().BoolVar(&t.write, "write", false, "update "+threat.File+", keeping what people wrote there")
	model.Flags().BoolVar(&t.fresh, "fresh", false, "with --write, drop the components that the file had")
	for _, cmd := range []*cobra.Command{review, model} {
		cmd.Flags().Var(parsed(&t.task, readTask), "task", "add the components that this `TEXT` suggests; - reads it from stdin")
	}
	for _, cmd := range []*cobra.Command{suggest, review, model} {
		cmd.Flags().BoolVar(&t.scanFlags.Approved, "yes", false, "approve the repository's config and specs for the scan")
		cmd.Flags().BoolVar(&t.scanFlags.ci, "ci", false, "never prompt (implied with no terminal)")
	}
	cmd := t.command(t.list, "threats", "Show the threats to a feature before it is written",
		strings.Join([]string{list.Example, suggest.Example, review.Example, model.Example}, "\n"))
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return unknownSubcommand(cmd, args)
		}
		return nil
	}
	cmd.AddCommand(list, suggest, review, model)
	return cmd
}

func (t *threatsRun) command(do func(context.Context, []string) error, use, short, example string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Example: example, RunE: func(cmd *cobra.Command, args []string) (err error) {
		t.scanFlags.Paths = []string{cmp.Or(t.folder, ".")}
		if t.repo, err = repo.Open(cmd.Context(), t.scanFlags.Paths); err != nil {
			return err
		}
		defer t.repo.Close()
		if t.scanFlags.NoConfig {
			t.library = threat.Builtin()
		} else if t.library, err = threat.Load(t.repo); err != nil {
			return err
		}
		return do(cmd.Context(), args)
	}}
	jsonFlag(cmd, &t.asJSON)
	cmd.Flags().Var(parsed(&t.folder, parsePath), "repo", "look at the folder at `PATH`, not at the current one")
	cmd.Flags().BoolVar(&t.scanFlags.NoConfig, "no-config", false, "disregard the repository's threats, config and specs")
	return cmd
}

func readTask(text string) (*string, error) {
	if text == "-" {
		var err error
		if text, err = readText(os.Stdin, maxTask); errors.Is(err, errTooLong) {
			return nil, fmt.Errorf("the task is larger than %d MB; give a summary of it", maxTask>>20)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the task from stdin: %w; give it as plain text", err)
		}
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the task is empty; say in a sentence what is to be built")
	}
	return &text, nil
}

func (t *threatsRun) list(context.Context, []string) error {
	if t.asJSON {
		return report.JSONLine(os.Stdout, t.library.Components())
	}
	return report.Components(os.Stdout, t.library.Components(), t.style())
}

func (t *threatsRun) suggest(ctx context.Context, words []string) (err error) {
	if len(words) > 0 {
		if t.task, err = readTask(strings.Join(words, " ")); err != nil {
			return err
		}
	}
	suggestions, err := t.suggestions(ctx)
	switch {
	case err != nil:
		return err
	case len(suggestions) == 0:
		t.recognisedNothing()
	case !t.asJSON:
		return report.Suggestions(os.Stdout, suggestions, t.style())
	}
	if t.asJSON {
		return report.JSONLine(os.Stdout, suggestions)
	}
	return nil
}

// suggestions come from the task if there is one, and otherwise from the repository.
func (t *threatsRun) suggestions(ctx context.Context) ([]threat.Suggestion, error) {
	if t.task != nil {
		return t.library.Suggest(*t.task, threat.Facts{}), nil
	}
	facts, err := t.survey(ctx)
	return t.library.Suggest("", facts), err
}

func (t *threatsRun) survey(ctx context.Context) (threat.Facts, error) {
	result, err := t.scan(ctx, &t.scanFlags)
	if err != nil {
		return threat.Facts{}, err
	}
	t.exitCode = result.Summary.ExitCode
	facts := threat.Survey(ctx, t.repo, result)
	for _, gap := range facts.Gaps {
		say("warning: " + gap)
	}
	return facts, ctx.Err()
}

// recognisedNothing keeps an empty answer from looking like a safe one.
func (t *threatsRun) recognisedNothing() {
	say("no component was recognised, which does not mean that there is no threat; choose from: sluice threats list")
	t.exitCode = run.ExitIncomplete
}

// componentIDs takes ids with spaces or commas between them.
func componentIDs(args []string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
}

func (t *threatsRun) review(ctx context.Context, args []string) error {
	ids := componentIDs(args)
	if t.all {
		for _, c := range t.library.Components() {
			ids = append(ids, c.ID)
		}
	}
	if len(ids) == 0 || t.task != nil {
		suggestions, err := t.suggestions(ctx)
		if err != nil {
			return err
		}
		ids = append(ids, threat.IDs(suggestions)...)
	}
	if len(ids) == 0 {
		t.recognisedNothing()
		return nil
	}
	review, err := t.library.Review(ids)
	if err != nil {
		return err
	}
	if t.asJSON {
		return report.JSONLine(os.Stdout, review)
	}
	return report.ThreatReview(os.Stdout, review, t.style())
}

func (t *threatsRun) model(ctx context.Context, args []string) (err error) {
	if t.fresh && !t.write {
		return errors.New("--fresh is about " + threat.File + "; add --write")
	}
	request := threat.Request{Components: componentIDs(args)}
	if _, err := t.library.Review(request.Components); err != nil {
		return err // before the scan, which may take a while
	}
	if t.task != nil {
		request.Task = *t.task
	}
	if request.Facts, err = t.survey(ctx); err != nil {
		return err
	}
	if t.write {
		return t.writeModel(request)
	}
	model, err := t.library.Model(request)
	if err != nil {
		return err
	}
	if len(model.Components) == 0 {
		t.recognisedNothing()
	}
	if t.asJSON {
		return report.JSONLine(os.Stdout, model)
	}
	_, err = fmt.Print(model.Markdown())
	return err
}

func (t *threatsRun) writeModel(request threat.Request) error {
	folder := t.repo.Targets[0]
	if !folder.IsFolder {
		return errors.New("--repo names a file; name the folder that is to hold " + threat.File)
	}
	update, err := t.library.UpdateFile(t.repo, folder.Path, request, t.fresh)
	if err != nil {
		return err
	}
	if len(update.Model.Components) == 0 {
		t.recognisedNothing()
	}
	if t.asJSON {
		return report.JSONLine(os.Stdout, update)
	}
	text := i18n.Text{
		EN: "Wrote %s. Threats: %s. Entry points: %s. Lines of yours kept: %s.",
		JA: "%s を書き込みました。脅威: %s 件、エントリーポイント: %s 件、保持した記述: %s 行。"}
	message := text.In(t.language, update.Path, len(update.Model.Threats), len(update.Model.EntryPoints), update.KeptLines)
	if update.Action == threat.Unchanged {
		message = i18n.Text{EN: "%s is up to date.", JA: "%s は最新です。"}.In(t.language, update.Path)
	}
	_, err = fmt.Println(inert.Line(message))
	return err
}
