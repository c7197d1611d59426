package artifact

import (
	"archive/tar"
	"io"
	"io/fs"
	"path"
	"strings"
)

// A layer is one step of an image's file system, or the whole of a plain tar file.
type layer struct {
	// files holds what each file that matters told.
	files map[string]*found
	// covers holds the paths that hide what lower layers have there. The value is false for a folder, which hides only a file.
	covers map[string]bool
	// emptied holds the folders whose lower content is hidden.
	emptied map[string]bool
}

// An opener opens a layer anew at each call. The second result closes it.
type opener func() (io.Reader, func(), error)

// layer reads a tar stream. A symbolic link is never followed: its target is read where it lies.
func (s *scanner) layer(in place, open opener) (*layer, error) {
	l := &layer{files: map[string]*found{}, covers: map[string]bool{}, emptied: map[string]bool{}}
	pass := func(visit func(*tar.Header, io.Reader)) error {
		stream, done, err := open()
		if err != nil {
			return err
		}
		defer done()
		return s.unpacking(stream, func(stream io.Reader) error { return s.walkTar(stream, visit) })
	}
	keep := func(at place, read reader, size int64, stream io.Reader) {
		if f := s.member(at, size, read, stream); f != nil {
			l.files[at.name] = f
		}
	}
	linksTo := map[string][]place{}
	err := pass(func(header *tar.Header, stream io.Reader) {
		folder, base := path.Split(header.Name)
		if base == ".wh..wh..opq" {
			l.emptied[path.Clean(folder)] = true
			return
		}
		if deleted, ok := strings.CutPrefix(base, ".wh."); ok {
			l.covers[folder+deleted] = true
			return
		}
		l.covers[header.Name] = l.covers[header.Name] || header.Typeflag != tar.TypeDir
		delete(l.files, header.Name)
		at := in.member(header.Name)
		switch read := readerOf(at, header.FileInfo().Mode()); {
		case read == nil:
		case header.Typeflag == tar.TypeReg:
			keep(at, read, header.Size, stream)
		case header.Typeflag == tar.TypeLink:
			target := cleanName(header.Linkname)
			if f := l.files[target]; namedReader(at) != nil || f != nil && len(f.components) > 0 {
				linksTo[target] = append(linksTo[target], at)
			}
		}
	})
	if err != nil || len(linksTo) == 0 {
		return l, err
	}
	// A hard link outlives its target, and may be the only name that shows what the file is, as with pnpm's store.
	return l, pass(func(header *tar.Header, stream io.Reader) {
		if links := linksTo[header.Name]; len(links) > 0 && header.Typeflag == tar.TypeReg && header.Size <= maxMember {
			_, err := s.seekable(stream, func(content *io.SectionReader) (*found, error) {
				for _, at := range links {
					if s.unpacked.Add(header.Size); s.foresee(0) == nil {
						keep(at, readerOf(at, fs.ModePerm), header.Size, whole(content))
					}
				}
				return nil, nil
			})
			if err != nil {
				l.files[links[0].name] = unreadable(links[0], err)
			}
		}
	})
}

// flatten gathers what a container would see of layers, given lowest first.
func flatten(layers []*layer) *found {
	all := &found{}
	above := &layer{covers: map[string]bool{}, emptied: map[string]bool{}}
	for i := len(layers) - 1; i >= 0; i-- {
		for name, f := range layers[i].files {
			if !above.hides(name) {
				all.merge(f)
			}
		}
		if i == 0 {
			break
		}
		for name, whole := range layers[i].covers {
			above.covers[name] = above.covers[name] || whole
		}
		for name := range layers[i].emptied {
			above.emptied[name] = true
		}
	}
	return all
}

func (l *layer) hides(name string) bool {
	if _, ok := l.covers[name]; ok {
		return true
	}
	for name != "." {
		if name = path.Dir(name); l.covers[name] || l.emptied[name] {
			return true
		}
	}
	return false
}
