package threat

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/sluice/sluice/internal/repo"
)

// File is the threat model's name.
const File = "threat-model.md"

// What UpdateFile may do.
const (
	Created   = "created"
	Updated   = "updated"
	Unchanged = "unchanged"
)

// An Update says what UpdateFile did.
type Update struct {
	Path string `json:"path"`
	// Action is Created, Updated or Unchanged.
	Action string `json:"action"`
	// KeptLines counts the lines that Sluice had not written, which all stay.
	KeptLines int `json:"kept_lines"`
	// Model is what the file now holds.
	Model *Model `json:"-"`
}

// UpdateFile writes a threat model to the File in a folder of the repository, all at once, and keeps whatever people wrote there.
// Unless fresh is set, the components that the file already covers stay in it.
func (l *Library) UpdateFile(r *repo.Repo, folder string, request Request, fresh bool) (*Update, error) {
	name := path.Join(folder, File)
	old, exists, err := readFile(r, name)
	if err != nil {
		return nil, fmt.Errorf("cannot update %s: %w; move it away, and try again", name, err)
	}
	document := parseDocument(string(old))
	var earlier []string
	if !fresh {
		earlier = slices.DeleteFunc(document.components, func(id string) bool { return l.components.find(id) == nil })
	}
	m, err := l.model(request, earlier)
	if err != nil {
		return nil, err
	}
	text, kept := document.merge(m.Markdown(), IDs(m.Components))
	update := &Update{Path: name, Action: Created, KeptLines: kept, Model: m}
	switch {
	case text == string(old):
		update.Action = Unchanged
		return update, nil
	case len(text) > repo.MaxFileSize:
		return nil, fmt.Errorf("%s would be larger than %d MB; model one folder of the repository", name, repo.MaxFileSize>>20)
	case exists:
		update.Action = Updated
	}
	if err := r.Replace(name, []byte(text)); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w; check that the repository is writable", name, err)
	}
	return update, nil
}

// readFile returns the bytes on disk, so that line ends and text in a legacy encoding survive. Only UTF-16 is converted.
func readFile(r *repo.Repo, name string) (data []byte, exists bool, err error) {
	info, err := r.Lstat(name)
	if repo.IsAbsent(err) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, repo.Cause(err)
	}
	// Even inside the repository, a link could aim the write at code or at an agent's instructions.
	if info.Mode()&fs.ModeSymlink != 0 {
		return nil, true, errors.New("it is a symbolic link")
	}
	text, err := r.Read(name)
	if err != nil {
		return nil, true, err
	}
	data, err = r.ReadBytes(name)
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return text, true, err
	}
	return data, true, err
}
