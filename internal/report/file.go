package report

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/atomicfile"
	"github.com/sluice/sluice/internal/gitlab"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/sarif"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/view"
)

// A Format is a kind of report file.
type Format string

// The formats.
const (
	FormatJSON      Format = "json"
	FormatSARIF     Format = "sarif"
	FormatMarkdown  Format = "markdown"
	FormatHTML      Format = "html"
	FormatGitLab    Format = "gitlab"
	FormatCycloneDX Format = "cyclonedx"
	FormatOpenVEX   Format = "openvex"
	// formatShard is the whole result, which only a shard writes.
	formatShard Format = "shard"
)

// ParseFormat reads a format's name in any letter case.
func ParseFormat(name string) (Format, error) {
	var names []string
	for _, file := range reportFiles {
		if file.format == formatShard {
			continue
		}
		if strings.EqualFold(name, string(file.format)) {
			return file.format, nil
		}
		names = append(names, string(file.format))
	}
	return "", fmt.Errorf("unknown format %q; %s", name, suggest.Hint(name, names))
}

// Render returns a run's report in one format.
func Render(format Format, result *run.Result, language i18n.Language) ([]byte, error) {
	switch format {
	case FormatJSON:
		return findingsJSON(result, language)
	case FormatSARIF:
		return sarif.Marshal(result, language)
	case FormatGitLab:
		return gitlab.Marshal(result, language)
	case FormatCycloneDX:
		return cycloneDX(result)
	case FormatOpenVEX:
		return openVEX(result)
	case formatShard:
		return inert.MarshalJSON(result, "")
	case FormatHTML:
		return view.Report(result, language)
	case FormatMarkdown:
		return markdown(result, language), nil
	}
	return nil, fmt.Errorf("unknown format %q", format)
}

// WriteFile writes one report to the path that a user named, making its folder if need be.
// A file is replaced atomically. A pipe or device, such as /dev/stdout, is written to.
func WriteFile(path string, format Format, result *run.Result, language i18n.Language) (run.Output, error) {
	data, err := Render(format, result, language)
	if err != nil {
		return run.Output{}, err
	}
	return WriteData(path, data)
}

// WriteData is WriteFile for a report that is already rendered.
func WriteData(path string, data []byte) (_ run.Output, err error) {
	if isStream(path) {
		err = stream(path, data)
	} else if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = replace(path, data)
	}
	if err != nil {
		return run.Output{}, writeError(path, err)
	}
	return output(path, data), nil
}

func output(path string, data []byte) run.Output {
	sum := sha256.Sum256(data)
	return run.Output{Path: path, SHA256: hex.EncodeToString(sum[:])}
}

// replace swaps out a symbolic link instead of following it: the scanned repository may have planted it.
func replace(path string, data []byte) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	return atomicfile.Write(path, data, 0o666)
}

func isStream(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return false
	}
	// The system's own links, such as /dev/stdout, lead to a plain file when the shell redirects them.
	if slices.Contains([]string{"/dev", "/dev/fd", "/proc/self/fd"}, filepath.Dir(path)) {
		return true
	}
	return info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

func stream(path string, data []byte) error {
	target, err := os.Stat(path)
	if err != nil {
		return err
	}
	// Opening a redirected stream again would write at an offset of its own, over other output.
	for _, open := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := open.Stat(); err == nil && os.SameFile(info, target) {
			_, err = open.Write(data)
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// writeError names the user's path, not that of a temporary file.
func writeError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w; choose another path", path, err)
}
