package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

// deliver writes and prints the run that produce returns. It holds the output folder meanwhile,
// and leaves an error summary there if anything fails.
func (a *app) deliver(ctx context.Context, o *outputs, produce func() (*run.Result, error)) (err error) {
	if err := o.check(); err != nil {
		return err
	}
	var dir *report.Dir
	if o.folder != "" {
		if dir, err = report.OpenDir(o.folder); err != nil {
			return err
		}
		defer dir.Close()
	}
	result, err := produce()
	if err != nil && result.Summary.Review != nil {
		// Only the model failed or was interrupted. The summary says so, and all else is reported.
		if ctx.Err() == nil {
			say(err.Error())
		}
		ctx, err = context.WithoutCancel(ctx), nil
	}
	if err == nil {
		started := time.Now()
		err = a.write(ctx, o, dir, result)
		if a.verbose {
			sayTime("report", time.Since(started), "")
		}
	}
	if err != nil {
		a.failure = &result.Summary
		gate.Fail(a.failure, err)
		if dir != nil {
			if err := dir.Fail(*a.failure); err != nil {
				say(err.Error())
			}
		}
	}
	return err
}

// deliverGated is deliver for a run whose gate decides the exit code. In GitHub Actions it also tells the job.
func (a *app) deliverGated(ctx context.Context, o *outputs, produce func() (*run.Result, error)) error {
	inActions := os.Getenv("GITHUB_ACTIONS") == "true" && !o.quiet
	var result *run.Result
	err := a.deliver(ctx, o, func() (_ *run.Result, err error) {
		result, err = produce()
		if subject := &result.Summary.Subject; inActions && subject.Commit != "" && sameFile(subject.Root, os.Getenv("GITHUB_WORKSPACE")) {
			// Without the variables this is no address, and there are no links.
			subject.LinkBase, _ = parseLinkBase(os.Getenv("GITHUB_SERVER_URL") + "/" + os.Getenv("GITHUB_REPOSITORY") + "/blob/" + subject.Commit)
		}
		return result, err
	})
	if err != nil {
		return err
	}
	a.summary, a.exitCode = &result.Summary, result.Summary.ExitCode
	if !inActions {
		return nil
	}
	// The runner reads commands from stderr too, and stdout may be a report.
	err = report.Annotations(os.Stderr, result, a.language)
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, report.StepSummary(path, result, a.language))
	}
	if err != nil {
		say("warning: " + err.Error())
	}
	return nil
}

func (a *app) write(ctx context.Context, o *outputs, dir *report.Dir, result *run.Result) error {
	result.Summary.Subject.LinkBase = cmp.Or(o.linkBase, result.Summary.Subject.LinkBase)
	var toStdout report.Format
	for _, file := range o.named() {
		var output run.Output
		var err error
		switch {
		case isStdout(file.path):
			toStdout = file.format
			continue
		case file.format == "":
			output, err = report.WriteData(file.path, result.TriagedSARIF)
		default:
			output, err = report.WriteFile(file.path, file.format, result, a.language)
		}
		if errors.Is(err, report.ErrEmpty) {
			say(fmt.Sprintf("%s was not written: %v", file.path, err))
			err = report.DropStale(file.path)
		} else if err == nil {
			result.Summary.Outputs = append(result.Summary.Outputs, output)
		}
		if err != nil {
			return err
		}
	}
	// Files come first, so that a pipe that closes early, as into head, costs none of them.
	if dir != nil {
		if err := dir.Write(ctx, result, o.formats, a.language); err != nil {
			return err
		}
	}
	switch {
	case o.quiet:
		return nil
	case o.json:
		return report.SummaryLine(os.Stdout, result.Summary)
	case toStdout == "":
		return report.Terminal(os.Stdout, result, a.style())
	}
	data, err := report.Render(toStdout, result, a.language)
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	return err
}
