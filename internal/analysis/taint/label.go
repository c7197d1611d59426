package taint

import (
	"slices"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/finding"
)

// A label says that a value carries one input.
type label struct {
	threats threats
	// escaped holds the threats that a decoder would bring back.
	escaped threats
	marks   marks
	id      *identity
	step    *step
}

// marks record the guesses made about an input, and what it has become.
type marks uint32

const (
	unknownCall marks = 1 << iota
	guessedCall
	guessedSource
	guessedSink
	sharedState
	mergedFields
	weakSource
	stored        // it was written to a database and read back
	exported      // it is a parameter of a function that only other projects call
	longShot      // a guess was made on top of another of its kind
	unknownPrefix // counts only at URL sinks
	loosePrefix   // a path's prefix was checked without a separator; counts only at path sinks

	normalized
	relative // it is a path relative to a trusted folder
	hostName
	ancestor  // it is a folder above a path
	entryName // it names an entry of an archive
	standIn   // it stands for whatever an outline's callers pass
	shellWord // it is quoted for one shell
	validated // its fields have their declared types

	doubts = normalized - 1
)

// mediumDoubt is the most that the weights of an input's doubts may add up to at medium confidence.
const mediumDoubt = 4

var doubtTable = [...]struct {
	mark   marks
	weight int
	doubt  finding.Doubt
}{
	{unknownCall, 2, finding.DoubtUnknownCall},
	{guessedCall, 2, finding.DoubtGuessedCall},
	{guessedSource, 1, finding.DoubtGuessedSource},
	{guessedSink, 1, finding.DoubtGuessedSink},
	{sharedState, 3, finding.DoubtSharedState},
	{mergedFields, 3, finding.DoubtMergedFields},
	{weakSource, 3, finding.DoubtWeakSource},
	{exported, 4, finding.DoubtExportedParameter},
	{stored, 0, finding.DoubtStoredData},
	{longShot, 3, finding.DoubtLongShot},
	{unknownPrefix, 3, finding.DoubtUnknownPrefix},
	{loosePrefix, 5, finding.DoubtWeakCheck},
}

func (m marks) weight() (total int) {
	if m&doubts == 0 {
		return 0
	}
	for _, row := range doubtTable {
		if m&row.mark != 0 {
			total += row.weight
		}
	}
	return total
}

func (m marks) confidence() finding.Confidence {
	switch weight := m.weight(); {
	case weight == 0:
		return finding.ConfidenceHigh
	case weight <= mediumDoubt:
		return finding.ConfidenceMedium
	}
	return finding.ConfidenceLow
}

// An identity says which input a value is, as a path from a source. Two reads of one field have
// equal hashes, so a check on one holds for the other, and for all that is made from either.
type identity struct {
	parent    *identity
	hash, key uint64
	kind      derivation
	depth     uint8
}

type derivation uint8

const (
	fieldOf derivation = iota
	elementOf
	madeFrom
)

