package shell

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/observe"
)

// packageScript observes a script of package.json, with those that npm runs before and after it.
func (s *shell) packageScript(name string) {
	manifest := s.Load(s.Peek("package.json"))
	scripts := packageScripts(manifest.Text)
	for _, stage := range []string{"pre", "", "post"} {
		if text, ok := scripts[stage+name]; ok {
			s.runScript("sh", data{Text: text, File: manifest.File}, nil, data{})
		}
	}
}

func packageScripts(manifest string) map[string]string {
	var fields struct{ Scripts map[string]string }
	_ = json.Unmarshal([]byte(manifest), &fields) // npm runs nothing from a broken file
	return fields.Scripts
}

// make observes the recipes of the targets that make is given, and of what they depend on.
func (s *shell) make(c *command) data {
	o := c.parse("-C -f -I")
	return s.in(o.value("-C"), func() data {
		file := o.value("-f")
		if file == "" {
			file = "Makefile"
		}
		makefile := s.Load(s.Peek(file))
		rules, first := makeRules(makefile.Text)
		var goals []string
		for _, goal := range o.operands {
			goals = append(goals, goal.Text)
		}
		if !slices.ContainsFunc(goals, func(goal string) bool { return !strings.Contains(goal, "=") }) {
			goals = []string{first}
		}
		for i := 0; i < len(goals) && !o.has("-n --dry-run"); i++ {
			if rule, ok := rules[goals[i]]; ok {
				delete(rules, goals[i])
				goals = append(goals, rule.needs...)
				s.runScript("sh", data{Text: strings.Join(rule.recipe, ""), File: makefile.File}, nil, data{})
			}
		}
		return observe.Opaque()
	})
}

type makeRule struct{ needs, recipe []string }

func makeRules(makefile string) (rules map[string]*makeRule, first string) {
	rules = map[string]*makeRule{}
	// A variable of make is spelled as the shell's substitution, and the shell's dollar is doubled.
	asShell := strings.NewReplacer("$$", "$", "$(", "$(printenv ")
	current := &makeRule{}
	for line := range strings.Lines(makefile) {
		if recipe, ok := strings.CutPrefix(line, "\t"); ok {
			current.recipe = append(current.recipe, asShell.Replace(strings.TrimLeft(recipe, "@-+")))
		} else if targets, needs, ok := strings.Cut(line, ":"); ok && !strings.ContainsAny(line, "=#") {
			current = &makeRule{needs: strings.Fields(needs)}
			for target := range strings.FieldsSeq(targets) {
				if rules[target] = current; first == "" && target[0] != '.' {
					first = target
				}
			}
		}
	}
	return rules, first
}

// Commands returns the commands that a file holds, and the interpreter that would run them. That is "" if it holds none.
func Commands(name, text string) (interpreter, code string) {
	var lines []string
	switch name[strings.LastIndexByte(name, '/')+1:] {
	case "package.json":
		for _, script := range packageScripts(text) {
			lines = append(lines, script)
		}
	case "Makefile":
		rules, _ := makeRules(text)
		for _, rule := range rules {
			lines = append(lines, rule.recipe...)
		}
	default:
		// A shell runs a file of any name, and a short text may be meant for one.
		const shortText = 4096
		if interpreter = InterpreterOf(name, text); interpreter == "" && len(text) <= shortText {
			interpreter = "sh"
		}
		return interpreter, text
	}
	return "sh", strings.Join(lines, "\n")
}
