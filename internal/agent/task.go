// Package agent is the one loop in which a model works on a task: it may look things up with six
// read-only tools, and it ends with an answer that the caller checks.
package agent

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
)

// A Task is a question about code. It is a plain value, which a model or a queue can answer.
type Task struct {
	// Instructions are the same for all tasks of one kind in a run, so that providers can cache them.
	Instructions string `json:"instructions"`
	// Pack is the evidence, already fenced.
	Pack string `json:"pack"`
	// Question comes after the pack, so that the repository never has the last word. It holds none of the repository's text.
	Question string `json:"question"`
	// Schema is the JSON Schema of the answer.
	Schema json.RawMessage `json:"answer_schema"`
}

// Fence marks text as the repository's. The marker is a digest of the text, which the text therefore
// cannot hold, and which is the same in every run.
func Fence(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("<repository-%x>\n%s\n</repository-%[1]x>", sum[:6], strings.TrimRight(text, "\n"))
}

// Repair asks for an answer again.
func Repair(faults []string) string {
	return "Your answer was not accepted:\n" + Fence("- "+strings.Join(faults, "\n- ")) +
		"\nSend the whole answer again as one JSON object, with these faults mended. Leave out whatever you cannot support with a line of the code."
}
