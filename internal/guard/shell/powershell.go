package shell

import (
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// ObservePowerShell reports the acts of a PowerShell command, as far as its common cmdlets have counterparts in bash.
func ObservePowerShell(o *observe.Observer, command string) { Observe(o, fromPowerShell(command)) }

var counterparts = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for counterpart, words := range map[string]string{
		"curl": "invoke-webrequest iwr invoke-restmethod irm", "sh": "invoke-expression iex", "rm": "remove-item ri del erase rd clear-content",
		"cat": "get-content gc type", "tee": "set-content out-file new-item ni", "tee -a": "add-content ac", "cp": "copy-item copy", "mv": "move-item move rename-item ren",
		"cd": "set-location", "ls": "get-childitem gci dir test-path get-item", "echo": "write-output write-host", "grep": "select-string", "nohup": "start-process",
		"schtasks": "register-scheduledtask", "-r": "-recurse /s", "-d": "-body", "-T": "-infile", "-o": "-outfile", "-X": "-method", "-H": "-headers",
		"": "-path -literalpath -filepath -destination -uri -value -force -usebasicparsing -useb -raw",
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] = counterpart
		}
	}
	return table
})

func fromPowerShell(command string) string {
	command = strings.NewReplacer(`\`, "/", "`\n", " ", "`", "", "$env:", "$", "$Env:", "$", "%USERPROFILE%", "$HOME", "|", " | ", ";", " ; ", "\n", " \n ",
		"(New-Object Net.WebClient).DownloadString(", "(curl ", "(New-Object System.Net.WebClient).DownloadString(", "(curl ").Replace(command)
	var out strings.Builder
	words := strings.Split(strings.ReplaceAll(strings.ReplaceAll(command, "$(", "("), "(", " $( "), " ")
	for i, word := range words {
		counterpart, ok := counterparts()[strings.ToLower(word)]
		if !ok {
			counterpart = word
		}
		// Invoke-Expression runs its argument if it has one, and otherwise its input.
		if ok && counterpart == "sh" && i+1 < len(words) && !strings.ContainsAny(words[i+1], ";\n") {
			counterpart = "eval"
		}
		out.WriteString(counterpart + " ")
	}
	return out.String()
}

// windowsShell observes PowerShell or cmd as a program.
func (s *shell) windowsShell(c *command) data {
	for i, arg := range c.args {
		rest := c.args[i+1:]
		switch option := strings.ToLower(arg.Text); {
		case wording.Among(option, "-c -command /c /k"):
			return s.runScript("pwsh", observe.Join(" ", rest...), nil, c.input)
		case wording.Among(option, "-e -ec -enc -encodedcommand") && len(rest) > 0:
			code := observe.Base64(rest[0])
			return s.runScript("pwsh", code.With(strings.ReplaceAll(code.Text, "\x00", "")), nil, c.input) // it is UTF-16
		case strings.HasSuffix(option, ".ps1"):
			return s.runScript("pwsh", s.scriptFile(arg), c.args[i:], c.input)
		}
	}
	return s.runScript("pwsh", observe.Join(" ", append(c.parse("").operands, c.input)...), nil, data{})
}
