// Package spec reads the YAML that describes libraries, and compiles it to a trie over
// library paths. docs/specs.md defines the format.
package spec

import "github.com/sluice/sluice/internal/finding"

// A File is one spec.
type File struct {
	Library       string
	Language      string
	Imports       map[string][]string
	Types         map[string][]Path
	Constants     map[string]string
	Scalars       []Path
	Texts         []Path
	Injected      []Path
	Neutral       []Path
	Reads, Writes []Path
	Sessions      []Path
	Sources       []*Source
	Sinks         []*Sink
	Flows         []*Flow
	Sanitizers    []*Flow
	Guards        []*Guard
	Tags          []*Tag
	Entries       []*Entry
	Builtins      []*Builtin
}

// Conditions limit an entry to some calls.
type Conditions struct{ When, Unless []*Condition }

// A Condition holds when one of its places passes all of its tests.
type Condition struct {
	At      []Place
	Is      []Constant
	Matches *Pattern
	Isa     []Path
	Literal bool
	Tagged  string
	Tainted bool
	Returns []Constant
}

// A Source is where input enters.
type Source struct {
	At, Annotation, Param, Call []Path
	Fills                       []Place
	Holds                       Holds
	Clears                      []RuleID
	Escapes                     Escape
	Weak, Routed, Typed         bool
}

// A Sink is where input does harm, or a call that is wrong whatever its input.
type Sink struct {
	Conditions
	Call, Set  []Path
	At         []Place
	Rule       RuleID
	Form       Form
	File       []Glob
	Severity   finding.Severity
	Confidence finding.Confidence
}

// A Flow carries data through a call, and may make it safe.
type Flow struct {
	Conditions
	Call             []Path
	From, To, Schema []Place
	Clears           []RuleID
	Escapes          Escape
	As               Change
}

// A Guard is a call whose outcome proves a value safe.
type Guard struct {
	Conditions
	Call    []Path
	At      []Place
	Clears  []RuleID
	Accepts Outcome
}

// A Tag records how an object was set up.
type Tag struct {
	Conditions
	Call, Set []Path
	On        []Place
	Tag       string
}

// An Entry says how the outside world calls the project's functions.
type Entry struct {
	Conditions
	Call, Annotation, Extends      []Path
	File                           []Glob
	Named                          []string
	Handlers, Guards, Path, Schema []Place
	Only, Except, Depends          []Place
	Methods                        []Glob
	Method                         []Method
	Params                         []string
	Rest                           Holds
	Public                         bool
	Template                       bool
	Validated, Weak                bool
	Typed, Segments                *Pattern
	Returns                        []*Sink
	Renders                        []Place
	Role                           Role

	library string
}

// Library names the spec that the entry is in.
func (e *Entry) Library() string { return e.library }

// A Builtin maps a call to an operation that the solver models itself.
type Builtin struct {
	Conditions
	Call []Path
	Does Operation
	With []Place
}

// The words that a spec may choose from. The empty word is each one's default.
type (
	// Holds is what an input may be.
	Holds string
	// Form is how a sink reads its places.
	Form string
	// Escape is an encoding that is safe only in some contexts.
	Escape string
	// Change is how a flow's result relates to its input.
	Change string
	// Outcome is the result with which a guard accepts.
	Outcome string
	// Role is what an entry's call does.
	Role string
	// Operation is something that the solver models itself.
	Operation string
	// RuleID is a rule's id, or "all".
	RuleID string
)

type chooser interface{ choices() []string }

func (Holds) choices() []string { return []string{"text", "data", "entry-name", "stack-trace"} }
func (Form) choices() []string {
	return []string{"argv", "query", "deep", "segment", "statement", "keyed-write", "backtracking", "secret-prefix"}
}
func (Escape) choices() []string {
	return []string{"html", "entities", "tags", "quotes", "shell", "operators", "url", "all"}
}
func (Change) choices() []string {
	return []string{"derived", "text", "same", "decoded", "parsed", "normalized", "host", "ancestor"}
}
func (Outcome) choices() []string { return []string{"true", "false", "returning"} }
func (Role) choices() []string {
	return []string{"route", "middleware", "group", "prefix", "guard", "callback", "filter", "unfilter"}
}
func (Operation) choices() []string { return Operations }

// Operations lists what a built-in may do.
var Operations = []string{
	"text", "number", "concat", "format", "join", "split", "substring", "char-at", "lower", "upper", "trim", "length", "build", "build-format",
	"path-join", "path-append", "path-concat", "url-resolve",
	"list", "dict", "copy", "keys", "values", "entries", "merge",
	"append", "extend", "insert", "put", "remove", "pop", "shift", "clear", "get", "element",
	"each", "map", "filter", "find", "some", "every", "reduce", "then", "promise", "call", "apply", "bind", "partial", "listen", "emit",
	"equals", "contains", "index-of", "index-of-any", "last-index-of", "starts-with", "ends-with", "truth", "inside", "absolute", "require-inside", "relative", "type-test", "instance", "assert",
	"regex", "matcher", "regex-search", "regex-match", "regex-full", "replace", "replace-first", "replace-regex",
	"template", "render", "render-keywords", "render-pair", "render-action", "escaping-off",
	"exit", "error", "setting", "import", "include", "evaluate",
}
