package advisory

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
)

func listedRecord(id, name string) string {
	return osv(id, of("npm", name, "", `"versions": ["1.0.0"]`))
}

func manyQueries(n int) (queries []Query) {
	for i := range n {
		queries = append(queries, query(supply.NPM, "p"+strconv.Itoa(i), "1.0.0"))
	}
	return queries
}

func TestBatchesPagesAndInvalidQueries(t *testing.T) {
	records := []string{listedRecord("LAST", "p2499")}
	for i := range 5 {
		records = append(records, listedRecord("A-"+strconv.Itoa(i), "p700"))
	}
	server := remotetest.Start(t, records...)
	queries := manyQueries(2500)
	queries[701] = query(supply.NPM, "", "1.0.0")
	for i := range 300 {
		queries[1000+2*i].Ecosystem = "Wolfi" // this server does not know it
	}
	result := match(t, Source{URL: server.URL + "/"}, queries...)
	if ids(result.Flaws[queries[700].Package]) != "A-0 A-1 A-2 A-3 A-4" || ids(result.Flaws[queries[2499].Package]) != "LAST" || len(result.Flaws) != 2 {
		t.Errorf("got %+v", result.Flaws)
	}
	if len(result.Gaps) != 1 || len(result.Gaps[0].Packages) != 301 || !strings.Contains(result.Gaps[0].Reason, "refused") {
		t.Errorf("got %.300v", result.Gaps)
	}
	if n := len(server.Requests()); n > 2*mostSplits+20 {
		t.Errorf("%d requests", n)
	}
}

func TestPrivateNamesStayHere(t *testing.T) {
	server := remotetest.Start(t)
	secret := query(supply.PyPI, "acme-secret", "1.0")
	secret.Private = true
	result := match(t, Source{URL: server.URL}, query(supply.PyPI, "Acme_Secret", "2.0"), secret, query(supply.PyPI, "Open_Name", "1.0"), query("Fedora:40", "secret", "1"))
	if sent := server.Requests(); len(sent) != 1 || sent[0] != `/v1/querybatch {"queries":[{"package":{"ecosystem":"PyPI","name":"open-name"},"version":"1.0"}]}` || len(result.Withheld) != 2 {
		t.Errorf("sent %q, got %+v", sent, result)
	}

	s := local(t, osv("A", of("PyPI", "acme-secret", "introduced 0")))
	s.URL, s.Offline = server.URL, false
	if result := match(t, s, secret, query(supply.NPM, "p", "1.0.0")); len(result.Flaws) != 1 || len(result.Gaps) != 1 {
		t.Errorf("with a database: %+v", result)
	}
	if result := match(t, Source{URL: server.URL, Offline: true}, manyQueries(2)...); len(result.Gaps) != 1 || len(server.Requests()) != 1 {
		t.Errorf("offline: %+v, sent %q", result, server.Requests())
	}
}

func TestFailuresAreGaps(t *testing.T) {
	reply := func(code int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(code)
			fmt.Fprint(w, body)
		}
	}
	for reason, c := range map[string]struct {
		path   string
		handle http.HandlerFunc
	}{
		"answered 503":       {"/v1/querybatch", reply(503, "")},
		"answered 429":       {"/v1/vulns/A", reply(429, "")},
		"answered 404":       {"/v1/vulns/A", reply(404, "")},
		"sent no record":     {"/v1/vulns/A", reply(200, "{}")},
		"answered 0 of 1":    {"/v1/querybatch", reply(200, "{}")},
		"cannot be read":     {"/v1/querybatch", reply(200, "<html>Sign in")},
		"more than 100 page": {"/v1/querybatch", reply(200, `{"results": [{"next_page_token": "x"}]}`)},
		"cannot reach":       {"/v1/querybatch", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
	} {
		server := remotetest.Start(t, listedRecord("A", "p0"))
		server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == c.path {
				c.handle(w, r)
			}
			return r.URL.Path == c.path
		}
		result := match(t, Source{URL: strings.Replace(server.URL, "//", "//user:hunter2@", 1)}, manyQueries(1)...)
		if len(result.Gaps) != 1 || !strings.Contains(result.Gaps[0].Reason, reason) || strings.Contains(fmt.Sprint(result), "hunter2") {
			t.Errorf("want %q, got %+v", reason, result)
		}
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	for address, reason := range map[string]string{closed.URL: "cannot reach", "not a url": "SLUICE_OSV_URL is not a URL"} {
		if gaps := match(t, Source{URL: address}, manyQueries(3)...).Gaps; len(gaps) != 1 || len(gaps[0].Packages) != 3 || !strings.Contains(gaps[0].Reason, reason) {
			t.Errorf("want %q, got %+v", reason, gaps)
		}
	}
}

func TestABusyServiceIsAskedAgain(t *testing.T) {
	server := remotetest.Start(t, listedRecord("A", "p0"))
	var requests atomic.Int32
	server.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		busy := requests.Add(1)%2 == 1
		if busy {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return busy
	}
	if result := match(t, Source{URL: server.URL}, manyQueries(1)...); len(result.Flaws) != 1 || len(result.Gaps) > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestWhatWasFoundOutlivesAFailure(t *testing.T) {
	server := remotetest.Start(t, listedRecord("A", "p5"))
	server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		fails := bytes.Contains(body, []byte("p1001"))
		if fails {
			w.WriteHeader(http.StatusForbidden)
		}
		return fails
	}
	if result := match(t, Source{URL: server.URL}, manyQueries(1002)...); len(result.Flaws) != 1 || len(result.Gaps) != 1 || len(result.Gaps[0].Packages) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	server := remotetest.Start(t)
	server.Intercept = func(http.ResponseWriter, *http.Request) bool {
		interrupt()
		return true
	}
	if _, err := (Source{URL: server.URL}).Match(ctx, manyQueries(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
