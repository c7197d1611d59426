package artifact

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/inventory"
)

const (
	// maxUnpacked is above the size of the largest images for machine learning.
	maxUnpacked = 64 << 30
	// An artifact may unpack to freeUnpacked bytes, and maxRatio more for each byte of its own. Real ones stay under a fifth of that ratio.
	freeUnpacked = 512 << 20
	maxRatio     = 100
	// maxEntries counts the files and packages of all archives together. It bounds memory.
	maxEntries = 2_000_000
	// maxDepth allows a jar in a war in an ear in an image in a folder, and one more.
	maxDepth = 6
	// maxMember bounds an archive or program inside the artifact, since it may be copied to scratch space.
	maxMember = 4 << 30
	// maxRecord bounds a file of package metadata, which is read into memory.
	maxRecord = 32 << 20
	// maxLayers is far above what container runtimes can mount.
	maxLayers = 1000
	// inMemory is the size up to which a member is copied to memory and not to scratch space.
	inMemory = 32 << 20
)

var (
	errTooLarge = fmt.Errorf("it unpacks to more than %d GB; scan its parts one by one", maxUnpacked>>30)
	errBomb     = fmt.Errorf("it unpacks to more than %d times its size, as a decompression bomb does", maxRatio)
	errTooMany  = fmt.Errorf("it holds more than %d files; scan its parts one by one", maxEntries)
	errTooDeep  = fmt.Errorf("it lies more than %d archives deep", maxDepth)
)

// A scanner holds what all parts of one artifact share. Passing a limit ends its context, with the limit as the cause.
type scanner struct {
	ctx    context.Context
	refuse context.CancelCauseFunc

	size, unpacked, entries atomic.Int64
	// idle has room for each core that is not at work.
	idle          chan struct{}
	scratch       func() (string, error)
	scratchFolder string
	privateToUser func() func(supply.Package) bool
}

func newScanner(ctx context.Context) *scanner {
	const mostWorkers = 8 // each may hold several members in memory
	s := &scanner{idle: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostWorkers)-1), privateToUser: sync.OnceValue(inventory.PrivateToUser)}
	s.ctx, s.refuse = context.WithCancelCause(ctx)
	s.scratch = sync.OnceValues(func() (folder string, err error) {
		s.scratchFolder, err = os.MkdirTemp("", "sluice-artifact-")
		return s.scratchFolder, err
	})
	return s
}

func (s *scanner) close() {
	s.refuse(nil)
	_ = os.RemoveAll(s.scratchFolder) // its files are gone already
}

// admit counts bytes of the artifact itself.
func (s *scanner) admit(size int64) { s.size.Add(min(max(size, 0), maxUnpacked)) }

// foresee refuses the artifact at once if so many more bytes would pass a limit.
func (s *scanner) foresee(size int64) error {
	switch total := s.unpacked.Load() + min(size, maxUnpacked+1); {
	case size < 0, total > freeUnpacked+maxRatio*s.size.Load():
		s.refuse(errBomb)
	case total > maxUnpacked:
		s.refuse(errTooLarge)
	}
	return s.ctx.Err()
}

func (s *scanner) count(entries int) error {
	if s.entries.Add(int64(entries)) > maxEntries {
		s.refuse(errTooMany)
	}
	return s.ctx.Err()
}

// A metered reader counts unpacked bytes.
type metered struct {
	io.Reader
	scanner *scanner
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.scanner.unpacked.Add(int64(n))
	if refusal := m.scanner.foresee(0); refusal != nil {
		return 0, refusal
	}
	return n, err
}

// each calls work for 0 to n-1, on as many cores as are idle.
func (s *scanner) each(n int, work func(i int)) {
	var next atomic.Int64
	var helpers sync.WaitGroup
	var run func()
	run = func() {
		for i := int(next.Add(1)) - 1; i < n && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if i+1 < n {
				select {
				case s.idle <- struct{}{}:
					helpers.Go(func() { run(); <-s.idle })
				default:
				}
			}
			work(i)
		}
	}
	run()
	helpers.Wait()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// seekable gives use random access to a stream, for the length of the call.
func (s *scanner) seekable(stream io.Reader, use func(*io.SectionReader) (*found, error)) (*found, error) {
	if section, ok := stream.(*io.SectionReader); ok {
		return use(section)
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	size, err := buffer.ReadFrom(io.LimitReader(stream, inMemory))
	if err != nil {
		return nil, damaged(err)
	}
	if size < inMemory {
		return use(io.NewSectionReader(bytes.NewReader(buffer.Bytes()), 0, size))
	}
	file, err := s.scratchFile()
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if size, err = io.Copy(file, io.MultiReader(buffer, stream)); errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, damaged(err)
	} else if err != nil {
		return nil, err
	}
	return use(io.NewSectionReader(file, 0, size))
}

func (s *scanner) scratchFile() (*os.File, error) {
	folder, err := s.scratch()
	if err != nil {
		return nil, fmt.Errorf("there is no scratch space: %w; set TMPDIR", err)
	}
	return os.CreateTemp(folder, "")
}

// whole returns a reader from the start, whatever has been read.
func whole(content *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(content, 0, content.Size())
}

// readRecord reads a file of metadata.
func readRecord(stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, maxRecord+1))
	if len(data) > maxRecord {
		return nil, fmt.Errorf("it is larger than %d MB", maxRecord>>20)
	}
	return data, err
}
