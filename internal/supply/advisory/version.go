package advisory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/semantic"

	"github.com/sluice/sluice/internal/supply"
)

const (
	semverRange    = "SEMVER"
	ecosystemRange = "ECOSYSTEM"
	// longestVersion bounds the parsers, some of which are quadratic.
	longestVersion = 256
)

type versionRange struct {
	Type   string  `json:"type"`
	Events []event `json:"events"`
}

// An event has exactly one field set.
type event struct {
	Introduced   string `json:"introduced,omitempty"`
	Fixed        string `json:"fixed,omitempty"`
	LastAffected string `json:"last_affected,omitempty"`
	Limit        string `json:"limit,omitempty"`
}

// A subject is a query in the terms that records use.
type subject struct {
	Query
	// key has no release in its ecosystem.
	key     supply.Package
	release string
	// version is empty when the query has none that can be ordered.
	version string
}

func newSubject(q Query) *subject {
	base, release := split(q.Ecosystem)
	s := &subject{Query: q, key: supply.Package{Ecosystem: base, Name: q.Name}.Key(), release: release}
	version := q.Version
	if len(version) > 1 && version[0] == 'v' && isDigit(version[1]) && base != supply.Maven {
		version = version[1:]
	}
	if base == supply.Go && q.Name == supply.GoLibrary && strings.Count(version, ".") == 1 && !strings.Contains(version, "-") {
		version += ".99" // "go 1.21" names a release line, whose newest patch is assumed
	}
	if IsVersion(base, version) {
		s.version = version
	}
	s.AnyVersion = q.AnyVersion && s.version == ""
	return s
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsVersion tells a version from a branch, tag, range or address. The parsers would rank those below every release.
func IsVersion(ecosystem supply.Ecosystem, version string) bool {
	if version == "" || len(version) > longestVersion || strings.ContainsAny(version, " \n\t,*|<>=$/()[]") {
		return false
	}
	return isDigit(version[0]) || len(version) > 1 && version[0] == 'v' && isDigit(version[1]) ||
		!slices.Contains(languages, ecosystem) || ecosystem == supply.Maven && strings.ContainsAny(version, "0123456789")
}

// An order compares the versions of one ecosystem. It parses each once.
type order struct {
	ecosystem supply.Ecosystem
	parsed    map[string]semantic.Version
}

// SameVersion reports whether two spellings, such as 1.0 and v1.0.0, are one version.
func SameVersion(ecosystem supply.Ecosystem, a, b string) bool {
	sign, ok := orders{}.of(ecosystem, ecosystemRange).compare(a, b)
	return ok && sign == 0
}

// orders holds the orders that one match has used.
type orders map[supply.Ecosystem]*order

func (all orders) of(ecosystem supply.Ecosystem, rangeType string) *order {
	if rangeType == semverRange {
		ecosystem = supply.NPM
	}
	if all[ecosystem] == nil {
		all[ecosystem] = &order{ecosystem, map[string]semantic.Version{}}
	}
	return all[ecosystem]
}

// parse returns nil for what is no version.
func (o *order) parse(version string) semantic.Version {
	parsed, seen := o.parsed[version]
	if !seen && len(version) <= longestVersion {
		if v, err := semantic.Parse(o.complete(version), string(o.ecosystem)); err == nil {
			parsed = v
		}
		o.parsed[version] = parsed
	}
	return parsed
}

// complete gives a Packagist version four numbers, as Composer does. The library would rank 2.0 below 2.0.0.
func (o *order) complete(version string) string {
	if o.ecosystem != supply.Packagist {
		return version
	}
	suffix := strings.TrimLeft(version, "v.0123456789")
	numbers := strings.TrimSuffix(strings.TrimSuffix(version, suffix), ".")
	return numbers + strings.Repeat(".0", max(0, 3-strings.Count(numbers, "."))) + suffix
}

// compare reports whether a and b could be ordered at all.
func (o *order) compare(a, b string) (sign int, ok bool) {
	x, y := o.parse(a), o.parse(b)
	if x == nil || y == nil {
		return 0, false
	}
	sign, err := x.Compare(y)
	return sign, err == nil
}

func (o *order) sign(a, b string) int {
	sign, _ := o.compare(a, b)
	return sign
}

// contains gives the answer of OSV's walk over the sorted events, without sorting them: a version is affected unless an end
// lies between it and the last start before it. An event that cannot be ordered never clears a version.
func (o *order) contains(events []event, version string) bool {
	start, started, limited, belowLimit := "", false, false, false
	for _, e := range events {
		switch {
		case e.Introduced == "0":
			started = true
		case e.Introduced != "" && o.sign(version, e.Introduced) >= 0:
			if started = true; start == "" || o.sign(e.Introduced, start) > 0 {
				start = e.Introduced
			}
		case e.Limit != "":
			sign, ok := o.compare(version, e.Limit)
			limited, belowLimit = true, belowLimit || e.Limit == "*" || !ok || sign < 0
		}
	}
	return started && (!limited || belowLimit) && !slices.ContainsFunc(events, func(e event) bool { return o.ends(e, start, version, events) })
}

// ends reports whether an event closes, at or before version, the interval that opens at start ("" for the lowest version).
func (o *order) ends(e event, start, version string, events []event) bool {
	end := cmp.Or(e.Fixed, e.LastAffected)
	if end == "" {
		return false
	}
	if sign, ok := o.compare(version, end); !ok || sign < 0 || sign == 0 && e.Fixed == "" {
		return false
	}
	if start == "" {
		return true
	}
	if sign := o.sign(end, start); sign != 0 || e.Fixed == "" {
		return sign >= 0
	}
	// A fix at the very start ends either the interval before it or an empty one. Only their order in the record tells.
	return slices.Index(events, e) > slices.Index(events, event{Introduced: start})
}

func (all orders) affects(e *entry, version string) bool {
	if strings.Contains(e.versions, "\n"+version+"\n") || strings.Contains(e.versions, "\nv"+version+"\n") {
		return true
	}
	if len(e.ranges) == 0 { // a list alone must also match other spellings, such as 1.0 for 1.0.0
		o := all.of(e.key.Ecosystem, ecosystemRange)
		for listed := range strings.FieldsSeq(e.versions) {
			if sign, ok := o.compare(version, listed); ok && sign == 0 {
				return true
			}
		}
	}
	return slices.ContainsFunc(e.ranges, func(r versionRange) bool { return all.of(e.key.Ecosystem, r.Type).contains(r.Events, version) })
}

// affectsAll reports whether an entry holds for every version there is.
func (e *entry) affectsAll() bool {
	return slices.ContainsFunc(e.ranges, func(r versionRange) bool { return slices.Equal(r.Events, []event{{Introduced: "0"}}) })
}

// hit sorts out one record's entries. The record affects the subject if any matched.
func (all orders) hit(s *subject, entries []*entry) (h hit) {
	for _, e := range entries {
		if e.key != s.key || !covers(e.release, s.release) {
			continue
		}
		h.entries = append(h.entries, e)
		if s.AnyVersion || s.version == "" && e.affectsAll() || s.version != "" && all.affects(e, s.version) {
			h.matched = append(h.matched, e)
		}
	}
	return h
}
