package artifact

import (
	"archive/tar"
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	gzipMark  = "\x1f\x8b"
	zstdMark  = "\x28\xb5\x2f\xfd"
	bzip2Mark = "BZh"
)

func isCompressed(head []byte) bool { return startsWith(head, gzipMark, zstdMark, bzip2Mark) }

// unpacking calls use with a stream's content, which may be compressed.
func (s *scanner) unpacking(stream io.Reader, use func(io.Reader) error) error {
	const bufferSize, maxWindow = 256 << 10, 128 << 20
	head, stream := peek(stream)
	if _, seeks := stream.(*io.SectionReader); seeks && !isCompressed(head) {
		return use(stream) // the tar reader then skips what nobody reads
	}
	stream = bufio.NewReaderSize(stream, bufferSize)
	switch {
	case startsWith(head, gzipMark):
		unpacked, err := gzip.NewReader(stream)
		if err != nil {
			return damaged(err)
		}
		stream = unpacked
	case startsWith(head, zstdMark):
		unpacked, err := zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return damaged(err)
		}
		defer unpacked.Close()
		stream = unpacked
	case startsWith(head, bzip2Mark):
		stream = bzip2.NewReader(stream)
	}
	stream = metered{stream, s}
	if err := use(stream); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, stream) // checksums and digests are checked at the end
	return damaged(err)
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is damaged or cut short: %w", err)
}

// walkTar calls visit for each entry, whose name it has cleaned.
func (s *scanner) walkTar(stream io.Reader, visit func(*tar.Header, io.Reader)) error {
	const longestName = 4096
	archive := tar.NewReader(stream)
	section, inPlace := stream.(*io.SectionReader)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return damaged(err)
		}
		if max(len(header.Name), len(header.Linkname)) > longestName {
			return fmt.Errorf("it holds a name of more than %d bytes", longestName)
		}
		if err := errors.Join(s.count(1), s.foresee(header.Size)); err != nil {
			return err
		}
		header.Name = cleanName(header.Name)
		switch {
		case header.Typeflag == tar.TypeGNUSparse || header.PAXRecords["GNU.sparse.major"]+header.PAXRecords["GNU.sparse.map"] != "":
			header.Typeflag = tar.TypeReg
			visit(header, metered{archive, s})
		case inPlace:
			offset, _ := section.Seek(0, io.SeekCurrent) // it cannot fail
			visit(header, io.NewSectionReader(section, offset, header.Size))
		default:
			visit(header, archive)
		}
	}
}

// tarball reads a tar file, which may be compressed, and may be a saved image.
func (s *scanner) tarball(at place, content *io.SectionReader) (f *found, err error) {
	if at.depth >= maxDepth {
		return nil, errTooDeep
	}
	err = s.unpacking(whole(content), func(stream io.Reader) error {
		head, stream := peek(stream)
		if len(head) == headSize && !isTar(head) && head[0] != 0 && at.depth == 0 {
			return errors.New("it is compressed, but is no tar file; unpack it first")
		}
		f, err = s.seekable(stream, func(content *io.SectionReader) (*found, error) { return s.plainTarball(at, content) })
		return err
	})
	return f, err
}

func (s *scanner) plainTarball(at place, content *io.SectionReader) (*found, error) {
	files, links := map[string]*io.SectionReader{}, map[string]string{}
	err := s.walkTar(whole(content), func(header *tar.Header, stream io.Reader) {
		if section, ok := stream.(*io.SectionReader); ok && header.Typeflag == tar.TypeReg {
			files[header.Name] = section
		} else if header.Typeflag == tar.TypeSymlink { // docker save links a layer that it has written before
			links[header.Name] = cleanName(path.Join(path.Dir(header.Name), header.Linkname))
		}
	})
	if err != nil {
		return nil, err
	}
	open := func(name string) (io.Reader, func(), error) {
		for _, name := range []string{cleanName(name), links[cleanName(name)]} {
			if file := files[name]; file != nil {
				return whole(file), func() {}, nil
			}
		}
		return nil, nil, fs.ErrNotExist
	}
	if f, err := s.savedImage(at, open); !errors.Is(err, errNoImage) {
		return f, err
	}
	l, err := s.layer(at, func() (io.Reader, func(), error) { return whole(content), func() {}, nil })
	if err != nil {
		return nil, err
	}
	f := flatten([]*layer{l})
	f.form = Archive
	return f, nil
}
