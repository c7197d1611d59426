package sarif

import (
	"bytes"
	"encoding/json"

	"github.com/sluice/sluice/internal/excerpt"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/rule"
)

// A Ref names one result: by its file, its run in that file, and its Index.
type Ref struct{ File, Run, Result int }

type object = map[string]any

// Triaged joins the files into one log that keeps every result. A result that became a finding gets
// that finding's id and verdict, and a suppression if the verdict dismisses it. Secrets are masked.
func Triaged(files []*File, findings map[Ref]*finding.Finding, dismissed func(*finding.Finding) bool) ([]byte, error) {
	out, runs := object{"$schema": schemaURI, "version": "2.1.0"}, []any{}
	for i, file := range files {
		var in struct{ Runs []object }
		decoder := json.NewDecoder(bytes.NewReader(file.text))
		decoder.UseNumber()
		if err := decoder.Decode(&in); err != nil {
			return nil, err
		}
		for j, r := range in.Runs {
			results, _ := r["results"].([]any)
			for k, item := range results {
				if result, ok := item.(object); ok {
					annotate(result, findings[Ref{i, j, k}], dismissed)
				}
			}
			mask(r["artifacts"], "", false)
			runs = append(runs, r)
		}
	}
	out["runs"] = runs
	return inert.MarshalJSON(out, "")
}

func annotate(result object, f *finding.Finding, dismissed func(*finding.Finding) bool) {
	// SARIF wants suppressions on all of a run's results or on none.
	suppressions, _ := result["suppressions"].([]any)
	result["suppressions"] = append([]any{}, suppressions...)
	if f == nil {
		mask(result, "", false)
		return
	}
	mask(result, f.Location.Path, rule.QuotesSecret(f))
	properties, ok := result["properties"].(object)
	if !ok {
		properties = object{}
		result["properties"] = properties
	}
	properties["sluice"] = struct {
		ID          string           `json:"id"`
		Verdict     *finding.Verdict `json:"verdict"`
		Known       finding.Known    `json:"known,omitempty"`
		Blocks      bool             `json:"blocks"`
		NeedsPerson bool             `json:"needs_person"`
	}{f.ID, f.Verdict, f.Known, f.Blocks, f.NeedsPerson}
	if dismissed(f) {
		result["suppressions"] = append(suppressions, object{"kind": "external", "status": "accepted", "justification": f.Verdict.Reason})
	}
}

// mask masks every message and snippet within a JSON value, and with quoted set, whatever they quote.
func mask(value any, path string, quoted bool) {
	hide := func(text string) string {
		if text = excerpt.Mask(path, text); quoted {
			return excerpt.MaskQuoted(text)
		}
		return text
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if text, ok := item.(string); ok {
				value[i] = hide(text)
			}
			mask(item, path, quoted)
		}
	case object:
		for key, item := range value {
			if text, ok := item.(string); ok && (key == "text" || key == "markdown") {
				value[key] = hide(text)
			}
			mask(item, path, quoted)
		}
	}
}
