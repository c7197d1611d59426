package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/script"
	"github.com/sluice/sluice/internal/guard/wording"
)

const shells = "sh bash zsh dash ksh ash fish"

// wrapper observes the programs that start another.
func (s *shell) wrapper(c *command) (data, bool) {
	var words []data
	switch c.program {
	case "sudo", "doas", "pkexec":
		words = s.withoutAssignments(c.leading("-u -g -h -p -C -D -R -T -U --user").operands)
		s.Add(effect.Privilege, "runs "+c.spell(words)).Weigh(effect.Routine).Or(^wording.Read).By(c.spell(words[:min(1, len(words))]))
	case "env":
		o := c.leading("-u -C -S --unset --chdir --split-string")
		if o.has("-S --split-string") {
			return s.run(o.value("-S --split-string")+" "+observe.Join(" ", o.operands...).Text, c.input), true
		}
		if words = s.withoutAssignments(o.operands); len(words) == 0 {
			return s.environment(c.program), true
		}
		return s.in(o.value("-C --chdir"), func() data { return s.start(words, c.input) }), true
	case "command":
		if o := c.leading(""); !o.has("-v -V") {
			words = o.operands
		}
	case "builtin", "exec", "nohup", "setsid", "nice", "ionice", "stdbuf", "time", "busybox", "caffeinate", "unbuffer", "strace", "xvfb-run", "proxychains", "torsocks", "unshare", "wsl":
		words = c.leading("-n -o -e -a").operands
	case "timeout", "gtimeout", "chroot", "taskset", "flock":
		if words = c.leading("-s -k -w").from(1); len(words) > 1 && words[0].Text == "-c" {
			return s.code(words[1], c.input), true
		}
	case "su", "runuser", "script":
		return s.code(observe.Join(" ", c.parse("-c").values("-c --command")...), c.input), true
	case "eval":
		return s.code(observe.Join(" ", c.args...), c.input), true
	case "watch", "trap":
		return s.code(observe.Join(" ", c.leading("-n").operands...), c.input), true
	case "tmux", "screen":
		for _, arg := range c.args {
			if strings.Contains(arg.Text, " ") {
				s.code(arg, data{})
			}
		}
	case "osascript":
		for _, line := range c.parse("-e").values("-e") {
			if _, quoted, found := strings.Cut(line.Text, "do shell script \""); found {
				s.run(quoted[:max(strings.LastIndexByte(quoted, '"'), 0)], data{})
			}
		}
	case "xargs", "parallel":
		return s.xargs(c), true
	case "uv", "poetry", "pipenv", "pdm", "hatch", "conda", "bundle":
		if len(c.args) == 0 || !wording.Among(c.args[0].Text, "run exec") {
			return data{}, false
		}
		o := parseOptions(c.args[1:], "-n -p --name --python --with --project --directory --extra --group", true)
		s.install(c, pypi, o.values("--with"))
		words = o.operands
	default:
		return data{}, false
	}
	return s.nested(func() data { return s.start(words, c.input) }), true
}

// elsewhere observes a command for a container or another machine, where only some rules' effects matter to this one's user.
func (s *shell) elsewhere(words []data, rules ...*effect.Rule) {
	count, written, created := len(s.Effects), s.Written, s.Created
	s.Written, s.Created = map[string]data{}, map[string]bool{}
	s.in("/"+place.Unknown, func() data { return s.start(words, observe.Opaque()) })
	kept := slices.DeleteFunc(s.Effects[count:], func(e *effect.Effect) bool { return e.Rule != effect.Unchecked && !slices.Contains(rules, e.Rule) })
	s.Effects, s.Written, s.Created = s.Effects[:count+len(kept)], written, created
}

// inContainer observes a command that a container runs.
func (s *shell) inContainer(words []data) {
	s.elsewhere(words, effect.DownloadRun, effect.RemoteShell, effect.DestroyData, effect.SecretSend, effect.DataSend, effect.Publish)
}

// in runs in another folder, if one is given.
func (s *shell) in(folder string, run func() data) data {
	return s.apart(func() data {
		if folder != "" {
			s.Cwd = s.Path(folder)
		}
		return s.nested(run)
	})
}

