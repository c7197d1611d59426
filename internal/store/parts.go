package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
)

const (
	// leastSplit is the number of findings from which a run has parts. A smaller one's JSON is quick to read.
	leastSplit = 500
	// partSize is the number of findings in one part.
	partSize = 3000
)

// split encodes a large result a second time, as parts that decode in parallel and many times faster than its JSON.
// It returns nil if the result needs none or cannot have any, and Result then reads the JSON.
func split(result *run.Result) [][]byte {
	if len(result.Findings)+len(result.Hidden)+len(result.Suppressed) < leastSplit {
		return nil
	}
	rest := *result
	rest.Findings, rest.Hidden, rest.Suppressed, rest.Sources, rest.TriagedSARIF = nil, nil, nil, nil, nil
	pieces := []run.Result{rest}
	for chunk := range slices.Chunk(result.Findings, partSize) {
		pieces = append(pieces, run.Result{Findings: chunk})
	}
	for chunk := range slices.Chunk(result.Hidden, partSize) {
		pieces = append(pieces, run.Result{Hidden: chunk})
	}
	for chunk := range slices.Chunk(result.Suppressed, partSize) {
		pieces = append(pieces, run.Result{Suppressed: chunk})
	}
	lines := 0
	for path, kept := range result.Sources {
		if lines == 0 || lines > 20*partSize {
			pieces, lines = append(pieces, run.Result{Sources: run.Sources{}}), 0
		}
		pieces[len(pieces)-1].Sources[path], lines = kept, lines+len(kept)+1
	}
	parts := make([][]byte, len(pieces))
	var encoded bytes.Buffer
	for i := range pieces {
		encoded.Reset()
		if gob.NewEncoder(&encoded).Encode(&pieces[i]) != nil {
			return nil
		}
		parts[i] = s2.Encode(nil, encoded.Bytes())
	}
	return parts
}

// join undoes split.
func join(parts [][]byte) (*run.Result, error) {
	pieces, errs := make([]run.Result, len(parts)), make([]error, len(parts))
	var decoders sync.WaitGroup
	for i, part := range parts {
		decoders.Go(func() {
			var encoded []byte
			if encoded, errs[i] = s2.Decode(nil, part); errs[i] == nil {
				errs[i] = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&pieces[i])
			}
		})
	}
	decoders.Wait()
	result := pieces[0]
	result.Sources = run.Sources{}
	var shown, hidden, suppressed [][]finding.Finding
	for _, piece := range pieces[1:] {
		shown, hidden, suppressed = append(shown, piece.Findings), append(hidden, piece.Hidden), append(suppressed, piece.Suppressed)
		maps.Copy(result.Sources, piece.Sources)
	}
	result.Findings, result.Hidden, result.Suppressed = slices.Concat(shown...), slices.Concat(hidden...), slices.Concat(suppressed...)
	return &result, errors.Join(errs...)
}

// Result returns the result of the run with exactly this id, as quickly as can be.
// It is for reading and not for writing as JSON, since an empty list may come back as nil.
func (s *Store) Result(ctx context.Context, id string) (*run.Result, error) {
	parts, err := collect(ctx, s, func(rows *sql.Rows, part *[]byte) error { return rows.Scan(part) },
		"SELECT part FROM parts WHERE run = (SELECT seq FROM runs WHERE id = ?) ORDER BY rowid", id)
	if err != nil {
		return nil, err
	}
	if len(parts) > 0 {
		// Another version's parts may not fit this one's types.
		if result, err := join(parts); err == nil {
			return result, nil
		}
	}
	record, err := s.record(ctx, "SELECT record FROM runs WHERE id = ?", id)
	if err != nil {
		return nil, err
	}
	return &record.Result, nil
}
