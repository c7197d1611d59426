package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/run"
)

func (a *app) triageCommand() *cobra.Command {
	var f scanFlags
	var out outputs
	folder := "."
	cmd := &cobra.Command{
		Use:   "triage FILE.sarif...",
		Short: "Judge another scanner's findings, and fail for those that block",
		Long: "Confirm or dismiss the findings in SARIF 2.1.0 files, with evidence.\n\n" +
			"Exit codes: 0 passed, 1 a finding blocks, 2 could not run, 3 a finding needs a person, or a scanner failed.",
		Example: "  sluice triage semgrep.sarif\n  sluice triage a.sarif b.sarif --repo server --triaged-sarif triaged.sarif\n  sluice triage a.sarif --diff origin/main",
		RunE: func(cmd *cobra.Command, files []string) error {
			files, err := a.resume(cmd, &f, files)
			if err != nil {
				return err
			}
			if len(files) == 0 {
				return fmt.Errorf("name a SARIF file; the form is: sluice %s", cmd.Use)
			}
			if err := out.spare(slices.Concat(files, f.BaseSARIF)); err != nil {
				return err
			}
			f.Paths, f.sarifFiles = []string{folder}, files
			return a.gated(cmd.Context(), &f, &out)
		},
	}
	cmd.Flags().Var(parsed(&folder, parsePath), "repo", "the `PATH` of the folder that was scanned (default: the current one)")
	f.registerGated(cmd.Flags(), &out)
	return cmd
}

func (a *app) markCommand() *cobra.Command {
	var verdict finding.Verdict
	cmd := &cobra.Command{
		Use:     "mark ID VERDICT --reason TEXT",
		Short:   "Record your verdict on a finding in the ledger: exploitable, benign or uncertain",
		Example: `  sluice mark 3fa9c1 benign --reason "the name is checked against a list" --evidence app/checks.py:14`,
		Args:    argumentCount(2),
	}
	flags := cmd.Flags()
	flags.StringVar(&verdict.Reason, "reason", "", "why, as `TEXT` (required)")
	flags.StringVar(&verdict.Name, "by", "", "your `NAME` (default: git's user.name)")
	flags.Var(parsedFlag{func(text string) error {
		colon := strings.LastIndexByte(text, ':')
		line, err := strconv.Atoi(text[colon+1:])
		if err != nil || colon < 1 {
			return fmt.Errorf("expected FILE:LINE, got %q", text)
		}
		verdict.Evidence = append(verdict.Evidence, finding.Evidence{Path: strings.TrimPrefix(text[:colon], "./"), Line: line})
		return nil
	}}, "evidence", "a `FILE:LINE` that the verdict rests on, and expires with (repeatable)")
	return readsPast(cmd, func(ctx context.Context, p *past, args []string) error {
		if err := verdict.Result.UnmarshalText([]byte(args[1])); err != nil {
			return err
		}
		result, f, err := p.ownFinding(ctx, args[0])
		if err != nil {
			return err
		}
		options := pipeline.Options{}
		options.StateDir, options.CacheDir = userFolders(false)
		options.OnEvent = func(event run.Event) {
			if warning, ok := event.(run.Warning); ok {
				say("warning: " + warning.Message)
			}
		}
		if err := pipeline.Mark(ctx, options, result, f, verdict); err != nil {
			return err
		}
		voice := phrase.Voice{Language: a.language, Quote: inert.Line}
		_, err = fmt.Fprintln(os.Stdout, voice.Say(i18n.Text{
			EN: "%s is %s in %s. Commit that file to share the verdict.",
			JA: "%s を「%s」として %s に記録しました。判定を共有するには、このファイルをコミットしてください。"}, f.ID, voice.Result(verdict.Result), ledger.Path))
		return err
	})
}
