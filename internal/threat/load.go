package threat

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/suggest"
)

// Folder is where a team keeps its own entries.
const Folder = ".sluice/threats"

// Limits on a team's files, which anyone who can open a pull request may write.
const (
	maxBytes   = 1 << 20
	maxEntries = 2000
	maxSigns   = 5000
	maxList    = 200
	maxText    = 2000
	maxID      = 64
)

//go:embed library/*.yaml
var embedded embed.FS

// Builtin returns the library without any team's entries. It is parsed on first use.
func Builtin() *Library { return builtin() }

var builtin = sync.OnceValue(parseEmbedded)

func parseEmbedded() *Library {
	b := &builder{}
	names, _ := fs.Glob(embedded, "library/*.yaml") // the pattern is sound
	for _, name := range names {
		text, _ := embedded.ReadFile(name) // it was just listed
		b.parse(name, text)
	}
	if b.link(); b.err != nil {
		panic(b.err) // the package's tests load it
	}
	return &b.Library
}

// A Tree is the confined view of a repository, such as a *repo.Repo.
type Tree interface {
	Read(name string) ([]byte, error)
	ReadFolder(name string) ([]fs.DirEntry, error)
}

// Load returns the library with the entries of a repository's Folder. An error starts with the file and line at fault.
func Load(tree Tree) (*Library, error) {
	names, err := teamFiles(tree, Folder)
	if err != nil {
		return nil, err
	}
	base := Builtin()
	if len(names) == 0 {
		return base, nil
	}
	b := extending(base)
	size := 0
	for _, name := range names {
		text, err := tree.Read(name)
		if err != nil {
			return nil, unreadable(name, err)
		}
		if size += len(text); size > maxBytes {
			return nil, fmt.Errorf("the files in %s are larger than %d MB together; shorten them", Folder, maxBytes>>20)
		}
		b.parse(inert.Line(name), text)
	}
	if b.link(); b.err != nil {
		return nil, b.err
	}
	return &b.Library, nil
}

func teamFiles(tree Tree, folder string) (names []string, err error) {
	entries, err := tree.ReadFolder(folder)
	if err != nil && !repo.IsAbsent(err) {
		return nil, unreadable(folder, err)
	}
	for _, entry := range entries {
		name := folder + "/" + entry.Name()
		switch extension := strings.ToLower(path.Ext(name)); {
		case strings.HasPrefix(entry.Name(), "."): // an editor's lock file, or macOS's ._ twin
		case entry.IsDir():
			below, err := teamFiles(tree, name)
			if err != nil {
				return nil, err
			}
			names = append(names, below...)
		case extension == ".yaml" || extension == ".yml":
			names = append(names, name)
		}
	}
	return names, nil
}

func unreadable(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w; mend or remove it", inert.Line(name), repo.Cause(err))
}

func (s *shelf[T]) clone() shelf[T] {
	return shelf[T]{slices.Clone(s.items), slices.Clone(s.ids), maps.Clone(s.index)}
}

// A builder reads files into a library. It keeps the first error.
type builder struct {
	Library
	team                 bool
	entries, signs, size int
	// The links wait until every file is read, since they may point forwards.
	componentLinks, countermeasureLinks []link
	threatIDs                           []word
	err                                 error
}

func extending(base *Library) *builder {
	return &builder{Library: Library{base.components.clone(), base.threats.clone(), base.countermeasures.clone()}, team: true}
}

// A link joins a threat to a component or countermeasure. Either end may declare it.
type link struct{ threat, other word }

// A word is a value with the place where it stands.
type word struct {
	text         string
	file         string
	line, column int
}

func (b *builder) fail(at word, format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf("%s:%d:%d: %s", at.file, at.line, at.column, inert.Line(excerpt.Mask(at.file, fmt.Sprintf(format, args...))))
	}
}

// put refuses an id that is taken, which is what keeps a team's file from weakening a built-in entry.
func put[T interface{ source() string }](b *builder, s *shelf[T], id word, item T) {
	if earlier := s.find(id.text); earlier != nil {
		if file := (*earlier).source(); file != "" {
			b.fail(id, "%q is already defined in %s; choose another id", id.text, file)
		} else {
			b.fail(id, "%q is built in, and cannot be replaced; choose another id", id.text)
		}
		return
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[id.text] = len(s.items)
	s.items, s.ids = append(s.items, item), append(s.ids, id.text)
}

func (e Entry) source() string { return e.Source }

func (b *builder) link() {
	join(b, "component", &b.components, b.componentLinks, func(t *Threat) *[]string { return &t.Components })
	join(b, "countermeasure", &b.countermeasures, b.countermeasureLinks, func(t *Threat) *[]string { return &t.Countermeasures })
	for _, id := range b.threatIDs {
		if t := b.threats.find(id.text); len(t.Components) == 0 {
			b.fail(id, "no review would show %q; give it components", id.text)
		} else if len(t.Countermeasures) == 0 {
			b.fail(id, "nothing counters %q; give it countermeasures", id.text)
		}
	}
}

func join[T any](b *builder, kind string, others *shelf[T], links []link, list func(*Threat) *[]string) {
	for _, l := range links {
		t := resolve(b, "threat", &b.threats, l.threat)
		if resolve(b, kind, others, l.other); b.err != nil {
			return
		}
		// Clipping makes append copy, as a built-in threat's list is shared between libraries.
		if ids := list(t); !slices.Contains(*ids, l.other.text) {
			if len(*ids) == maxList {
				b.fail(l.other, "%q has over %d %ss; split it", t.ID, maxList, kind)
			}
			*ids = append(slices.Clip(*ids), l.other.text)
		}
	}
}

func resolve[T any](b *builder, kind string, s *shelf[T], id word) *T {
	item := s.find(id.text)
	if item == nil && b.err == nil {
		b.fail(id, "unknown %s %q; %s", kind, id.text, suggest.HintOr(id.text, s.ids, "define it, or see the ids in: sluice threats review --all"))
	}
	return item
}
