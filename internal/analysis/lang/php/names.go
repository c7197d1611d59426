package php

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A namespace is what qualifies the names in one part of a file.
type namespace struct {
	// prefix is empty, or ends in a backslash.
	prefix string
	// classes and members map an alias in lower case to what it stands for. Members are functions and constants.
	classes, members map[string]string
}

func (ns *namespace) addMember(alias, qualified string) {
	if ns.members == nil {
		ns.members = map[string]string{}
	}
	ns.members[strings.ToLower(alias)] = qualified
}

func (l *lowerer) namespaceDefinition(n syntax.Node) ir.Ref {
	l.namespace = &namespace{}
	if name := n.Field("name"); name.Exists() {
		l.prefix = name.Text() + `\`
	}
	return l.statement(n.Field("body"))
}

func (l *lowerer) use(n syntax.Node) {
	clauses, prefix := n, ""
	if group := n.Field("body"); group.Exists() {
		clauses, prefix = group, n.Child("namespace_name").Text()+`\`
	}
	isMember := n.Field("type").Exists()
	for clause := range clauses.Children {
		qualified := strings.TrimPrefix(prefix+clause.First().Text(), `\`)
		alias := clause.Field("alias").Text()
		if alias == "" {
			alias = lastName(qualified)
		}
		if clause.Field("type").Exists() || isMember {
			l.addMember(alias, qualified)
			isMember = isMember || prefix == ""
			continue
		}
		if l.classes == nil {
			l.classes = map[string]string{}
		}
		l.classes[strings.ToLower(alias)] = qualified
		l.needs(lang.At(clause), qualified)
	}
}

// needs records that the file uses a class or another file, so that a scan of its folder loads that too.
func (l *lowerer) needs(at ir.Span, module string) { l.b.Import(at, module) }

func lastName(qualified string) string { return qualified[strings.LastIndexByte(qualified, '\\')+1:] }

// qualify gives the whole name of a class, with no backslash in front.
func (l *lowerer) qualify(name string) string {
	first, rest, nested := strings.Cut(name, `\`)
	switch {
	case first == "":
		return rest
	case nested && strings.EqualFold(first, "namespace"):
		return l.prefix + rest
	case l.classes != nil:
		if target, ok := l.classes[strings.ToLower(first)]; ok {
			return target + name[len(first):]
		}
	}
	return l.prefix + name
}

// memberName gives the name of a function or constant. A bare one stays bare, since it may be global.
func (l *lowerer) memberName(n syntax.Node) string {
	if n.Kind() != "name" {
		return l.qualify(n.Text())
	}
	if l.members != nil {
		if target, ok := l.members[strings.ToLower(n.Text())]; ok {
			return target
		}
	}
	return n.Text()
}

func isName(n syntax.Node) bool {
	kind := n.Kind()
	return kind == "name" || kind == "qualified_name" || kind == "relative_name" || kind == "relative_scope"
}

// classNamed lowers a class's name, or an expression that gives a class.
func (l *lowerer) classNamed(n syntax.Node) ir.Ref {
	at, name := lang.At(n), n.Text()
	switch {
	case !isName(n):
		return l.expression(n)
	case strings.EqualFold(name, "self"), strings.EqualFold(name, "static"):
		name = l.className
	case strings.EqualFold(name, "parent"):
		name = l.parentName
	default:
		name = l.qualify(name)
	}
	if name == "" {
		return 0
	}
	return l.b.Name(at, name)
}

func (l *lowerer) constant(n syntax.Node) ir.Ref {
	switch name := l.memberName(n); name {
	case "__DIR__", "__FILE__", "__LINE__", "__FUNCTION__", "__METHOD__":
		return l.b.Number(lang.At(n))
	case "__NAMESPACE__":
		return l.b.String(lang.At(n), strings.TrimSuffix(l.prefix, `\`))
	case "__CLASS__":
		return l.b.String(lang.At(n), l.className)
	default:
		return l.b.Name(lang.At(n), name)
	}
}

// newResolver finds a class's file as autoloaders do, by the end of its name, and an included file by the end of its path.
func newResolver(paths []string, _ map[string][]byte) lang.Resolver {
	var byName map[string][]string
	return func(from, module string) lang.Target {
		if module == session {
			return lang.Target{Library: module}
		}
		if byName == nil {
			byName = make(map[string][]string, len(paths))
			for _, file := range paths {
				byName[path.Base(file)] = append(byName[path.Base(file)], file)
			}
		}
		wanted := path.Join(path.Dir(from), module)
		if path.Ext(module) == "" {
			wanted = strings.ReplaceAll(module, `\`, "/") + ".php"
		}
		var target lang.Target
		best := 0
		for _, file := range byName[path.Base(wanted)] {
			if shared := sharedEnd("/"+strings.ToLower(file), "/"+strings.ToLower(wanted)); shared > best {
				target.File, best = file, shared
			}
		}
		return target
	}
}

func sharedEnd(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
