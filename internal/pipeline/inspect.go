package pipeline

import (
	"context"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/run"
)

// Inspect runs only the analyzer, and returns all that it knows, unmasked. Of the summary, it fills in what was covered.
func Inspect(ctx context.Context, options Options) (*analysis.Result, *run.Summary, error) {
	s := newScan(options)
	s.indexed, s.analysisOnly = true, true
	err := s.within(ctx, func(ctx context.Context) error {
		if err := s.loadPolicy(ctx); err != nil {
			return err
		}
		if err := s.collect(ctx); err != nil {
			return err
		}
		s.cover()
		return nil
	})
	return s.solved, &s.record.Result.Summary, err
}
