// Package install adds the guard's hooks to a client's settings, and takes them out again.
// It edits the file's syntax tree, so that other entries, their order and their comments stay as they were.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/sluice/sluice/internal/atomicfile"
	"github.com/sluice/sluice/internal/guard/client"
)

// fileUnder returns a client's settings file under a project's or the user's home folder.
func fileUnder(c client.Client, folder string) string {
	name := "hooks.json"
	if c == client.Claude || c == client.Gemini {
		name = "settings.json"
	}
	return filepath.Join(folder, "."+string(c), name)
}

// ProjectFile returns a client's settings file in a project. A repository could aim a link there at any file, so one that leads out is refused.
func ProjectFile(c client.Client, project string) (string, error) {
	root, err := os.OpenRoot(project)
	if err != nil {
		return "", err
	}
	defer root.Close()
	file := fileUnder(c, project)
	if _, err := root.Stat(fileUnder(c, ".")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s cannot be used: %w; make it a file within the project, or use --scope user", file, errors.Unwrap(err))
	}
	return file, nil
}

// UserFile returns a client's settings file for the user, whose folder a variable may have moved.
func UserFile(c client.Client, home string, getenv func(string) string) string {
	file := fileUnder(c, home)
	switch moved := getenv(map[client.Client]string{client.Claude: "CLAUDE_CONFIG_DIR", client.Codex: "CODEX_HOME", client.Gemini: "GEMINI_CLI_HOME"}[c]); {
	case moved == "":
		return file
	case c == client.Gemini:
		return fileUnder(c, moved)
	default:
		return filepath.Join(moved, filepath.Base(file))
	}
}

// timeoutSeconds is above the longest that the guard and a judge take together.
const timeoutSeconds = 30

type handler struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Command string `json:"command"`
	Matcher string `json:"matcher,omitempty"`
	Timeout int    `json:"timeout"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

// An entry is one item in the list of an event's hooks.
type entry struct {
	event string
	item  any
}

func entries(c client.Client, program string) (all []entry) {
	h := handler{Type: "command", Command: quote(program) + " guard hook --client " + string(c), Timeout: timeoutSeconds}
	events, everyTool := []string{"UserPromptSubmit", "PreToolUse", "PostToolUse"}, "*"
	switch c {
	case client.Claude:
		events = append(events, "PostToolUseFailure")
	case client.Codex:
		everyTool = ".*"
	case client.Gemini:
		events, h.Name, h.Timeout = []string{"BeforeAgent", "BeforeTool", "AfterTool"}, "sluice", 1000*timeoutSeconds
	case client.Cursor:
		h.Type = ""
		for _, event := range []string{"beforeSubmitPrompt", "beforeShellExecution", "beforeMCPExecution", "postToolUse", "postToolUseFailure"} {
			all = append(all, entry{event, h})
		}
		// Cursor cannot ask on this event, so shell and MCP calls are left to their own.
		h.Matcher = "^(Read|Grep|Write|Edit|StrReplace|MultiEdit|ApplyPatch|Delete|WebFetch)$"
		return append(all, entry{"preToolUse", h})
	}
	for _, event := range events {
		g := group{Hooks: []handler{h}}
		if strings.Contains(event, "Tool") {
			g.Matcher = everyTool
		}
		all = append(all, entry{event, g})
	}
	return all
}

// quote prepares a program's path for the shell that the client hands it to.
func quote(program string) string {
	program = filepath.ToSlash(program)
	if !strings.ContainsAny(program, " \t\n'\"`$&|;<>()*?[]{}#!~\\") {
		return program
	}
	return "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
}

// Add puts the hooks in a settings file, in place of any that it put there before. It reports whether the file changed.
func Add(c client.Client, file, program string) (bool, error) {
	return edit(file, func(s *settings) error {
		if c == client.Cursor {
			s.ensure(s.root, "version", 1, 1)
		}
		return s.replace(entries(c, program))
	})
}

// TurnedOff returns the setting by which a file stops every hook, or "".
func TurnedOff(file string) string {
	text, _ := os.ReadFile(file) // Add has reported a file that cannot be read
	s, err := parse(text)
	if err != nil {
		return ""
	}
	for pointer, off := range map[string]string{"/disableAllHooks": "true", "/hooksConfig/enabled": "false"} {
		if found := s.tree.Find(pointer); found != nil && found.Value.Kind() == hujson.Literal(off).Kind() {
			return strings.ReplaceAll(pointer[1:], "/", ".")
		}
	}
	return ""
}

// Remove takes the hooks out of a settings file. It reports whether the file changed.
func Remove(file string) (bool, error) {
	return edit(file, func(s *settings) error { return s.replace(nil) })
}

func edit(file string, change func(*settings) error) (changed bool, err error) {
	// Settings are often a link into a folder of dotfiles, which must stay one.
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	} else if _, err := os.Readlink(file); err == nil {
		return false, fmt.Errorf("%s is a link to nothing; repair or delete it", file)
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
	}
	before, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	s, err := parse(before)
	if err != nil {
		return false, fmt.Errorf("%s is left as it was: %w; repair it and try again", file, err)
	}
	unchanged := s.pack()
	if err := change(s); err != nil {
		return false, fmt.Errorf("%s is left as it was: %w; repair it and try again", file, err)
	}
	after := s.pack()
	if bytes.Equal(after, unchanged) {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return false, err
	}
	return true, atomicfile.Write(file, after, mode)
}
