package cli

import (
	"context"
	"errors"
	"os"
	"runtime/pprof"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scanner"
)

// scanFlags are the flags of the commands that analyze code.
type scanFlags struct {
	sluice.Options
	ci, noCache bool
	cpuProfile  string
	// sarifFiles are set for a triage.
	sarifFiles []string
	// review is nil for a command that uses no model.
	review          *sluice.Review
	noModel, resume bool
	// remember keeps the command for --continue.
	remember func()
}

func (f *scanFlags) register(flags *pflag.FlagSet) {
	flags.Var(patterns(&f.Include), "include", "bring back files that are left out, by .gitignore `PATTERN` (repeatable)")
	flags.Var(patterns(&f.Exclude), "exclude", "leave files out, by .gitignore `PATTERN` (repeatable)")
	flags.Var(parsed(&f.PolicyFile, parsePath), "policy", "use this `FILE` in place of .sluice/config.yaml")
	flags.BoolVar(&f.NoConfig, "no-config", false, "disregard the repository's config, specs, ledger, baseline, ignore file and ignore comments")
	flags.BoolVar(&f.Approved, "yes", false, "approve them for this run")
	flags.BoolVar(&f.AllowIncomplete, "allow-incomplete", false, "exit 0 although most of the code went unchecked")
	flags.BoolVar(&f.ci, "ci", false, "never prompt, and print plain progress (implied with no terminal)")
	flags.BoolVar(&f.noCache, "no-cache", false, "parse every file anew")
	flags.BoolVar(&f.Offline, "offline", false, "make no connection, except to a model that you named")
	flags.StringVar(&f.cpuProfile, "cpuprofile", "", "write a CPU profile to `FILE`")
	flags.Lookup("cpuprofile").Hidden = true
}

// registerGated adds the flags that scan and triage share.
func (f *scanFlags) registerGated(flags *pflag.FlagSet, out *outputs) {
	flags.SortFlags = false
	flags.Var(parsed(&f.FailOn, gate.ParseFailOn), "fail-on", "the least `SEVERITY` that blocks: critical, high (default), medium, low, info or none")
	minConfidenceFlag(flags, &f.MinConfidence, "the least `CONFIDENCE` shown: high, medium (default) or low")
	flags.Var(parsed(&f.Diff, parseRevision), "diff", "block only what is new since the git revision `BASE`, under that revision's policy")
	flags.BoolVar(&f.AcceptPolicyChanges, "accept-policy-changes", false, "with --diff, apply the policy as the change has it")
	flags.Var(paths(&f.BaseSARIF), "base-sarif", "with --diff, the other scanner's `FILE` for BASE (repeatable)")
	flags.Var(parsed(&f.BaselineFile, parsePath), "baseline", "keep the findings in `FILE` from blocking (default: .sluice/baseline.json)")
	flags.Var(parsed(&f.WriteBaseline, parsePath), "write-baseline", "write the open findings to `FILE`, as the backlog")
	flags.BoolVar(&f.Record, "record", false, "add this run's verdicts to .sluice/verdicts.json")
	out.register(flags)
	flags.Var(parsed(&out.triaged, parsePath), "triaged-sarif", "write the other scanner's SARIF, with the verdicts, to `FILE`")
	f.register(flags)
	flags.Var(parsedList(&f.Stages, pipeline.ParseStage), "stage", "the `LIST` of stages to run: code, deps, artifact (default: code, and deps once a database or mirror is set up)")
	flags.Var(parsed(&f.Shard, run.ParseShard), "shard", "do share `I/N` of the work, for sluice merge")
	f.registerReview(flags)
	notifyFlags(flags)
}

// registerScan adds the flags of a scan of one repository.
func (f *scanFlags) registerScan(flags *pflag.FlagSet, out *outputs) {
	f.registerGated(flags, out)
	huntFlags(flags, f.review)
	flags.Var(parsedList(&f.With, scanner.Parse), "with", "also run the installed `SCANNER`: semgrep or opengrep")
	flags.Var(parsed(&f.Artifact, parsePath), "artifact", "also check a build: a binary, archive, folder, SBOM or image, by `PATH` or reference")
}

