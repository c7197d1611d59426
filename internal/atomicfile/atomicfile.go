// Package atomicfile replaces a file so that a reader, a crash or a full disk meets the old content or the new, never a part.
// Unlike the libraries for this, it also does so on Windows, and inside an os.Root.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// Write is os.WriteFile, made atomic. A file that is already there keeps its permissions.
// A symbolic link is replaced, not followed.
func Write(name string, data []byte, perm fs.FileMode) error {
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return err
	}
	defer root.Close()
	return WriteIn(root, filepath.Base(name), data, perm)
}

// WriteIn is Write for a file below root. Its error is an *fs.PathError that names the file, not its draft.
func WriteIn(root *os.Root, name string, data []byte, perm fs.FileMode) error {
	draft := filepath.Join(filepath.Dir(name), ".sluice-"+rand.Text()+".tmp")
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err == nil {
		if old, err := root.Lstat(name); err == nil && old.Mode().IsRegular() {
			_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
		}
		_, err = file.Write(data)
		if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
			err = rename(root, draft, name)
		}
	}
	if err == nil {
		return nil
	}
	_ = root.Remove(draft) // it may never have been made
	return &fs.PathError{Op: "write", Path: name, Err: cmp.Or(errors.Unwrap(err), err)}
}

// rename is patient on Windows, which refuses while a reader or a virus scanner has either file open.
func rename(root *os.Root, from, to string) error {
	const sharingViolation, longestPause = syscall.Errno(32), time.Second
	for pause := time.Millisecond; ; pause *= 2 {
		err := root.Rename(from, to)
		held := runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
		if !held || pause > longestPause {
			return err
		}
		time.Sleep(pause)
	}
}
