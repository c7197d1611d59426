package inventory

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"sync"

	"github.com/sluice/sluice/internal/repo"
)

// maxManifestSize is several times the size of the largest monorepos' lockfiles.
const maxManifestSize = 64 << 20

// A source reads each file of a tree at most once, for all the readers that want it.
type source struct {
	ctx  context.Context
	tree repo.Tree

	texts  memo[text]
	parsed memo[*contents]
	xml    memo[document]
	// byName holds the paths of all the tree's manifests, by base name. Only workspaces need it.
	byName        func() map[string][]string
	poms          func() map[string]string
	privateModule func() func(string) bool
	userNpmrc     func() map[string]string
}

type text struct {
	data []byte
	err  error
}

// A memo computes the value for each key once.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

func newSource(ctx context.Context, tree repo.Tree) *source {
	s := &source{ctx: ctx, tree: tree, privateModule: sync.OnceValue(privateModules), userNpmrc: sync.OnceValue(readUserNpmrc)}
	s.byName = sync.OnceValue(func() map[string][]string {
		paths := map[string][]string{}
		for _, name := range tree.List(ctx).Files {
			if IsManifest(name) {
				paths[path.Base(name)] = append(paths[path.Base(name)], name)
			}
		}
		return paths
	})
	s.poms = sync.OnceValue(s.findPOMs)
	return s
}

// read returns a file as UTF-8 with "\n" line ends, however it was saved.
func (s *source) read(name string) ([]byte, error) {
	t := s.texts.get(name, func() text {
		tooLarge := text{err: fmt.Errorf("it is larger than %d MB", maxManifestSize>>20)}
		info, err := s.tree.Lstat(name)
		if err != nil {
			return text{err: repo.Cause(err)}
		}
		if info.Size() > maxManifestSize {
			return tooLarge
		}
		if !info.Mode().IsRegular() {
			if _, err := s.tree.Follow(name); err != nil {
				return text{err: err}
			}
		}
		data, err := s.tree.ReadData(name)
		if len(data) > maxManifestSize {
			return tooLarge
		}
		return text{data, err}
	})
	return t.data, t.err
}

// optional returns the text of a file that only adds detail, or nothing.
func (s *source) optional(name string) string {
	data, _ := s.read(name)
	return string(data)
}

// contents returns what a manifest declares, or nil if there is no such file. The result must not be changed.
func (s *source) contents(name string) *contents {
	return s.parsed.get(name, func() *contents {
		data, err := s.read(name)
		if repo.IsAbsent(err) {
			return nil
		}
		f := &file{source: s, contents: &contents{path: name, format: formatOf(name)}, data: data}
		switch {
		case path.Base(name) == binaryBunLock:
			if s.contents(f.beside("bun.lock")) == nil {
				f.err = errBinaryBunLock
			}
		case err != nil:
			f.err = err
		case bytes.HasPrefix(data, []byte("<<<<<<< ")) || bytes.Contains(data, []byte("\n<<<<<<< ")):
			f.err = errors.New("it holds an unresolved merge conflict")
		default:
			f.err = f.parse()
		}
		return f.contents
	})
}

// upFrom yields a folder and each one above it, ending with ".".
func upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != "." && folder != "/" {
			folder = path.Dir(folder)
		}
	}
}
