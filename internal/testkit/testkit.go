// Package testkit holds what the tests of many packages need to set themselves up.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Must returns value, and panics on an error. It is for set-up that is not under test.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check is Must for a call with no value.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Write saves private files by their paths in folder, and returns folder.
func Write(t testing.TB, folder string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		WriteFile(t, filepath.Join(folder, name), text)
	}
	return folder
}

// WriteFile saves a private file, with the folders above it, and returns its name.
func WriteFile(t testing.TB, name, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}
