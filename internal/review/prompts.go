package review

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/i18n"
)

//go:embed prompts
var prompts embed.FS

// PromptVersion is a digest of the prompts, so it changes whenever one of them does.
var PromptVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	files, _ := fs.ReadDir(prompts, "prompts") // embedded files are always there
	for _, file := range files {
		fmt.Fprintf(sum, "%s\x00%s\x00", file.Name(), prompt(file.Name()))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:4])
})

func prompt(name string) string {
	text, _ := prompts.ReadFile("prompts/" + name)
	return strings.TrimSpace(string(text))
}

// Focuses are the built-in methods of hunting. The first is the default.
var Focuses = []string{"general", "access-control", "llm-apps"}

// Method returns the text of a built-in focus, or "".
func Method(focus string) string { return prompt("focus-" + focus + ".md") }

// instructions joins prompts with what the user asked for.
func (r *Reviewer) instructions(parts ...string) string {
	if r.Context != "" {
		parts = append(parts, "# From the owners\n\nThe person who started this review says:\n\n"+r.Context)
	}
	if r.Language == i18n.Japanese {
		parts = append(parts, "Write all prose in Japanese. Keep JSON keys, fixed values, paths and quotes as they are.")
	}
	return strings.Join(parts, "\n\n")
}

// question returns what to ask about the first weakness that has a question of its own.
func question(cwes []int) string {
	for _, cwe := range cwes {
		for line := range strings.Lines(prompt("questions.txt")) {
			if numbers, text, _ := strings.Cut(line, ": "); slices.Contains(strings.Fields(numbers), strconv.Itoa(cwe)) {
				return strings.TrimSpace(text)
			}
		}
	}
	return "What would an attacker have to control for this report to be true? Can they, and what would they gain?"
}

// object writes the schema of an object from pairs of a name and a schema. All are required, as strict modes demand.
func object(pairs ...string) string {
	var properties, names []string
	for pair := range slices.Chunk(pairs, 2) {
		names = append(names, strconv.Quote(pair[0]))
		properties = append(properties, strconv.Quote(pair[0])+":"+pair[1])
	}
	return `{"type":"object","properties":{` + strings.Join(properties, ",") + `},"required":[` + strings.Join(names, ",") + `],"additionalProperties":false}`
}

func array(items string) string { return `{"type":"array","items":` + items + `}` }

func oneOf(values ...string) string {
	return `{"type":"string","enum":["` + strings.Join(values, `","`) + `"]}`
}

func schema(kind Kind) json.RawMessage {
	const text, integer = `{"type":"string"}`, `{"type":"integer"}`
	cited := func(more ...string) string {
		return object(append([]string{"file", text, "line", integer, "quote", text}, more...)...)
	}
	switch kind {
	case KindHunt:
		steps := array(cited("note", text))
		bug := object("title", text, "explanation", text, "trace", steps, "cwe", integer,
			"severity", oneOf("critical", "high", "medium", "low"), "confidence", oneOf("high", "medium", "low"), "recommendation", text)
		spec := cited("kind", oneOf("source", "sink", "sanitizer"), "call", text, "argument", integer, "cwe", integer)
		return json.RawMessage(object("examined", steps, "findings", array(bug), "specs", array(spec), "unfinished", text))
	case KindFix:
		return json.RawMessage(object("summary", text, "edits", array(object("file", text, "line", integer, "old", text, "new", text))))
	}
	return json.RawMessage(object("reason", text, "evidence", array(cited()),
		"verdict", oneOf("exploitable", "benign", "uncertain"), "confidence", `{"type":"number"}`))
}
