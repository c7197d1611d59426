package artifact

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/sluice/sluice/internal/repo"
)

// folder reads an OCI layout, or else every file in a folder. No read leaves it.
func (s *scanner) folder(name string) (*found, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, repo.Cause(err)
	}
	defer root.Close()
	open := func(name string) (io.Reader, func(), error) {
		file, err := root.OpenFile(filepath.FromSlash(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe must not block
		if err != nil {
			return nil, nil, repo.Cause(err)
		}
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			file.Close()
			return nil, nil, errors.New("it is not a regular file")
		}
		s.admit(info.Size())
		return io.NewSectionReader(file, 0, info.Size()), func() { file.Close() }, nil
	}
	if f, err := s.savedImage(place{}, open); !errors.Is(err, errNoImage) {
		return f, err
	}

	top := place{}
	for _, mark := range []string{"etc/os-release", "usr/lib/os-release"} {
		if _, err := root.Lstat(mark); err == nil {
			top.installed = true // it is an unpacked image
		}
	}
	f := &found{form: Folder}
	var places []place
	var readers []reader
	// The walk only lists, and follows no link. Every read goes through the root.
	err = fs.WalkDir(os.DirFS(name), ".", func(name string, entry fs.DirEntry, err error) error {
		at := top.member(name)
		switch {
		case err != nil:
			f.merge(unreadable(at, err))
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink && !top.installed:
			if _, err := root.Stat(name); err != nil && (namedReader(at) != nil || leadsToPackages(name)) {
				f.merge(unreadable(at, errors.New("it is a link to nothing inside the folder")))
			}
		case entry.Type().IsRegular():
			read := readerOf(at, 0)
			if read == nil {
				if info, err := entry.Info(); err == nil {
					read = readerOf(at, info.Mode())
				}
			}
			if read != nil {
				places, readers = append(places, at), append(readers, read)
			}
		}
		return s.count(1)
	})
	parts := make([]*found, len(places))
	s.each(len(places), func(i int) {
		stream, done, err := open(places[i].name)
		if err != nil {
			parts[i] = unreadable(places[i], err)
			return
		}
		defer done()
		parts[i] = s.member(places[i], stream.(*io.SectionReader).Size(), readers[i], stream)
	})
	f.merge(parts...)
	return f, err
}

func leadsToPackages(name string) bool {
	folder, base := path.Split("/" + name)
	return base == "node_modules" || base == "site-packages" || strings.Contains(folder, "/node_modules/") && isNpmPackage(folder+base+"/")
}
