package artifact

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// A reader reads one kind of file inside the artifact. It may return nil for a file that tells nothing.
type reader func(s *scanner, at place, stream io.Reader) (*found, error)

// readerOf picks a file's reader by its name. It returns nil for a file that need not be opened.
func readerOf(at place, mode fs.FileMode) reader {
	if read := namedReader(at); read != nil {
		return read
	}
	switch strings.ToLower(path.Ext(at.name)) {
	case "", ".exe", ".so", ".dll", ".dylib", ".node", ".bin":
		return (*scanner).sniff
	}
	if mode&0o111 != 0 && !at.inJar {
		return (*scanner).sniff
	}
	return nil
}

// namedReader returns the reader of a file whose name alone shows that it matters.
func namedReader(at place) reader {
	if read := recordReader(at.name); read != nil {
		return func(s *scanner, at place, stream io.Reader) (*found, error) {
			data, err := readRecord(stream)
			if err != nil {
				return nil, err
			}
			if data, err = repo.Decode(data); err != nil {
				return nil, err
			}
			f := &found{}
			return f, read(record{s, f, at, data})
		}
	}
	lower := strings.ToLower(at.name)
	switch extension := path.Ext(lower); {
	case isRPMDatabase(at.name):
		return (*scanner).rpmDatabase
	case isJavaArchive(lower), extension == ".egg":
		return withAccess((*scanner).zip)
	case at.installed || at.inJar:
	case extension == ".whl", extension == ".zip":
		return withAccess((*scanner).zip)
	case extension == ".tar", extension == ".tgz", strings.HasSuffix(lower, ".tar.gz"), strings.HasSuffix(lower, ".tar.zst"), strings.HasSuffix(lower, ".tar.bz2"):
		return withAccess((*scanner).tarball)
	}
	return nil
}

func withAccess(read func(*scanner, place, *io.SectionReader) (*found, error)) reader {
	return func(s *scanner, at place, stream io.Reader) (*found, error) {
		return s.seekable(stream, func(content *io.SectionReader) (*found, error) { return read(s, at, content) })
	}
}

// member reads a file inside the artifact. A failure becomes a gap.
func (s *scanner) member(at place, size int64, read reader, stream io.Reader) (f *found) {
	defer func() {
		// The standard library's readers of executables are not hardened against hostile files.
		if cause := recover(); cause != nil {
			f = unreadable(at, fmt.Errorf("it is malformed: %v", cause))
		}
	}()
	if size > maxMember {
		if namedReader(at) == nil {
			if head, _ := peek(stream); !isExecutable(head) {
				return nil
			}
		}
		return unreadable(at, fmt.Errorf("it is larger than %d GB", maxMember>>30))
	}
	f, err := read(s, at, stream)
	if err != nil {
		return unreadable(at, err)
	}
	if f != nil && f.form == "" { // an archive has counted its own
		_ = s.count(len(f.components)) // the caller sees the context end
	}
	return f
}

func unreadable(at place, err error) *found {
	f := &found{}
	f.gap(at.path(), supply.Unreadable, repo.Cause(err).Error())
	return f
}

// sniff reads a file that may be a program, or a jar that a link names.
func (s *scanner) sniff(at place, stream io.Reader) (*found, error) {
	head, stream := peek(stream)
	switch {
	case isExecutable(head):
		return withAccess((*scanner).executable)(s, at, stream)
	case isZip(head) && path.Ext(at.name) == "":
		f, _ := withAccess((*scanner).zip)(s, at, stream) // nothing promised that it is an archive
		return f, nil
	}
	return nil, nil
}

// headSize reaches the mark in a tar header.
const headSize = 262

func headOf(content *io.SectionReader) []byte {
	head := make([]byte, headSize)
	n, _ := content.ReadAt(head, 0) // the reader that follows meets the same error
	return head[:n]
}

// peek returns a stream's first bytes, and the whole stream.
func peek(stream io.Reader) ([]byte, io.Reader) {
	if section, ok := stream.(*io.SectionReader); ok {
		return headOf(section), section
	}
	head := make([]byte, headSize)
	n, err := io.ReadFull(stream, head)
	if errors.Is(err, io.EOF) {
		return nil, stream
	}
	return head[:n], io.MultiReader(bytes.NewReader(head[:n]), stream)
}

func startsWith(head []byte, marks ...string) bool {
	for _, mark := range marks {
		if bytes.HasPrefix(head, []byte(mark)) {
			return true
		}
	}
	return false
}

func isZip(head []byte) bool { return startsWith(head, "PK\x03\x04", "PK\x05\x06") }
func isTar(head []byte) bool { return len(head) == headSize && bytes.HasSuffix(head, []byte("ustar")) }
