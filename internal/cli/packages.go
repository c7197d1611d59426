package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/vet"
)

const packagesExample = "  sluice packages check npm express left-pad@1.3.0\n" +
	"  sluice packages check pypi requests==2.19.0 --json\n" +
	"  sluice packages check go golang.org/x/net@v0.17.0 --offline\n" +
	"  sluice packages check maven org.yaml:snakeyaml@1.33"

func (a *app) packagesCommand() *cobra.Command {
	var asJSON, offline bool
	check := &cobra.Command{
		Use:   "check ECOSYSTEM NAME[@VERSION]...",
		Short: "Say whether packages exist, are near misses, are very new or deprecated, or have advisories",
		Long: "Say whether packages exist, are near misses of a popular name or of one in this project, are very new or deprecated,\n" +
			"or have advisories. The exit code is 1 for a concern, and otherwise 3 if something could not be checked.",
		Example: packagesExample,
		RunE: func(cmd *cobra.Command, args []string) error {
			packages, err := parsePackages(args)
			if err != nil {
				return err
			}
			cache, _ := sluice.UserCacheDir() // with no home there is no local database, and the API is asked
			checker := vet.UserChecker(cache, offline)
			if err := checker.ReadProject(cmd.Context(), "."); err != nil {
				return fmt.Errorf("cannot read this project's dependencies: %w; run the command from another folder", err)
			}
			reports, err := checker.Check(cmd.Context(), packages)
			if err != nil {
				return err
			}
			return a.printPackages(reports, asJSON)
		},
	}
	jsonFlag(check, &asJSON)
	check.Flags().BoolVar(&offline, "offline", false, "make no connection: check only names, and advisories in the local database")
	cmd := &cobra.Command{Use: "packages", Short: "Check packages before adding them", Example: packagesExample, Args: cobra.ArbitraryArgs, RunE: unknownSubcommand}
	cmd.AddCommand(check)
	return cmd
}

func parsePackages(args []string) ([]supply.Package, error) {
	if len(args) < 2 {
		return nil, errors.New("name an ecosystem and a package, such as: sluice packages check npm express")
	}
	var packages []supply.Package
	for _, spec := range args[1:] {
		p, err := vet.Parse(args[0], spec)
		if err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func (a *app) printPackages(reports []vet.Report, asJSON bool) error {
	some := func(answer vet.Answer) bool {
		return slices.ContainsFunc(reports, func(r vet.Report) bool { return r.Answer == answer })
	}
	answer := vet.OK
	switch {
	case some(vet.Concern):
		answer, a.exitCode = vet.Concern, run.ExitBlocked
	case some(vet.Unchecked):
		answer, a.exitCode = vet.Unchecked, run.ExitIncomplete
	}
	if asJSON {
		return report.JSONLine(os.Stdout, map[string]any{"answer": answer, "packages": reports})
	}
	var texts []string
	for _, r := range reports {
		texts = append(texts, strings.Join(r.Lines(a.language), "\n"))
	}
	_, err := fmt.Println(strings.Join(texts, "\n\n"))
	return err
}
