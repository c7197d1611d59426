package llm

import (
	"strings"
	"time"
)

// A Price is in US dollars for a million tokens. The zero Price is free.
type Price struct{ Input, Output, CacheRead, CacheWrite float64 }

// Cost returns the dollars that some tokens cost.
func (p Price) Cost(u Usage) float64 {
	return (float64(u.Input)*p.Input + float64(u.Output)*p.Output +
		float64(u.CacheRead)*p.CacheRead + float64(u.CacheWrite)*p.CacheWrite) / 1e6
}

// dearestInput is the most that a token of a prompt can cost.
func (p Price) dearestInput() float64 { return max(p.Input, p.CacheRead, p.CacheWrite) }

// cacheWriteFactor is what Anthropic adds for writing to its five-minute cache.
const cacheWriteFactor = 1.25

type knownModel struct {
	id                       string
	input, output, cacheRead float64
	window                   int
}

func (m knownModel) price() Price {
	return Price{m.input, m.output, m.cacheRead, m.input * cacheWriteFactor}
}

// Where a price has tiers or is in doubt, the higher one is listed. A cache read of unknown price costs as input.
var knownModels = [...]knownModel{
	{"claude-fable-5-2", 8, 40, 8, 1_000_000},
	{"claude-opus-5-6", 4, 20, 4, 1_000_000},
	{"claude-opus-5-5", 4, 20, 0.20, 1_000_000},
	{"claude-opus-5", 5, 25, 0.50, 1_000_000},
	{"claude-sonnet-5-6", 2, 10, 2, 1_000_000},
	{"claude-sonnet-5-5", 2, 10, 0.20, 1_000_000},
	{"claude-sonnet-5", 2, 10, 0.20, 1_000_000},
	{"claude-haiku-5-5", 0.50, 2.50, 0.50, 1_000_000},
	{"claude-haiku-4-5", 1, 5, 0.10, 200_000},
}

// lookUp finds a model by its id, which may have a gateway's prefix, dots for dashes, or a date at its end.
func lookUp(id string) (knownModel, bool) {
	id = withoutDate(strings.ReplaceAll(strings.ToLower(id[strings.LastIndexByte(id, '/')+1:]), ".", "-"))
	for _, m := range knownModels {
		if m.id == id {
			return m, true
		}
	}
	return knownModel{}, false
}

func withoutDate(id string) string {
	for _, layout := range []string{"-20060102", "-2006-01-02"} {
		if start := len(id) - len(layout); start > 0 {
			if _, err := time.Parse(layout, id[start:]); err == nil {
				return id[:start]
			}
		}
	}
	return id
}

// dearestPrice stands in for a price that is not known.
func dearestPrice() Price {
	var dearest knownModel
	for _, m := range knownModels {
		dearest.input, dearest.output = max(dearest.input, m.input), max(dearest.output, m.output)
	}
	dearest.cacheRead = dearest.input
	return dearest.price()
}
