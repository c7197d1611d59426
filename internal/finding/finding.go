// Package finding holds the words that every part of Sluice shares: a finding,
// its place, its trace and its rank.
package finding

// A Finding is one bug at one place.
type Finding struct {
	// ID survives inserted lines and reformatting. The pipeline assigns it.
	ID         string     `json:"id"`
	Rule       string     `json:"rule"`
	Severity   Severity   `json:"severity"`
	Confidence Confidence `json:"confidence"`
	Origin     Origin     `json:"origin"`
	Location   Location   `json:"location"`
	// Layouts are the spans that Location would have if the call were broken over lines in other ways. The first is the whole call.
	Layouts []Location `json:"-"`
	// Function is the qualified name of the enclosing function, if any.
	Function string `json:"function,omitempty"`
	// Subject names what is at fault, such as the call "cursor.execute" or a kind of secret.
	Subject string `json:"subject,omitempty"`
	// Trace runs from the source to the sink. It is empty for a rule that follows no data.
	Trace []Step `json:"trace,omitempty"`
	// OtherSources lists further inputs that reach the same sink.
	OtherSources []Location `json:"other_sources,omitempty"`
	// Doubts say why the confidence is not high.
	Doubts []Doubt `json:"doubts,omitempty"`
	// LineHash is GitHub's primaryLocationLineHash, taken from the masked text.
	LineHash string `json:"line_hash,omitempty"`
	// Description is set when Rule is not in Sluice's catalogue, or when the collector has more to say.
	Description *Description `json:"description,omitempty"`
	// Scanner is set when Origin is OriginScanner.
	Scanner *Scanner `json:"scanner,omitempty"`
	// Dependency is set when Origin is OriginDeps or OriginArtifact.
	Dependency *Dependency `json:"dependency,omitempty"`
	// AlsoFoundBy names the scanners whose results were merged into this finding.
	AlsoFoundBy []string `json:"also_found_by,omitempty"`
	// InDependency is set for a bug that ends in a dependency's code.
	InDependency bool `json:"in_dependency,omitempty"`
	// Verdict is nil until someone has judged the finding.
	Verdict *Verdict `json:"verdict,omitempty"`
	// Expired is the ledger's verdict, when the code has changed under it.
	Expired *Verdict `json:"expired_verdict,omitempty"`
	// Known is set for a finding that is not new, and so never blocks.
	Known Known `json:"known,omitempty"`
	// Blocks is set when the finding fails the gate.
	Blocks bool `json:"blocks"`
	// NeedsPerson is set when the run cannot pass until a person has judged the finding.
	NeedsPerson bool `json:"needs_person,omitempty"`
	// Suppression is set when an ignore comment excuses the finding.
	Suppression *Suppression `json:"suppression,omitempty"`
}

// InBacklog reports whether the finding was there before, and asks for no attention now.
func (f *Finding) InBacklog() bool {
	return f.Known != "" && !f.Blocks && !f.NeedsPerson && f.Expired == nil
}

// Places lists every location that a finding cites, its verdict's evidence aside.
func (f *Finding) Places() []Location {
	all := append([]Location{f.Location}, f.OtherSources...)
	for _, step := range f.Trace {
		all = append(all, step.Location)
	}
	if f.Dependency != nil {
		all = append(all, f.Dependency.Uses...)
	}
	return all
}

// Sources lists the inputs that reach a finding.
func (f *Finding) Sources() []Location {
	if len(f.Trace) == 0 {
		return nil
	}
	return append([]Location{f.Trace[0].Location}, f.OtherSources...)
}

// Placed reports whether the finding is in a file of the repository.
// One that lies only in an artifact has its path there, and no line.
func (f *Finding) Placed() bool {
	if f.Origin == OriginArtifact {
		return f.Location.StartLine > 0
	}
	return f.Scanner == nil || !f.Scanner.Unplaced
}

// A Description is what a scanner or a model says of its finding. It is untrusted text, with secrets masked.
type Description struct {
	Title   string `json:"title,omitempty"`
	Message string `json:"message,omitempty"`
	Repair  string `json:"repair,omitempty"`
	CWEs    []int  `json:"cwes,omitempty"`
}

