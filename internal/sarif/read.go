package sarif

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

// A File is another scanner's log.
type File struct {
	Runs []Run
	text []byte
}

// A Run is what one tool reported.
type Run struct {
	Tool string
	// Failed is set when the tool says that it did not finish, and has results all the same.
	Failed  bool
	Results []Result
}

// A Result is one problem. Its paths are as the scanner wrote them, behind their base if the log defines one.
type Result struct {
	// Index is the result's position in its run, among those too that report no problem.
	Index                int
	Rule, Title, Message string
	Severity             finding.Severity
	CWEs                 []int
	Location             finding.Location
	// Snippet is the code that the scanner saw at Location, if it says.
	Snippet string
	Trace   []finding.Location
	// Fingerprint is empty unless it tells the result from the others of its run.
	Fingerprint string
	// Suppressed is the reason, if the scanner says that the result is excused.
	Suppressed string
}

// Read parses a SARIF 2.1.0 log. An error says what to do, and names the file as name.
func Read(name string, text []byte) (*File, error) {
	var in inputLog
	err := json.Unmarshal(text, &in)
	syntax, _ := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return nil, fmt.Errorf("%s is empty; the scanner may have failed, so run it again", name)
	case syntax != nil && syntax.Error() == "unexpected end of JSON input":
		return nil, fmt.Errorf("%s is cut off; let the scanner finish, and run it again", name)
	case syntax != nil:
		return nil, fmt.Errorf("%s is not JSON at byte %d: %w; have the scanner write SARIF to a file of its own", name, syntax.Offset, err)
	case strings.HasPrefix(in.Version, "1.") && in.Runs != nil:
		return nil, fmt.Errorf("%s is SARIF %s; ask the scanner for 2.1.0 (for the .NET compilers, add ,version=2 to ErrorLog)", name, in.Version)
	case in.Version != "2.1.0":
		return nil, fmt.Errorf("%s is not SARIF 2.1.0; ask the scanner for that format, as with --sarif", name)
	case err != nil:
		return nil, fmt.Errorf("%s is not valid SARIF: %w; update the scanner, or mend the file", name, err)
	case len(in.Runs) == 0:
		return nil, fmt.Errorf("%s holds no run, so nothing was scanned; run the scanner again", name)
	}
	file := &File{text: text}
	for i := range in.Runs {
		r := &in.Runs[i]
		out := Run{Tool: cmp.Or(r.Tool.Driver.Name, "unnamed scanner")}
		for _, invocation := range r.Invocations {
			out.Failed = out.Failed || invocation.ExecutionSuccessful != nil && !*invocation.ExecutionSuccessful
			for _, notification := range invocation.ToolExecutionNotifications {
				out.Failed = out.Failed || notification.Level == "error"
			}
		}
		if r.Results == nil || out.Failed && len(r.Results) == 0 {
			return nil, fmt.Errorf("%s says that %s failed; read that scanner's log, and run it again", name, out.Tool)
		}
		out.Results = r.results()
		file.Runs = append(file.Runs, out)
	}
	return file, nil
}

func (r *inputRun) results() []Result {
	byID := map[string]*inputRule{}
	for _, component := range append(slices.Clone(r.Tool.Extensions), r.Tool.Driver) {
		for i := range component.Rules {
			byID[component.Rules[i].ID] = &component.Rules[i]
		}
	}
	var results []Result
	uses := map[string]int{}
	for i := range r.Results {
		in := &r.Results[i]
		if in.Kind == "pass" || in.Kind == "notApplicable" || in.BaselineState == "absent" {
			continue
		}
		id, rule := r.rule(in, byID)
		out := Result{Index: i, Rule: id, Message: r.message(in, rule), Severity: r.severity(in, rule), CWEs: cwes(in, rule), Fingerprint: fingerprint(in)}
		if title := rule.ShortDescription.Text; !strings.HasSuffix(title, id) {
			out.Title = title
		}
		if len(in.Locations) > 0 {
			out.Location, out.Snippet = r.location(in.Locations[0]), in.Locations[0].PhysicalLocation.Region.Snippet.Text
		}
		if !statesCredential(out.CWEs) && r.findsCredential(in, rule, &out) {
			out.CWEs = append(out.CWEs, hardCodedCredential)
		}
		if statesCredential(out.CWEs) {
			out.Message = withoutSnippet(out.Message, out.Snippet)
		}
		if len(in.CodeFlows) > 0 && len(in.CodeFlows[0].ThreadFlows) > 0 {
			for _, step := range in.CodeFlows[0].ThreadFlows[0].Locations {
				out.Trace = append(out.Trace, r.location(step.Location))
			}
		}
		for _, s := range in.Suppressions {
			if s.Status != "" && s.Status != "accepted" {
				out.Suppressed = ""
				break
			}
			out.Suppressed = cmp.Or(s.Justification, out.Suppressed, "suppressed in "+r.Tool.Driver.Name)
		}
		uses[out.Fingerprint]++
		results = append(results, out)
	}
	for i := range results {
		if uses[results[i].Fingerprint] > 1 {
			results[i].Fingerprint = ""
		}
	}
	return results
}

