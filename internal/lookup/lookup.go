// Package lookup is the read-only index through which a model sees a repository. It holds only the
// files that it is given, masks their secrets, and answers from the analyzer's knowledge where
// there is any and from the text elsewhere.
package lookup

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
)

// A Role says what a file is to a review.
type Role int

// The roles.
const (
	// Background files may be read, and are not hunted in: tests, prose, and code that the scope imports.
	Background Role = iota
	// Own files are the code in scope.
	Own
	// Dependency files are other people's code, kept in the repository.
	Dependency
)

// A View is the files that a model may see. It is plain data, so a queue can keep it.
type View struct {
	Files map[string]Role `json:"files"`
	// Keys are spans whose literals are keys, which the search for secrets alone may miss.
	Keys []finding.Location `json:"keys,omitempty"`
}

// ErrNoFile says that a path is not in the view, whether or not it exists.
var ErrNoFile = errors.New("it is not one of the scanned files")

// An Index is safe for concurrent use.
type Index struct {
	view   View
	paths  []string
	texts  map[string]func() (*Text, error)
	solved *analysis.Result
	// These are built on first use, since checking an answer needs neither.
	graph func() *graph
	uses  func() map[string][]Match
}

// New indexes a view. read returns a file's text with "\n" line ends. solved may be nil.
func New(view View, read func(path string) ([]byte, error), solved *analysis.Result) *Index {
	if solved == nil {
		solved = &analysis.Result{}
	}
	x := &Index{view: view, paths: slices.Sorted(maps.Keys(view.Files)), solved: solved, texts: map[string]func() (*Text, error){}}
	keys := map[string][]finding.Location{}
	for _, at := range view.Keys {
		keys[at.Path] = append(keys[at.Path], at)
	}
	for _, name := range x.paths {
		x.texts[name] = sync.OnceValues(func() (*Text, error) {
			data, err := read(name)
			if err != nil {
				return nil, err
			}
			return newText(name, data, keys[name]), nil
		})
	}
	x.graph, x.uses = sync.OnceValue(x.newGraph), sync.OnceValue(x.indexWords)
	return x
}

// View returns what the index was made from.
func (x *Index) View() View { return x.view }

// Paths lists every file in order. The caller must not change the list.
func (x *Index) Paths() []string { return x.paths }

// Role returns a file's role.
func (x *Index) Role(name string) Role { return x.view.Files[name] }

// Has reports whether a file is in the view.
func (x *Index) Has(name string) bool { return x.texts[name] != nil }

// Text returns a file with its secrets masked. The path may be spelled loosely, as "./a//b".
func (x *Index) Text(name string) (*Text, error) {
	load := x.texts[name]
	if load == nil {
		load = x.texts[path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))]
	}
	if load == nil {
		return nil, ErrNoFile
	}
	return load()
}

// Digest identifies a file's masked text. It is empty for a file that cannot be read.
func (x *Index) Digest(name string) string {
	if text, err := x.Text(name); err == nil {
		return text.Digest
	}
	return ""
}

// Routes returns the entry points, in the analyzer's order.
func (x *Index) Routes() []finding.Route { return x.graph().routes }

// Leads returns a file's calls that input reaches and that the analyzer knows nothing of.
func (x *Index) Leads(name string) []analysis.Lead { return x.graph().leads[name] }

// Sinks returns a file's calls that would be bugs if input reached them, less those that only share a name with such a call.
func (x *Index) Sinks(name string) []analysis.Sink { return x.graph().sinks[name] }
