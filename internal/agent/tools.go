package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/lookup"
)

const (
	// maxResult is the most tokens of one tool's result.
	maxResult = 8000
	// longestMatch is the most bytes shown of a line that a search found.
	longestMatch = 240
	// longestPattern keeps a search's cost in proportion to the code.
	longestPattern = 500
	// maxDefinitions is how many definitions of one name are shown in full.
	maxDefinitions = 3
)

// Tools describes the six tools.
func Tools() []llm.Tool {
	tool := func(name, description, properties, required string) llm.Tool {
		return llm.Tool{Name: name, Description: description,
			Schema: json.RawMessage(`{"type":"object","properties":{` + properties + `},"required":[` + required + `]}`)}
	}
	const name, under = `"name":{"type":"string"}`, `"path":{"type":"string"}`
	return []llm.Tool{
		tool("read_file", "Read numbered lines of a file.", under+`,"start_line":{"type":"integer"},"end_line":{"type":"integer"}`, `"path"`),
		tool("search_code", "Find lines that match an RE2 pattern. path limits it to a file, folder or glob.", `"pattern":{"type":"string"},`+under, `"pattern"`),
		tool("list_files", "List the files, or those in a folder or glob.", under, ""),
		tool("find_definition", "Show the code of a function or class.", name, `"name"`),
		tool("find_callers", "List the calls and other uses of a function.", name, `"name"`),
		tool("list_entrypoints", "List the routes with their guards, or those of a file, folder or URL prefix.", under, ""),
	}
}

// A Toolbox runs the tools for one agent.
type Toolbox struct {
	x                  *lookup.Index
	readLines, matches int
	read, failed       map[string]bool
}

// NewToolbox bounds the lines of one read and the matches of one search.
func NewToolbox(x *lookup.Index, readLines, matches int) *Toolbox {
	return &Toolbox{x, readLines, matches, map[string]bool{}, map[string]bool{}}
}

type arguments struct {
	Path, Pattern, Name string
	// Small models write numbers as strings, which json.Number takes too.
	Start json.Number `json:"start_line"`
	End   json.Number `json:"end_line"`
}

// Call runs one tool. The result is fenced, and has at most about room tokens.
func (b *Toolbox) Call(ctx context.Context, name string, raw json.RawMessage, room int) (string, error) {
	run := map[string]func(context.Context, arguments) (string, error){
		"read_file": b.readFile, "search_code": b.searchCode, "list_files": b.listFiles,
		"find_definition": b.findDefinition, "find_callers": b.findCallers, "list_entrypoints": b.listEntrypoints,
	}
	if run[name] == nil {
		return "", fmt.Errorf("there is no such tool; use %s", strings.Join(slices.Sorted(maps.Keys(run)), ", "))
	}
	var args arguments
	if err := json.Unmarshal(raw, &args); err != nil {
		return "", b.note(name, errors.New("the arguments do not fit the tool's schema"))
	}
	text, err := run[name](ctx, args)
	if b.note(name, err) != nil {
		return "", err
	}
	kept := Cut(text, min(room, maxResult))
	if len(kept) < len(text) {
		return Fence(kept) + "\nThe result was cut short here. Ask for less.", nil
	}
	return Fence(kept), nil
}

// note keeps track of the tools whose last call failed.
func (b *Toolbox) note(tool string, err error) error {
	if b.failed[tool] = true; err == nil {
		delete(b.failed, tool)
	}
	return err
}

func (b *Toolbox) filesRead() []string { return slices.Sorted(maps.Keys(b.read)) }

// Cut returns as many of a text's first lines as fit in some tokens.
func Cut(text string, tokens int) string {
	end := 0
	for line := range strings.Lines(text) {
		if tokens -= llm.EstimateTokens(line); tokens < 0 {
			break
		}
		end += len(line)
	}
	return text[:end]
}

func (b *Toolbox) readFile(_ context.Context, args arguments) (string, error) {
	text, err := b.x.Text(args.Path)
	if err != nil {
		return "", fmt.Errorf("cannot read that path: %w; list_files shows what there is", err)
	}
	start, _ := args.Start.Int64()
	end, _ := args.End.Int64()
	if start > int64(max(len(text.Lines), 1)) {
		return "", fmt.Errorf("the file has only %d lines", len(text.Lines))
	}
	first := int(max(start, 1))
	last := first + b.readLines - 1
	if end >= int64(first) && end < int64(last) {
		last = int(end)
	}
	b.read[text.Path] = true
	return text.Listing(first, last), nil
}

// under accepts the paths in a file, folder or glob.
func under(place string) func(string) bool {
	place = strings.TrimPrefix(path.Clean("/"+strings.TrimSpace(place)), "/")
	folder, pattern, deep := strings.Cut(place, "**/")
	return func(name string) bool {
		whole, _ := path.Match(place, name)
		base, _ := path.Match(cmp.Or(pattern, place), path.Base(name))
		return place == "" || whole || strings.HasPrefix(name, strings.TrimSuffix(place, "/**")+"/") || name == place ||
			base && (!deep || strings.HasPrefix(name, folder))
	}
}

