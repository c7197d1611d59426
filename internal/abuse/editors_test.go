//go:build unix

package abuse

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/testkit"
)

var crlf = strings.NewReplacer("\n", "\r\n").Replace

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		return testkit.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text)))
	}
}

// editors are the ways in which a text gets saved. Windows PowerShell's > writes UTF-16.
var editors = map[string]func(string) string{
	"CRLF":             crlf,
	"CR":               strings.NewReplacer("\n", "\r").Replace,
	"BOM and CRLF":     func(text string) string { return "\uFEFF" + crlf(text) },
	"UTF-16 LE":        utf16(unicode.LittleEndian),
	"UTF-16 BE":        utf16(unicode.BigEndian),
	"no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
	"blank last lines": func(text string) string { return text + "\n  \n\n" },
}

// eachEditor saves one file at a time in each way, and checks that what the user sees stays the same.
// The file must matter: without it, they must see something else.
func eachEditor(u *user, names []string, see func(u *user) any) {
	want := see(u)
	for _, name := range names {
		text := u.read(name)
		u.remove(name)
		if cmp.Equal(want, see(u)) {
			u.Errorf("%s makes no difference, so it shows nothing", name)
		}
		for editor, save := range editors {
			u.write(map[string]string{name: save(text)})
			if got := see(u); !cmp.Equal(want, got) {
				u.Errorf("%s, saved with %s:\n%.2000s", name, editor, cmp.Diff(want, got))
			}
		}
		u.write(map[string]string{name: text})
	}
}

// scanned is a command's exit code and findings.
func (u *user) scanned(args ...string) any {
	o := u.finish(u.command(append(args, "-o", outFolder)...))
	if o.code == 2 {
		return o.stderr
	}
	r := u.lastReport()
	for _, f := range append(r.Findings, r.Suppressed...) {
		delete(f, "line_hash") // GitHub defines it by the text that follows, blank lines too
	}
	return []any{o.code, r.Counts, r.Gate, r.Findings, r.Suppressed}
}

func TestEditorsAndPolicyFiles(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(5, 1))
	u.run(0, "mark", u.report("scan").ids()[0], "benign", "--reason", "déjà vu", "--by", "a")
	u.write(map[string]string{
		".sluice/config.yaml":   "exclude:\n  - part2/\nfail_on: low\n",
		".sluiceignore":         "part3/\n",
		".gitignore":            "part4/\n",
		".sluice/specs/pay.yml": "library: pay\nlanguage: python\nsinks:\n  - {call: pay.run, at: arg0, rule: sql-injection}\n",
		"pay_views.py":          "import pay\nfrom flask import request\ndef view():\n    pay.run(request.args['a'])\n",
	})
	u.run(0, "scan", "--yes", "--exclude", "pay_views.py", "--write-baseline", baseline.Path)
	eachEditor(u, []string{".sluice/config.yaml", ".sluiceignore", ".gitignore", ".sluice/specs/pay.yml", ledger.Path, baseline.Path},
		func(u *user) any { return u.scanned("scan", "--yes") })
}

// Source files are saved all at once, and each has findings of its own that a misreading would lose or move.
func TestEditorsAndSource(t *testing.T) {
	t.Parallel()
	files := programs(newRandom())
	maps.Copy(files, map[string]string{
		"tool":                     "#!/usr/bin/env python3\nimport os\nfrom flask import request\ndef view():\n    os.system(request.args['é'])\n",
		"page.py":                  "from flask import request, render_template\ndef page():\n    return render_template('page.html', name=request.args['a'])\n",
		"templates/page.html":      "<p>é\n{{ name|safe }}</p>\n",
		".github/workflows/ci.yml": "on: issues\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: |\n          echo é\n          echo ${{ github.event.issue.title }}\n",
		".env":                     "TOKEN=ghp" + "_Zk3Vq8Lm1Xw7Rt5Yb2Nc9Hd4Jf6Gs0PaEuIo\n", // made up
	})
	u := newUser(t, files)
	u.same("the number of findings", bugsInAForm*len(forms)+4, len(u.report("scan").Findings))
	want := u.scanned("scan")
	for editor, save := range editors {
		for name, text := range files {
			u.write(map[string]string{name: save(text)})
		}
		u.same(editor, want, u.scanned("scan"))
	}
}

func TestEditorsAndFilesThatAFlagNames(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(2, 1))
	u.write(map[string]string{"../other.sarif": scannerLog(2, 1), "../policy.yaml": "uncertain: block\n"})
	eachEditor(u, []string{"../other.sarif", "../policy.yaml"},
		func(u *user) any { return u.scanned("triage", "../other.sarif", "--policy", "../policy.yaml") })
}

func TestEditorsAndProfiles(t *testing.T) {
	t.Parallel()
	const key = "key-of-the-test"
	server := llmtest.Start(t, llmtest.Options{Token: key}, llmtest.InOrder(llmtest.Reply{Finish: llmtest.Refusal}))
	u := newUser(t, views(1, 1))
	u.env = append(u.env, "SLUICE_CONFIG="+u.path("../home/config.toml"))
	u.write(map[string]string{"../home/key": key + "\n",
		"../home/config.toml": "[profiles.work]\nbase_url = '" + server.URL + "'\nmodel = 'test-model'\nauth_token_file = 'key'\n"})
	eachEditor(u, []string{"../home/config.toml", "../home/key"}, func(u *user) any {
		before := len(server.Requests())
		o := u.finish(u.command("scan", "--profile", "work", "--no-hunt"))
		return []any{o.code, len(server.Requests()) > before}
	})
}
