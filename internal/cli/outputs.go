package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/endpoint"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/scope"
)

// outputs are the flags that say where a run's reports go.
type outputs struct {
	sarif, markdown, html, triaged, folder string
	sbom, vex                              string
	linkBase                               string
	// quiet leaves stdout alone, for one repository of a batch.
	quiet   bool
	formats []report.Format
	json    bool
}

func (o *outputs) register(flags *pflag.FlagSet) {
	flags.Var(parsed(&o.sarif, parsePath), "sarif", "write SARIF 2.1.0 to `FILE`, or to stdout for -")
	flags.Var(parsed(&o.markdown, parsePath), "md", "write Markdown to `FILE`, or to stdout for -")
	flags.Var(parsed(&o.html, parsePath), "html", "write one self-contained web page to `FILE`, or to stdout for -")
	flags.Var(parsed(&o.sbom, parsePath), "sbom", "write the packages as a CycloneDX SBOM to `FILE`")
	flags.Var(parsed(&o.vex, parsePath), "vex", "write the verdicts on advisories as OpenVEX to `FILE`")
	flags.VarP(parsed(&o.folder, parsePath), "output", "o", "write findings.json, the reports and summary.json to `DIR`")
	flags.Var(parsedList(&o.formats, report.ParseFormat), "format", "the `FORMAT` of the reports in DIR: sarif, markdown, html, gitlab, cyclonedx or openvex (repeatable; default: the first two)")
	flags.BoolVar(&o.json, "json", false, "print only the summary, as one line of JSON")
	flags.Var(parsed(&o.linkBase, parseLinkBase), "link-base", "link places in Markdown and HTML to `URL`/PATH#LLINE")
}

// A namedFile is a report that has a flag of its own.
type namedFile struct {
	flag, path string
	// format is empty for the other scanner's SARIF.
	format report.Format
}

// named returns the reports whose flags were given.
func (o *outputs) named() []namedFile {
	return slices.DeleteFunc([]namedFile{
		{"--triaged-sarif", o.triaged, ""}, {"--sbom", o.sbom, report.FormatCycloneDX}, {"--vex", o.vex, report.FormatOpenVEX},
		{"--sarif", o.sarif, report.FormatSARIF}, {"--md", o.markdown, report.FormatMarkdown}, {"--html", o.html, report.FormatHTML},
	}, func(file namedFile) bool { return file.path == "" })
}

func parseLinkBase(text string) (string, error) {
	address, ok := endpoint.Parse(text)
	if !ok || address.User != nil || strings.ContainsAny(text, " ?#<>()|\\`") {
		return "", errors.New("expected a plain web address, such as https://github.com/OWNER/REPO/blob/COMMIT")
	}
	return text, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second) && (first.Mode().IsRegular() || first.IsDir())
}

// spare refuses to write a report over one of the inputs.
func (o *outputs) spare(inputs []string) error {
	var targets []string
	for _, file := range o.named() {
		targets = append(targets, file.path)
	}
	if o.folder != "" {
		targets = append(targets, filepath.Join(o.folder, "findings.sarif"))
	}
	for _, input := range inputs {
		if slices.ContainsFunc(targets, func(target string) bool { return sameFile(input, target) }) {
			return fmt.Errorf("a report would replace the input %s; write it elsewhere", input)
		}
	}
	return nil
}

func isStdout(path string) bool { return path == "-" || path == "/dev/stdout" }

func (o *outputs) check() error {
	switch {
	case len(o.formats) > 0 && o.folder == "":
		return errors.New("--format picks the reports of an output folder; add -o DIR, or use --sarif FILE or --md FILE")
	case o.folder == "-":
		return errors.New("-o takes a folder; for stdout, use --json, --sarif - or --md -")
	}
	files := o.named()
	for i, file := range files {
		if err := o.checkFile(file, slices.Concat(files[:i], files[i+1:])); err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) checkFile(file namedFile, others []namedFile) error {
	twin := slices.IndexFunc(others, func(other namedFile) bool {
		return filepath.Clean(other.path) == filepath.Clean(file.path) || isStdout(other.path) && isStdout(file.path)
	})
	switch end, err := filepath.EvalSymlinks(file.path); {
	case file.format == "" && (twin >= 0 || isStdout(file.path)):
		return errors.New("--triaged-sarif needs a file of its own")
	case (file.format == report.FormatCycloneDX || file.format == report.FormatOpenVEX) && (twin >= 0 || isStdout(file.path)):
		return errors.New("--sbom and --vex each need a file of their own, which cannot be stdout")
	case isStdout(file.path) && (twin >= 0 || o.json):
		return errors.New("only one of --json, --sarif, --md and --html can write to stdout; give the other a file")
	case twin >= 0:
		return fmt.Errorf("%s and %s name the same file; give each its own", file.flag, others[twin].flag)
	case err == nil && (cmp.Or(analysis.Language(end), scope.OtherLanguage(end)) != "" || isPage(end)) && !report.IsOwnPage(end):
		return fmt.Errorf("a report would replace the source file %s; write it elsewhere", file.path)
	}
	return nil
}

func (o *outputs) listsPackages() bool {
	return o.sbom+o.vex != "" || slices.Contains(o.formats, report.FormatCycloneDX) || slices.Contains(o.formats, report.FormatOpenVEX)
}

// isPage reports whether a file is a web page with something in it.
func isPage(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0 && slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path)))
}

// paths lists the files of ours that may be there during a scan. In the output folder, that is only the lock.
func (o *outputs) paths() []string {
	var paths []string
	for _, file := range o.named() {
		if info, err := os.Stat(file.path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, file.path)
		}
	}
	if o.folder != "" {
		paths = append(paths, filepath.Join(o.folder, ".sluice.lock"))
	}
	return paths
}