// A Scanner is the other program that made a finding. The finding's Rule is then that program's own id.
type Scanner struct {
	Name string `json:"name"`
	// Unplaced is set when the result has no place in the repository.
	// The finding's Location is then as the scanner wrote it, and may be empty.
	Unplaced bool `json:"unplaced,omitempty"`
	// Stale is set when the code at the result's place is not the code that the scanner saw.
	Stale bool `json:"stale,omitempty"`
	// Fingerprint is a digest of the scanner's own, if that tells the result from the others.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Known says where a finding was seen before.
type Known string

// The places.
const (
	KnownInBaseline Known = "baseline"
	KnownInBase     Known = "base" // the commit that --diff names
)

// A Suppression is the ignore comment that excuses a finding.
type Suppression struct {
	Reason   string   `json:"reason"`
	Location Location `json:"location"`
}

// Origin says which collector made a finding.
type Origin string

// The collectors.
const (
	OriginAnalyzer Origin = "analyzer"
	OriginSecrets  Origin = "secrets"
	OriginModel    Origin = "model"
	OriginScanner  Origin = "scanner" // another program, through SARIF
	OriginDeps     Origin = "deps"
	OriginArtifact Origin = "artifact"
)

// A Location is a span of one file. Lines and columns start at 1, columns count
// Unicode code points, and EndColumn is exclusive. Another scanner may leave lines or columns unknown, as 0.
type Location struct {
	// Path is slash-separated and relative to the repository's top level.
	Path        string `json:"path"`
	StartLine   int    `json:"start_line"`
	StartColumn int    `json:"start_column"`
	EndLine     int    `json:"end_line"`
	EndColumn   int    `json:"end_column"`
}

// Overlaps reports whether two spans share any text.
func (l Location) Overlaps(other Location) bool {
	before := func(a, b Location) bool {
		return a.EndLine < b.StartLine || a.EndLine == b.StartLine && a.EndColumn <= b.StartColumn
	}
	return l.Path == other.Path && !before(l, other) && !before(other, l)
}

// Contains reports whether other lies wholly within l.
func (l Location) Contains(other Location) bool {
	return l.Path == other.Path &&
		(l.StartLine < other.StartLine || l.StartLine == other.StartLine && l.StartColumn <= other.StartColumn) &&
		(l.EndLine > other.EndLine || l.EndLine == other.EndLine && l.EndColumn >= other.EndColumn)
}

// A Step is one place that data passes on its way to a sink.
type Step struct {
	Kind     StepKind `json:"kind"`
	Location Location `json:"location"`
	// Subject names the input, variable, field or function that the step is about.
	Subject string `json:"subject,omitempty"`
	// Note is what a model says of the step.
	Note string `json:"note,omitempty"`
}

// StepKind says what happens to the data at a step.
type StepKind string

// The kinds of step.
const (
	StepSource StepKind = "source" // the attacker chooses this value
	StepAssign StepKind = "assign" // it is kept in the variable or field Subject
	StepCall   StepKind = "call"   // it is passed to the function Subject
	StepReturn StepKind = "return" // it comes back from the function Subject
	StepShared StepKind = "shared" // it is read from Subject, which outlives the request
	StepFlow   StepKind = "flow"   // another scanner says that it passes here
	StepCalls  StepKind = "calls"  // the function Subject is called here, on the way to a flaw in a package
	StepSink   StepKind = "sink"   // it does its harm here
)

// A Doubt is a guess that the analyzer made on the way to a finding.
type Doubt string

// The guesses.
const (
	DoubtUnknownCall       Doubt = "unknown-call"       // the data passed through a call that no spec describes
	DoubtGuessedCall       Doubt = "guessed-call"       // a call's target was picked by name, or among several implementations
	DoubtGuessedSource     Doubt = "guessed-source"     // a parameter was taken for a request because of its name
	DoubtGuessedSink       Doubt = "guessed-sink"       // the sink was recognised by its name and text, not by its type
	DoubtSharedState       Doubt = "shared-state"       // the data passed through state that outlives the request
	DoubtMergedFields      Doubt = "merged-fields"      // an object was too large to track field by field
	DoubtWeakCheck         Doubt = "weak-check"         // the data was checked, but not in a way known to be enough
	DoubtUnknownPrefix     Doubt = "unknown-prefix"     // unknown text precedes the data in a URL
	DoubtWeakSource        Doubt = "weak-source"        // the input is one that an attacker seldom controls
	DoubtLongShot          Doubt = "long-shot"          // the path is very long, or rests on several guesses of one kind
	DoubtStoredData        Doubt = "stored-data"        // the data was written to a database and read back
	DoubtExportedParameter Doubt = "exported-parameter" // the input is a parameter of a public function that nothing calls
	DoubtOddOneOut         Doubt = "odd-one-out"        // the route lacks a check that its neighbours make
	DoubtAdminOnly         Doubt = "admin-only"         // every route that reaches it has a guard named for administrators
	DoubtAssumedVersion    Doubt = "assumed-version"    // go.mod does not settle which release of Go builds the code
	DoubtUnknownUse        Doubt = "unknown-use"        // nothing shows that the result protects anything
)
