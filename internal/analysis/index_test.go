package analysis

import (
	"fmt"
	"strings"
	"testing"
)

func TestProofsNeedEveryValueAccountedFor(t *testing.T) {
	for body, want := range map[string]Proof{
		`os.system("ls")`: Constant,
		`os.system("ls " + ("-a" if flag else "-l"))`:                                                                 Constant,
		"y = 'ls'\n    try:\n        y = x; mystery(); y = 'id'\n    except OSError:\n        pass\n    os.system(y)": Unproven,
		`os.system(shlex.quote(x))`:                            Unproven,
		`os.system('echo "' + shlex.quote(x) + '"')`:           Unproven,
		`os.system("$PAGER")`:                                  Unproven,
		`os.system("echo " + chr(int(x)))`:                     Unproven,
		`os.system("sleep %s" % int(x))`:                       Cleared,
		`os.system({"a": "ls", "b": "id"}[flag])`:              Constant,
		`y = x if 7 * 6 < 40 else "ls"; os.system(y)`:          Constant,
		`l = []; l.append("ls"); l.append(x); os.system(l[0])`: Constant,
		`os.system(fixed(x))`:                                  Constant,
		`os.system("ls " + shlex.quote(x))`:                    Cleared,
		`os.system("sh -c " + shlex.quote(x))`:                 Unproven,
		`os.system("ssh -4 build ls " + shlex.quote(x))`:       Unproven,
		`os.system("sudo " + shlex.quote(x))`:                  Unproven,
		`y = "ls"; globals()[x] = flag; os.system(y)`:          Unproven,
		`os.system(x)`:                                                            Unproven,
		`os.system("ls " + mystery())`:                                            Unproven,
		`os.system("ls " + html.escape(x))`:                                       Unproven,
		`os.system("ls" if flag else x)`:                                          Unproven,
		`os.system(setting)`:                                                      Unproven,
		`os.system(TABLE["a"])`:                                                   Unproven,
		`l = ["ls"]; mystery(l); os.system(l[0])`:                                 Unproven,
		`l = ["ls"]; l.append(x); os.system(" ".join(l))`:                         Unproven,
		`l = ["ls"]; change(l, x); os.system(l[0])`:                               Unproven,
		`d = {"a": "ls"}; d.update(x); os.system(d["a"])`:                         Unproven,
		`d = {"a": "ls"}; d[x] = flag; os.system(d["a"])`:                         Unproven,
		`os.system(open("command.txt").read())`:                                   Unproven,
		`os.system("ls {}".format(*x))`:                                           Unproven,
		`os.system("ls {a}".format(a=x))`:                                         Unproven,
		`os.system("ls " + urllib.parse.unquote(urllib.parse.quote(x, safe="")))`: Unproven,
	} {
		source := `import html, os, shlex, urllib.parse
setting = "ls"
TABLE = {"a": "ls"}
def configure(to):
    global setting
    setting = to
def fixed(x):
    return "ls"
def change(l, x):
    l[0] = x
def caller():
    run("ls", True)
def run(x, flag):
    ` + body + "\n"
		got := Proof(-1)
		for _, sink := range analyze(t, Options{Proofs: true}, map[string]string{"a.py": source}).Index.Sinks {
			if sink.Rule == "command-injection" {
				got = sink.Proof
			}
		}
		if got != want {
			t.Errorf("%s: proof is %d, want %d", body, got, want)
		}
	}
}

func TestPHPProofsAllowForSpacesAndComputedVariables(t *testing.T) {
	for body, want := range map[string]Proof{
		`system("tar cf x.tar " . escapeshellarg($_GET['a']));`:            Cleared,
		`system("tar cf x.tar " . escapeshellcmd($_GET['a']));`:            Unproven,
		`$c = "ls"; system($c);`:                                           Constant,
		`$c = "ls"; extract($_GET); system($c);`:                           Unproven,
		`$c = "ls"; foreach ($_GET as $k => $v) { $$k = $v; } system($c);`: Unproven,
	} {
		sinks := analyze(t, Options{Proofs: true}, map[string]string{"a.php": "<?php\n" + body}).Index.Sinks
		if len(sinks) != 1 || sinks[0].Proof != want {
			t.Errorf("%s: got %+v, want proof %d", body, sinks, want)
		}
	}
}

func TestIndexListsCallsAndLeads(t *testing.T) {
	index := analyze(t, Options{Index: true}, map[string]string{
		"app.py":   "import flask, store\ndef show():\n    return store.Orders().find(flask.request.args['id'])\n",
		"store.py": "import ledger\nclass Orders:\n    def find(self, key):\n        return ledger.consult(key)\n",
	}).Index
	var got []string
	for _, d := range index.Definitions {
		for _, c := range d.Calls {
			got = append(got, fmt.Sprintf("%s calls %s at line %d", d.Name, index.Definitions[c.Callee].Name, c.Location.StartLine))
		}
	}
	for _, lead := range index.Leads {
		got = append(got, fmt.Sprintf("input reaches %s at %s:%d", lead.Name, lead.Location.Path, lead.Location.StartLine))
	}
	if want := "show calls Orders.find at line 3; input reaches consult at store.py:4"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A sink with a finding is a sink that input reaches, so no fixture's may be proven safe.
func TestNoFindingIsProvenSafe(t *testing.T) {
	for _, dir := range fixtureFolders(t) {
		files := readProject(t, dir)
		findings := analyze(t, Options{}, files).Findings
		for _, sink := range analyze(t, Options{Proofs: true}, files).Index.Sinks {
			for _, f := range findings {
				if sink.Proof != Unproven && f.Rule == sink.Rule && f.Location == sink.Location {
					t.Errorf("%s/%s:%d: %s is both found and proven safe", dir, f.Location.Path, f.Location.StartLine, f.Rule)
				}
			}
		}
	}
}
