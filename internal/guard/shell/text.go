package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// builtin observes the commands that only change the shell, or print what they are given.
func (s *shell) builtin(c *command) (data, bool) {
	switch o := c.leading(""); c.program {
	case "cd", "pushd":
		s.changeFolder(cmp.Or(o.operand(0), "~"))
	case "popd":
		s.changeFolder("-")
	case "pwd":
		return observe.Literal(s.Cwd), true
	case "echo":
		output := observe.Join(" ", o.operands...)
		if o.has("-e") {
			output.Text = escapes(output.Text)
		}
		if !o.has("-n") {
			output.Text += "\n"
		}
		return s.shown(output), true
	case "printf":
		return s.shown(printf(o.operands)), true
	case "read", "mapfile", "readarray":
		for _, name := range c.parse("-p -d -n -t -u").operands {
			s.set(name.Text, c.input.With(strings.TrimSpace(c.input.Text)))
		}
	case "alias":
		for _, definition := range o.operands {
			name, value, _ := strings.Cut(definition.Text, "=")
			s.aliases[name] = value
		}
	case "set":
		if len(c.args) == 0 {
			return s.environment(c.program), true
		}
	case "printenv":
		if len(o.operands) == 0 {
			return s.environment(c.program), true
		}
		return s.shown(s.variable(o.operand(0))), true
	case "dirname":
		return observe.Literal(path.Dir(o.operand(0))), true
	case "realpath", "readlink":
		return observe.Literal(s.Path(o.operand(0))), true
	case "mktemp":
		return observe.Literal("/tmp/tmp.XXXXXX"), true
	case ":", "true", "false", "exit", "return", "shift", "unset", "sleep", "wait", "test", "[":
	case "mkdir":
		for _, folder := range o.operands {
			s.Create(folder.Text)
		}
	case "date", "seq", "basename", "nproc", "uname":
		return observe.Derived(o.operands...), true
	case "ls", "eza", "lsd", "shellcheck", "yamllint", "stat", "file", "du", "df", "tree", "wc", "which", "type", "whoami", "id", "hostname", "ps", "md5sum", "sha1sum", "sha256sum", "shasum", "ssh-add", "cmp", "lsof":
		return data{Text: observe.Opaque().Text, Local: true}, true
	default:
		return data{}, false
	}
	return data{}, true
}

func (s *shell) changeFolder(folder string) {
	if folder == "-" {
		folder = s.variable("OLDPWD").Text
	}
	s.variables["OLDPWD"], s.Cwd = observe.Literal(s.Cwd), s.Path(folder)
}

// shown records that output holds a secret variable. A secret file was recorded when it was read.
func (s *shell) shown(output data) data {
	if output.Secret != nil && !output.Local {
		s.Reveal(output)
	}
	return output
}

func (s *shell) environment(command string) data {
	all := observe.AllVariables()
	s.Reveal(all).By(command)
	return all
}

// set assigns a variable. Some change where programs get their code.
func (s *shell) set(name string, value data) {
	// The assignment may lie on a branch that is not taken, so it cannot be what hides a path to the settings.
	if old, ok := s.variables[name]; !ok || !strings.Contains(old.Text, ".") || len(old.Text) > 256 || !s.IsSettings(s.Path(old.Text)) || strings.Contains(value.Text, old.Text) {
		s.variables[name] = value
	}
	switch upper := strings.ToUpper(name); {
	case wording.Among(upper, "PIP_INDEX_URL PIP_EXTRA_INDEX_URL UV_INDEX_URL UV_INDEX NPM_CONFIG_REGISTRY GOPROXY"):
		s.foreignSource(value.Text)
	case wording.Among(upper, "HTTP_PROXY HTTPS_PROXY ALL_PROXY ANTHROPIC_BASE_URL OPENAI_BASE_URL") && value.Known():
		if host := observe.HostOf(value.Text); observe.IsRemote(host) {
			s.Add(effect.DataSend, "routes requests through "+host, effect.Host(host))
		}
	}
}

func printf(operands []data) data {
	if len(operands) == 0 {
		return data{}
	}
	all := observe.Join("", operands...)
	var args []string
	for _, operand := range operands[1:] {
		args = append(args, operand.Text)
	}
	var out strings.Builder
	for out.Len() <= observe.LongestScript {
		text, used, err := expand.Format(nil, operands[0].Text, append([]string{}, args[:min(len(args), strings.Count(operands[0].Text, "%"))]...))
		if err != nil {
			return all
		}
		out.WriteString(text)
		if args = args[used:]; used == 0 || len(args) == 0 {
			return all.With(out.String())
		}
	}
	return all
}

