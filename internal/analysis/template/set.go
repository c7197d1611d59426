package template

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Set lists a project's templates. It keeps none of their text. Its zero value is empty.
type Set struct {
	mu    sync.Mutex
	files []file
}

// A file is one engine's claim on a path.
type file struct {
	path   string
	engine *engine
	marked bool
}

// Add notes a file if it may be a template. It is safe for concurrent use.
func (s *Set) Add(path string, text []byte) {
	holds := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	for _, e := range engines() {
		if hasExtension(path, e.Extensions) || hasExtension(path, e.Shares) && (e.Hints == nil || slices.ContainsFunc(e.Hints, holds)) {
			f := file{path, e, slices.ContainsFunc(e.Markers, holds)}
			s.mu.Lock()
			s.files = append(s.files, f)
			s.mu.Unlock()
		}
	}
}

// Views are the templates that one language renders. They are read when first needed, and are not safe for concurrent use.
type Views struct {
	// Exposed reports whether escaping HTML is not enough after some markup. Set it before asking for outputs.
	Exposed func(before string) bool

	read    func(path string) ([]byte, error)
	err     error
	files   []file
	engines map[string]*engine
	byStem  map[string][]string
	// defined maps the names that templates give to their parts, once one is looked for.
	defined map[string][]string
	tables  map[tableKey]table
	depth   int
}

type tableKey struct {
	path      string
	unescaped bool
}

// For returns the templates of a language, which it reads with read.
func (s *Set) For(language string, read func(path string) ([]byte, error)) *Views {
	v := &Views{read: read, engines: map[string]*engine{}, byStem: map[string][]string{}, tables: map[tableKey]table{}}
	for _, f := range s.files {
		if v.engines[f.path] == nil && slices.Contains(f.engine.Languages, language) {
			v.files, v.engines[f.path] = append(v.files, f), f.engine
		}
	}
	slices.SortFunc(v.files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	for _, f := range v.files {
		stem := path.Base(bare(f.path))
		v.byStem[stem] = append(v.byStem[stem], f.path)
	}
	return v
}

// Err returns the first failure to read a template.
func (v *Views) Err() error { return v.err }

// Empty reports whether there are no templates.
func (v *Views) Empty() bool { return len(v.files) == 0 }

// Marked lists the templates that may be dangerous whatever renders them.
func (v *Views) Marked() (paths []string) {
	for _, f := range v.files {
		if f.marked {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// bare drops what a name may leave out of a path: letter case, the extensions, and a partial's underscore.
func bare(name string) string {
	folder, base := path.Split(strings.ToLower(name))
	base, _, _ = strings.Cut(strings.TrimPrefix(base, "_"), ".")
	return folder + base
}

// Find returns the path of the template that a name means in the file from, or "".
func (v *Views) Find(name, from string) string {
	if _, local, ok := strings.Cut(name, "::"); ok {
		name = local
	}
	beside := bare(path.Join(path.Dir(from), name))
	name = strings.TrimLeft(path.Clean("/"+strings.TrimLeft(name, "~@")), "/")
	for _, spelling := range [...]string{name, strings.ReplaceAll(name, ".", "/")} {
		tail, extension := "/"+bare(spelling), path.Ext(spelling)
		fitting := slices.DeleteFunc(slices.Clone(v.byStem[path.Base(tail)]), func(file string) bool {
			return !strings.HasSuffix("/"+bare(file), tail) || !strings.Contains(path.Base(file)+".", extension+".")
		})
		if len(fitting) > 0 {
			return best(fitting, from, func(file string) bool {
				folder := strings.TrimSuffix("/"+bare(file), tail)
				return v.engines[from] != nil && bare(file) == beside || strings.HasSuffix(folder, "/views") || strings.HasSuffix(folder, "/templates")
			})
		}
	}
	if defining := v.defining(name); len(defining) > 0 {
		return best(defining, from, func(file string) bool { return file == from })
	}
	return ""
}

// best picks a preferred file, then the nearest to from, then the shortest.
func best(files []string, from string, preferred func(string) bool) string {
	rank := func(file string) (score int) {
		for score < min(len(file), len(from)) && file[score] == from[score] {
			score++
		}
		if score = strings.Count(file[:score], "/"); preferred(file) {
			score += len(from)
		}
		return score
	}
	return slices.MinFunc(files, func(a, b string) int { return cmp.Or(rank(b)-rank(a), len(a)-len(b)) })
}

func (v *Views) defining(name string) []string {
	if v.defined == nil {
		v.defined = map[string][]string{}
		for _, f := range v.files {
			if !f.engine.has("defines") {
				continue
			}
			s := &scanner{engine: f.engine, path: f.path, exposed: v.Exposed}
			s.scan(v.text(f.path))
			for _, defined := range s.defines {
				v.defined[defined] = append(v.defined[defined], f.path)
			}
		}
	}
	return v.defined[name]
}

func (v *Views) text(path string) string {
	text, err := v.read(path)
	if err != nil && v.err == nil {
		v.err = fmt.Errorf("%s could not be read again, so it may have changed during the scan; scan again: %w", path, err)
	}
	return string(text)
}

// maxIncludeDepth bounds a chain of includes.
const maxIncludeDepth = 16

// Outputs returns the dangerous outputs of a template and of all that it includes. unescaped says that it starts with escaping off.
func (v *Views) Outputs(path string, unescaped bool) []Output {
	return v.table(path, unescaped).outputs
}

func (v *Views) table(path string, unescaped bool) table {
	key := tableKey{path, unescaped}
	if t, known := v.tables[key]; known || v.engines[path] == nil || v.depth >= maxIncludeDepth {
		return t
	}
	v.tables[key] = table{} // a template may include itself
	s := &scanner{engine: v.engines[path], path: path, exposed: v.Exposed}
	s.included = func(name string, unescaped bool) table { return v.table(v.Find(name, path), unescaped) }
	s.unescaped = unescaped && !hasExtension(path, s.engine.Escaped)
	v.depth++
	s.scan(v.text(path))
	v.depth--
	v.tables[key] = table{s.outputs, s.bound}
	return v.tables[key]
}

// Unescaped returns the outputs of one template that have no escaping, leaving its includes out.
func Unescaped(path string, text []byte) []Output {
	at := slices.IndexFunc(engines(), func(e *engine) bool { return hasExtension(path, e.Extensions) })
	if at < 0 {
		return nil
	}
	s := &scanner{engine: engines()[at], path: path, exposed: func(string) bool { return false }}
	s.scan(string(text))
	return s.outputs
}
