package advisory

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote"
)

const (
	// batchSize and batchTime follow the service's own limits of 1,000 queries and 35 seconds.
	batchSize = 1000
	batchTime = 40 * time.Second
	// mostPages stops a service that pages for ever. A page holds about 1,000 advisories.
	mostPages = 100
	// mostSplits bounds the search for the queries that made a batch fail. Finding one takes ten.
	mostSplits = 50
)

// A question is one subject's exchange with the service.
type question struct {
	*subject
	ids       []string
	pageToken string
	answered  bool
	refused   bool
}

type apiQuery struct {
	Package   supply.Package `json:"package"`
	Version   string         `json:"version,omitempty"`
	PageToken string         `json:"page_token,omitempty"`
}

type apiReply struct {
	Results []struct {
		Vulns []struct {
			ID string `json:"id"`
		} `json:"vulns"`
		NextPageToken string `json:"next_page_token"`
	} `json:"results"`
}

type api struct {
	remote.Service
	splits int
}

func (s Source) matchRemotely(ctx context.Context, subjects []*subject, result *Result) {
	service := &api{Service: remote.Service{Public: "https://api.osv.dev", Mirror: s.URL, Variable: mirrorVariable}}
	result.Service = service.String()
	var questions []*question
	for _, subject := range subjects {
		switch {
		case subject.Private:
			result.Withheld = append(result.Withheld, subject.Package)
		case !isKnown(subject.key.Ecosystem):
			result.missUnknown(subject)
		default:
			questions = append(questions, &question{subject: subject})
		}
	}
	askErr := service.askAll(ctx, questions)
	records, fetchErr := service.fetch(ctx, questions)
	const advice = "%v; try again, set " + mirrorVariable + " to a mirror, or keep a local database with sluice db update or sluice db import PATH"
	all := orders{}
	for _, q := range questions {
		hits, complete := q.hits(all, records)
		result.add(q.subject, all.merge(q.subject, hits))
		switch {
		case q.refused:
			result.miss(fmt.Sprintf("%s refused the query as invalid; check the names and versions, or run sluice db update", service), q.subject)
		case !q.answered:
			result.miss(fmt.Sprintf(advice, askErr), q.subject)
		case !complete:
			result.miss(fmt.Sprintf(advice, fetchErr), q.subject)
		}
	}
}

// askAll sends the first question alone. A full batch may take half a minute, which is too long to wait for a service that is down.
func (a *api) askAll(ctx context.Context, questions []*question) error {
	if len(questions) == 0 {
		return nil
	}
	if err := a.ask(ctx, questions[:1], remote.Prompt); err != nil {
		return err
	}
	for batch := range slices.Chunk(questions[1:], batchSize) {
		if err := a.ask(ctx, batch, batchTime); err != nil {
			return err
		}
	}
	return nil
}

func (a *api) ask(ctx context.Context, batch []*question, patience time.Duration) error {
	for range mostPages {
		queries := make([]apiQuery, len(batch))
		for i, q := range batch {
			queries[i] = apiQuery{q.sent(), q.version, q.pageToken}
		}
		var reply apiReply
		err := a.Ask(ctx, patience, "/v1/querybatch", map[string]any{"queries": queries}, &reply)
		switch {
		case remote.HasStatus(err, http.StatusBadRequest):
			return a.isolate(ctx, batch, patience)
		case err != nil:
			return err
		case len(reply.Results) != len(batch):
			return fmt.Errorf("%s answered %d of %d queries", a, len(reply.Results), len(batch))
		}
		var paged []*question
		for i, q := range batch {
			for _, v := range reply.Results[i].Vulns {
				q.ids = append(q.ids, v.ID)
			}
			q.pageToken = reply.Results[i].NextPageToken
			if q.answered = q.pageToken == ""; !q.answered {
				paged = append(paged, q)
			}
		}
		if batch = paged; len(batch) == 0 {
			return nil
		}
	}
	return fmt.Errorf("%s sent more than %d pages", a, mostPages)
}

// sent returns the package as the service names it. Only NuGet's names keep their capitals there.
func (s *subject) sent() supply.Package {
	if s.key.Ecosystem == supply.NuGet {
		return supply.Package{Ecosystem: s.Ecosystem, Name: s.Name}
	}
	return supply.Package{Ecosystem: s.Ecosystem, Name: s.key.Name}
}

// isolate halves a batch until the invalid queries stand alone, since one fails them all.
func (a *api) isolate(ctx context.Context, batch []*question, patience time.Duration) error {
	if len(batch) == 1 || a.splits == mostSplits {
		for _, q := range batch {
			q.refused = true
		}
		return nil
	}
	a.splits++
	// A whole ecosystem may be what the service refuses, so ecosystems are parted first.
	var first, rest []*question
	for _, q := range batch {
		if q.Ecosystem == batch[0].Ecosystem {
			first = append(first, q)
		} else {
			rest = append(rest, q)
		}
	}
	if len(rest) == 0 {
		first, rest = batch[:len(batch)/2], batch[len(batch)/2:]
	}
	if err := a.ask(ctx, first, patience); err != nil {
		return err
	}
	return a.ask(ctx, rest, patience)
}

// wanted returns the ids whose records are needed. Of a package with no version only reports of malware are.
func (q *question) wanted() []string {
	return slices.DeleteFunc(sortedSet(q.ids), func(id string) bool {
		return q.version == "" && !q.AnyVersion && !strings.HasPrefix(id, maliciousPrefix)
	})
}

// A fetched record is ready to be matched.
type fetched struct {
	text      *text
	entries   []*entry
	withdrawn bool
}

// fetch returns the records that it could get, and the first reason why it could not get one.
func (a *api) fetch(ctx context.Context, questions []*question) (map[string]*fetched, error) {
	records := map[string]*fetched{}
	for _, q := range questions {
		for _, id := range q.wanted() {
			records[id] = &fetched{}
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var group errgroup.Group
	group.SetLimit(remote.Parallel)
	for _, id := range slices.Sorted(maps.Keys(records)) {
		group.Go(func() error {
			var r record
			err := a.Ask(ctx, 2*remote.Prompt, "/v1/vulns/"+url.PathEscape(id), nil, &r)
			switch {
			case err == nil && r.ID == "":
				return fmt.Errorf("%s sent no record for %s", a, id)
			case err == nil:
				*records[id] = fetched{r.text(), r.entries(), r.Withdrawn != ""}
			case ctx.Err() != nil:
				return nil // the request that stopped the others has the reason
			case !remote.HasStatus(err, http.StatusNotFound):
				stop() // the rest would each wait to fail in the same way
			}
			return err
		})
	}
	return records, group.Wait()
}

// hits takes the service's word that a record applies. It reports whether every record was at hand.
func (q *question) hits(all orders, records map[string]*fetched) (hits []hit, complete bool) {
	complete = true
	for _, id := range q.wanted() {
		r := records[id]
		if r.text == nil {
			complete = false
			continue
		}
		h := all.hit(q.subject, r.entries)
		if len(h.matched) == 0 && q.version != "" {
			h.matched = h.entries
		}
		if h.text = r.text; !r.withdrawn && (q.version != "" || len(h.matched) > 0) {
			hits = append(hits, h)
		}
	}
	return hits, complete
}
