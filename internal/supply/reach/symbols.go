package reach

import (
	"go/token"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/outside"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// qualify writes a member of a module in one spelling.
func qualify(ecosystem supply.Ecosystem, module, member string) string {
	if ecosystem == supply.Go {
		return module + "." + member
	}
	separates := func(r rune) bool { return strings.ContainsRune(`./\:#`, r) }
	name := strings.Join(strings.FieldsFunc(module+"."+member, separates), ".")
	if ecosystem == supply.Packagist {
		return strings.ToLower(name)
	}
	return name
}

// callsOf returns the calls of affected symbols, each with its symbol. Those whose receiver's type is a guess count only if there is no other.
func (u usage) callsOf(ecosystem supply.Ecosystem, affected []advisory.Import) (calls []use, symbols []string, guessed bool) {
	exact, methods := map[string]string{}, map[string]string{}
	for _, part := range affected {
		for _, symbol := range part.Symbols {
			whole := strings.TrimPrefix(part.Path+"."+symbol, ".")
			exact[qualify(ecosystem, part.Path, symbol)] = whole
			switch owner, method, ok := strings.Cut(symbol, "."); {
			case ok && token.IsExported(owner):
				methods[qualify(ecosystem, part.Path, outside.SomeType+"."+method)] = whole
				methods[outside.SomeType+"."+symbol] = whole // a field with the type's name, in any of the module's packages
			case ok && owner != "": // the type conn is often what stands behind the interface Conn
				methods[qualify(ecosystem, part.Path, strings.ToUpper(owner[:1])+symbol[1:])] = whole
			}
		}
	}
	if len(exact) == 0 {
		return nil, nil, false
	}
	for _, wanted := range []map[string]string{exact, methods} {
		for _, call := range slices.Concat(u.calls, u.unexplained) {
			if symbol := call.symbolIn(ecosystem, wanted); symbol != "" {
				calls, symbols = append(calls, call), append(symbols, symbol)
			}
		}
		if calls != nil {
			return calls, symbols, guessed
		}
		guessed = true
	}
	return nil, nil, false
}

// symbolIn returns the wanted symbol that a call is of. Outside Go, a class stands for all of its methods.
func (u use) symbolIn(ecosystem supply.Ecosystem, wanted map[string]string) string {
	if strings.HasPrefix(u.Member, outside.SomeType) && wanted[u.Member] != "" {
		return wanted[u.Member]
	}
	modules := []string{u.Module}
	for _, ref := range u.file.Imports {
		if ref.Wildcard && u.Module == "" {
			modules = append(modules, strings.TrimSuffix(ref.Module+"."+ref.Member, "."))
		}
	}
	for _, module := range modules {
		for name := qualify(ecosystem, module, u.Member); name != ""; name = name[:max(strings.LastIndexByte(name, '.'), 0)] {
			if wanted[name] != "" {
				return wanted[name]
			}
			if ecosystem == supply.Go {
				break
			}
		}
	}
	return ""
}

// importsOf returns the imports of the affected modules. With whole, only those count where importing may be
// enough: the advisory names no symbol in the module, or names its initializer.
func (u usage) importsOf(ecosystem supply.Ecosystem, affected []advisory.Import, whole bool) []use {
	return slices.DeleteFunc(slices.Clone(u.imports), func(ref use) bool {
		return !slices.ContainsFunc(affected, func(part advisory.Import) bool {
			switch {
			case whole && len(part.Symbols) > 0 && !slices.Contains(part.Symbols, "init"):
				return false
			case ecosystem == supply.Go:
				return ref.Module == part.Path
			}
			imported, module := qualify(ecosystem, ref.Module, ref.Member)+".", qualify(ecosystem, part.Path, "")+"."
			return strings.HasPrefix(imported, module) || strings.HasPrefix(module, imported)
		})
	})
}

// maxCallers bounds the walk from a call towards an entry point.
const maxCallers = 2000

// Trace returns a shortest chain of calls that ends in an affected symbol. It starts at a route if one
// leads there, else at main, and else at the call itself.
func (a Answer) Trace(view *code.View) []finding.Step {
	type link struct {
		step finding.Step
		from *code.Function
		next *link
	}
	var links []*link
	seen := map[*code.Function]bool{}
	for i, symbol := range a.Symbols {
		links = append(links, &link{step: finding.Step{Kind: finding.StepCalls, Location: a.Uses[i], Subject: symbol}, from: view.Enclosing(a.Uses[i])})
	}
	if links == nil {
		return nil
	}
	var start *link
	for i := 0; i < min(len(links), maxCallers); i++ {
		l := links[i]
		if l.from == nil || seen[l.from] {
			continue
		}
		if seen[l.from] = true; len(l.from.Routes) > 0 {
			start = l
			break
		}
		if start == nil && strings.EqualFold(l.from.Name[strings.LastIndexByte(l.from.Name, '.')+1:], "main") {
			start = l
		}
		for _, caller := range l.from.Callers {
			links = append(links, &link{finding.Step{Kind: finding.StepCalls, Location: caller.At, Subject: l.from.Name}, caller.From, l})
		}
	}
	if start == nil {
		start = links[0]
	}
	var steps []finding.Step
	for l := start; l != nil; l = l.next {
		steps = append(steps, l.step)
	}
	return steps
}
