package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestNoticesAreCurrent(t *testing.T) {
	want, err := notices("../..")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(filepath.Join("../..", noticesName)); !bytes.Equal(got, want) {
		t.Errorf("the linked modules have changed; run: go run ./scripts/release -notices")
	}
}
