package taint

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/rule"
)

// A word is one of a program's arguments. If many is set, it stands for any number of them.
type word struct {
	argument
	many bool
}

func (s *solver) words(args []argument) (words []word) {
	for _, arg := range args {
		v := arg.value
		isList := len(v.objects) > 0 && v.objects[0].list
		if !isList && len(words) == 0 && len(v.objects) == 1 && v.objects[0].known && v.lib == nil && len(v.labels) == 0 && s.traits.Blocks {
			continue // the environment comes before the program
		}
		if !isList && v.tuple == nil {
			words = append(words, word{arg, v.element != nil || arg.ref == 0})
			continue
		}
		for _, element := range v.tuple {
			words = append(words, word{argument{value: s.settled(element), ref: arg.ref}, false})
		}
		var rest *value
		for i := 0; isList && i < maxListed; i++ {
			var element *value
			for _, o := range v.objects {
				if held := o.peek(s.position(i)); held != nil && held.kind != nullKind {
					element = s.join(element, s.settled(held))
				}
				if i == 0 {
					rest = s.join(s.join(rest, s.get(o, s.names.any)), s.get(o, s.names.self))
				}
			}
			if element != nil {
				words = append(words, word{argument{value: element, ref: arg.ref}, false})
			}
		}
		if rest != nil {
			words = append(words, word{argument{value: rest, ref: arg.ref}, true})
		}
	}
	return words
}

// scriptFlags are the options after which a shell or interpreter takes a script.
var scriptFlags = []string{"-c", "/c", "/k", "-lc", "-ic", "-ec", "-command", "-e", "--eval"}

var (
	shells = []string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "cmd", "powershell", "pwsh", "python", "python3", "node", "perl", "ruby", "php", "su"}
	// plainPrograms have no option that runs code or writes a file.
	plainPrograms = []string{"echo", "printf", "ls", "dir", "cat", "head", "tail", "wc", "which", "id", "whoami", "uname", "stat", "du", "df", "ping", "host", "nslookup", "sleep"}
	wrappers      = []string{"sudo", "env", "nohup", "nice", "timeout", "xargs"}
)

func (s *solver) checkArgv(sink *spec.Sink, c *call, args []argument, doubt marks) {
	// A program that is not known may be a shell.
	wantsProgram, isShell, mayBeShell, wantsScript, optionsEnded, harmless := true, false, false, false, false, false
	for _, w := range s.words(args) {
		text := s.asText(w.value)
		lower := strings.ToLower(text.shape())
		switch {
		case wantsProgram || wantsScript || w.many && isShell:
			s.report(sink, rule.CommandInjection, c, w.argument, text.labels, command, doubt)
		case !optionsEnded && !harmless:
			s.report(sink, rule.ArgumentInjection, c, w.argument, text.labels, option, doubt)
		}
		isFlag := slices.Contains(scriptFlags, lower) || text.kind == shapeKind && len(text.labels) == 0 && strings.HasSuffix(lower, hole+"c")
		if wantsProgram {
			program := strings.TrimSuffix(path.Base(strings.ReplaceAll(lower, `\`, "/")), ".exe")
			wantsProgram, isShell = slices.Contains(wrappers, program), slices.Contains(shells, program) || len(text.labels) > 0
			mayBeShell = isShell || strings.Contains(program, hole)
			harmless = slices.Contains(plainPrograms, program)
			continue
		}
		wantsScript = wantsScript && strings.HasPrefix(lower, "/") || mayBeShell && (isFlag || lower == hole && len(text.labels) == 0 && !w.many && w.value.is(soft))
		optionsEnded = optionsEnded || lower == "--"
	}
}
