package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A command is one program with its arguments.
type command struct {
	// program is in lower case, without its folder or .exe.
	program string
	path    data
	args    []data
	input   data
}

// options are a command's arguments, sorted out.
type options struct {
	flags    []flag
	operands []data
}

type flag struct {
	name  string
	value data
}

// parse sorts the arguments out. valued lists the options that take a value.
func (c *command) parse(valued string) options { return parseOptions(c.args, valued, false) }

// leading is parse for a program whose options end at its first operand.
func (c *command) leading(valued string) options { return parseOptions(c.args, valued, true) }

func parseOptions(args []data, valued string, stopAtOperand bool) (o options) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		next := func() data {
			if i++; i < len(args) {
				return args[i]
			}
			return data{}
		}
		switch text := arg.Text; {
		case text == "--":
			o.operands = append(o.operands, args[i+1:]...)
			return o
		case len(text) < 2 || text[0] != '-':
			if stopAtOperand {
				o.operands = args[i:]
				return o
			}
			o.operands = append(o.operands, arg)
		case wording.Among(text, valued):
			o.flags = append(o.flags, flag{text, next()})
		case text[1] == '-':
			name, value, _ := strings.Cut(text, "=")
			o.flags = append(o.flags, flag{name, arg.With(value)})
		default:
			const mostInCluster = 32
			for at := 1; at < min(len(text), mostInCluster); at++ {
				f := flag{name: "-" + text[at:at+1]}
				if wording.Among(f.name, valued) {
					if f.value = arg.With(text[at+1:]); f.value.Text == "" {
						f.value = next()
					}
					at = len(text)
				}
				o.flags = append(o.flags, f)
			}
		}
	}
	return o
}

func (o options) has(names string) bool {
	return slices.ContainsFunc(o.flags, func(f flag) bool { return wording.Among(f.name, names) })
}

func (o options) values(names string) (values []data) {
	for _, f := range o.flags {
		if wording.Among(f.name, names) {
			values = append(values, f.value)
		}
	}
	return values
}

// value returns the text of an option, or "".
func (o options) value(names string) string { return observe.Join(" ", o.values(names)...).Text }

// operand returns the text of an operand, or "".
func (o options) operand(i int) string {
	if i < 0 || i >= len(o.operands) {
		return ""
	}
	return o.operands[i].Text
}

// from returns the operands from one on.
func (o options) from(i int) []data { return o.operands[min(i, len(o.operands)):] }

// start observes a program, and returns its output.
func (s *shell) start(words []data, input data) data {
	if len(words) == 0 || !s.Step() {
		return data{}
	}
	program := strings.ToLower(path.Base(strings.ReplaceAll(words[0].Text, `\`, "/")))
	c := &command{strings.TrimSuffix(program, ".exe"), words[0], words[1:], input}
	if words[0].Host != "" || words[0].Decoded {
		s.Execute(observe.Join(" ", words...))
	}
	s.frameworkTask(c)
	if strings.Contains(c.path.Text, "/") {
		if output, isScript := s.localProgram(c); isScript {
			return output
		}
	}
	for _, family := range []func(*command) (data, bool){s.builtin, s.filter, s.wrapper, s.interpreter, s.files, s.network, s.git, s.packages, s.agents, s.system, s.database, s.service} {
		if output, known := family(c); known {
			return output
		}
	}
	return s.unknown(c)
}

// unknown observes a program that may do anything with the paths that it is given.
func (s *shell) unknown(c *command) data {
	// Sluice is still Sluice under another name, or through "go run".
	if at := slices.IndexFunc(c.args, func(arg data) bool { return arg.Text == "guard" }); at >= 0 && c.parse("").has("--client") {
		s.sluice(&command{args: c.args[at:]})
	}
	inputs := []data{c.input, {Local: true}}
	previous := ""
	for _, arg := range c.args {
		option := previous
		if previous = arg.Text; strings.HasPrefix(arg.Text, "-") {
			option, arg.Text, _ = strings.Cut(arg.Text, "=")
		}
		if !strings.Contains(arg.Text, "\n") && !wording.ContainsAny(option, "exclude ignore deselect --skip --template") {
			s.Touch("may change", arg.Text)
			// A key or a settings file that an option names is used, and not shown.
			used := option == "-i" || strings.HasPrefix(option, "-") && wording.ContainsAny(option, "key config cert env identity credentials")
			if !used && strings.ContainsAny(arg.Text, "./~") {
				arg = s.readOperand(arg)
			}
		}
		inputs = append(inputs, arg)
	}
	return observe.Derived(inputs...)
}

// named returns operands as targets.
func named(operands []data) (targets []effect.Target) {
	for _, operand := range operands {
		if operand.Known() && operand.Text != "" {
			targets = append(targets, effect.Named(operand.Text))
		}
	}
	return targets
}

// spell returns a command's first words, for a message.
func (c *command) spell(operands []data) string {
	const most = 4
	return strings.TrimSpace(c.program + " " + observe.Join(" ", operands[:min(len(operands), most)]...).Text)
}
