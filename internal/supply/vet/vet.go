// Package vet checks a package before it is added to a project.
package vet

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/inventory"
	"github.com/sluice/sluice/internal/supply/lookalike"
	"github.com/sluice/sluice/internal/supply/remote"
)

const (
	day = 24 * time.Hour
	// Most malware is reported and removed within days or weeks of being published.
	newPackageAge = 30 * day
	newVersionAge = 7 * day
	// A package this old, with this many releases, is a neighbour of the name that it resembles and not a squatter on it.
	establishedAge      = 730 * day
	establishedReleases = 10
)

// A Checker says where to ask, and which project the packages are for.
type Checker struct {
	// Advisories also says whether to stay offline.
	Advisories advisory.Source
	// DepsDevURL and PackagistURL are mirrors. They are empty for the public services.
	DepsDevURL, PackagistURL string
	// Project holds the dependencies that are there already. The names of private ones are never sent.
	Project []supply.Dependency
	// privateToUser and privateToProject tell the packages that their settings call private.
	privateToUser, privateToProject func(supply.Package) bool
}

// UserChecker returns the checker that a user's cache folder and environment set up.
func UserChecker(cacheDir string, offline bool) Checker {
	c := Checker{Advisories: advisory.UserSource(cacheDir), DepsDevURL: os.Getenv(depsDevVariable), PackagistURL: os.Getenv(packagistVariable)}
	c.Advisories.Offline, c.privateToUser = offline, inventory.PrivateToUser()
	return c
}

// An Answer sums up a report.
type Answer string

// The answers. A concern wins over what could not be checked.
const (
	OK        Answer = "ok"
	Concern   Answer = "concern"
	Unchecked Answer = "unchecked"
)

// A Fact is something that may not be known.
type Fact string

// The facts.
const (
	Yes     Fact = "yes"
	No      Fact = "no"
	Unknown Fact = "unknown"
)

// A Report is what was found out about one package. Its texts are not inert.
type Report struct {
	// Package has the latest version if none was asked for and the registry names one.
	supply.Package
	Answer Answer `json:"answer"`
	Exists Fact   `json:"exists"`
	// VersionExists is empty when there is no version.
	VersionExists  Fact      `json:"version_exists,omitempty"`
	Latest         string    `json:"latest,omitempty"`
	FirstPublished time.Time `json:"first_published,omitzero"`
	Published      time.Time `json:"published,omitzero"`
	// New is about the package, and is a concern. NewVersion alone is not.
	New               bool      `json:"new,omitempty"`
	NewVersion        bool      `json:"new_version,omitempty"`
	Deprecated        bool      `json:"deprecated,omitempty"`
	DeprecationReason string    `json:"deprecation_reason,omitempty"`
	NearMiss          *NearMiss `json:"near_miss,omitempty"`
	// Advisories are those of any version when there is no version.
	Advisories []advisory.Flaw `json:"advisories"`
	Unchecked  []Gap           `json:"unchecked,omitempty"`
}

// A Gap is a question that could not be answered.
type Gap struct {
	Question Question `json:"question"`
	Reason   string   `json:"reason"`
}

// A Question is a part of the check.
type Question string

// The questions. That of existence stands for all that the registry answers.
const (
	Existence  Question = "existence"
	Age        Question = "age"
	Latest     Question = "latest"
	Advisories Question = "advisories"
)

func (r *Report) miss(question Question, reason any) {
	r.Unchecked = append(r.Unchecked, Gap{question, fmt.Sprint(reason)})
}

// A NearMiss is the package that was probably meant.
type NearMiss struct {
	Of string `json:"of"`
	// InProject is set when the project depends on it. Otherwise it is a popular package.
	InProject bool `json:"in_project,omitempty"`
	// Established is set when the package asked about has a long history of its own, and so the likeness is no concern.
	Established bool `json:"established,omitempty"`
}