func (s *shell) withoutAssignments(words []data) []data {
	for len(words) > 0 {
		name, value, assigns := strings.Cut(words[0].Text, "=")
		if !assigns && name != "-" {
			break
		}
		s.set(name, words[0].With(value))
		words = words[1:]
	}
	return words
}

func (s *shell) xargs(c *command) data {
	o := c.leading("-I -n -P -L -d -a -s -E -j")
	input := c.input
	if o.has("-a") {
		input = s.Read(o.value("-a"))
	}
	mark := o.value("-I")
	items := strings.Fields(input.Text)
	if mark != "" {
		items = strings.Split(strings.TrimSpace(input.Text), "\n")
	} else {
		mark = "{}"
	}
	return s.forEach(o.operands, mark, input, items)
}

// forEach starts a command for each item, which takes the place of a mark or else comes last.
func (s *shell) forEach(words []data, mark string, origin data, items []string) data {
	var outputs []data
	for _, item := range items {
		filled := slices.Clone(words)
		for i, word := range words {
			if strings.Contains(word.Text, mark) {
				filled[i] = observe.Join("", word, origin.With("")).With(strings.Replace(word.Text, mark, item, 16))
			}
		}
		if len(words) > 0 && slices.Equal(filled, words) {
			filled = append(filled, origin.With(item))
		}
		outputs = append(outputs, s.nested(func() data { return s.start(filled, data{}) }))
	}
	return observe.Derived(append(outputs, origin)...)
}

// code runs text as shell commands.
func (s *shell) code(source, input data) data {
	return s.source(source, func(text string) data { return s.run(text, input) })
}

// source observes the running of some code, which read can read if its text is known.
func (s *shell) source(code data, read func(text string) data) data {
	output := observe.Derived(code, data{Local: true})
	switch code = s.Load(code); {
	case !s.Execute(code):
	case code.File != "" && !s.IsOwn(code.File):
		s.Foreign(code.File, func() { read(code.Text) })
	default:
		// A secret in the text stands as an unknown part, so give it a name that brings its origin back.
		if code.Secret != nil {
			s.variables[carried] = observe.Derived(code)
			code.Text = strings.ReplaceAll(code.Text, place.Unknown, "${"+carried+"}")
		}
		return read(code.Text)
	}
	return output
}

const carried = "sluice_carried"

// scriptFile returns the content of a script that is about to be run.
func (s *shell) scriptFile(name data) data {
	if strings.HasPrefix(name.Text, substituted) {
		return s.readOperand(name)
	}
	s.Add(effect.ScriptRun, "runs "+s.Show(s.Path(name.Text)), s.Target(s.Path(name.Text)))
	if host := s.DownloadedWith(name.Text); host != "" {
		s.Add(effect.DownloadRun, "runs code from "+host, effect.Host(host)).Weigh(effect.Notable)
	}
	return s.Peek(name.Text)
}

// localProgram observes a program that is started by its path. It reports false if it is no script or download.
func (s *shell) localProgram(c *command) (data, bool) {
	name := s.Path(c.path.Text)
	if _, written := s.Written[name]; !written && !place.Within(name, s.Project) && !s.IsDisposable(name) && wording.Among(path.Base(path.Dir(name)), "bin sbin") {
		return data{}, false
	}
	content := s.Load(s.scriptFile(c.path))
	if content.Host == "" && !content.Oversize && content.Text == place.Unknown || wording.Among(path.Base(path.Dir(name)), "bin .bin") && content.File != "" {
		return data{}, false
	}
	return s.runScript(InterpreterOf(name, content.Text), content, append([]data{c.path}, c.args...), c.input), true
}

// InterpreterOf names the program that would run a file, by its first line or else its extension. It returns "" if there is none.
func InterpreterOf(name, text string) string {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(line, "#!") {
		for _, word := range strings.Fields(line[2:]) {
			if program := path.Base(word); program != "env" && program[0] != '-' {
				return program
			}
		}
	}
	return map[string]string{"": "sh", ".sh": "sh", ".bash": "sh", ".zsh": "sh", ".py": "python", ".js": "node", ".mjs": "node", ".cjs": "node", ".ts": "node",
		".rb": "ruby", ".pl": "perl", ".php": "php", ".ps1": "pwsh"}[strings.ToLower(path.Ext(name))]
}