func (a *app) scanCommand() *cobra.Command {
	var f scanFlags
	var out outputs
	var batch bool
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Find security bugs and secrets, and fail for those that block",
		Long: "Scan folders or files of one repository; by default, the current folder.\n\n" +
			"Exit codes: 0 passed, 1 a finding blocks, 2 could not run, 3 too much went unchecked, or a finding needs a person.",
		Example: "  sluice scan\n  sluice scan server --fail-on medium\n  sluice scan --yes -o reports\n  sluice scan --stage code,deps --artifact dist/app.jar",
		RunE: func(cmd *cobra.Command, paths []string) error {
			paths, err := a.resume(cmd, &f, paths)
			if err != nil {
				return err
			}
			if batch {
				return a.batch(cmd.Context(), &f, &out, paths)
			}
			for _, path := range paths {
				if _, _, err := repo.Resolve(path); err != nil {
					return err
				}
			}
			if err := out.spare(append(slices.Clip(paths), f.Artifact)); err != nil {
				return err
			}
			f.Paths = paths
			return a.gated(cmd.Context(), &f, &out)
		},
	}
	flags := cmd.Flags()
	f.registerScan(flags, &out)
	flags.BoolVar(&batch, "batch", false, "scan each PATH as a repository of its own, with reports under -o DIR")
	return cmd
}

// gated runs a scan or a triage, and reports it.
func (a *app) gated(ctx context.Context, f *scanFlags, out *outputs) error {
	if f.review.Plan {
		return a.plan(ctx, f, out)
	}
	if f.Shard.Valid() && out.folder == "" {
		return errors.New("--shard leaves its share in an output folder, for sluice merge; add -o DIR")
	}
	f.Advisories = sluice.UserAdvisories()
	if out.listsPackages() && (f.sarifFiles != nil || slices.Equal(pipeline.StagesOf(pipeline.Options(f.Options)), []run.Stage{run.StageCode})) {
		return errors.New("an SBOM and OpenVEX are about packages; scan with --stage deps or --artifact PATH")
	}
	return a.deliverGated(ctx, out, func() (*run.Result, error) {
		f.Outputs, f.TriagedSARIF = slices.Concat(out.paths(), f.sarifFiles, f.BaseSARIF), out.triaged != ""
		return a.scan(ctx, f)
	})
}

// scan runs a scan with the user's folders, progress and prompts.
func (a *app) scan(ctx context.Context, f *scanFlags) (*run.Result, error) {
	options := f.Options
	options.Advisories = sluice.UserAdvisories()
	options.StateDir, options.CacheDir = userFoldersOrWarn(f.noCache, "history or remembered approvals")
	if f.cpuProfile != "" {
		stop, err := startProfile(f.cpuProfile)
		if err != nil {
			say("warning: going on without a profile: " + err.Error())
		} else {
			defer stop()
		}
	}
	live := !f.ci && isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb"
	display := startProgress(live, a.verbose, a.language)
	defer display.stop()
	options.OnEvent = display.handle
	if f.review != nil && !f.noModel {
		options.Review, f.review.Language = f.review, a.language
		remember := sync.OnceFunc(f.remember)
		options.OnEvent = func(event sluice.Event) {
			if p, ok := event.(sluice.Progress); ok && p.Phase.UsesModel() && f.WriteBaseline == "" {
				remember()
			}
			display.handle(event)
		}
	}
	if !f.ci && isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		options.AskApproval = func(request sluice.ApprovalRequest) bool {
			defer display.pause()()
			return ask(ctx, os.Stdin, os.Stderr, request, a.language)
		}
	}
	if f.sarifFiles != nil {
		return sluice.Triage(ctx, f.sarifFiles, options)
	}
	return sluice.Scan(ctx, options)
}

func startProfile(path string) (stop func(), err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() {
		pprof.StopCPUProfile()
		file.Close()
	}, nil
}
