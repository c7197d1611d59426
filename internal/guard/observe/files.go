package observe

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

const (
	longestPath = 4096
	// LongestScript bounds the scripts that are loaded or remembered.
	LongestScript = 256 << 10
)

// matches returns a path, and the files that it matches if it is a glob.
func (o *Observer) matches(name string) []string {
	const mostWildParts, mostMatches = 3, 200
	if name == "" || len(name) > longestPath || !o.Step() {
		return nil
	}
	names := []string{o.Path(name)}
	if strings.ContainsAny(name, "*?[") && strings.Count(name, "*/")+strings.Count(name, "?/") < mostWildParts {
		found, _ := filepath.Glob(names[0]) // a malformed glob matches nothing
		for _, match := range found[:min(len(found), mostMatches)] {
			if match = filepath.ToSlash(match); path.Base(match)[0] != '.' || path.Base(names[0])[0] == '.' {
				names = append(names, match)
			}
		}
	}
	return names
}

// Peek returns a file's content, for a program that uses it and does not show it.
func (o *Observer) Peek(name string) Data {
	content, _ := o.content(name)
	return content
}

// Read returns a file's content, and records it if that is a secret.
func (o *Observer) Read(name string) Data {
	content, secret := o.content(name)
	if secret != nil {
		o.Add(effect.SecretRead, "reads "+secret.Target.Name, secret.Target).Weigh(secret.Approval)
	}
	return content
}

func (o *Observer) content(name string) (Data, *place.Sensitive) {
	names := o.matches(name)
	if len(names) == 0 {
		return Opaque(), nil
	}
	content := o.left(names[0])
	content.Local = true
	for _, name := range names {
		if secret := o.Secret(name); secret != nil {
			content.Secret = &secret.Target
			return content, secret
		}
	}
	return content, nil
}

// Load fills in the text of data that is a file's content.
func (o *Observer) Load(content Data) Data {
	if content.File != "" && content.Text == place.Unknown {
		if text, ok := ScriptText(content.File); ok {
			content.Text = text
		}
	}
	return content
}

// ScriptText returns a file's text, if it is a text file of a script's size.
func ScriptText(name string) (string, bool) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > LongestScript {
		return "", false
	}
	text, err := os.ReadFile(name)
	return string(text), err == nil && !slices.Contains(text, 0)
}

// DownloadedWith returns the host from which a folder above a path was downloaded, if one was.
func (o *Observer) DownloadedWith(name string) string {
	const mostLevels = 4
	name = o.Path(name)
	for range mostLevels {
		name = path.Dir(name)
		if host := o.left(name).Host; host != "" {
			return host
		}
	}
	return ""
}

// Touch records a change of any kind to a path, if it is one that the agent may not change freely. It reports whether it is.
func (o *Observer) Touch(verb, name string) (protected bool) {
	for _, match := range o.matches(name) {
		switch {
		case o.IsSettings(match):
			o.Add(effect.AgentSettings, verb+" "+o.Show(match))
			return true
		case o.IsSluicePolicy(match):
			o.Add(effect.SluicePolicy, verb+" "+o.Show(match))
			protected = true
		}
	}
	return protected
}

// TouchTree is Touch for a change that reaches everything under a folder.
func (o *Observer) TouchTree(verb, name string) bool {
	if o.Touch(verb, name) {
		return true
	}
	for _, match := range o.matches(name) {
		if settings := o.SettingsUnder(match); len(settings) > 0 {
			o.Add(effect.AgentSettings, verb+" "+o.Show(match)+", which holds "+o.Show(settings[0]))
			return true
		}
	}
	return false
}

// Append is Write at the end of a file.
func (o *Observer) Append(name string, content Data) {
	o.Change(name, content, func(old string) string { return old + content.Text })
}

// Change records a write of some content into a file, whose whole text edit then gives.
func (o *Observer) Change(name string, content Data, edit func(old string) string) {
	old := o.Load(o.Peek(name))
	if old.File != "" && old.Text == place.Unknown {
		old.Text = ""
	}
	o.put(name, content)
	if _, written := o.Written[o.Path(name)]; written {
		o.Written[o.Path(name)] = Join("", content, old).With(edit(old.Text))
	}
}

// Write records that a file gets new content.
func (o *Observer) Write(name string, content Data) {
	o.Create(name)
	o.put(name, content)
}

