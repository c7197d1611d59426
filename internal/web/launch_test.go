package web

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestTheBrowserGetsAKeyThatWorksOnce(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in is for xdg-open")
	}
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	t.Setenv("DISPLAY", "none")
	if err := os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$1\" > \"$0.opened\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	s, err := Listen(t.Context(), Config{StateDir: folder})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := s.Launch(); err != nil {
		t.Fatal(err)
	}
	opened, _ := os.ReadFile(filepath.Join(folder, "xdg-open.opened"))
	_, key, _ := strings.Cut(string(opened), "?token=")
	if first, second := s.admits(key), s.admits(key); !first || second {
		t.Errorf("%s opens the app: %v, and then %v", opened, first, second)
	}
}
