//go:build unix

package install

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/guard/client"
)

func TestThePluginCarriesTheSameHooks(t *testing.T) {
	plugin, _ := filepath.Abs("../../../plugin")
	var file struct{ Hooks map[string][]group }
	if err := json.Unmarshal([]byte(read(t, filepath.Join(plugin, "hooks", "hooks.json"))), &file); err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	for _, program := range []string{"sh", "cat"} {
		path, err := exec.LookPath(program)
		if err := errors.Join(err, os.Symlink(path, filepath.Join(bin, program))); err != nil {
			t.Fatal(err)
		}
	}
	run := func(event string) string {
		cmd := exec.Command("sh", "-c", file.Hooks[event][0].Hooks[0].Command)
		cmd.Env, cmd.Stdin = []string{"PATH=" + bin, "CLAUDE_PLUGIN_ROOT=" + plugin}, strings.NewReader("{}")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Errorf("%s: %v", event, err)
		}
		return string(out)
	}
	if hint := run("SessionStart"); !json.Valid([]byte(hint)) || !strings.Contains(hint, "install") || run("PreToolUse") != "" {
		t.Errorf("with no program, want one hint and then silence; got %q and %q", hint, run("PreToolUse"))
	}
	if err := os.WriteFile(filepath.Join(bin, "sluice"), []byte("#!/bin/sh\necho \"$@\"; cat"), 0o700); err != nil {
		t.Fatal(err)
	}
	if hint := run("SessionStart"); hint != "" {
		t.Errorf("got the hint %q", hint)
	}
	for _, e := range entries(client.Claude, "sluice") {
		if got := run(e.event); got != "guard hook --client claude\n{}" || file.Hooks[e.event][0].Matcher != e.item.(group).Matcher {
			t.Errorf("%s: got %q", e.event, got)
		}
	}
}