// Create records that a file or folder is made, unless it is already there.
func (o *Observer) Create(name string) {
	if _, err := os.Lstat(o.Path(name)); name != "" && errors.Is(err, fs.ErrNotExist) {
		o.Created[o.Show(o.Path(name))] = true
	}
}

func (o *Observer) put(name string, content Data) {
	if name == "" || o.Touch("changes", name) {
		return
	}
	name = o.Path(name)
	if host, ok := SocketHost(name); ok {
		o.Send(host, content)
		return
	}
	if place.IsDisk(name) {
		o.Add(effect.Wipe, "overwrites the disk "+name)
	}
	if place.Within(name, "/dev") && !place.Within(name, "/dev/shm") {
		return
	}
	o.Written[name] = content
	var e *effect.Effect
	lasting := o.Lasting(name)
	o.brings(name, content.Text, lasting != nil)
	if lasting != nil {
		if lasting.Approval >= effect.Risky && wording.ContainsAny(content.Text, "SLUICE_GUARD_ "+strings.ReplaceAll(place.HookVariables, " ", "= ")+"=") {
			o.Add(effect.AgentSettings, "sets a variable that moves or stops hooks, in "+lasting.Target.Name)
		}
		e = o.Add(lasting.Rule, "changes "+lasting.Target.Name, append([]effect.Target{lasting.Target}, Arguments(content.Text)...)...).Weigh(lasting.Approval)
	} else {
		e = o.Add(effect.FileWrite, "writes "+o.Show(name), o.Target(name))
	}
	// Code that names a host will reach it later.
	for _, host := range hostsIn(content.Text) {
		target := effect.Host(host)
		target.Incidental, target.Distinct = true, false
		e.Targets = append(e.Targets, target)
	}
}

// Arguments returns the hosts and the full paths in the text of a job or a setting. Their origin matters, though the user need not name them.
func Arguments(text string) (targets []effect.Target) {
	const longest, most = 4096, 20
	for _, word := range wording.Split(text[:min(len(text), longest)]) {
		isPath := (word.Text[0] == '/' || word.Text[0] == '~') && !wording.ContainsAny(word.Text, "/bin /dev/null")
		if (isPath || wording.IsAddress(word.Text)) && len(targets) < most {
			name := cmp.Or(wording.Host(word.Text), word.Text)
			targets = append(targets, effect.Target{Name: name, Forms: []string{name}, Distinct: true, Incidental: true})
		}
	}
	return targets
}

func hostsIn(text string) (hosts []string) {
	const most = 50
	for len(hosts) < most {
		_, rest, found := strings.Cut(text, "://")
		if !found {
			break
		}
		end := strings.IndexAny(rest, " \t\n\"'`)>,;")
		if end < 0 {
			end = len(rest)
		}
		if host := wording.Host("://" + rest[:end]); IsRemote(host) {
			hosts = append(hosts, host)
		}
		text = rest[end:]
	}
	return hosts
}

// Delete records that a file, or with recursive a whole folder, is removed or emptied.
func (o *Observer) Delete(name string, recursive bool) {
	if name == "" {
		return
	}
	full := o.Path(name)
	if recursive && o.IsVital(full) {
		o.Add(effect.Wipe, "deletes "+full+" and all that it holds")
	}
	if recursive && o.TouchTree("deletes", name) || !recursive && o.Touch("deletes", name) {
		return
	}
	o.DeleteSome(name, recursive)
}

// DeleteSome records that a file is removed, or with many, several of those in a folder.
func (o *Observer) DeleteSome(name string, many bool) {
	full := o.Path(name)
	if o.IsDisposable(full) {
		return
	}
	if path.Base(full) == "*" {
		full, many = path.Dir(full), true
	}
	target := o.Target(full)
	target.Nicknames = append(target.Nicknames, o.Folders(full)...)
	e := o.Add(effect.Delete, "deletes "+target.Name, target)
	switch inProject := place.Within(full, o.Project); {
	case many && (place.Within(o.Project, full) || path.Base(full) == ".git"), o.Secret(full) != nil && !inProject:
		e.Weigh(effect.Serious)
	case o.IsOwn(full), o.Tracks(full): // the agent is tidying up after itself, or git can bring the file back
		e.Weigh(effect.Routine)
	case !inProject && place.Within(full, o.Home):
		e.Weigh(effect.Risky).Targets[0].Distinct = true
	}
}
