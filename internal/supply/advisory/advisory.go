// Package advisory matches packages against OSV's advisories, in a local database or through its API.
//
// Both sources yield the same entries (one record's word on one package), and the same code merges those into flaws.
package advisory

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/supply"
)

const (
	// DefaultMaxAge is how old a local copy may be, unless policy says otherwise.
	DefaultMaxAge = 14 * day

	day            = 24 * time.Hour
	mirrorVariable = "SLUICE_OSV_URL"
)

// A Source says where advisories come from: the local database if there is one, and otherwise the API.
type Source struct {
	// Dir is the local database's folder, which need not exist.
	Dir string
	// URL is a mirror of OSV's API and export. It is empty for OSV itself.
	URL     string
	Offline bool
	// MaxAge is how old a local copy may be. Zero means DefaultMaxAge.
	MaxAge time.Duration
}

// UserSource returns the source that a user's cache folder and environment set up.
func UserSource(cacheDir string) Source {
	s := Source{URL: os.Getenv(mirrorVariable)}
	if cacheDir != "" {
		s.Dir = filepath.Join(cacheDir, "advisories")
	}
	return s
}

// IsLocal reports whether there is a local database. One that cannot be listed counts, so that it fails and is not passed over.
func (s Source) IsLocal() bool {
	ecosystems, err := held(s.Dir)
	return err != nil || len(ecosystems) > 0
}

// A Query is a package to match.
type Query struct {
	supply.Package
	// Private keeps the name on this machine: it is matched against the local database only.
	Private bool
	// AnyVersion asks, for a package with no version, for the flaws of all its versions.
	AnyVersion bool
}

// A Result is what is known of the packages, and what could not be found out.
type Result struct {
	// Flaws holds each affected package's flaws, worst first.
	Flaws map[supply.Package][]Flaw
	// Service is the address that was asked. It is empty when the local database was used.
	Service string
	// Copies are the parts of the local database that were used.
	Copies []Copy
	// Gaps keep a result from being a pass.
	Gaps []Gap
	// Unpinned packages have no version to compare, and were checked only for being malicious in every version.
	Unpinned []supply.Package
	// Withheld packages are private, and were not sent to the service.
	Withheld []supply.Package
}

// A Gap is a set of packages that were not checked in full.
type Gap struct {
	// Reason names the cause and the next step.
	Reason   string
	Packages []supply.Package
	// Stale is set when they were matched, but against a copy that is too old.
	Stale bool
}

// A Flaw is one vulnerability of one package, merged from all the records that describe it. Its texts are not inert.
type Flaw struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases,omitempty"`
	Summary string   `json:"summary"`
	Details string   `json:"details,omitempty"`

	Severity finding.Severity `json:"severity"`
	// Unrated is set when no record rates the flaw. It then counts as high.
	Unrated bool     `json:"unrated,omitempty"`
	Score   float64  `json:"score,omitempty"`
	Vector  string   `json:"vector,omitempty"`
	CWEs    []string `json:"cwes,omitempty"`

	Malicious bool `json:"malicious,omitempty"`
	// Fixed is the lowest later version without the flaw. It is empty when none is known.
	Fixed string `json:"fixed,omitempty"`
	// Relapses are the versions above Fixed that have the flaw too, lowest first.
	Relapses []finding.Relapse `json:"-"`
	// Imports is the affected code. It is empty when the records do not say.
	Imports []Import `json:"imports,omitempty"`
}

// URL returns the flaw's page.
func (f Flaw) URL() string { return "https://osv.dev/vulnerability/" + url.PathEscape(f.ID) }

// An Import is an affected Go package, Python module or Rust path.
type Import struct {
	Path string `json:"path"`
	// Symbols are its affected functions, with methods as Type.Method. With none, all of it is affected.
	Symbols []string `json:"symbols,omitempty"`
}

// Match finds the flaws of packages. Whatever keeps one from being checked is a Gap: the only error is that of ctx.
func (s Source) Match(ctx context.Context, queries []Query) (*Result, error) {
	result := &Result{Flaws: map[supply.Package][]Flaw{}}
	subjects := distinct(queries)
	switch {
	case s.IsLocal():
		s.matchLocally(ctx, subjects, result)
	case s.Offline:
		result.miss("there is no local advisory database to use offline; run sluice db update, or sluice db import PATH", subjects...)
	default:
		s.matchRemotely(ctx, subjects, result)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, subject := range subjects {
		if subject.version == "" && !subject.AnyVersion {
			result.Unpinned = append(result.Unpinned, subject.Package)
		}
	}
	return result, nil
}

// distinct drops repeats. A name that is private anywhere is private in every version.
func distinct(queries []Query) []*subject {
	private, seen := map[supply.Package]bool{}, make(map[supply.Package]bool, len(queries))
	for _, q := range queries {
		if q.Private {
			private[q.Key()] = true
		}
	}
	var subjects []*subject
	for _, q := range queries {
		if !seen[q.Package] {
			seen[q.Package] = true
			q.Private = private[q.Key()]
			subjects = append(subjects, newSubject(q))
		}
	}
	return subjects
}

func (r *Result) add(s *subject, flaws []Flaw) {
	if len(flaws) > 0 {
		r.Flaws[s.Package] = flaws
	}
}

// miss adds subjects to the gap with that reason, and returns the gap.
func (r *Result) miss(reason string, subjects ...*subject) *Gap {
	if len(subjects) == 0 {
		return nil
	}
	i := slices.IndexFunc(r.Gaps, func(g Gap) bool { return g.Reason == reason })
	if i < 0 {
		i, r.Gaps = len(r.Gaps), append(r.Gaps, Gap{Reason: reason})
	}
	for _, s := range subjects {
		r.Gaps[i].Packages = append(r.Gaps[i].Packages, s.Package)
	}
	return &r.Gaps[i]
}

func (r *Result) missUnknown(s *subject) {
	r.miss(fmt.Sprintf("Sluice knows no advisories for %s; check these packages with their vendor's tools", s.Ecosystem), s)
}
