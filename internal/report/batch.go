package report

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// BatchName is the summary of a batch, in its output folder.
const BatchName = "batch-summary.json"

// ClearBatch removes an earlier batch's summary, so that a killed batch leaves none that looks current.
func ClearBatch(folder string) error { return (&Dir{path: folder}).remove(BatchName, "") }

// WriteBatch writes a batch's summary.
func WriteBatch(folder string, b *run.Batch) error {
	data, err := inert.MarshalJSON(b, "  ")
	if err == nil {
		_, err = WriteData(filepath.Join(folder, BatchName), data)
	}
	return err
}

// CopyDir copies one run's reports to another output folder, the summary last.
func CopyDir(from, to string) error {
	dir, err := OpenDir(to)
	if err != nil {
		return err
	}
	defer dir.Close()
	var names []string
	for _, file := range reportFiles {
		names = append(names, file.name)
	}
	for _, name := range append(names, summaryName) {
		if info, err := os.Lstat(filepath.Join(from, name)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(from, name))
		if err == nil {
			err = dir.write(name, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Batch writes one line for each repository, and then the outcome.
func Batch(w io.Writer, b *run.Batch, options Options) error {
	p := newPrinter(w, options)
	rows := [][]cell{p.header(i18n.Text{EN: "Repository", JA: "リポジトリ"}, i18n.Text{EN: "Gate", JA: "判定"}, phrase.FindingsLabel)}
	for i := range b.Repositories {
		e := &b.Repositories[i]
		cells := p.entry(&run.Entry{Summary: e.Summary})
		rows = append(rows, append([]cell{{plain, inert.Line(e.Path)}}, cells[len(cells)-2:]...))
	}
	p.table(0, rows)
	p.line()
	s := b.Summary(time.Time{})
	if b.MissingShards != nil {
		p.prose(0, p.Stop(&run.Summary{Stopped: &run.Stop{Reason: run.StopShardMissing, Items: b.MissingShards}}))
	}
	p.hang(outcomeStyle(s.Gate.Result), p.Outcome(s.Gate.Result)+"  ", bold, p.Say(i18n.Text{
		EN: "%s repositories (exit %s)", One: "%s repository (exit %s)", JA: "%s リポジトリ（終了コード %s）"}, len(b.Repositories), b.ExitCode))
	return p.flush()
}