// ObserveScript reports the acts of a script that an interpreter would run.
func ObserveScript(o *observe.Observer, interpreter, text string) {
	newShell(o).runScript(interpreter, observe.Literal(text), nil, data{})
}

func languageOf(program string) (script.Language, bool) {
	switch strings.TrimRight(program, "0123456789.") {
	case "python", "pypy", "py":
		return script.Python, true
	case "node", "nodejs", "deno", "tsx", "ts-node":
		return script.JavaScript, true
	case "ruby", "perl", "php":
		return script.Other, true
	}
	return 0, false
}

func (s *shell) runScript(interpreter string, code data, parameters []data, input data) data {
	if len(parameters) > 1 && (code.File != "" || !wording.Among(interpreter, shells)) {
		input = s.unknown(&command{args: parameters[1:], input: input})
	}
	return s.apart(func() data {
		s.parameters = parameters
		return s.source(code, func(text string) data {
			if wording.Among(interpreter, "pwsh powershell") {
				return s.run(fromPowerShell(text), input)
			}
			language, ok := languageOf(interpreter)
			if !ok {
				return s.run(text, input)
			}
			return s.nested(func() data {
				script.Observe(s.Observer, language, strings.ReplaceAll(text, "${"+carried+"}", place.Unknown), func(line data) data { return s.code(line, data{}) })
				return observe.Derived(input, data{Local: true})
			})
		})
	})
}

// interpreter observes the programs that run code from an argument, a file or their input.
func (s *shell) interpreter(c *command) (data, bool) {
	var inline string
	var o options
	_, isLanguage := languageOf(c.program)
	switch {
	case c.program == "source" || c.program == ".":
		if len(c.args) == 0 {
			return data{}, true
		}
		if c.args[0].Text == "/dev/stdin" {
			return s.code(c.input, data{}), true
		}
		if content := s.scriptFile(c.args[0]); content.Secret == nil {
			return s.code(content, c.input), true
		}
		return data{}, true
	case wording.Among(c.program, shells):
		if o = c.leading("-o -O --rcfile"); o.has("-c") && len(o.operands) > 0 {
			return s.runScript(c.program, o.operands[0], o.from(1), c.input), true
		}
		if o.has("-n") {
			return data{}, true
		}
		if o.has("-s") {
			o.operands = nil
		}
	case wording.Among(c.program, "pwsh powershell cmd"):
		return s.windowsShell(c), true
	case !isLanguage:
		return data{}, false
	case strings.HasPrefix(c.program, "py"):
		if at := slices.IndexFunc(c.args, func(arg data) bool { return arg.Text == "-m" }); at >= 0 && len(parseOptions(c.args[:at], "-c -W -X", true).operands) == 0 {
			return s.nested(func() data { return s.start(c.args[at+1:], c.input) }), true
		}
		inline, o = "-c", c.leading("-c -W -X")
	case c.program == "php":
		inline, o = "-r", c.leading("-r -d -S -t")
	default:
		inline = "-e -E --eval"
		if strings.HasPrefix(c.program, "node") {
			inline += " -p --print"
		}
		if o = c.leading(inline + " -r -I -M --require"); c.program == "deno" {
			o.operands = parseOptions(o.from(1), "", true).operands
		}
	}
	if code := o.values(inline); len(code) > 0 {
		if o.has("-i") {
			for _, file := range o.operands {
				s.Change(file.Text, code[0], func(old string) string { return old })
			}
		}
		// A program that hands its input to exec or eval runs it.
		if wording.ContainsAny(code[0].Text, "exec( eval(") && strings.Contains(code[0].Text, "stdin") {
			s.runScript(c.program, c.input, nil, data{})
		}
		return s.runScript(c.program, observe.Join("\n", code...), append([]data{c.path}, o.operands...), c.input), true
	}
	if file := o.operand(0); file == "" || file == "-" || file == "/dev/stdin" {
		return s.runScript(c.program, c.input, o.operands, data{}), true
	}
	if strings.HasPrefix(o.operand(0), "https://") {
		return s.runScript(c.program, s.Fetch(o.operands[0]), nil, c.input), true
	}
	return s.runScript(c.program, s.scriptFile(o.operands[0]), o.operands, c.input), true
}
