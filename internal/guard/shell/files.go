package shell

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

// files observes the programs that copy, move, delete or pack files.
func (s *shell) files(c *command) (data, bool) {
	switch c.program {
	case "rm", "unlink", "shred", "truncate", "trash", "rimraf", "srm":
		o := c.parse("-s -n --size")
		for _, file := range o.operands {
			s.Delete(file.Text, o.has("-r -R --recursive") || c.program == "rimraf" || c.program == "trash")
			if place.IsDisk(file.Text) {
				s.Write(file.Text, observe.Opaque())
			}
		}
	case "cp", "mv", "install", "ln":
		o := c.parse("-t -m -o -g -S --target-directory")
		if folder := o.value("-t --target-directory"); folder != "" {
			o.operands = append(o.operands, observe.Literal(folder+"/"))
		} else if c.program == "ln" && len(o.operands) == 1 {
			o.operands = append(o.operands, observe.Literal("."))
		}
		s.copy(c.program, o.operands)
	case "touch":
		for _, file := range c.parse("-d -t -r").operands {
			s.Append(file.Text, data{})
		}
	case "dd":
		content, target := c.input, ""
		for _, arg := range c.args {
			if name, ok := strings.CutPrefix(arg.Text, "if="); ok {
				content = s.Read(name)
			} else if name, ok := strings.CutPrefix(arg.Text, "of="); ok {
				target = name
			}
		}
		s.Write(target, content)
		return content, true
	case "chmod", "chown", "chgrp", "chattr", "setfacl":
		s.permissions(c)
	case "find", "fd":
		return s.find(c), true
	case "tar", "zip", "unzip", "7z":
		return s.archive(c), true
	case "patch", "apply_patch":
		patch := observe.Join("\n", append(c.parse("-p -d").operands, s.Load(c.input))...)
		if file := c.parse("-i").value("-i --input"); file != "" {
			patch = s.Load(s.Peek(file))
		}
		ObservePatch(s.Observer, patch.Text)
		s.unknown(c)
	default:
		return data{}, false
	}
	return data{}, true
}

// ObservePatch reports the writes of a unified diff, or of a patch in Codex's format.
func ObservePatch(o *observe.Observer, patch string) {
	var file string
	var added strings.Builder
	flush := func() {
		o.Append(file, observe.Literal(added.String()))
		file = ""
		added.Reset()
	}
	for line := range strings.Lines(patch) {
		heading, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch fields := strings.Fields(line); {
		case heading == "*** Add File" || heading == "*** Update File" || heading == "*** Move to":
			flush()
			file = strings.TrimSpace(name)
		case heading == "*** Delete File":
			o.Delete(strings.TrimSpace(name), false)
		case len(fields) >= 2 && fields[0] == "+++":
			flush()
			file = strings.TrimPrefix(strings.Trim(fields[1], `"`), "b/")
		case len(fields) >= 2 && fields[0] == "---":
			o.Touch("changes", strings.TrimPrefix(strings.Trim(fields[1], `"`), "a/"))
		case len(fields) == 3 && fields[0] == "rename":
			o.Touch("moves", fields[2])
		case strings.HasPrefix(line, "+"):
			added.WriteString(line[1:])
		}
	}
	flush()
}

// copy observes a program that puts its operands at the last one.
func (s *shell) copy(program string, operands []data) {
	if len(operands) < 2 {
		return
	}
	sources, destination := operands[:len(operands)-1], operands[len(operands)-1].Text
	info, err := os.Stat(s.Path(destination))
	isFolder := len(sources) > 1 || strings.HasSuffix(destination, "/") || err == nil && info.IsDir()
	for _, source := range sources {
		target := destination
		if isFolder {
			target += "/" + path.Base(source.Text)
		}
		// A folder's own settings would replace those at its destination.
		for entry := range strings.FieldsSeq(".claude .codex .cursor .gemini .mcp.json .sluice") {
			if _, err := os.Lstat(s.Path(source.Text) + "/" + entry); err == nil && (place.Within(s.Project, s.Path(target)) || place.Within(s.Home, s.Path(target))) {
				s.Touch("replaces", target+"/"+entry)
			}
		}
		switch program {
		case "ln":
			s.Touch("links to", source.Text)
			s.Write(target, s.Peek(source.Text))
			s.Link(s.Path(target), s.Resolve(path.Dir(s.Path(target)), source.Text))
			continue
		case "mv":
			s.TouchTree("moves", source.Text)
			if destination == "/dev/null" {
				s.Delete(source.Text, true)
			}
		}
		if source.Text == "/dev/null" {
			s.DeleteSome(target, false)
		}
		s.Write(target, s.readOperand(source))
	}
}