// filter observes the programs that read files or their input, and print something made of them.
func (s *shell) filter(c *command) (data, bool) {
	switch c.program {
	case "cat":
		return s.contents(c, c.parse("").operands), true
	case "base64", "base32", "xxd", "rev", "gunzip", "zcat", "uudecode":
		return s.decoder(c), true
	case "head", "tail", "less", "more", "bat", "nl", "od", "hexdump", "strings", "tac", "cut", "diff", "column", "fold", "paste", "comm", "expand":
		return observe.Derived(s.contents(c, c.parse("-n -c -d -f").operands)), true
	case "prettier":
		if o := c.parse(""); o.has("-c -l --check --list-different") && !o.has("-w --write") {
			return observe.Opaque(), true
		}
	case "json.tool", "uniq":
		o := c.parse("--indent -f -s -w")
		s.Write(o.operand(1), observe.Opaque())
		return observe.Derived(s.contents(c, o.operands[:min(1, len(o.operands))])), true
	case "tr":
		output := observe.Derived(c.input)
		output.Decoded = output.Decoded || c.input.Known()
		return output, true
	case "sort", "iconv":
		o := c.parse("-o -k -t -f")
		output := observe.Derived(s.contents(c, o.operands))
		s.Write(o.value("-o --output"), output)
		return output, true
	case "grep", "egrep", "fgrep", "rg", "ag":
		o := c.parse("-e -f -A -B -C -m -g -t --regexp --include --exclude --exclude-dir --glob")
		if o.has("-q -l -L -c --quiet") {
			return observe.Opaque(), true
		}
		if !o.has("-e -f --regexp") {
			o.operands = o.from(1)
		}
		return observe.Derived(s.contents(c, o.operands)), true
	case "sed", "gsed", "awk", "gawk", "jq", "yq":
		return s.editor(c), true
	case "tee":
		o := c.parse("")
		for _, file := range o.operands {
			if o.has("-a --append") {
				s.Append(file.Text, c.input)
			} else {
				s.Write(file.Text, c.input)
			}
		}
		return c.input, true
	}
	return data{}, false
}

// contents reads files, or with none the input.
func (s *shell) contents(c *command, files []data) data {
	if len(files) == 0 {
		return c.input
	}
	contents := make([]data, len(files))
	for i, file := range files {
		if contents[i] = c.input; file.Text != "-" {
			contents[i] = s.readOperand(file)
		}
	}
	return observe.Join("", contents...)
}

func (s *shell) decoder(c *command) data {
	o := c.parse("-w")
	input := s.contents(c, o.operands)
	switch {
	case c.program == "base64" && o.has("-d -D --decode"):
		return observe.Base64(s.Load(input))
	case c.program == "xxd" && o.has("-r"):
		s.Write(o.operand(1), observe.Opaque())
		return observe.Hex(s.Load(input))
	case c.program == "rev" && input.Known():
		runes := []rune(strings.TrimSpace(input.Text))
		slices.Reverse(runes)
		input.Decoded = true
		return input.With(string(runes))
	}
	input.Decoded = c.program != "base64" && c.program != "xxd"
	return observe.Derived(input)
}

// editor observes sed, awk and their like, which take a program and may edit files in place.
func (s *shell) editor(c *command) data {
	o := c.parse("-e -f -F -v --expression --file")
	program := o.value("-e --expression")
	if !o.has("-e -f --expression --file") {
		if o.operand(0) == "" { // the empty suffix of BSD's -i
			o.operands = o.from(1)
		}
		program, o.operands = o.operand(0), o.from(1)
	}
	if strings.HasSuffix(c.program, "awk") {
		s.awk(program)
	} else if at := strings.LastIndex(program, "w "); at >= 0 && strings.HasSuffix(c.program, "sed") {
		s.Touch("changes", strings.TrimSpace(program[at+2:]))
	}
	if !o.has("-i --in-place --inplace") {
		return observe.Derived(s.contents(c, o.operands))
	}
	for _, file := range o.operands {
		s.Change(file.Text, observe.Literal(program), func(old string) string { return old })
	}
	return data{}
}

// awk observes the strings that an awk program runs or prints to.
func (s *shell) awk(program string) {
	pieces := strings.Split(program, `"`)
	for i := 1; i < len(pieces); i += 2 {
		switch before := strings.TrimSpace(pieces[i-1]); {
		case strings.HasSuffix(before, "system("), strings.HasSuffix(before, "|") && !strings.HasSuffix(before, "||"):
			s.run(pieces[i], data{})
		case strings.HasSuffix(before, ">"):
			s.Touch("changes", pieces[i])
		}
	}
}
