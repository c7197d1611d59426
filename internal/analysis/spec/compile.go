package spec

import (
	"maps"
	"slices"
	"strings"
)

// A Library is one language's specs, compiled. It caches lookups, so it is not safe for concurrent use.
type Library struct {
	// Root holds the modules and global names, and Any the members of every receiver.
	Root, Any *Node
	// Foreign stands for every library that no spec describes.
	Foreign *Node
	// Conventions are the entries that go by a file's or a parameter's name.
	Conventions []*Entry
	// HasFilters: some entry has the role "filter".
	HasFilters bool

	imports  map[string][]*Node
	combined map[string]*Node
	count    uint32

	ignoresCase bool
}

// Compile joins specs into one trie.
func Compile(files []*File) *Library {
	l := &Library{imports: map[string][]*Node{}, combined: map[string]*Node{}}
	l.Root, l.Any, l.Foreign = l.newNode(""), l.newNode("*"), l.newNode("?")
	for _, file := range files {
		l.addTypes(file)
		l.addEffects(file)
	}
	return l
}

// IgnoreCase lets a name that no spec has as spelled find one in another letter case.
func (l *Library) IgnoreCase() { l.ignoresCase = true }

// Module returns the node of an imported module, or nil.
func (l *Library) Module(name string) *Node {
	if roots := l.imports[name]; roots != nil {
		return l.combine(roots)
	}
	node := l.Root
	for part := range strings.SplitSeq(name, ".") {
		if node = node.Member(part); node == nil {
			break
		}
	}
	return node
}

// Path returns the node of a path as a spec spells it, and makes it if need be.
func (l *Library) Path(path string) *Node {
	node, end := l.Root, -1
	for part := range strings.SplitSeq(path, ".") {
		end += 1 + len(part)
		if node == l.Root && part == "*" {
			node = l.Any
			continue
		}
		child := node.children[part]
		if child == nil {
			child = l.newNode(path[:end])
			if node.children == nil {
				node.children = map[string]*Node{}
			}
			node.children[part] = child
			if strings.Contains(part, "*") {
				node.patterns = append(node.patterns, child)
			}
		}
		node = child
	}
	return node
}

func (l *Library) newNode(name string) *Node {
	l.count++
	return &Node{Name: name, ID: l.count, library: l}
}

// combine returns one node with the effects and members of all the matches.
func (l *Library) combine(matches []*Node) *Node {
	switch len(matches) {
	case 0:
		return nil
	case 1:
		return matches[0]
	}
	var key strings.Builder
	for _, match := range matches {
		key.WriteString(match.Name + " ")
	}
	node := l.combined[key.String()]
	if node == nil {
		node = l.newNode(matches[0].Name)
		for _, match := range matches {
			node.add(&match.Effects)
			if match.IsType() {
				union(&node.supers, match)
			}
		}
		l.combined[key.String()] = node
	}
	return node
}

func (l *Library) each(paths []Path, visit func(*Node)) {
	for _, path := range paths {
		for _, spelling := range path.Spellings {
			visit(l.Path(spelling))
		}
	}
}

func (l *Library) addTypes(file *File) {
	for _, root := range slices.Sorted(maps.Keys(file.Imports)) {
		for _, module := range file.Imports[root] {
			roots := l.imports[module]
			union(&roots, l.Path(root))
			l.imports[module] = roots
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Types)) {
		var typ Path
		if typ.UnmarshalText([]byte(name)) != nil {
			continue
		}
		l.each([]Path{typ}, func(super *Node) {
			l.each(file.Types[name], func(n *Node) { union(&n.supers, super) })
		})
	}
	for _, path := range slices.Sorted(maps.Keys(file.Constants)) {
		l.Path(path).Constant = file.Constants[path]
	}
	l.each(file.Scalars, func(n *Node) { n.Scalar = true })
	l.each(file.Texts, func(n *Node) { n.Text = true })
	l.each(file.Injected, func(n *Node) { n.Injected = true })
	l.each(file.Sessions, func(n *Node) { n.Session = true })
	l.each(file.Reads, func(n *Node) { n.Reads = true })
	l.each(file.Writes, func(n *Node) { n.Writes = true })
	l.each(file.Neutral, func(n *Node) { n.Neutral = true })
}

func (l *Library) addEffects(file *File) {
	for _, s := range file.Sources {
		l.each(s.At, func(n *Node) { n.Source = s })
		l.each(s.Annotation, func(n *Node) { n.AnnotationSource = s })
		l.each(s.Param, func(n *Node) { n.ParameterSource = s })
		l.each(s.Call, func(n *Node) { union(&n.Fills, s) })
	}
	for _, s := range file.Sinks {
		l.attach(s.Conditions, s.Call, func(n *Node) { union(&n.Sinks, s) })
		l.each(s.Set, func(n *Node) { union(&n.SetSinks, s) })
	}
	for _, f := range slices.Concat(file.Flows, file.Sanitizers) {
		l.attach(f.Conditions, f.Call, func(n *Node) { union(&n.Flows, f) })
	}
	for _, g := range file.Guards {
		l.attach(g.Conditions, g.Call, func(n *Node) { union(&n.Guards, g) })
	}
	for _, t := range file.Tags {
		l.attach(t.Conditions, t.Call, func(n *Node) { union(&n.Tags, t) })
		l.each(t.Set, func(n *Node) { union(&n.SetTags, t) })
	}
	for _, b := range file.Builtins {
		l.attach(b.Conditions, b.Call, func(n *Node) { union(&n.Builtins, b) })
	}
	for _, e := range file.Entries {
		l.addEntry(e)
	}
}

func (l *Library) addEntry(e *Entry) {
	l.attach(e.Conditions, e.Call, func(n *Node) { union(&n.Entries, e) })
	l.each(e.Annotation, func(n *Node) { union(&n.AnnotationEntries, e) })
	l.HasFilters = l.HasFilters || e.Role == "filter"
	l.each(e.Extends, func(n *Node) { union(&n.BaseEntries, e) })
	if len(e.File)+len(e.Named) > 0 {
		l.Conventions = append(l.Conventions, e)
	}
	for _, param := range e.Params {
		l.Path(param)
	}
	for _, sink := range e.Returns {
		l.attach(sink.Conditions, nil, nil)
	}
}

// attach visits the paths of an entry, and makes nodes for those that only its conditions name.
func (l *Library) attach(conditions Conditions, paths []Path, visit func(*Node)) {
	for _, condition := range slices.Concat(conditions.When, conditions.Unless) {
		l.each(condition.Isa, func(*Node) {})
	}
	l.each(paths, visit)
}
