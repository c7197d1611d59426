package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
)

// outputs are the flags that say where a run's reports go.
type outputs struct {
	sarif, markdown, folder string
	formats                 []report.Format
	json                    bool
}

func (o *outputs) register(flags *pflag.FlagSet) {
	flags.Var(parsed(&o.sarif, parsePath), "sarif", "write SARIF 2.1.0 to `FILE`, or to stdout for -")
	flags.Var(parsed(&o.markdown, parsePath), "md", "write Markdown to `FILE`, or to stdout for -")
	flags.VarP(parsed(&o.folder, parsePath), "output", "o", "write findings.json, the reports and summary.json to `DIR`")
	flags.Var(parsedList(&o.formats, report.ParseFormat), "format", "the `FORMAT` of the reports in DIR: sarif or markdown (repeatable; default both)")
	flags.BoolVar(&o.json, "json", false, "print only the summary, as one line of JSON")
}

func isStdout(path string) bool { return path == "-" || path == "/dev/stdout" }

func (o *outputs) check() error {
	switch {
	case len(o.formats) > 0 && o.folder == "":
		return errors.New("--format picks the reports of an output folder; add -o DIR, or use --sarif FILE or --md FILE")
	case o.folder == "-":
		return errors.New("-o takes a folder; for stdout, use --json, --sarif - or --md -")
	case o.json && (isStdout(o.sarif) || isStdout(o.markdown)), isStdout(o.sarif) && isStdout(o.markdown):
		return errors.New("only one of --json, --sarif and --md can write to stdout; give the other a file")
	case o.sarif != "" && filepath.Clean(o.sarif) == filepath.Clean(o.markdown):
		return errors.New("--sarif and --md name the same file; give each its own")
	}
	return nil
}

// paths lists the files of ours that may be there during a scan. In the output folder, that is only the lock.
func (o *outputs) paths() []string {
	var paths []string
	for _, path := range []string{o.sarif, o.markdown} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	if o.folder != "" {
		paths = append(paths, filepath.Join(o.folder, ".sluice.lock"))
	}
	return paths
}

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

func (a *app) write(ctx context.Context, o *outputs, dir *report.Dir, result *run.Result) error {
	var toStdout report.Format
	for _, file := range []struct {
		path   string
		format report.Format
	}{{o.sarif, report.FormatSARIF}, {o.markdown, report.FormatMarkdown}} {
		if isStdout(file.path) {
			toStdout = file.format
		} else if file.path != "" {
			output, err := report.WriteFile(file.path, file.format, result, a.language)
			if err != nil {
				return err
			}
			result.Summary.Outputs = append(result.Summary.Outputs, output)
		}
	}
	// Files come first, so that a pipe that closes early, as into head, costs none of them.
	if dir != nil {
		if err := dir.Write(ctx, result, o.formats, a.language); err != nil {
			return err
		}
	}
	switch {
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
