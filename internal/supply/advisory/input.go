package advisory

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"

	"github.com/sluice/sluice/internal/repo"
)

// The limits on what is imported. Each is several times what OSV's whole export needs.
const (
	largestRecord = 64 << 20
	largestInput  = 64 << 30
	largestZip    = 8 << 30
	mostFiles     = 4_000_000
)

// An input is the files that may hold records, in zips and folders.
type input struct {
	files []inputFile
	size  int64
	zips  []io.Closer
}

type inputFile struct {
	name     string
	modified time.Time
	open     func() (io.ReadCloser, error)
}

func (in *input) close() {
	for _, z := range in.zips {
		z.Close()
	}
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// isHidden is true of such as .git, and of the "._" files that macOS adds to a zip.
func isHidden(name string) bool { return len(name) > 1 && name[0] == '.' && name != ".." }

func mayHoldRecord(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, extension(name))
}

// addPath lists a zip, a record, or a folder of either.
func (in *input) addPath(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", path, repo.Cause(err))
	case !info.IsDir():
		return in.addFile(path)
	}
	// The separator makes the walk enter a link to a folder.
	root := path + string(filepath.Separator)
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", name, repo.Cause(err))
		case name != root && isHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || isHidden(entry.Name()) || !mayHoldRecord(name) && extension(name) != ".zip":
			return ctx.Err()
		}
		return in.addFile(name)
	})
}

func (in *input) addFile(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", name, repo.Cause(err))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file; save the records as a zip or a folder first", name)
	case mayHoldRecord(name):
		return in.add(inputFile{name, info.ModTime(), func() (io.ReadCloser, error) { return os.Open(name) }}, uint64(info.Size()))
	case info.Size() > largestZip:
		return fmt.Errorf("%s is larger than %d GiB; import each ecosystem's own zip", name, largestZip>>30)
	}
	return in.addZip(name, name)
}

// addZip trusts the sizes that a zip declares, since reading fails past them. Nothing is unpacked to the disk, so its names are only labels.
func (in *input) addZip(name, label string) error {
	archive, err := zip.OpenReader(name)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("cannot read %s: %w; it must be a whole zip of OSV records", label, repo.Cause(err))
	}
	in.zips = append(in.zips, archive)
	for _, file := range archive.File {
		if mayHoldRecord(file.Name) && !slices.ContainsFunc(strings.Split(file.Name, "/"), isHidden) {
			if err := in.add(inputFile{label + ": " + file.Name, file.Modified, file.Open}, file.UncompressedSize64); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *input) add(file inputFile, size uint64) error {
	if size > largestRecord {
		return fmt.Errorf("%s is larger than %d MiB, which no OSV record is; leave it out", file.name, largestRecord>>20)
	}
	in.files, in.size = append(in.files, file), in.size+int64(size)
	if len(in.files) > mostFiles || in.size > largestInput {
		return fmt.Errorf("there are more than %d files or %d GiB of records; import one ecosystem at a time", mostFiles, largestInput>>30)
	}
	return nil
}

// each decodes the files in parallel, and calls use in their order. The record is nil for a file that holds something else.
func (in *input) each(ctx context.Context, use func(*record) error) error {
	type decoded struct {
		record *record
		err    error
	}
	group, ctx := errgroup.WithContext(ctx)
	pending := make(chan chan decoded, 4*runtime.GOMAXPROCS(0))
	group.Go(func() error {
		defer close(pending)
		for _, file := range in.files {
			done := make(chan decoded, 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				r, err := file.decode()
				if err != nil {
					err = fmt.Errorf("%s is not a sound OSV record: %w; repair or remove it", file.name, err)
				}
				done <- decoded{r, err}
				return nil
			})
		}
		return nil
	})
	group.Go(func() error {
		for done := range pending {
			next := <-done
			if next.err != nil {
				return next.err
			}
			if err := use(next.record); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func (f inputFile) decode() (*record, error) {
	reader, err := f.open()
	if err != nil {
		return nil, repo.Cause(err)
	}
	defer reader.Close()
	data, err := io.ReadAll(io.LimitReader(reader, largestRecord))
	if err == nil {
		data, err = repo.Decode(data)
	}
	if err == nil && extension(f.name) != ".json" {
		data, err = fromYAML(data)
	}
	if err != nil {
		return nil, err
	}
	return decodeRecord(data)
}

func decodeRecord(data []byte) (*record, error) {
	r := &record{}
	err := json.Unmarshal(data, r)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); (err == nil || mistyped) && r.ID == "" && len(r.Affected) == 0 {
		return nil, nil // such as an index of the records
	}
	if err == nil && r.ID == "" {
		err = errors.New("it has no id")
	}
	return r, err
}

// fromYAML keeps every scalar as it is written, so that version 1.10 does not become the number 1.1.
func fromYAML(data []byte) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	var quote func(*yaml.Node)
	quote = func(node *yaml.Node) {
		if node.Kind == yaml.ScalarNode && node.Tag != "!!null" && node.Tag != "!!merge" {
			node.Tag = "!!str"
		}
		for _, child := range node.Content {
			quote(child)
		}
	}
	quote(&document)
	var value any
	if err := document.Decode(&value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}
