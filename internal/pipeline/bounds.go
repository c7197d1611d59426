package pipeline

import "github.com/sluice/sluice/internal/llm"

// Bounds returns the most areas that a review hunts in, or 0 for all, and the limits at which it stops.
func (r *Review) Bounds() (areas int, limits llm.Limits) {
	d := r.depth()
	return d.areas, d.limits
}
