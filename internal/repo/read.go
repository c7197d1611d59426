package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sluice/sluice/internal/atomicfile"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 10 << 20

// sniffSize is how much of a file decides whether it is text. Git looks as far.
const sniffSize = 8000

// Why a file has no text.
var (
	ErrBinary   = errors.New("it holds binary data")
	ErrTooLarge = fmt.Errorf("it is larger than %d MB", MaxFileSize>>20)
	errSpecial  = errors.New("it is not a regular file")
)

// readFlags keep a named pipe from blocking the open.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

// Read returns a file's text as UTF-8, with "\n" line ends and no byte-order mark.
func (r *Repo) Read(name string) ([]byte, error) {
	return readText(r.root.OpenFile(filepath.FromSlash(name), readFlags, 0))
}

// MaxDataSize is the size of the largest ledger, baseline or SARIF file that is read.
const MaxDataSize = 512 << 20

// ReadData is Read for a file that may be as large as MaxDataSize.
func (r *Repo) ReadData(name string) ([]byte, error) {
	return readData(r.root.OpenFile(filepath.FromSlash(name), readFlags, 0))
}

// ReadDataOutside is ReadData for a file or pipe that the user named, which may lie anywhere.
func ReadDataOutside(name string) ([]byte, error) {
	// sluice:ignore path-traversal the user names a file of their own, in a flag that the app never sets
	return readData(os.Open(name))
}

func readData(file *os.File, err error) ([]byte, error) {
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	tooLarge := fmt.Errorf("it is larger than %d MB", MaxDataSize>>20)
	if info, err := file.Stat(); err == nil && info.Size() > MaxDataSize {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxDataSize+1))
	if err != nil {
		return nil, Cause(err)
	}
	if len(data) > MaxDataSize {
		return nil, tooLarge
	}
	return Decode(data)
}

// IsAbsent reports whether a read failed because there is no such file.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Replace swaps a file's content at once, making its folder if need be. No link can lead it out of the tree.
// It is for the few files that the user asks Sluice to keep in the repository.
func (r *Repo) Replace(name string, data []byte) error {
	name = filepath.FromSlash(name)
	err := r.root.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = atomicfile.WriteIn(r.root, name, data, 0o666)
	}
	return Cause(err)
}

// ReadBytes returns a file as it is on disk. It is for one that Read has accepted.
func (r *Repo) ReadBytes(name string) ([]byte, error) {
	data, err := r.root.ReadFile(filepath.FromSlash(name))
	return data, Cause(err)
}

// ReadOutside is Read for a file that the user named, which may lie anywhere.
func ReadOutside(name string) ([]byte, error) { return readText(os.OpenFile(name, readFlags, 0)) }

// ReadFolder lists one folder in name order.
func (r *Repo) ReadFolder(name string) ([]fs.DirEntry, error) {
	folder, err := r.root.OpenFile(filepath.FromSlash(name), readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// Lstat describes a file without following a link to it. It reads no content,
// so it skips the root's checks, which cost a system call for each folder on the way.
func (r *Repo) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(r.absolute(name)) }

// Follow returns where a symbolic link ends. One that loops, dangles or leaves the tree is an error.
func (r *Repo) Follow(link string) (string, error) {
	end, err := filepath.EvalSymlinks(r.absolute(link))
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("it points to nothing")
	}
	if errors.Is(err, fs.ErrPermission) {
		return "", Cause(err)
	}
	if err != nil {
		return "", errors.New("it loops")
	}
	target, ok := within(r.Root, end)
	if !ok || slices.ContainsFunc(strings.Split(target, "/"), isVersionControl) {
		return "", errors.New("it points outside the scanned tree")
	}
	return target, nil
}

func readText(file *os.File, err error) ([]byte, error) {
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errSpecial
	}
	size := info.Size()
	if size > MaxFileSize {
		size = sniffSize
	}
	data := make([]byte, size)
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, Cause(err)
	}
	text, err := Decode(data[:n])
	if err == nil && info.Size() > MaxFileSize {
		return nil, ErrTooLarge
	}
	return text, err
}

// Decode returns bytes as Read would.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	// A stray NUL in otherwise sound text, as in a string literal, must not hide the file.
	head := text[:min(len(text), sniffSize)]
	if nuls := bytes.Count(head, []byte{0}); nuls > 1+len(head)/100 || nuls > 0 && bytes.Contains(head, []byte("\uFFFD")) {
		return nil, ErrBinary
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}
