package spec

import (
	"embed"
	"io/fs"
)

//go:embed library
var library embed.FS

// Embedded parses the specs that ship with Sluice for one language, in name order.
func Embedded(language string) ([]*File, error) {
	names, err := fs.Glob(library, "library/"+language+"/*.yaml")
	if err != nil {
		return nil, err
	}
	files := make([]*File, len(names))
	for i, name := range names {
		text, err := library.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if files[i], err = Parse(name, text, []string{language}); err != nil {
			return nil, err
		}
	}
	return files, nil
}
