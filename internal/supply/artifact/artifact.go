// Package artifact lists the packages that a built artifact holds, and compares them with those that the project declares.
//
// An artifact is hostile. Nothing in it is run, and it is never unpacked: archives are read as streams, and a member that
// needs random access is copied to memory or to a scratch file whose name it does not choose.
package artifact

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

// Options adjust Read.
type Options struct {
	// Offline forbids connections, except to a Docker daemon's socket on this machine.
	Offline bool
}

// An Artifact is what a build shipped.
type Artifact struct {
	// Source is as the user gave it.
	Source string
	// Form is one of Binary, Archive, Folder, Image and SBOM.
	Form string
	// Digest is the SHA-256 of a file, or an image's ID. A folder has none.
	Digest string
	// Components are sorted by path and package.
	Components []supply.Component
	Gaps       []supply.Gap

	// details goes with Components, index for index.
	details []detail
	// blind holds the ecosystems in which a package may be present and yet leave no trace.
	blind []supply.Ecosystem
	// versions and shown are Holds's index.
	versions map[supply.Package][]string
	shown    map[supply.Ecosystem]bool
}

// The forms of an artifact.
const (
	Binary  = "binary"
	Archive = "archive"
	Folder  = "folder"
	Image   = "image"
	SBOM    = "SBOM"
)

// Read lists the packages in a file, a folder or an image. A source that is no path on this machine may name an image:
// see locate. What cannot be read inside the artifact is a gap, but one that passes a limit is an error.
func Read(ctx context.Context, source string, options Options) (*Artifact, error) {
	s := newScanner(ctx)
	defer s.close()
	f, err := s.source(source, options)
	if err = cmp.Or(context.Cause(s.ctx), err); err != nil {
		return nil, fmt.Errorf("cannot read the artifact %s: %w", source, err)
	}
	f.settle()
	if len(f.components) == 0 && len(f.gaps) == 0 {
		f.gap(filepath.Base(source), supply.Unreadable, "it holds no record of any package; scan an SBOM from its build")
	}

	a := &Artifact{Source: source, Form: f.form, Digest: f.digest, blind: f.blind}
	slices.SortFunc(f.components, func(a, b component) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Compare(b.Package), cmp.Compare(a.Installed, b.Installed), cmp.Compare(a.Kind, b.Kind))
	})
	for _, c := range slices.Compact(f.components) {
		c.Private = c.Private || c.Kind == supply.Own || s.privateToUser()(c.Package)
		a.Components, a.details = append(a.Components, c.Component), append(a.details, c.detail)
	}
	slices.SortFunc(f.gaps, supply.Gap.Compare)
	a.Gaps = slices.Compact(f.gaps)
	a.index()
	return a, nil
}

func (s *scanner) source(source string, options Options) (*found, error) {
	info, err := os.Stat(source)
	if err != nil {
		if reference, where := locate(source); where != nowhere {
			return s.namedImage(reference, where, options)
		}
		if repo.IsAbsent(err) {
			return nil, errors.New("there is no such file; name an image as HOST/NAME:TAG or docker:NAME")
		}
		return nil, repo.Cause(err)
	}
	if info.IsDir() {
		return s.folder(source)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file; save it to one")
	}
	if info.Size() > maxUnpacked {
		return nil, errTooLarge
	}
	file, err := os.Open(source)
	if err != nil {
		return nil, repo.Cause(err)
	}
	defer file.Close()
	s.admit(info.Size())
	content := io.NewSectionReader(file, 0, info.Size())
	f, err := s.file(place{name: filepath.Base(source)}, content)
	if err != nil || f.digest != "" {
		return f, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, whole(content))
	f.digest = fmt.Sprintf("sha256:%x", hash.Sum(nil))
	return f, err
}

// file reads the file that the user named, by its content alone.
func (s *scanner) file(at place, content *io.SectionReader) (*found, error) {
	head := headOf(content)
	switch {
	case isExecutable(head):
		return s.executable(at, content)
	case isZip(head) || isJavaArchive(at.name): // a jar may start with a launch script
		return s.zip(at, content)
	case isCompressed(head) || isTar(head):
		return s.tarball(at, content)
	}
	return readSBOM(at, content)
}
