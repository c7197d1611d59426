package analysis

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/finding"
)

// An Index is what the analyzer knows of a project besides its findings. It is read-only, and in a stable order.
type Index struct {
	// Definitions holds every function and class, file by file.
	Definitions []Definition
	// Leads are calls that input reaches and that no spec describes.
	Leads []Lead
	// Sinks holds each call that would be a bug if input reached it.
	Sinks []Sink
	// Unresolved counts the calls that led neither to the project nor to a spec, and Unlowered the syntax that the analyzer skipped, by name.
	Unresolved, Unlowered []Tally
}

// A Tally counts one name in one language, and gives its first place.
type Tally struct {
	Name     string
	Count    int
	Location finding.Location
}

// A Definition is a function or a class.
type Definition struct {
	// Name is qualified, as "Orders.find". It is empty for an anonymous function at the top of a file.
	Name     string
	IsClass  bool
	Location finding.Location
	// Calls are the calls of project functions in its body.
	Calls []Call
}

// A Call leads to one of an Index's Definitions.
type Call struct {
	Callee   int
	Location finding.Location
}

// A Lead is an unknown call that input reaches.
type Lead struct {
	// Name is the function's own. Call has the receiver's library path before it, where that is known.
	Name, Call string
	Location   finding.Location
}

// A Sink is a place where one rule could be broken.
type Sink struct {
	Rule     string
	Location finding.Location
	// Likely is set when the call is known to be this kind of sink, and does not merely share a name with one.
	Likely bool
	// Proof is set only if every value that can arrive is harmless, whoever calls the
	// enclosing function. That no input was seen to arrive is no proof.
	Proof Proof
	// Evidence holds places that the proof rests on, besides the sink itself.
	Evidence []finding.Location
}

// A Proof says why a sink is safe.
type Proof = taint.Proof

// The proofs.
const (
	Unproven = taint.Unproven
	// Constant: every value is made of constants and numbers.
	Constant = taint.Constant
	// Cleared: the input in every value was made harmless for the sink's rule.
	Cleared = taint.Cleared
)

func (s *sources) addToIndex(index *Index, from *taint.Index) {
	first := len(index.Definitions)
	index.Unresolved, index.Unlowered = s.addTallies(index.Unresolved, from.Unresolved), s.addTallies(index.Unlowered, from.Unlowered)
	for _, d := range from.Definitions {
		definition := Definition{Name: d.Name, IsClass: d.IsClass, Location: s.locate(d.Place)}
		for _, c := range d.Calls {
			definition.Calls = append(definition.Calls, Call{first + c.Callee, s.locate(c.Place)})
		}
		index.Definitions = append(index.Definitions, definition)
	}
	for _, lead := range from.Leads {
		index.Leads = append(index.Leads, Lead{lead.Name, lead.Call, s.locate(lead.Place)})
	}
	rebinds := map[string]bool{}
	for _, sink := range from.Sinks {
		entry := Sink{Rule: sink.Rule, Location: s.locate(sink.Place), Likely: sink.Likely, Proof: sink.Proof}
		if _, seen := rebinds[sink.Path]; !seen && sink.Proof != Unproven {
			rebinds[sink.Path] = setsVariablesByName().Match(s.file(sink.Path).text)
		}
		if rebinds[sink.Path] {
			entry.Proof, sink.Evidence = Unproven, nil
		}
		for _, at := range sink.Evidence {
			entry.Evidence = append(entry.Evidence, s.locate(at))
		}
		index.Sinks = append(index.Sinks, entry)
	}
}

// In a file that can set a variable by a computed name, no value is certain.
var setsVariablesByName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\$\w|\$\{\$|\$GLOBALS\[\$|\b(?i:extract|parse_str)\s*\(\s*\$|\b(?:globals|locals|vars)\(\)|\bsys\.modules\b|_variable_set\b|\bconst_set\b|\bglobalThis\[`)
})

func (s *sources) addTallies(all []Tally, more map[string]taint.Tally) []Tally {
	for _, name := range slices.Sorted(maps.Keys(more)) {
		all = append(all, Tally{name, more[name].Count, s.locate(more[name].Place)})
	}
	return all
}
