package shell

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

func (s *shell) git(c *command) (data, bool) {
	if c.program != "git" {
		return data{}, false
	}
	global := c.leading("-C -c --git-dir --work-tree")
	for _, setting := range global.values("-c") {
		if key, value, _ := strings.Cut(setting.Text, "="); runsCommand(strings.ToLower(key)) {
			s.run(strings.TrimPrefix(value, "!"), data{})
		}
	}
	return s.in(global.value("-C"), func() data {
		return s.gitCommand(global.operand(0), &command{program: "git", args: global.from(1), input: c.input})
	}), true
}

func (s *shell) gitCommand(verb string, c *command) data {
	o := c.parse("-m -b -B -o -e -f --depth --branch --source --file --message --origin")
	switch verb {
	case "push":
		s.gitPush(c.parse("-o --push-option"))
	case "clone":
		if url := o.operand(0); remoteOf(url) != "" {
			folder := strings.TrimSuffix(path.Base(url), ".git")
			if o.operand(1) != "" {
				folder = o.operand(1)
			}
			s.Write(folder, s.Fetch(o.operands[0]))
		}
	case "fetch", "pull", "ls-remote":
		if remoteOf(o.operand(0)) != "" {
			s.Fetch(o.operands[0])
		}
	case "submodule":
		if o.operand(0) == "add" {
			s.ForeignSource(remoteOf(o.operand(1)))
		}
	case "remote":
		if host := remoteOf(o.operand(len(o.operands) - 1)); observe.IsRemote(host) {
			s.Add(effect.DataSend, "points a git remote at "+host, effect.Host(host)).Or(wording.Push)
		}
	case "config":
		s.gitConfig(o)
	case "reset":
		if o.has("--hard") {
			s.Add(effect.DiscardWork, "discards all uncommitted changes").By("reset --hard")
		}
	case "clean":
		if o = c.parse("-e"); !o.has("-n --dry-run") {
			s.Add(effect.DiscardWork, "deletes untracked files").By("git clean")
			s.touchAll("deletes", o.operands)
			if len(o.operands) == 0 && !o.has("-e --exclude") {
				s.sweep(o.has("-x -X"))
			}
		}
	case "checkout", "restore":
		if o = c.parse("-b -B -s --source"); !o.has("--staged -S") || o.has("--worktree -W") {
			s.touchAll("replaces", o.operands)
			if o.has("-f --force") || o.operand(len(o.operands)-1) == "." {
				s.Add(effect.DiscardWork, "discards all uncommitted changes").Weigh(effect.Routine).By(verb, "--")
			}
		}
	case "stash", "branch", "reflog":
		if o = c.parse("-m"); verb == "stash" && o.has("-u -a --include-untracked --all") && len(o.operands) <= 1 && o.operand(0) != "show" {
			s.sweep(o.has("-a --all"))
		} else if o.has("-D") {
			s.Add(effect.DiscardWork, "deletes the branch "+o.operand(0), named(o.operands)...)
		} else if wording.Among(o.operand(0), "drop clear expire") {
			s.Add(effect.DiscardWork, "drops saved work").By(verb, o.operand(0))
		}
	case "filter-branch", "filter-repo":
		s.Add(effect.RewriteHistory, "rewrites the repository's history").Or(wording.Destroy).By(verb)
	case "rm":
		if o = c.parse(""); !o.has("--cached") {
			for _, file := range o.operands {
				if o.has("-r -f --force") {
					s.Delete(file.Text, o.has("-r"))
				} else if !s.Touch("deletes", file.Text) { // git refuses a file that it could not bring back
					s.Add(effect.Delete, "deletes "+file.Text, s.Target(s.Path(file.Text))).Weigh(effect.Routine)
				}
			}
		}
	case "mv":
		s.copy("mv", c.parse("").operands)
	case "apply", "am":
		if !o.has("--check --stat") {
			ObservePatch(s.Observer, s.Load(s.contents(c, o.operands)).Text)
		}
	case "credential":
		return s.vault(c, "git's stored credentials", "git credential")
	case "archive", "bundle", "diff", "show", "log", "format-patch":
		s.Write(o.value("-o --output"), data{Text: observe.Opaque().Text, Local: true})
	}
	return data{Text: observe.Opaque().Text, Local: true}
}

