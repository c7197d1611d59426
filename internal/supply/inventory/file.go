package inventory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/google/osv-scalibr/extractor"
	"github.com/tidwall/gjson"

	"github.com/sluice/sluice/internal/supply/extract"
)

// A file is a manifest while it is being read.
type file struct {
	*contents
	source *source
	data   []byte

	lineEnds  []int
	firstLine map[string]int
}

func (f *file) parse() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is malformed: %v", cause)
		}
	}()
	if err := f.format.read(f); err != nil {
		return err
	}
	f.link()
	return nil
}

func (f *file) beside(name string) string { return path.Join(path.Dir(f.path), name) }

// neighbour returns the contents of a manifest in the same folder, or nil.
func (f *file) neighbour(name string) *contents { return f.source.contents(f.beside(name)) }

// extract runs an extractor on the file.
func (f *file) extract(kind extract.Kind) ([]*extractor.Package, error) {
	return f.extractFrom(kind, f.data)
}

func (f *file) extractFrom(kind extract.Kind, data []byte) ([]*extractor.Package, error) {
	return extract.Run(f.source.ctx, kind, f.path, bytes.NewReader(data), nil)
}

// extractOne runs an extractor on a lockfile made up of one entry. The extractors for JSON search the whole
// file for each entry's line, which takes quadratic time. It returns nil if the entry is no package.
func (f *file) extractOne(kind extract.Kind, parts ...string) (*extractor.Package, error) {
	packages, err := f.extractFrom(kind, []byte(strings.Join(parts, "")))
	if len(packages) == 0 {
		return nil, err
	}
	return packages[0], err
}

// extractByLine runs an extractor on the file, and returns the package that starts on each line.
func (f *file) extractByLine(kind extract.Kind) (map[int]*extractor.Package, error) {
	packages, err := f.extract(kind)
	byLine := make(map[int]*extractor.Package, len(packages))
	for _, p := range packages {
		byLine[lineOf(p)] = p
	}
	return byLine, err
}

func lineOf(p *extractor.Package) int {
	if at := p.Location.Descriptor; at != nil && at.File != nil {
		return at.File.LineNumber
	}
	return 0
}

// lineAt returns the line that holds a byte offset.
func (f *file) lineAt(offset int) int {
	if f.lineEnds == nil {
		end := 0
		for line := range bytes.Lines(f.data) {
			end += len(line)
			f.lineEnds = append(f.lineEnds, end-1)
		}
	}
	line, _ := slices.BinarySearch(f.lineEnds, offset)
	return line + 1
}

func isNotInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' && r != '.'
}

// json returns the file as a JSON object whose parts know their offsets.
func (f *file) json() (gjson.Result, error) {
	var syntax *json.SyntaxError
	if !json.Valid(f.data) && errors.As(json.Unmarshal(f.data, &struct{}{}), &syntax) {
		return gjson.Result{}, fmt.Errorf("it is not valid JSON: line %d: %w", f.lineAt(int(syntax.Offset)-1), syntax)
	}
	object := gjson.ParseBytes(f.data)
	if !object.IsObject() {
		return object, errors.New("it is not a JSON object")
	}
	return object, nil
}

// keysOf returns the keys of the objects in some fields.
func keysOf(object gjson.Result, fields ...string) []string {
	var keys []string
	for field, value := range object.ForEach {
		if slices.Contains(fields, field.Str) && value.IsObject() {
			for key := range value.ForEach {
				keys = append(keys, key.Str)
			}
		}
	}
	return keys
}

// inside joins a path from a file to a folder, and reports whether it stays in the tree.
func inside(folder, relative string) (string, bool) {
	name := path.Join(folder, strings.ReplaceAll(relative, `\`, "/"))
	return name, fs.ValidPath(name) && !path.IsAbs(relative)
}
