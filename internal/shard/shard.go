// Package shard joins the runs of a sharded scan into the one run that a single machine would give.
package shard

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/identify"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
)

// FileName is the file of an output folder that holds a shard's run.Result.
const FileName = "shard.json"

// Load reads the shard in an output folder. It returns nil if there is none, as after a run that failed.
func Load(folder string) (*run.Result, error) {
	name := filepath.Join(folder, FileName)
	text, err := repo.ReadDataOutside(name)
	if repo.IsAbsent(err) {
		return nil, nil
	}
	var result run.Result
	if err == nil {
		err = json.Unmarshal(text, &result)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; run that shard again", name, err)
	}
	if s := result.Summary; s.SchemaVersion != run.SchemaVersion || !s.Shard.Valid() {
		return nil, fmt.Errorf("%s is not a shard of this version of Sluice; merge with the version that scanned", name)
	}
	return &result, nil
}

// Missing checks that shards belong together, and lists those of them that are not there.
func Missing(shards []run.Shard) ([]string, error) {
	count, seen := shards[0].Count, map[int]bool{}
	for _, s := range shards {
		if s.Count != count {
			return nil, fmt.Errorf("shards %s and %s are of different runs; give every shard the same N", shards[0], s)
		}
		if seen[s.Index] {
			return nil, fmt.Errorf("shard %s is there twice; name each folder once", s)
		}
		seen[s.Index] = true
	}
	var missing []string
	for index := 1; index <= count; index++ {
		if !seen[index] {
			missing = append(missing, run.Shard{Index: index, Count: count}.String())
		}
	}
	return missing, nil
}

// Merge joins one or more shards. If any is missing, the result is not a pass.
func Merge(parts []*run.Result, now time.Time) (*run.Result, error) {
	slices.SortStableFunc(parts, func(a, b *run.Result) int { return a.Summary.Shard.Index - b.Summary.Shard.Index })
	first := parts[0]
	merged := &run.Result{Summary: first.Summary, IgnoreProblems: first.IgnoreProblems, Routes: first.Routes,
		Packages: first.Packages, Components: first.Components, Sources: run.Sources{}}
	s := &merged.Summary
	s.RunID, s.Shard, s.Outputs, s.TotalTokens, s.CostUSD = run.NewSummary(now).RunID, run.Shard{}, nil, 0, 0
	s.Review = nil
	var shards []run.Shard
	var open []finding.Finding
	var notRun, notJudged []run.Stage
	for _, part := range parts {
		if !reflect.DeepEqual(terms(&part.Summary), terms(&first.Summary)) {
			return nil, fmt.Errorf("shards %s and %s differ in commit, scope, stages, gate or version; run them all alike", first.Summary.Shard, part.Summary.Shard)
		}
		shards = append(shards, part.Summary.Shard)
		open, merged.Suppressed = slices.Concat(open, part.Findings, part.Hidden), append(merged.Suppressed, part.Suppressed...)
		for path, lines := range part.Sources {
			if merged.Sources[path] == nil {
				merged.Sources[path] = map[int]string{}
			}
			maps.Copy(merged.Sources[path], lines)
		}
		if s.Stopped == nil {
			s.Stopped, s.Coverage = part.Summary.Stopped, part.Summary.Coverage
		}
		notRun, notJudged = append(notRun, part.Summary.Coverage.NotRun...), append(notJudged, part.Summary.Coverage.NotJudged...)
		s.Review = addReview(s.Review, part.Summary.Review)
		s.DurationMS = max(s.DurationMS, part.Summary.DurationMS)
		s.TotalTokens, s.CostUSD = s.TotalTokens+part.Summary.TotalTokens, s.CostUSD+part.Summary.CostUSD
	}
	missing, err := Missing(shards)
	if err != nil {
		return nil, err
	}
	if missing != nil {
		s.Stopped, s.Gate.AllowIncomplete = &run.Stop{Reason: run.StopShardMissing, Items: missing}, false
	}
	// A stage that one shard stopped has stopped for all, as it would on one machine.
	stopped := func(f finding.Finding) bool { return slices.Contains(notRun, f.Stage()) }
	open, merged.Suppressed = slices.DeleteFunc(open, stopped), slices.DeleteFunc(merged.Suppressed, stopped)
	c := &s.Coverage
	c.Stages = slices.DeleteFunc(slices.Clone(c.Stages), func(stage run.Stage) bool { return slices.Contains(notRun, stage) })
	c.NotRun, c.NotJudged = distinct(notRun), distinct(notJudged)
	identify.Sort(open)
	identify.Sort(merged.Suppressed)
	merged.Suppressed = once(merged.Suppressed)
	gate.Show(merged, once(open), s.Gate.MinConfidence)
	// No policy accepts a shard whose model was unreachable, or that was interrupted.
	for _, part := range parts {
		if stop := part.Summary.Stopped; stop != nil && (stop.Reason == run.StopError || stop.Reason == run.StopInterrupted) {
			s.Gate.AllowIncomplete = false
		}
	}
	gate.Conclude(merged)
	return merged, nil
}

func distinct(stages []run.Stage) (kept []run.Stage) {
	for _, stage := range stages {
		if !slices.Contains(kept, stage) {
			kept = append(kept, stage)
		}
	}
	return kept
}

// terms is what all shards of a run have in common.
func terms(s *run.Summary) []any {
	return []any{s.Subject.Commit, s.Subject.Paths, s.Triage, s.Diff, s.Coverage.Files, s.Coverage.Lines, slices.Concat(s.Coverage.Stages, s.Coverage.NotRun),
		s.Gate.FailOn, s.Gate.MinConfidence, s.Gate.AllowIncomplete, s.Provenance.Version}
}
