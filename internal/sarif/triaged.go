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
// that finding's id and verdict, and a suppression if the verdict dismisses it. Secrets are masked,
// also those that source finds in the finding's file.
func Triaged(files []*File, findings map[Ref]*finding.Finding, dismissed func(*finding.Finding) bool, source func(path string) *excerpt.Text) ([]byte, error) {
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
			maskers := make([]masker, len(results))
			for _, read := range file.Runs[j].Results {
				if read.Index < len(maskers) && statesCredential(read.CWEs) {
					maskers[read.Index] = masker{credential: true, snippet: read.Snippet}
				}
			}
			for k, item := range results {
				m, f := &maskers[k], findings[Ref{i, j, k}]
				if f != nil {
					m.path, m.credential = f.Location.Path, m.credential || rule.QuotesSecret(f)
				}
				if f != nil && f.Placed() {
					m.repeats = source(m.path).MaskRepeats
				}
				if result, ok := m.mask(item, "", "").(object); ok {
					annotate(result, f, dismissed)
				}
			}
			for key, part := range r {
				if key != "results" && key != "tool" { // the rules' help is full of made-up secrets
					r[key] = new(masker).mask(part, "", key)
				}
			}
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
		return
	}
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

// A masker masks the strings of one result, or of another part of a run.
type masker struct {
	path string
	// repeats masks the secrets of the file at path. It may be nil.
	repeats func(string) string
	// credential is set for a result that reports one, and snippet is then its code.
	credential bool
	snippet    string
}

// mask masks every string within a JSON value, which stands under key in an object under parent.
func (m *masker) mask(value any, parent, key string) any {
	switch value := value.(type) {
	case string:
		return m.hide(value, parent, key)
	case []any:
		for i, item := range value {
			value[i] = m.mask(item, parent, key)
		}
	case object:
		for name, item := range value {
			value[name] = m.mask(item, key, name)
		}
	}
	return value
}

func (m *masker) hide(text, parent, key string) string {
	// These tie a result to its rule and file, which a password may be named after.
	if key == "ruleId" || key == "id" || key == "uri" {
		return excerpt.Mask("", text)
	}
	if m.repeats != nil {
		text = m.repeats(text)
	}
	prose := key == "text" || key == "markdown" || key == "arguments"
	if prose {
		text = excerpt.Mask(m.path, text)
	} else if text = excerpt.Mask("", text); parent == "properties" {
		// A property's name may be all that shows its value to be a secret.
		name := `"` + key + `": "`
		named := []rune(excerpt.Mask("properties.json", name+text+`"`))
		text = string(named[len([]rune(name)) : len(named)-1])
	}
	switch {
	case !m.credential:
		return text
	case parent == "snippet" || parent == "insertedContent":
		return excerpt.MaskCredential(text)
	case prose || parent == "properties":
		return excerpt.MaskQuoted(withoutSnippet(text, m.snippet))
	}
	return withoutSnippet(text, m.snippet)
}
