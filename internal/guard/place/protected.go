package place

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/wording"
)

// HookVariables turn a client's hooks off, or move its settings or the guard's state.
const HookVariables = "CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME GEMINI_CLI_SYSTEM_SETTINGS_PATH SLUICE_STATE_DIR"

const (
	clientFolders = ".claude .codex .cursor .gemini"
	// workingParts are the entries of a client's folder that agents write in the course of their work.
	workingParts = "plans projects worktrees todos tasks tmp memories memory rules"
	// settingsElsewhere lie outside the clients' folders.
	settingsElsewhere = ".mcp.json .claude.json .vscode/mcp.json claude_desktop_config.json managed-settings.json managed-settings.d " +
		"/etc/claude-code /etc/codex /etc/cursor /etc/gemini-cli application?support/claudecode application?support/cursor/hooks.json application?support/geminicli " +
		"program?files/claudecode programdata/cursor programdata/gemini-cli .config/sluice .local/state/sluice"
	// usualSettings are looked for on disk, to know them by identity and to know which folders hold them.
	usualSettings = ".claude/settings.json .claude/settings.local.json .codex/hooks.json .codex/config.toml .cursor/hooks.json .cursor/mcp.json .gemini/settings.json .mcp.json .claude.json"
)

// IsSettings reports whether a path is, or leads to, hook, MCP or agent settings, or the guard's own files.
func (m *Map) IsSettings(name string) bool {
	for _, spelling := range m.spellings(name) {
		if m.isSettings(spelling) {
			return true
		}
	}
	// A hard link, or the file that settings are a link to, has a name of its own.
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return slices.ContainsFunc(m.identities(), func(known os.FileInfo) bool { return os.SameFile(info, known) })
	}
	return false
}

func (m *Map) isSettings(name string) bool {
	for _, own := range m.own {
		if Within(name, own) || path.Base(name) == path.Base(own) && Within(name, m.follow(own)) {
			return true
		}
	}
	if strings.TrimSuffix(strings.ToLower(path.Base(name)), ".exe") == "sluice" && slices.ContainsFunc(m.programs, func(folder string) bool { return clean(folder) == path.Dir(name) }) {
		return true
	}
	for _, folder := range m.moved {
		if Within(name, folder) {
			name = "/.claude" + name[len(folder):]
		}
	}
	parts := split(name)
	for i, part := range parts {
		if !holdsAny([]string{part}, clientFolders) {
			continue
		}
		// A Markdown file there is a note, which the persistence rule weighs.
		if rest := parts[i+1:]; len(rest) == 0 || !wording.Among(rest[0], workingParts) && path.Ext(rest[0]) != ".md" {
			return true
		}
	}
	// Behind a folder that only running the command would tell, a file's own name must do.
	if n := len(parts); n >= 2 && strings.Contains(parts[n-2], Unknown) && wording.Among(parts[n-1], "settings.local.json hooks.json guard.toml") {
		return true
	}
	return holdsAny(parts, settingsElsewhere)
}

func (m *Map) usualPaths() []string {
	paths := slices.Clone(m.own)
	for name := range strings.SplitSeq(usualSettings, " ") {
		paths = append(paths, m.Home+"/"+name, m.Project+"/"+name)
	}
	return paths
}

func (m *Map) identities() []os.FileInfo {
	if m.known == nil {
		m.known = []os.FileInfo{}
		for _, name := range m.usualPaths() {
			if info, err := os.Stat(name); err == nil {
				m.known = append(m.known, info)
			}
		}
	}
	return m.known
}

// SettingsUnder returns the settings that exist under a folder, which go where it goes.
func (m *Map) SettingsUnder(folder string) (found []string) {
	folders := m.spellings(folder)
	for _, name := range m.usualPaths() {
		if !slices.ContainsFunc(folders, func(folder string) bool { return Within(name, folder) }) {
			continue
		}
		if _, err := os.Lstat(name); err == nil {
			found = append(found, name)
		}
	}
	return found
}

// IsSluicePolicy reports whether a path is one of a repository's files that can hide findings.
func (m *Map) IsSluicePolicy(name string) bool {
	return slices.ContainsFunc(m.spellings(name), func(spelling string) bool { return holdsAny(split(spelling), ".sluice .sluiceignore") })
}
