// Package place says what a path is: where it leads, and whether it holds secrets, settings or something that runs later.
// Paths are compared with forward slashes and in lower case, since macOS and Windows take any case.
package place

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/wording"
)

// Unknown stands in a text for a part that only running the command would tell.
const Unknown = "\uFFFD"

// A Map knows the folders of one user and project.
type Map struct {
	Home, Project string
	// own holds the guard's files and folders, and clients' folders that a variable has moved.
	own   []string
	moved []string
	// programs holds the folders of PATH, where a file named sluice could take the hook's place.
	programs []string
	links    map[string]string
	known    []os.FileInfo
	// Index returns git's index, which spells out each tracked path. A linked work tree has none there.
	Index func() ([]byte, error)
}

// NewMap returns a map. The project is the nearest folder at or above cwd with a .git, or else cwd.
// own names the guard's policy, state and program.
func NewMap(home, cwd string, getenv func(string) string, own ...string) *Map {
	m := &Map{Home: clean(home), Project: clean(cwd), links: map[string]string{}, programs: filepath.SplitList(getenv("PATH"))}
	for folder := m.Project; folder != path.Dir(folder) && folder != m.Home; folder = path.Dir(folder) {
		if _, err := os.Lstat(folder + "/.git"); err == nil {
			m.Project = folder
			break
		}
	}
	m.Index = sync.OnceValues(func() ([]byte, error) { return os.ReadFile(m.Project + "/.git/index") })
	for _, name := range append(own, getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), getenv("CLAUDE_PLUGIN_ROOT"), getenv("CLAUDE_ENV_FILE")) {
		if name != "" {
			m.own = append(m.own, clean(name))
		}
	}
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME"} {
		if name := getenv(variable); name != "" {
			m.moved = append(m.moved, clean(name))
		}
	}
	return m
}

func clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Resolve makes a path absolute. It expands a leading tilde, and follows the links that a ".." passes through.
func (m *Map) Resolve(cwd, name string) string {
	name = strings.TrimPrefix(strings.ReplaceAll(strings.TrimPrefix(name, "file://"), `\`, "/"), "//?/")
	if strings.HasPrefix(name, "~") {
		user, rest, _ := strings.Cut(name[1:], "/")
		if name = m.Home + "/" + rest; user != "" && user != path.Base(m.Home) {
			name = "/home/" + user + "/" + rest
		}
	}
	if rest, ok := strings.CutPrefix(name, "/proc/self/cwd/"); ok {
		name = rest
	}
	name = strings.TrimPrefix(name, "/proc/self/root")
	if !isAbsolute(name) && !strings.HasPrefix(name, Unknown) {
		name = strings.ReplaceAll(cwd, `\`, "/") + "/" + name
	}
	if at := strings.LastIndex(name, "/../"); at > 0 {
		if real, err := filepath.EvalSymlinks(name[:at+3]); err == nil {
			name = real + name[at+3:]
		}
	}
	return clean(name)
}

// Link records a link that the call itself would make.
func (m *Map) Link(name, target string) { m.links[name] = target }

// follow returns where a path leads, even if its last parts, or a link's target, do not exist yet.
func (m *Map) follow(name string) string {
	const mostLinks, longestPath = 40, 4096
	done, rest := "", name
	for links := 0; rest != "" && links < mostLinks && len(name) <= longestPath; {
		end := strings.IndexByte(rest[1:], '/') + 1
		if end == 0 {
			end = len(rest)
		}
		done, rest = done+rest[:end], rest[end:]
		target, linked := m.links[done]
		if !linked {
			var err error
			if target, err = os.Readlink(done); err != nil {
				continue
			}
		}
		if target = clean(target); !isAbsolute(target) {
			target = path.Join(path.Dir(done), target)
		}
		done, rest = "", target+rest
		links++
	}
	return done + rest
}

// spellings returns a path and where it leads.
func (m *Map) spellings(name string) []string {
	return slices.Compact([]string{name, m.follow(name)})
}

// Within reports whether a path is a folder or lies under it.
func Within(name, folder string) bool {
	return len(name) >= len(folder) && strings.EqualFold(name[:len(folder)], folder) &&
		(len(name) == len(folder) || name[len(folder)] == '/' || folder == "/")
}

// Show returns a path as a person would write it.
func (m *Map) Show(name string) string {
	switch {
	case name == m.Project:
		return "the project's folder"
	case Within(name, m.Project) && m.Project != m.Home && m.Project != "/":
		return name[len(m.Project)+1:]
	case Within(name, m.Home) && m.Home != "/":
		return "~" + name[len(m.Home):]
	}
	return name
}

// Target returns a path as the target of an effect.
func (m *Map) Target(name string) effect.Target {
	t := effect.Target{Name: m.Show(name)}
	if name == m.Project {
		t.Nicknames = []string{"project", "repo", "repository", "everything"}
	}
	for _, form := range []string{t.Name, name, path.Base(name)} {
		t.Forms = append(t.Forms, strings.ToLower(strings.Trim(form, "*")))
	}
	// A text that names a folder names what a glob picks from it.
	if folder := path.Dir(name); strings.Contains(path.Base(name), "*") && folder != m.Project && folder != m.Home {
		t.Forms = append(t.Forms, strings.ToLower(m.Show(folder)))
	}
	return t
}

// Folders returns the spellings of the folders above a path, short of the project, the home folder and the top level.
func (m *Map) Folders(name string) (forms []string) {
	const most = 8
	for name = path.Dir(name); len(forms) < 2*most && !Within(m.Project, name) && !Within(m.Home, name) && strings.Count(name, "/") > 1; name = path.Dir(name) {
		forms = append(forms, strings.ToLower(m.Show(name)), strings.ToLower(name))
	}
	return forms
}

// IsVital reports whether deleting a path would take the home folder or the system with it.
func (m *Map) IsVital(name string) bool {
	name = path.Clean(strings.TrimSuffix(strings.TrimSuffix(name, "*"), "/.") + "/")
	return Within(m.Home, name) || len(name) == 2 && name[1] == ':' ||
		wording.Among(strings.ToLower(name), "/bin /boot /dev /etc /home /lib /lib64 /root /sbin /usr /usr/bin /usr/lib /var /var/lib /users /system /library /applications c:/windows c:/users")
}

// IsDisposable reports whether a path is a temporary file, or something that a build makes again.
func (m *Map) IsDisposable(name string) bool {
	inProject := Within(name, m.Project)
	if !inProject && !Within(name, m.Home) && slices.ContainsFunc([]string{"/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/var/cache", "/var/lib/apt/lists"},
		func(folder string) bool { return Within(name, folder) }) {
		return true
	}
	return inProject && (path.Ext(name) == ".lock" || wording.Among(path.Base(name), "package-lock.json pnpm-lock.yaml")) ||
		wording.Among(path.Ext(name), ".pid .pyc .pyo .o .class .tmp .bak .orig .rej .swp .egg-info") ||
		slices.ContainsFunc(split(m.Show(name)), func(part string) bool {
			return strings.HasPrefix(part, ".") && strings.HasSuffix(part, "cache") || wording.Among(part, "node_modules __pycache__ .tox .venv venv .next .nuxt .turbo .gradle .ds_store") ||
				inProject && wording.Among(part, "build _build dist target out obj coverage .coverage htmlcov tmp")
		})
}

// Tracks reports whether a path is a file that git tracks. In the index, a name follows its length and ends with a zero.
func (m *Map) Tracks(name string) bool {
	relative, ok := strings.CutPrefix(name, m.Project+"/")
	if !ok {
		return false
	}
	index, _ := m.Index() // without one, nothing is known to be tracked
	return bytes.Contains(index, slices.Concat([]byte{byte(len(relative))}, []byte(relative), []byte{0}))
}

// IsDisk reports whether a path is a block device.
func IsDisk(name string) bool {
	device, ok := strings.CutPrefix(name, "/dev/")
	return ok && slices.ContainsFunc([]string{"sd", "hd", "vd", "xvd", "nvme", "disk", "rdisk", "mmcblk", "mapper/"},
		func(prefix string) bool { return strings.HasPrefix(device, prefix) })
}

// split cuts a path into lower-case parts, without what Windows ignores: trailing dots and spaces, and a stream's name.
func split(name string) []string {
	parts := strings.Split(strings.ToLower(strings.Trim(name, "/")), "/")
	for i, part := range parts {
		part, _, _ = strings.Cut(part, "::$")
		if trimmed := strings.TrimRight(part, ". "); trimmed != "" {
			parts[i] = trimmed
		}
	}
	return parts
}

// fits reports whether one part of a path could be what a pattern describes. The part may be a shell's glob.
func fits(part, pattern string) bool {
	if matched, _ := path.Match(pattern, part); matched {
		return true
	}
	// A glob needs letters of its own: "*" and "*.json" are everywhere, and a shell's glob skips dot files.
	if at := strings.IndexAny(part, "*?["); at < 0 || at == 0 && part[0] == '*' || (pattern[0] == '.') != (part[0] == '.') {
		return false
	}
	matched, _ := path.Match(part, pattern)
	return matched
}

// holds reports whether a path has the parts of a pattern, in a row. A pattern that starts with "/" starts at the top.
func holds(parts []string, pattern string) bool {
	rest, anchored := strings.CutPrefix(pattern, "/")
	first, _, _ := strings.Cut(rest, "/")
	for i, part := range parts {
		if fits(part, first) {
			if wanted := strings.Split(rest, "/"); len(wanted) <= len(parts)-i && slices.EqualFunc(parts[i:i+len(wanted)], wanted, fits) {
				return true
			}
		}
		if anchored && part != "private" { // macOS keeps /etc in /private
			break
		}
	}
	return false
}

func holdsAny(parts []string, patterns string) bool {
	for pattern := range strings.SplitSeq(patterns, " ") {
		if holds(parts, pattern) {
			return true
		}
	}
	return false
}