func mix(hash, x uint64) uint64 {
	hash = (hash ^ x) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func rootIdentity(key uint64) *identity { return &identity{hash: mix(1, key), key: key} }

func (id *identity) child(kind derivation, key uint64) *identity {
	c := &identity{id, mix(id.hash+uint64(kind), key), key, kind, id.depth + 1}
	if c.depth > maxLineage {
		c.parent, c.depth = id.parent, id.depth
	}
	return c
}

// within reports whether id is, or comes from, the identity with the hash.
func (id *identity) within(hash uint64) bool {
	for ; id != nil; id = id.parent {
		if id.hash == hash {
			return true
		}
	}
	return false
}

func (id *identity) commonAncestor(other *identity) *identity {
	for id != nil && !other.within(id.hash) {
		id = id.parent
	}
	return id
}

// original returns the input that id was computed from.
func (id *identity) original() *identity {
	for id.kind == madeFrom {
		id = id.parent
	}
	return id
}

// url returns the input whose host id is, or is made from.
func (id *identity) url() *identity {
	for at := id; at != nil; at = at.parent {
		if at.kind == madeFrom && at.key == hostKey {
			return at.original()
		}
	}
	return id.original()
}

// A step is one place on an input's way, linked to the place before.
type step struct {
	previous *step
	module   *module
	span     ir.Span
	kind     finding.StepKind
	subject  string
	function *function
	// A step with inner set stands for a callee's steps, from inner back to just after stop.
	inner, stop *step
}

// last returns the place that a step ends at, which for a replayed call lies in the callee.
func (st *step) last() *step {
	for st.inner != nil {
		st = st.inner
	}
	return st
}

func (st *step) site() site { return site{st.module, st.span, st.function} }

func (st *step) source() *step {
	for st.previous != nil {
		st = st.previous
	}
	return st
}

// addLabel adds l to a list that the caller owns.
func addLabel(labels []label, l label) []label {
	if l.threats&harms == 0 && l.escaped == 0 {
		return labels
	}
	at := slices.IndexFunc(labels, func(have label) bool { return have.id.hash == l.id.hash && have.marks == l.marks })
	if at < 0 {
		if len(labels) >= maxLabels*(1+boolToInt(l.marks&standIn != 0)) {
			at = closestLabel(labels, l)
		}
		if at < 0 {
			return append(labels, l)
		}
		if l.marks&standIn != 0 {
			// It must still lead to both parts of the input.
			labels[at].id = labels[at].id.commonAncestor(l.id).child(madeFrom, mergedKey)
			labels[at].marks |= mergedFields
			l.marks |= mergedFields
		} else {
			if l.threats&^labels[at].threats&harms != 0 && labels[at].threats&^l.threats&harms == 0 || l.marks.weight() < labels[at].marks.weight() {
				labels[at], l = l, labels[at] // the label that is kept gives the trace
			}
			labels[at].id = labels[at].id.child(madeFrom, mergedKey)
			l.marks = labels[at].marks
		}
	}
	have := &labels[at]
	if l.threats&^have.threats&harms != 0 && have.threats&^l.threats&harms == 0 && have.id.hash == l.id.hash {
		have.id, have.step = l.id, l.step
	}
	have.threats, have.escaped, have.marks = have.threats|l.threats, have.escaped|l.escaped, have.marks&l.marks
	return labels
}

func addAllLabels(labels, more []label) []label {
	if len(labels) == 0 {
		return append(labels, more...)
	}
	for _, l := range more {
		if !isCovered(l, labels) {
			labels = addLabel(labels, l)
		}
	}
	return labels
}

func isCovered(l label, labels []label) bool {
	for i := range labels {
		if labels[i].covers(l, len(labels)) {
			return true
		}
	}
	return false
}

// covers reports whether adding l to a list of count labels that holds have would change nothing worth keeping.
func (have *label) covers(l label, count int) bool {
	if l.threats&^have.threats != 0 || l.escaped&^have.escaped != 0 || have.marks&standIn != l.marks&standIn {
		return false
	}
	if have.id.hash == l.id.hash {
		return have.marks == l.marks
	}
	// A merged label stands for more than one input already.
	return count >= maxLabels && have.id.kind == madeFrom && have.id.key == mergedKey && have.marks.weight() <= l.marks.weight()+mediumDoubt*boolToInt(l.marks&standIn != 0) &&
		(l.marks&standIn == 0 || l.id.within(have.id.parent.hash))
}

// The keys of derivations that the solver gives meaning to.
const mergedKey, hostKey = 1, 2

// closestLabel returns the label that l loses least by merging with, or -1. A stand-in never merges with real input.
func closestLabel(labels []label, l label) int {
	best, bestScore := -1, 0
	for i, have := range labels {
		score := boolToInt(have.marks&standIn == l.marks&standIn && (l.marks&standIn == 0 || have.id.commonAncestor(l.id) != nil)) * (1 + 2*boolToInt(have.marks == l.marks) + boolToInt(have.threats == l.threats))
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

func joinLabels(a, b []label) []label {
	switch {
	case len(b) == 0:
		return a
	case len(a) == 0:
		return b
	case &a[0] == &b[0] && len(a) == len(b):
		return a
	}
	var buffer [4 * maxLabels]label
	joined := addAllLabels(append(buffer[:0], a...), b)
	if slices.Equal(joined, a) {
		return a
	}
	return slices.Clone(joined)
}

// mapLabels returns the labels after a change, less those that it made harmless.
func mapLabels(labels []label, change func(*label)) []label {
	if len(labels) == 0 {
		return nil
	}
	changed := append(make([]label, 0, len(labels)), labels...)
	kept := changed[:0]
	for i := range changed {
		if change(&changed[i]); changed[i].threats&harms != 0 || changed[i].escaped != 0 {
			kept = append(kept, changed[i])
		}
	}
	return kept
}

func derive(labels []label, kind derivation, key uint64) []label {
	return mapLabels(labels, func(l *label) { l.id = l.id.child(kind, key) })
}

func marked(labels []label, with marks) []label {
	return mapLabels(labels, func(l *label) { l.marks = l.marks.with(with) })
}

// with adds marks. Guessing a call's target twice compounds.
func (m marks) with(more marks) marks {
	if m&more&guessedCall != 0 {
		more |= longShot
	}
	return m | more
}

func (l *label) clear(bits threats) {
	l.threats, l.escaped = l.threats.without(bits), l.escaped&^bits
}

// escape removes threats in a way that a decoder undoes.
func (l *label) escape(bits threats) {
	left := l.threats.without(bits)
	l.threats, l.escaped = left, l.escaped|l.threats&^left
}

func threatsOf(labels []label) (all threats) {
	for i := range labels {
		all |= labels[i].threats
	}
	return all
}
