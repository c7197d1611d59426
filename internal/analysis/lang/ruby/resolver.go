package ruby

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/lang"
)

// newResolver finds the file that a require or an autoloaded constant names, so that a scan of one
// folder takes it in. A module is a path with no extension, and starts with "./" if it is relative.
func newResolver(paths []string, _ map[string][]byte) lang.Resolver {
	byName := make(map[string][]string, len(paths))
	for _, file := range paths {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	return func(from, module string) (target lang.Target) {
		wanted := strings.TrimSuffix(module, ".rb") + ".rb"
		if strings.HasPrefix(module, "./") {
			return lang.Target{File: path.Join(path.Dir(from), wanted)}
		}
		nearest := -1
		for _, file := range byName[path.Base(wanted)] {
			shared := 0
			for shared < min(len(file), len(from)) && file[shared] == from[shared] {
				shared++
			}
			if shared > nearest && file != from && strings.HasSuffix("/"+file, "/"+wanted) {
				target.File, nearest = file, shared
			}
		}
		return target
	}
}

// mention records the file that would define a constant. Nothing evaluates the import.
func (l *lowerer) mention(constant node) {
	if name := constant.Text(); !l.mentioned[name] && isClassName(name) {
		l.mentioned[name] = true
		l.b.Import(at(constant), underscore(name))
	}
}
