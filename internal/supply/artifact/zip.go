package artifact

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

// zip reads a jar, a wheel or any other zip file.
func (s *scanner) zip(at place, content *io.SectionReader) (*found, error) {
	if at.depth >= maxDepth {
		return nil, errTooDeep
	}
	archive, err := zip.NewReader(content, content.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged(err)
	}
	if !startsAtFirstMember(content, archive) {
		return nil, damaged(errors.New("its directory is that of an archive inside it"))
	}
	isJar := isJavaArchive(at.name)
	var manifest *zip.File
	for _, file := range archive.File {
		if strings.EqualFold(file.Name, "META-INF/MANIFEST.MF") {
			manifest, isJar = file, true
		}
	}
	within := at
	within.inJar = isJar
	type member struct {
		*zip.File
		at   place
		read reader
	}
	var members []member
	for _, file := range archive.File {
		if strings.HasSuffix(file.Name, ".class") || !file.Mode().IsRegular() {
			continue
		}
		place := within.member(strings.ReplaceAll(file.Name, `\`, "/"))
		if read := readerOf(place, file.Mode()); read != nil {
			members = append(members, member{file, place, read})
		}
	}
	// Classes cost no memory once the archive is closed, so they count for little.
	if err := s.count(1 + len(members) + len(archive.File)/100); err != nil {
		return nil, err
	}
	parts := make([]*found, len(members))
	s.each(len(members), func(i int) {
		m := members[i]
		stream, err := s.openMember(content, m.File, namedReader(m.at) != nil)
		if err != nil {
			parts[i] = unreadable(m.at, err)
			return
		}
		parts[i] = s.member(m.at, int64(m.UncompressedSize64), m.read, stream)
	})
	f := &found{form: Archive}
	f.merge(parts...)
	if isJar {
		s.identifyJar(f, at, content, archive, manifest)
	} else if at.depth == 0 && strings.HasSuffix(strings.ToLower(at.name), ".whl") {
		for i := range f.components {
			c := &f.components[i]
			c.subject = c.Ecosystem == supply.PyPI && strings.Count(c.Path, "/") == 1
		}
	}
	return f, nil
}

// startsAtFirstMember catches a jar that is cut short after a jar that it stores, whose directory then passes for its own.
func startsAtFirstMember(content *io.SectionReader, archive *zip.Reader) bool {
	const longestScript, headerSize = 16 << 10, 30
	head := make([]byte, longestScript)
	n, _ := content.ReadAt(head, 0) // it may be shorter
	at := bytes.Index(head[:n], []byte("PK\x03\x04"))
	if at < 0 || at+headerSize > n {
		return true
	}
	first := int64(at+headerSize) + int64(binary.LittleEndian.Uint16(head[at+26:])) + int64(binary.LittleEndian.Uint16(head[at+28:]))
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool {
		offset, err := file.DataOffset()
		return err == nil && offset == first
	})
}

// openMember opens a file of a zip. One that is stored as it is, as are the jars in a Spring Boot jar, is read in place.
func (s *scanner) openMember(content *io.SectionReader, file *zip.File, readInFull bool) (io.Reader, error) {
	size := int64(file.UncompressedSize64)
	if readInFull {
		if err := s.foresee(size); err != nil {
			return nil, err
		}
	}
	if file.Flags&1 != 0 {
		return nil, errors.New("it is encrypted")
	}
	if offset, err := file.DataOffset(); err == nil && file.Method == zip.Store && size >= 0 && size <= content.Size() {
		s.unpacked.Add(size) // many members may overlap
		return io.NewSectionReader(content, offset, size), s.foresee(0)
	}
	stream, err := file.Open()
	return metered{stream, s}, err
}
