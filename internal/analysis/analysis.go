// Package analysis is the analyzer's front door: files go in, findings and routes come out.
package analysis

import (
	"context"
	"errors"

	"github.com/sluice/sluice/internal/finding"
)

// Options configure one analysis.
type Options struct {
	// Specs are the team's own spec files, by repository path.
	Specs map[string][]byte
	// DistrustSpecs leaves out every entry of Specs that could hide a finding.
	DistrustSpecs bool
	// CacheDir is a folder for this repository's lowered files. Empty turns the cache off.
	CacheDir string
}

// An Analyzer collects files and then solves them together.
type Analyzer struct{}

// FileResult says how far one file could be analyzed.
type FileResult struct {
	// Err is why the file was left out: a crash, a limit, or text that does not parse at all.
	Err error
	// Partial is why some of the file was left out, such as "syntax error at line 12".
	Partial string
	// Cached is set when the file did not need parsing.
	Cached bool
}

// A Gap is a function where the solver met one of its bounds and was less exact.
type Gap struct {
	Path     string
	Function string
	Reason   string
	// Failed is set when the function was not analyzed to its end.
	Failed bool
}

// Result is what the analyzer found, in a stable order. Findings have no ID yet.
type Result struct {
	Findings []finding.Finding
	Routes   []finding.Route
	Gaps     []Gap
}

// Language names the supported language of a source file, such as "Python", or returns "".
func Language(path string) string { return "" }

// Describes reports whether a file that is not source code tells the analyzer about
// the project, as go.mod and tsconfig.json do. Pass such files to Add too.
func Describes(path string) bool { return false }

// New checks the team's specs and starts an analysis. A mistake in a spec is an
// error with its file, line and a suggestion.
func New(options Options) (*Analyzer, error) { return &Analyzer{}, nil }

// Add parses one file. It is safe for concurrent use, and does not keep text,
// which is UTF-8 with "\n" line ends and no byte-order mark.
func (a *Analyzer) Add(ctx context.Context, path string, text []byte) FileResult {
	return FileResult{Err: errors.New("no front end")}
}

// Imported returns those candidates that the files added so far import and that are not
// added yet. To analyze a folder with what it imports, add them and ask again until none is left.
func (a *Analyzer) Imported(candidates []string) []string { return nil }

// Solve analyzes everything added. It calls read for the text of files that it cites.
func (a *Analyzer) Solve(ctx context.Context, read func(path string) ([]byte, error)) (*Result, error) {
	return &Result{}, nil
}

// Close stops the parser processes and finishes writing the cache.
func (a *Analyzer) Close() {}
