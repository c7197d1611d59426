package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func TestAFileThatAReaderHoldsIsReplacedAndKeepsItsPermissions(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.json")
	if err := Write(name, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { reader.Close() })
	if err := Write(name, []byte("new"), 0o666); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(name)
	info, _ := os.Stat(name)
	if string(text) != "new" || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %q with mode %v", text, info.Mode())
	}
}

func TestAFailureNamesTheFileAndLeavesNoDraft(t *testing.T) {
	folder := t.TempDir()
	if err := os.MkdirAll(filepath.Join(folder, "taken", "inner"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := Write(filepath.Join(folder, "taken"), []byte("new"), 0o666)
	left, _ := os.ReadDir(folder)
	if failure, ok := errors.AsType[*fs.PathError](err); !ok || failure.Path != "taken" || len(left) != 1 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