// rule trusts an id over an index, which can be stale.
func (r *inputRun) rule(in *inputResult, byID map[string]*inputRule) (string, *inputRule) {
	id := cmp.Or(in.RuleID, text(in.Rule.ID))
	rules := r.Tool.Driver.Rules
	if component := in.Rule.ToolComponent; component != nil {
		if extension := at(r.Tool.Extensions, component.Index); extension != nil {
			rules = extension.Rules
		}
	}
	indexed := at(rules, cmp.Or(in.Rule.Index, in.RuleIndex))
	switch {
	case indexed != nil && (id == "" || id == indexed.ID):
		return cmp.Or(indexed.ID, "unnamed-rule"), indexed
	case id != "" && byID[id] != nil:
		return id, byID[id]
	case indexed != nil && strings.HasPrefix(id, indexed.ID+"/"):
		return id, indexed
	}
	return cmp.Or(id, "unnamed-rule"), &inputRule{}
}

func at[T any](list []T, index *int) *T {
	if index == nil || *index < 0 || *index >= len(list) {
		return nil
	}
	return &list[*index]
}

// text spells a JSON string or number.
func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// texts spells a JSON list, or a single value.
func texts(value any) []string {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	words := make([]string, len(list))
	for i, item := range list {
		words[i] = text(item)
	}
	return words
}

// maxMessage bounds the bytes of a message, since its arguments could otherwise multiply them.
const maxMessage = 4000

func (r *inputRun) message(in *inputResult, rule *inputRule) string {
	m := in.Message
	rest := cmp.Or(m.Text, rule.MessageStrings[m.ID].Text, r.Tool.Driver.GlobalMessageStrings[m.ID].Text, m.Markdown, rule.ShortDescription.Text)
	var out strings.Builder
	for len(m.Arguments) > 0 && out.Len() < maxMessage {
		before, after, opened := strings.Cut(rest, "{")
		if !opened {
			break
		}
		out.WriteString(before)
		slot, tail, _ := strings.Cut(after, "}")
		if n, err := strconv.Atoi(slot); err == nil && at(m.Arguments, &n) != nil {
			out.WriteString(text(m.Arguments[n]))
			rest = tail
		} else {
			out.WriteByte('{')
			rest = strings.TrimPrefix(after, "{")
		}
	}
	whole := out.String() + rest
	return strings.ToValidUTF8(whole[:min(len(whole), maxMessage)], "")
}

func (r *inputRun) location(in inputLocation) finding.Location {
	artifact, span := in.PhysicalLocation.ArtifactLocation, in.PhysicalLocation.Region
	if listed := at(r.Artifacts, artifact.Index); listed != nil && artifact.URI == "" {
		artifact = listed.Location
	}
	path := artifact.URI
	const maxBases = 8 // they may form a loop
	for range maxBases {
		if artifact = r.OriginalURIBaseIDs[artifact.URIBaseID]; artifact.URI != "" && path != "" && !isAbsolute(path) {
			path = strings.TrimSuffix(artifact.URI, "/") + "/" + path
		}
	}
	if span.StartLine < 1 {
		return finding.Location{Path: path}
	}
	return finding.Location{Path: path, StartLine: span.StartLine, StartColumn: max(span.StartColumn, 0),
		EndLine: max(span.EndLine, span.StartLine), EndColumn: max(span.EndColumn, 0)}
}

// fingerprint joins a result's fingerprints. One with a space in it is a notice, such as "requires login".
func fingerprint(in *inputResult) string {
	for _, prints := range []map[string]any{in.Fingerprints, in.PartialFingerprints} {
		var values []string
		for _, key := range slices.Sorted(maps.Keys(prints)) {
			if value := text(prints[key]); value != "" && !strings.Contains(value, " ") {
				values = append(values, value)
			}
		}
		if values != nil {
			return strings.Join(values, " ")
		}
	}
	return ""
}