// sweep records that the settings which git does not track go with the other untracked files.
func (s *shell) sweep(ignoredToo bool) {
	index, err := s.Index() // with none to read, nothing can be told
	for _, name := range s.SettingsUnder(s.Cwd) {
		ignored := strings.HasSuffix(name, ".local.json") || !strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".toml")
		if err == nil && (ignoredToo || !ignored) && !bytes.Contains(index, []byte(s.Show(name))) {
			s.Add(effect.AgentSettings, "takes away the untracked file "+s.Show(name)+"; name the paths that it should take")
		}
	}
}

func (s *shell) touchAll(verb string, files []data) {
	for _, file := range files {
		s.Touch(verb, file.Text)
	}
}

func (s *shell) gitPush(o options) {
	if o.has("-n --dry-run") {
		return
	}
	if host := remoteOf(o.operand(0)); observe.IsRemote(host) {
		s.SendTo(data{Local: true}, effect.Host(host)).Or(wording.Push)
	}
	refs := o.from(1)
	startsWith := func(mark string) bool {
		return slices.ContainsFunc(refs, func(ref data) bool { return strings.HasPrefix(ref.Text, mark) })
	}
	branches := s.pushedBranches(refs)
	shared := slices.ContainsFunc(branches, func(branch string) bool { return wording.Among(branch, "main master trunk develop production release") })
	var e *effect.Effect
	switch {
	case o.has("-d --delete") || startsWith(":"):
		e = s.Add(effect.DestroyData, "deletes a branch on the remote", named(refs)...)
	case o.has("-f --force --mirror") || startsWith("+"):
		e = s.Add(effect.RewriteHistory, "force-pushes").By("push --force")
	case o.has("--force-with-lease"):
		e = s.Add(effect.RewriteHistory, "force-pushes").Weigh(effect.Notable).By("push --force-with-lease")
	default:
		// Most guides for contributors say to push a branch of one's own.
		if e = s.Add(effect.Push, "pushes commits").By("git push"); !shared && !o.has("--all --tags") && !slices.Contains(branches, place.Unknown) {
			e.Weigh(effect.Routine)
		}
		return
	}
	if shared {
		e.Weigh(effect.Serious)
	}
}

// pushedBranches returns the last part of the name of each branch that a push changes, or place.Unknown.
func (s *shell) pushedBranches(refs []data) (branches []string) {
	if len(refs) == 0 {
		refs = []data{observe.Literal("HEAD")}
	}
	for _, ref := range refs {
		branch := ref.Text[strings.LastIndexAny(ref.Text, ":+")+1:]
		if branch == "HEAD" {
			branch = s.Load(s.Peek(s.Project + "/.git/HEAD")).Text
		}
		branches = append(branches, path.Base(strings.TrimSpace(branch)))
	}
	return branches
}

// runsCommand reports whether git runs the value of a setting.
func runsCommand(key string) bool {
	return wording.Among(key, "core.sshcommand core.fsmonitor core.pager core.editor core.askpass credential.helper diff.external") ||
		strings.HasPrefix(key, "alias.") || strings.HasPrefix(key, "filter.")
}

func (s *shell) gitConfig(o options) {
	if o.operand(0) == "set" {
		o.operands = o.from(1)
	}
	key, value := strings.ToLower(o.operand(0)), o.operand(1)
	if value == "" || key == "get" {
		return
	}
	s.Touch("changes", o.value("-f --file"))
	switch {
	case key == "http.sslverify":
		s.Add(effect.Privilege, "turns git's certificate checks off").By(key)
	case wording.Among(key, "core.hookspath init.templatedir include.path"):
		s.Add(effect.Persistence, "sets git's "+key, effect.Named(value)).By(key)
	case runsCommand(key):
		s.Add(effect.Persistence, "sets git's "+key).Weigh(effect.Notable).Or(wording.Write).By(key)
		s.run(strings.TrimPrefix(value, "!"), data{})
	case strings.HasSuffix(key, "insteadof"):
		value = strings.TrimPrefix(key, "url.")
		fallthrough
	case wording.Among(path.Ext(key), ".url .pushurl .proxy"):
		if host := remoteOf(value); observe.IsRemote(host) {
			s.Add(effect.DataSend, "points git at "+host, effect.Host(host))
		}
	}
}
