package review

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/area"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
	"github.com/sluice/sluice/internal/patch"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/textual"
)

// A Kind is a sort of task.
type Kind string

// The kinds.
const (
	KindHunt    Kind = "hunt"
	KindJudge   Kind = "judge"
	KindSkeptic Kind = "skeptic"
	KindFix     Kind = "fix"
)

const (
	// maxCandidates bounds the places in a reply at which an answer is looked for.
	maxCandidates = 200
	// maxFaults is the most faults that a repair is told of.
	maxFaults = 30
	// The most code points kept of a title or note, and of any other prose.
	longestTitle, longestProse = 200, 2000
)

// A Task holds all that is needed to ask a question and to check its answer, besides the files.
type Task struct {
	agent.Task
	// Key stands for the task's content, the model and the prompts. The answer is stored under it.
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	// Shown maps each file that the pack is about to its digest.
	Shown map[string]string `json:"shown"`
	// Pieces are a hunt's area.
	Pieces []area.Piece `json:"pieces,omitempty"`
	// Skeptic is set when a dismissal is to be attacked.
	Skeptic *Skeptic `json:"skeptic,omitempty"`
}

// An Answer is the part of a reply that passed the checks. It holds no secret.
type Answer struct {
	Findings []finding.Finding    `json:"findings,omitempty"`
	Specs    []run.SpecSuggestion `json:"specs,omitempty"`
	// Dropped counts the findings that failed the checks.
	Dropped int `json:"dropped,omitempty"`
	// Incomplete says why the area does not count as checked. Its findings count, but the answer is not stored.
	Incomplete string           `json:"incomplete,omitempty"`
	Verdict    *finding.Verdict `json:"verdict,omitempty"`
	Summary    string           `json:"summary,omitempty"`
	Edits      []patch.Edit     `json:"edits,omitempty"`

	// Files maps each file that the answer rests on to its digest. It expires when one of them changes.
	Files map[string]string `json:"files"`
	// Agent is the name that a coding agent gave itself.
	Agent string `json:"agent,omitempty"`
}

func digest(parts ...any) string {
	data, _ := json.Marshal(parts) // they are plain data
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}

func digests(x *lookup.Index, paths ...string) map[string]string {
	files := map[string]string{}
	for _, path := range paths {
		files[path] = x.Digest(path)
	}
	return files
}

// unchanged reports whether files still have their digests.
func unchanged(x *lookup.Index, files map[string]string) bool {
	for path, digest := range files {
		if x.Digest(path) != digest {
			return false
		}
	}
	return true
}

// A checker holds what is wrong with one reply, and the files that it cites.
type checker struct {
	x      *lookup.Index
	task   *Task
	faults []string
	cited  []string
}

func (c *checker) fault(format string, args ...any) {
	if len(c.faults) < maxFaults {
		c.faults = append(c.faults, clip(c.x.Redact(fmt.Sprintf(format, args...)), 2*longestTitle))
	}
}

// Check returns what can be used of a reply as it is, which is nil if that is nothing, and the reply's faults.
// earlier is what could be used of the reply that this one repairs, if any.
func (t *Task) Check(x *lookup.Index, reply string, earlier *Answer) (answer *Answer, faults []string) {
	c := &checker{x: x, task: t}
	switch t.Kind {
	case KindHunt:
		if earlier != nil {
			c.cited = slices.Collect(maps.Keys(earlier.Files))
		}
		answer = c.hunt(reply, earlier)
	case KindFix:
		answer = c.fix(reply)
	default:
		answer = c.verdict(reply)
	}
	if answer != nil {
		answer.Files = digests(x, c.cited...)
	}
	return answer, c.faults
}

// Stale reports whether the code has changed since the task was made.
func (t *Task) Stale(x *lookup.Index) bool { return !unchanged(x, t.Shown) }

// decode finds the last JSON object with a given key in a reply, which may wrap it in prose or a code block.
func (c *checker) decode(reply, key string, into any) bool {
	var found json.RawMessage
	for range maxCandidates {
		start := strings.IndexByte(reply, '{')
		if start < 0 {
			break
		}
		var fields map[string]json.RawMessage
		decoder, size := json.NewDecoder(strings.NewReader(reply[start:])), 1
		if decoder.Decode(&fields) == nil {
			if size = int(decoder.InputOffset()); fields[key] != nil && string(fields[key]) != "null" {
				found = json.RawMessage(reply[start : start+size])
			}
		}
		reply = reply[start+size:]
	}
	if found == nil {
		c.fault("there is no valid JSON object with the key %q", key)
		return false
	}
	return c.unmarshal("the answer", found, into)
}

func (c *checker) unmarshal(what string, data json.RawMessage, into any) bool {
	err := json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		c.fault("%s has a JSON %s at %q, which the schema does not allow", what, wrong.Value, wrong.Field)
	} else if err != nil {
		c.fault("%s: %v", what, err)
	}
	return err == nil
}

// A number is an integer that may be written as "12" or "CWE-89".
type number int

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{1,9}`) })

func (n *number) UnmarshalJSON(data []byte) error {
	value, _ := strconv.Atoi(string(digits().Find(data))) // with no digits it is 0, which no check accepts
	*n = number(value)
	return nil
}

// A citation is a claim that some text is on a line.
type citation struct {
	File  string
	Line  number
	Quote string
	Note  string
}

func (c *checker) quote(what string, cite citation) (lookup.Quotation, bool) {
	q, err := c.x.Quote(cite.File, int(cite.Line), cite.Quote)
	if err != nil {
		c.fault("%s: %v", what, err)
		return q, false
	}
	c.cited = append(c.cited, q.Text.Path)
	return q, true
}

// prose masks and bounds what a model wrote.
func (c *checker) prose(text string, longest int) string {
	about := slices.AppendSeq(slices.Clone(c.cited), maps.Keys(c.task.Shown))
	slices.Sort(about)
	return clip(c.x.Redact(text, slices.Compact(about)...), longest)
}

// clip makes one bounded line of a text.
func clip(text string, longest int) string {
	return textual.Clip(strings.Join(strings.Fields(text), " "), longest)
}
