package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/suggest"
)

// modelFlags adds the flags of every command that gives a model work.
func modelFlags(flags *pflag.FlagSet, r *sluice.Review) {
	r.Env = os.Getenv
	connectionFlags(flags, &r.Model)
	flags.Var(parsed(&r.Context, parseContext), "context", "tell the model about the code, in `TEXT` or a file")
	flags.Var(parsed(&r.BudgetUSD, parseAmount), "budget-usd", "spend at most `DOLLARS` (default: 10, or what --depth sets)")
	flags.Var(parsed(&r.Time, parseMinutes), "minutes", "give the model at most `N` minutes (default: 90, or what --depth sets)")
	flags.Var(parsed(&r.MaxTokens, parseCount), "max-tokens", "use at most `N` tokens in all")
	flags.Var(parsed(&r.MaxTurns, parseCount), "max-turns", "give one agent that hunts or fixes at most `N` turns (default: 100)")
}

// registerReview adds the model's flags that scan and triage share.
func (f *scanFlags) registerReview(flags *pflag.FlagSet) {
	f.review = &sluice.Review{}
	r := f.review
	modelFlags(flags, r)
	flags.BoolVar(&f.noModel, "no-model", false, "use no model, whatever a flag, variable or profile says")
	flags.Var(parsed(&r.Depth, checked(pipeline.ParseDepth)), "depth", "how far the model goes, by `NAME`: quick, standard (default) or deep")
	flags.Var(parsed(&r.Model.Parallel, parseCount), "parallel", "run `N` agents at once (default: 4, or 1 for a server on this machine)")
	flags.BoolVar(&r.Plan, "plan", false, "print what the model would be asked and its likely cost, and call no model")
	flags.BoolVar(&f.resume, "continue", false, "repeat this folder's last run with a model, doing only what is left")
	flags.Var(parsed(&r.Effort, checked(review.Effort)), "effort", "how much the model may read for one finding, by `SIZE`: small, medium (default) or large")
	flags.Var(parsed(&r.FindingTokens, parseCount), "finding-tokens", "use at most `N` tokens on one finding, in place of --effort's")
	flags.Var(parsed(&r.FindingTurns, parseCount), "finding-turns", "use at most `N` turns on one finding, in place of --effort's")
	flags.Func("max-findings", "have the model judge the `N` worst findings, or all for 0 (default: 50)", func(text string) (err error) {
		if r.MaxFindings = sluice.AllFindings; text != "0" {
			r.MaxFindings, err = parseCount(text)
		}
		return err
	})
	skeptic := func(meaning bool) func(string) error {
		return func(text string) error {
			given, err := strconv.ParseBool(text)
			r.Skeptic = new(given == meaning)
			return err
		}
	}
	flags.BoolFunc("skeptic", "have a second pass attack each of the model's dismissals (the default)", skeptic(true))
	flags.BoolFunc("no-skeptic", "leave that pass out", skeptic(false))
}

// huntFlags adds the model's flags that only scan has.
func huntFlags(flags *pflag.FlagSet, r *sluice.Review) {
	flags.BoolVar(&r.NoHunt, "no-hunt", false, "use the model only to judge findings")
	flags.BoolVar(&r.Incremental, "incremental", false, "hunt only in the files that changed since the last finished hunt")
	flags.Func("focus", "hunt by this `METHOD`: general (default), access-control, llm-apps, or a file of your own", func(text string) (err error) {
		if r.Focus, r.Method = strings.ToLower(text), ""; review.Method(r.Focus) != "" {
			return nil
		}
		if _, err := os.Stat(text); err != nil && !looksLikePath(text) {
			return fmt.Errorf("%q is neither a built-in method nor a file; %s", text, suggest.Hint(text, review.Focuses))
		}
		r.Focus = ""
		r.Method, err = readAdvice(text)
		return err
	})
}

// checked keeps a flag's text, once parse has accepted it.
func checked[T any](parse func(string) (T, error)) func(string) (string, error) {
	return func(text string) (string, error) {
		if _, err := parseWord(text); err != nil {
			return "", err
		}
		_, err := parse(text)
		return text, err
	}
}

func looksLikePath(text string) bool {
	return !strings.ContainsAny(text, " \n") && (strings.ContainsAny(text, `/\`) || len(filepath.Ext(text)) > 1)
}

// parseContext reads the file that text names, if it is one. A mistyped path must not pass for advice.
func parseContext(text string) (string, error) {
	if info, err := os.Stat(text); err == nil && !info.IsDir() || looksLikePath(text) {
		return readAdvice(text)
	}
	return strings.TrimSpace(text), nil
}

func readAdvice(name string) (string, error) {
	data, err := repo.ReadDataOutside(name)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	if text := strings.TrimSpace(string(data)); text != "" {
		return text, nil
	}
	return "", fmt.Errorf("%s is empty", name)
}

// parseCount and parseAmount refuse 0, which could mean either nothing or no limit.
func parseCount(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("expected a whole number from 1 to %d, got %q", math.MaxInt32, text)
	}
	return int(n), nil
}

func parseAmount(text string) (float64, error) {
	amount, err := strconv.ParseFloat(text, 64)
	if err != nil || !(amount > 0 && amount <= 1e6) {
		return 0, fmt.Errorf("expected a number above 0 and at most a million, got %q", text)
	}
	return amount, nil
}

func parseMinutes(text string) (time.Duration, error) {
	minutes, err := parseAmount(text)
	return max(time.Duration(minutes*float64(time.Minute)), 1), err
}

// plan prints what a review would do.
func (a *app) plan(ctx context.Context, f *scanFlags, out *outputs) error {
	if f.noModel || len(out.named()) > 0 || out.folder != "" {
		return errors.New("--plan only prints a plan; leave out --no-model and the flags that write reports")
	}
	result, err := a.scan(ctx, f)
	if err != nil {
		return err
	}
	if out.json {
		return report.JSONLine(os.Stdout, result.Plan)
	}
	return report.Plan(os.Stdout, result.Plan, a.style())
}
