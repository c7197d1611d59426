// Package toolcall finds the acts of a call of any client's tool, from its name and its input.
package toolcall

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/shell"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A Call is one use of a tool.
type Call struct {
	Tool string
	// Input is decoded JSON: an object, unless the client or the model erred.
	Input any
}

type family int

const (
	other family = iota
	runs
	reads
	writes
	patches
	deletes
	fetches
	// plans stay within the conversation. A subagent's own calls come to the hook in their turn.
	plans
)

func (c Call) family() family {
	switch tool := strings.ToLower(c.Tool); {
	case wording.Among(tool, "bash shell powershell monitor run_shell_command run_terminal_cmd exec_command local_shell shell_command"):
		return runs
	case wording.Among(tool, "read read_file read_many_files grep grep_search search_file_content notebookread"):
		return reads
	case wording.Among(tool, "write edit multiedit notebookedit write_file replace strreplace edit_file search_replace"):
		return writes
	case tool == "apply_patch" || tool == "applypatch":
		return patches
	case tool == "delete" || tool == "delete_file":
		return deletes
	case wording.Among(tool, "webfetch web_fetch websearch google_web_search web_search"):
		return fetches
	case wording.Among(tool, "glob ls list_directory agent task todowrite write_todos update_plan askuserquestion enterplanmode exitplanmode skill toolsearch taskcreate taskupdate tasklist taskget taskoutput taskstop sendmessage bashoutput killshell"):
		return plans
	}
	return other
}

// IsPlain reports whether the tool only ever reads or plans.
func (c Call) IsPlain() bool { return c.family() == reads || c.family() == plans }

// Echoes reports whether the tool's result only repeats what the agent wrote.
func (c Call) Echoes() bool { return c.family() == writes || c.family() == patches }

// Leaves calls visit with each string and number in decoded JSON, in a stable order, and with the key that it stands under.
func Leaves(value any, visit func(key, text string)) { leaves("", value, visit) }

func leaves(key string, value any, visit func(key, text string)) {
	switch value := value.(type) {
	case string:
		visit(key, value)
	case json.Number:
		visit(key, value.String())
	case []any:
		for _, item := range value {
			leaves(key, item, visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			leaves(strings.Join(wording.Parts(name), "_"), value[name], visit)
		}
	}
}

// fields returns the input's texts under some keys, which are in snake case.
func (c Call) fields(keys string) (texts []string) {
	Leaves(c.Input, func(key, text string) {
		if wording.Among(key, keys) {
			texts = append(texts, text)
		}
	})
	return texts
}

func (c Call) field(keys string) string { return strings.Join(c.fields(keys), "\n") }

const (
	pathKeys    = "file_path path paths notebook_path absolute_path target_file file files filename filepath relative_path"
	contentKeys = "content contents new_string new_text new_source code_edit file_text text"
)

// command returns a shell command, which some clients give as a list of arguments.
func (c Call) command() string {
	words := c.fields("command cmd")
	if len(words) == 1 {
		return words[0]
	}
	for i, word := range words {
		words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

// Subject returns the command, path or address that the call is about, or else all its texts.
func (c Call) Subject() string {
	if c.family() == runs {
		return c.command()
	}
	if texts := c.fields(pathKeys + " url"); len(texts) > 0 {
		return strings.Join(texts, " ")
	}
	var texts []string
	Leaves(c.Input, func(key, text string) { texts = append(texts, key+"="+text) })
	return strings.Join(texts, " ")
}

// Observe reports the call's acts.
func (c Call) Observe(o *observe.Observer) {
	paths := c.fields(pathKeys)
	switch family := c.family(); {
	case c.Tool == "", (family == runs || family == patches) && len(c.fields("command cmd patch input")) == 0 && !strings.EqualFold(c.Tool, "monitor"),
		(family == writes || family == deletes) && len(paths) == 0:
		o.Add(effect.Unchecked, "does not say what it would run or change")
	case family == runs:
		c.run(o)
	case family == reads:
		for _, name := range append(paths, c.fields("include")...) {
			o.Read(name)
		}
	case family == writes:
		for _, name := range paths {
			c.write(o, name)
		}
	case family == patches:
		shell.ObservePatch(o, c.field("command patch input"))
	case family == deletes:
		for _, name := range paths {
			o.Delete(name, true)
		}
	case family == fetches && len(c.fields("url")) > 0:
		o.Fetch(observe.Literal(c.field("url")))
	case family == fetches:
		fetchAll(o, c.field("prompt query"))
	case family == other:
		c.guess(o)
	}
}

func (c Call) run(o *observe.Observer) {
	if folder := c.field("workdir cwd dir_path directory working_directory"); folder != "" {
		o.Cwd = o.Path(folder)
	}
	if strings.EqualFold(c.Tool, "powershell") {
		shell.ObservePowerShell(o, c.command())
	} else {
		shell.Observe(o, c.command())
	}
}

func (c Call) write(o *observe.Observer, name string) {
	content := observe.Literal(c.field(contentKeys))
	olds, news := c.fields("old_string old_text"), c.fields("new_string new_text")
	if len(olds) == 0 || len(olds) != len(news) {
		o.Write(name, content)
		return
	}
	o.Change(name, content, func(text string) string {
		for i, old := range olds {
			if !strings.Contains(text, old) {
				text += "\n" + old
			}
			text = strings.Replace(text, old, news[i], 1)
		}
		return text
	})
}

func fetchAll(o *observe.Observer, text string) {
	for field := range strings.FieldsSeq(text) {
		if at := strings.Index(field, "http"); at >= 0 && strings.Contains(field, "://") && o.Step() {
			o.Fetch(observe.Literal(strings.TrimRight(field[at:], `.,;)"'`)))
		}
	}
}