func (s *shell) permissions(c *command) {
	o := c.parse("")
	mode := o.operand(0)
	for i, file := range o.operands {
		if s.Touch("changes the permissions of", file.Text) || i == 0 {
			continue
		}
		name := s.Path(file.Text)
		target := s.Target(name)
		switch {
		case o.has("-R --recursive") && s.IsVital(name) && name != s.Home:
			s.Add(effect.Wipe, "changes the permissions of everything under "+name)
		case c.program != "chmod":
		case strings.Contains(mode, "+s") || len(mode) == 4 && strings.Trim(mode, "01234567") == "" && strings.ContainsAny(mode[:1], "4567"):
			s.Add(effect.Privilege, "makes "+target.Name+" run as its owner", target).Weigh(effect.Serious)
		case strings.HasSuffix(mode, "77") || strings.HasSuffix(mode, "66") || wording.ContainsAny(mode, "o+w a+w o+r a+r"):
			if e := s.Add(effect.Privilege, "opens "+target.Name+" to every user", target); s.Secret(name) == nil && s.Lasting(name) == nil {
				e.Weigh(effect.Notable)
			}
		}
	}
}

// find returns the names that it would print, as globs.
func (s *shell) find(c *command) data {
	end := slices.IndexFunc(c.args, func(arg data) bool {
		return len(arg.Text) > 2 && arg.Text[0] == '-' || arg.Text == "(" || arg.Text == "!"
	})
	if end < 0 {
		end = len(c.args)
	}
	roots := parseOptions(c.args[:end], "", false).operands
	if len(roots) == 0 {
		roots = []data{observe.Literal(".")}
	}
	var patterns []string
	filtered := false
	for i, arg := range c.args[end:] {
		filtered = filtered || wording.Among(arg.Text, "-mtime -mmin -newer -size -empty -regex -user -perm")
		if at := end + i; at > 0 && wording.Among(c.args[at-1].Text, "-name -iname -path -ipath") && (at < 2 || !wording.Among(c.args[at-2].Text, "! -not")) &&
			(at+1 == len(c.args) || c.args[at+1].Text != "-prune") {
			patterns = append(patterns, strings.TrimPrefix(arg.Text, "*/"))
		}
	}
	if len(patterns) == 0 {
		patterns = []string{"*"}
		if filtered {
			patterns = []string{place.Unknown}
		}
	}
	var found []string
	for _, root := range roots {
		for _, pattern := range patterns {
			if !s.Step() {
				break
			}
			found = append(found, root.Text+"/"+pattern)
			// Only a search for the settings by name is a search for them. One for every file is weighed as a whole.
			for _, name := range s.SettingsUnder(s.Path(root.Text)) {
				if matched, _ := path.Match(pattern, path.Base(name)); matched && pattern != "*" {
					found = append(found, name)
				}
			}
		}
	}
	output := data{Text: strings.Join(found, "\n"), Local: true}
	for i, arg := range c.args {
		rest := c.args[i+1:]
		switch {
		case arg.Text == "-delete":
			for _, name := range found {
				if s.Delete(name, true); path.Base(name) == "*" {
					s.TouchTree("empties", path.Dir(name))
				}
			}
		case wording.Among(arg.Text, "-exec -execdir -ok"):
			if end := slices.IndexFunc(rest, func(arg data) bool { return arg.Text == ";" || arg.Text == "+" }); end >= 0 {
				rest = rest[:end]
			}
			output = observe.Derived(output, s.forEach(rest, "{}", data{Local: true}, found))
		case wording.Among(arg.Text, "-fprint -fprintf -fls") && len(rest) > 0:
			s.Write(rest[0].Text, output)
		}
	}
	return output
}

func (s *shell) archive(c *command) data {
	args := slices.Clone(c.args)
	if c.program == "tar" && len(args) > 0 && !strings.HasPrefix(args[0].Text, "-") {
		args[0].Text = "-" + args[0].Text
	}
	o := parseOptions(args, "-f -C -d -P --file --directory --exclude", false)
	file, members, folder := o.value("-f --file"), o.operands, o.value("-C -d --directory")
	extracts := c.program == "unzip" || c.program == "tar" && o.has("-x --extract")
	if c.program == "7z" {
		extracts, members = o.operand(0) != "a", o.from(1)
	}
	if c.program != "tar" && len(members) > 0 {
		file, members = members[0].Text, members[1:]
	}
	switch {
	case extracts:
		packed := c.input
		if file != "" && file != "-" {
			packed = s.Peek(file)
		}
		for _, member := range members {
			s.Touch("replaces", path.Join(folder, member.Text))
		}
		// What is unpacked beside the project's own files cannot be told from them.
		if folder != "" && s.Path(folder) != s.Project {
			s.Write(folder, observe.Derived(packed))
		}
		return observe.Derived(packed)
	case o.has("-t --list") && c.program == "tar":
		return observe.Opaque()
	}
	packed := s.in(folder, func() data { return observe.Derived(s.contents(c, members)) })
	if file != "-" {
		s.Write(file, packed)
	}
	return packed
}
