// Package threat is the library of components, threats and countermeasures, and what is made from it:
// suggestions, reviews, checklists and threat models.
//
// A team's files can only add to the library, so they need no approval. Their text is made inert as it is read.
// Text that comes from Facts is the repository's own, and whoever prints it makes it inert.
package threat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/suggest"
)

// An Entry is what components, threats and countermeasures have in common.
type Entry struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Source is the repository's file that defines the entry. It is empty for a built-in one.
	Source string `json:"source,omitempty"`
}

// A Component is a kind of feature, such as a file upload.
type Component struct {
	Entry
	// When says when the component applies.
	When string `json:"when"`

	signs signs
}

// A Threat is one way to attack a component.
type Threat struct {
	Entry
	Severity finding.Severity `json:"severity"`
	STRIDE   []string         `json:"stride"`
	CWE      []string         `json:"cwe"`
	OWASP    []string         `json:"owasp,omitempty"`
	Attack   string           `json:"attack"`
	// Rules can check the threat. Without any, only reading the code can.
	Rules           []string `json:"rules,omitempty"`
	Components      []string `json:"components"`
	Countermeasures []string `json:"countermeasures"`
}

// A Countermeasure is something to build against a threat.
type Countermeasure struct {
	Entry
	// Effort is low, medium or high.
	Effort string   `json:"effort"`
	How    string   `json:"how"`
	ASVS   []string `json:"asvs,omitempty"`
}

// A Library is read-only, and so is every list inside what its methods return. It is safe for concurrent use.
type Library struct {
	components      shelf[Component]
	threats         shelf[Threat]
	countermeasures shelf[Countermeasure]
}

// Components returns the built-in components and then the team's.
func (l *Library) Components() []Component { return slices.Clone(l.components.items) }

// A shelf keeps entries in the order of their files, and finds them by id.
type shelf[T any] struct {
	items []T
	ids   []string
	index map[string]int
}

func (s *shelf[T]) find(id string) *T {
	if i, ok := s.index[id]; ok {
		return &s.items[i]
	}
	return nil
}

// An UnknownComponentError is an id that the library lacks.
type UnknownComponentError struct {
	ID string
	// Hint names the nearest id, or else all of them.
	Hint string
}

func (e *UnknownComponentError) Error() string {
	return fmt.Sprintf("unknown component %q; %s", e.ID, e.Hint)
}

// choose returns each named component once, in the order given.
func (l *Library) choose(ids []string) ([]Component, error) {
	chosen, seen := []Component{}, map[string]bool{}
	for _, given := range ids {
		id := strings.ToLower(strings.TrimSpace(given))
		c := l.components.find(id)
		if c == nil {
			id = id[:min(len(id), maxID)]
			return nil, &UnknownComponentError{id, suggest.Hint(id, l.components.ids)}
		}
		if !seen[id] {
			chosen, seen[id] = append(chosen, *c), true
		}
	}
	return chosen, nil
}