func (b *Toolbox) searchCode(ctx context.Context, args arguments) (string, error) {
	if args.Pattern == "" || len(args.Pattern) > longestPattern {
		return "", fmt.Errorf("give a pattern of 1 to %d characters", longestPattern)
	}
	pattern, err := regexp.Compile(args.Pattern)
	if err != nil {
		return "", errors.New("the pattern is not valid RE2; put a backslash before each literal bracket")
	}
	keep := under(args.Path)
	if !slices.ContainsFunc(b.x.Paths(), keep) {
		return "", errors.New("no scanned file lies under that path")
	}
	return cmp.Or(b.search(ctx, pattern, keep, nil), "No line matches."), nil
}

// search lists the matches, less those at the places in skip.
func (b *Toolbox) search(ctx context.Context, pattern *regexp.Regexp, keep func(string) bool, skip map[string]bool) string {
	var out strings.Builder
	count := 0
	for match := range b.x.Search(ctx, pattern, keep) {
		if skip[Place(match.Text.Path, match.Line)] {
			continue
		}
		if count++; count > b.matches {
			out.WriteString("There are more matches than these; narrow the search.\n")
			break
		}
		out.WriteString(hit(match.Text, match.Line) + "\n")
	}
	return out.String()
}

// Place writes a file and line.
func Place(path string, line int) string { return fmt.Sprintf("%s:%d", inert.Visible(path), line) }

func hit(text *lookup.Text, line int) string {
	code := strings.TrimSpace(text.Lines[line-1])
	if len(code) > longestMatch {
		code = strings.ToValidUTF8(code[:longestMatch], "") + " [...]"
	}
	return "- " + Place(text.Path, line) + "|" + inert.Visible(code)
}

func (b *Toolbox) listFiles(_ context.Context, args arguments) (string, error) {
	var lines []string
	keep := under(args.Path)
	for _, name := range b.x.Paths() {
		if keep(name) && (args.Path != "" || b.x.Role(name) != lookup.Dependency) {
			lines = append(lines, "- "+inert.Visible(name))
		}
	}
	return list(lines, 4*b.matches, "No scanned file lies under that path."), nil
}

func list(lines []string, most int, none string) string {
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("There are %d more; give a narrower path.", len(lines)-most))
	}
	return cmp.Or(strings.Join(lines, "\n"), none)
}

// mentions matches a name as a whole word.
func mentions(name string) (*regexp.Regexp, error) {
	short := lookup.ShortName(name)
	if short == "" || len(short) > longestPattern {
		return nil, errors.New("give the name of a function or class")
	}
	return regexp.Compile(`(^|\W)` + regexp.QuoteMeta(short) + `($|\W)`)
}

func isCode(name string) bool { return !lookup.IsProse(name) }

func (b *Toolbox) findDefinition(ctx context.Context, args arguments) (string, error) {
	name := strings.TrimSuffix(strings.TrimSpace(args.Name), "()")
	pattern, err := mentions(name)
	if err != nil {
		return "", err
	}
	definitions := b.x.Named(name)
	if len(definitions) == 0 {
		return "No function or class of that name is known; it may be a variable, or a library's.\n" + b.search(ctx, pattern, isCode, nil), nil
	}
	var out strings.Builder
	for i, d := range definitions[:min(len(definitions), b.matches)] {
		text, err := b.x.Text(d.Path)
		switch {
		case err != nil:
			return "", err
		case i < maxDefinitions:
			first := text.Preamble(d.First)
			b.read[d.Path] = true
			out.WriteString(text.Listing(first, min(d.Last, first+b.readLines-1)))
		default:
			out.WriteString("- also at " + Place(d.Path, d.First) + "\n")
		}
	}
	return out.String(), nil
}

func (b *Toolbox) findCallers(ctx context.Context, args arguments) (string, error) {
	name := strings.TrimSuffix(strings.TrimSpace(args.Name), "()")
	pattern, err := mentions(name)
	if err != nil {
		return "", err
	}
	var calls []string
	shown := map[string]bool{}
	for _, d := range b.x.Named(name) {
		shown[Place(d.Path, d.First)] = true
		for _, call := range d.Callers {
			place := Place(call.From.Path, call.Line)
			if text, err := b.x.Text(call.From.Path); err == nil && !shown[place] && call.Line <= len(text.Lines) {
				shown[place] = true
				calls = append(calls, hit(text, call.Line)+"   (in "+inert.Visible(cmp.Or(call.From.Name, "an unnamed function"))+")")
			}
		}
	}
	return "Calls:\n" + list(calls, b.matches, "None was resolved. A framework, a callback or reflection may still call it.") +
		"\nOther lines with the name:\n" + cmp.Or(b.search(ctx, pattern, isCode, shown), "None."), nil
}

func (b *Toolbox) listEntrypoints(_ context.Context, args arguments) (string, error) {
	var lines []string
	keep := under(args.Path)
	for _, route := range b.x.Routes() {
		if keep(route.Location.Path) || strings.HasPrefix(route.Path, args.Path) {
			lines = append(lines, Route(route))
		}
	}
	return list(lines, 2*b.matches, "The analyzer knows no route there. It may not know the framework: search for where routes are registered."), nil
}

// Route describes an entry point on one line.
func Route(r finding.Route) string {
	return inert.Visible(fmt.Sprintf("- %s %s at %s, guards: %s", r.Method, cmp.Or(r.Path, r.Handler),
		Place(r.Location.Path, r.Location.StartLine), cmp.Or(strings.Join(r.Guards, ", "), "none seen")))
}