// Check reports on packages from Parse, in their order. Whatever fails is in the reports: the only error is that of ctx.
func (c Checker) Check(ctx context.Context, packages []supply.Package) ([]Report, error) {
	reports := make([]Report, len(packages))
	var failures sync.Map
	var group errgroup.Group
	group.SetLimit(remote.Parallel)
	for i, p := range packages {
		group.Go(func() error {
			reports[i] = c.newReport(p)
			c.askRegistry(ctx, &reports[i], &failures)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := c.addAdvisories(ctx, reports); err != nil {
		return nil, err
	}
	for i := range reports {
		reports[i].Answer = reports[i].answer()
	}
	return reports, nil
}

func (c Checker) newReport(p supply.Package) Report {
	if spelled, ok := lookalike.Spelling(p.Ecosystem, p.Name); ok && (p.Ecosystem == supply.NuGet || p.Ecosystem == supply.Cargo) {
		p.Name = spelled // these registries forgive a spelling that OSV does not
	}
	r := Report{Package: p, Exists: Unknown, Advisories: []advisory.Flaw{}}
	if p.Version != "" {
		r.VersionExists = Unknown
	}
	var names []string
	for _, d := range c.Project {
		if d.Ecosystem == p.Ecosystem {
			names = append(names, d.Name)
		}
	}
	if meant, ok := lookalike.Among(p.Ecosystem, p.Name, names); ok {
		r.NearMiss = &NearMiss{Of: meant, InProject: true}
	} else if meant, ok := lookalike.Popular(p.Ecosystem, p.Name); ok {
		r.NearMiss = &NearMiss{Of: meant}
	}
	return r
}

// isPrivate also covers what lies beside a private package in its npm scope, or inside a private Go module.
func (c Checker) isPrivate(p supply.Package) bool {
	if c.privateToUser != nil && c.privateToUser(p) || c.privateToProject != nil && c.privateToProject(p) {
		return true
	}
	scope, _, scoped := strings.Cut(p.Name, "/")
	return slices.ContainsFunc(c.Project, func(d supply.Dependency) bool {
		return d.Private && d.Ecosystem == p.Ecosystem && (d.Key() == p.Key() ||
			p.Ecosystem == supply.NPM && scoped && strings.HasPrefix(d.Name, scope+"/") || p.Ecosystem == supply.Go && strings.HasPrefix(p.Name, d.Name+"/"))
	})
}

// askRegistry fills in what the registry knows. Failures holds the services that were out of reach, so that each is waited for once.
func (c Checker) askRegistry(ctx context.Context, r *Report, failures *sync.Map) {
	service := c.registry(r.Ecosystem)
	obstacle, _ := failures.Load(service)
	switch {
	case c.isPrivate(r.Package):
		obstacle = "it is private, so its name was not sent"
	case c.Advisories.Offline:
		obstacle = "the registry is not asked offline"
	case r.Ecosystem == supply.Go && r.Name == supply.GoLibrary:
		obstacle = "Go's own library is in no registry"
	}
	if obstacle != nil {
		r.miss(Existence, obstacle)
		return
	}
	found, err := c.list(ctx, r.Package)
	spelled, _ := lookalike.Spelling(r.Ecosystem, r.Name)
	switch {
	case err == nil:
		r.describe(found)
	case remote.HasStatus(err, http.StatusNotFound) && spelled != r.Name: // not to know a popular package is the service's fault
		r.Exists, r.VersionExists = No, ""
	default:
		err = fmt.Errorf("%w; try again, or set %s to a mirror", err, service.Variable)
		if remote.IsUnreachable(err) {
			failures.Store(service, err)
		}
		r.miss(Existence, err)
	}
}

func (r *Report) describe(found listing) {
	r.Name, r.Exists = found.name, Yes
	for _, v := range found.releases {
		if v.IsDefault {
			r.Latest = strings.TrimPrefix(v.Key.Version, "v")
		}
		if !v.Published.IsZero() && (r.FirstPublished.IsZero() || v.Published.Before(r.FirstPublished)) {
			r.FirstPublished = v.Published
		}
	}
	if !r.FirstPublished.IsZero() {
		r.New = time.Since(r.FirstPublished) < newPackageAge
		if r.NearMiss != nil {
			r.NearMiss.Established = time.Since(r.FirstPublished) > establishedAge && len(found.releases) >= establishedReleases
		}
	} else {
		r.miss(Age, "the registry gives no dates")
	}
	if r.Version = cmp.Or(r.Version, r.Latest); r.Version == "" {
		r.miss(Latest, "the registry names none; write NAME@VERSION")
		return
	}
	i := slices.IndexFunc(found.releases, func(v release) bool { return advisory.SameVersion(r.Ecosystem, v.Key.Version, r.Version) })
	if i < 0 {
		r.VersionExists = No
		return
	}
	v := found.releases[i]
	r.VersionExists, r.Published, r.Deprecated, r.DeprecationReason = Yes, v.Published, v.Deprecated, v.Reason
	r.NewVersion = time.Since(v.Published) < newVersionAge
}

// addAdvisories asks the local database, and the API about what that lacks or holds too old a copy of.
// A package that does not exist is asked about too: malware is removed once it is reported.
func (c Checker) addAdvisories(ctx context.Context, reports []Report) error {
	var queries []advisory.Query
	for _, r := range reports {
		queries = append(queries, advisory.Query{Package: r.Package, Private: c.isPrivate(r.Package), AnyVersion: true})
	}
	result, err := c.Advisories.Match(ctx, queries)
	if err != nil {
		return err
	}
	flaws, reasons := result.Flaws, unchecked(result, queries)
	if result.Service == "" && !c.Advisories.Offline {
		queries = slices.DeleteFunc(queries, func(q advisory.Query) bool { return q.Private || reasons[q.Package] == "" })
		if result, err = (advisory.Source{URL: c.Advisories.URL}).Match(ctx, queries); err != nil {
			return err
		}
		remaining := unchecked(result, queries)
		for _, q := range queries {
			if reasons[q.Package] = remaining[q.Package]; reasons[q.Package] == "" || flaws[q.Package] == nil {
				flaws[q.Package] = result.Flaws[q.Package]
			}
		}
	}
	for i := range reports {
		r := &reports[i]
		r.Advisories = append(r.Advisories, flaws[r.Package]...)
		if reason := reasons[r.Package]; reason != "" {
			r.miss(Advisories, reason)
		}
	}
	return nil
}

// unchecked says why a result is not whole, for each package where it is not.
func unchecked(result *advisory.Result, queries []advisory.Query) map[supply.Package]string {
	reasons := map[supply.Package]string{}
	for _, q := range queries {
		if result.Service == "" || q.Ecosystem != supply.NuGet || q.Name != strings.ToLower(q.Name) {
			continue
		}
		if _, popular := lookalike.Spelling(q.Ecosystem, q.Name); !popular {
			reasons[q.Package] = "OSV's API needs the name with its capitals; write them, or run sluice db update NuGet"
		}
	}
	for _, p := range result.Withheld {
		reasons[p] = "it is private, so its name was not sent; run sluice db update to check it on this machine"
	}
	for _, gap := range result.Gaps {
		for _, p := range gap.Packages {
			reasons[p] = gap.Reason
		}
	}
	return reasons
}

func (r Report) answer() Answer {
	// With no version known, only a flaw that was never fixed can be assumed to apply.
	flawed := slices.ContainsFunc(r.Advisories, func(f advisory.Flaw) bool { return r.Version != "" || f.Fixed == "" })
	switch {
	case flawed, r.Exists == No, r.VersionExists == No, r.New, r.Deprecated, r.NearMiss != nil && !r.NearMiss.Established:
		return Concern
	case len(r.Unchecked) > 0:
		return Unchecked
	}
	return OK
}
