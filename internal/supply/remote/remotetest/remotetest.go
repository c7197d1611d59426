// Package remotetest is a loopback stand-in for OSV, deps.dev and Packagist that holds clients to their documented rules.
package remotetest

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	mostQueries = 1000
	// pageSize is far below the real one, so that small tests page.
	pageSize = 2
)

var ecosystems = []string{"Go", "npm", "PyPI", "Maven", "NuGet", "RubyGems", "Packagist", "crates.io", "Debian", "Ubuntu", "Alpine"}

// A Server answers for all three services. Set its fields before the first request.
type Server struct {
	URL string
	// Packages holds replies by escaped path, such as /v3/systems/npm/packages/%40a%2Fb.
	Packages map[string]string
	// Modified is the exports' Last-Modified.
	Modified time.Time
	// Intercept may answer a request in the server's place, and reports whether it did.
	Intercept func(http.ResponseWriter, *http.Request) bool

	records  []record
	lock     sync.Mutex
	requests []string
}

type record struct {
	text      string
	ID        string
	Withdrawn string
	Affected  []struct {
		Package  struct{ Ecosystem, Name string }
		Versions []string
	}
}

// Start serves OSV records. A query matches the versions that a record lists: the server reads no ranges, and so shares no logic with the client.
func Start(tb testing.TB, records ...string) *Server {
	tb.Helper()
	s := &Server{Packages: map[string]string{}}
	for _, text := range records {
		r := record{text: text}
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			tb.Fatal(err)
		}
		s.records = append(s.records, r)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/querybatch", s.query)
	mux.HandleFunc("GET /v1/vulns/{id}", s.vulnerability)
	mux.HandleFunc("GET /", s.file)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.lock.Lock()
		s.requests = append(s.requests, r.RequestURI+" "+string(body))
		s.lock.Unlock()
		if s.Intercept == nil || !s.Intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the path and body of each request so far.
func (s *Server) Requests() []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.requests)
}

type query struct {
	Package   struct{ Ecosystem, Name string }
	Version   string
	PageToken string `json:"page_token"`
}

func (s *Server) query(w http.ResponseWriter, r *http.Request) {
	var batch struct{ Queries []query }
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&batch); err != nil || len(batch.Queries) > mostQueries {
		http.Error(w, `{"code":3,"message":"malformed, or too many queries"}`, http.StatusBadRequest)
		return
	}
	results := []map[string]any{}
	for _, q := range batch.Queries {
		if base, _, _ := strings.Cut(q.Package.Ecosystem, ":"); !slices.Contains(ecosystems, base) || q.Package.Name == "" {
			http.Error(w, `{"code":3,"message":"Invalid ecosystem."}`, http.StatusBadRequest)
			return
		}
		results = append(results, s.page(q))
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"results": results})
}

func (s *Server) page(q query) map[string]any {
	var found []map[string]string
	for _, r := range s.records {
		for _, a := range r.Affected {
			if r.Withdrawn == "" && a.Package == q.Package && (q.Version == "" || slices.Contains(a.Versions, q.Version)) {
				found = append(found, map[string]string{"id": r.ID, "modified": "2026-01-01T00:00:00Z"})
				break
			}
		}
	}
	start, _ := strconv.Atoi(q.PageToken)
	page := map[string]any{}
	if found = found[start:]; len(found) > pageSize {
		found, page["next_page_token"] = found[:pageSize], strconv.Itoa(start+pageSize)
	}
	if len(found) > 0 {
		page["vulns"] = found
	}
	return page
}

func (s *Server) vulnerability(w http.ResponseWriter, r *http.Request) {
	if i := slices.IndexFunc(s.records, func(found record) bool { return found.ID == r.PathValue("id") }); i >= 0 {
		fmt.Fprint(w, s.records[i].text)
		return
	}
	http.NotFound(w, r)
}

// file serves a package's metadata or an export, which holds withdrawn records too.
func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	if reply, ok := s.Packages[r.RequestURI]; ok {
		fmt.Fprint(w, reply)
		return
	}
	files := map[string]string{}
	for _, record := range s.records {
		for _, a := range record.Affected {
			if base, _, _ := strings.Cut(a.Package.Ecosystem, ":"); r.URL.Path == "/"+base+"/all.zip" {
				files[record.ID+".json"] = record.text
			}
		}
	}
	if len(files) == 0 {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "all.zip", s.Modified, bytes.NewReader(Zip(files)))
}

// Zip packs files, by name.
func Zip(files map[string]string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range files {
		w, _ := archive.Create(name) // writing to memory cannot fail
		fmt.Fprint(w, text)
	}
	archive.Close()
	return packed.Bytes()
}
