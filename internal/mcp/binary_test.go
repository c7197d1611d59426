package mcp

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// build compiles the sluice command.
func build(t testing.TB) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "sluice.exe")
	if out, err := exec.Command("go", "build", "-o", name, "../../cmd/sluice").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return name
}

// environment has an empty home folder, and names no model or service.
func environment(t testing.TB) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc([]string{"SLUICE_", "XDG_", "ANTHROPIC_", "OPENAI_"}, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	return append(inherited, "HOME="+t.TempDir())
}
