package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/sluice/sluice/internal/gitlab"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/sarif"
	"github.com/sluice/sluice/internal/shard"
	"github.com/sluice/sluice/internal/view"
)

const (
	summaryName = "summary.json"
	lockName    = ".sluice.lock"
	// jsonSignature starts both JSON files.
	jsonSignature = `"schema_version"`
)

// reportFiles are the files of an output folder, before the summary. A signature tells a file that Sluice wrote from the user's own.
var reportFiles = []struct {
	format          Format
	name, signature string
}{
	{FormatJSON, "findings.json", jsonSignature},
	{FormatSARIF, "findings.sarif", sarif.Signature},
	{FormatMarkdown, "report.md", markdownSignature},
	{FormatHTML, "report.html", view.Signature},
	{FormatGitLab, gitlab.FileName, gitlab.Signature},
	{FormatCycloneDX, "sluice.cdx.json", cycloneDXSignature},
	{FormatOpenVEX, "sluice.openvex.json", openVEXSignature},
	{formatShard, shard.FileName, jsonSignature},
}

// FileName is the name of a format's file in an output folder.
func (f Format) FileName() string {
	for _, file := range reportFiles {
		if file.format == f {
			return file.name
		}
	}
	return string(f)
}

// IsOwnPage reports whether a file is an HTML report, and so no page of the user's.
func IsOwnPage(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, _ := readStart(path) // what cannot be read is not known to be ours
	return bytes.Contains(start, []byte(view.Signature))
}

// ErrBusy means that another run holds an output folder.
var ErrBusy = errors.New("another run is writing there")

// A Dir is an output folder that this run holds. It has a summary.json only once the run has ended.
type Dir struct {
	path string
	lock *flock.Flock
}

// OpenDir makes and locks an output folder, and removes an earlier run's reports, so that even
// a killed run leaves none that look current. The system drops the lock when the process ends.
func OpenDir(path string) (*Dir, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, writeError(path, err)
	}
	lockPath := filepath.Join(path, lockName)
	if info, err := os.Lstat(lockPath); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot lock %s: %s is not a plain file; remove it", path, lockName)
	}
	d := &Dir{path, flock.New(lockPath, flock.SetPermissions(0o666))}
	switch locked, err := d.lock.TryLock(); {
	case err != nil:
		return nil, writeError(path, err)
	case !locked:
		return nil, fmt.Errorf("cannot use %s: %w; wait for it, or choose another folder", path, ErrBusy)
	}
	if err := d.clear(); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Write writes findings.json, a file for each format (SARIF and Markdown if there is none), and last
// summary.json. It adds the files to result.Summary.Outputs. After an error, call Fail.
func (d *Dir) Write(ctx context.Context, result *run.Result, formats []Format, language i18n.Language) error {
	summary := result.Summary
	summary.Outputs = slices.Clone(summary.Outputs)
	if len(formats) == 0 {
		formats = []Format{FormatSARIF, FormatMarkdown}
	}
	for _, file := range reportFiles {
		if file.format != FormatJSON && !slices.Contains(formats, file.format) && (file.format != formatShard || !summary.Shard.Valid()) {
			continue
		}
		data, err := Render(file.format, result, language)
		if errors.Is(err, ErrEmpty) {
			continue
		}
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := d.write(file.name, data); err != nil {
			return err
		}
		summary.Outputs = append(summary.Outputs, output(file.name, data))
	}
	if err := d.writeSummary(summary); err != nil {
		return err
	}
	result.Summary = summary
	return nil
}

// Fail leaves the summary of a run that failed or was interrupted, and no report beside it.
func (d *Dir) Fail(summary run.Summary) error {
	summary.Outputs = nil
	return errors.Join(d.clear(), d.writeSummary(summary))
}

// Close releases the lock. The empty lock file stays, since removing it would let two runs lock different files.
func (d *Dir) Close() error { return d.lock.Close() }

func (d *Dir) writeSummary(summary run.Summary) error {
	data, err := inert.MarshalJSON(withLists(summary), "  ")
	if err != nil {
		return err
	}
	return d.write(summaryName, data)
}

func (d *Dir) write(name string, data []byte) error {
	path := filepath.Join(d.path, name)
	if err := replace(path, data); err != nil {
		return writeError(path, err)
	}
	return nil
}

// clear removes the summary first, as it vouches for the rest.
func (d *Dir) clear() error {
	if err := d.remove(summaryName, ""); err != nil {
		return err
	}
	for _, file := range reportFiles {
		if err := d.remove(file.name, file.signature); err != nil {
			return err
		}
	}
	return nil
}

// remove deletes a plain file that has the signature near its start.
func (d *Dir) remove(name, signature string) error {
	path := filepath.Join(d.path, name)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	start, err := readStart(path)
	if err == nil && bytes.Contains(start, []byte(signature)) {
		err = os.Remove(path)
	}
	if err != nil {
		return writeError(path, err)
	}
	return nil
}

func readStart(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 256))
}
