package githubtest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v93/github"
)

type text struct{ Text string }

// sarifLog is what GitHub reads of a log. It has no suppressions, since GitHub ignores them.
type sarifLog struct {
	Schema  string `json:"$schema"`
	Version string
	Runs    []sarifRun
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name, Version string
			Rules         []struct {
				ID, Name                                string
				ShortDescription, FullDescription, Help text
				Properties                              struct {
					Tags     []string
					Severity string `json:"security-severity"`
				}
			}
		}
	}
	AutomationDetails struct{ ID string }
	Results           []struct {
		RuleID              string
		Message             text
		PartialFingerprints struct{ PrimaryLocationLineHash string }
		Locations           []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           struct{ StartLine, StartColumn int }
			}
		}
	}
}

// An upload is unknown at its first poll, pending at its second, and processed at its third.
type upload struct {
	github.SarifAnalysis
	log   sarifLog
	polls int
}

func (s *Server) routeScanning(handle func(string, func(call) any)) {
	handle("POST /code-scanning/sarifs", reading(s.acceptUpload))
	handle("GET /code-scanning/sarifs/{id}", func(c call) any {
		u := s.uploads[c.PathValue("id")]
		if u == nil {
			return notFound
		}
		switch u.polls++; {
		case u.polls == 1:
			return notFound
		case u.polls == 2:
			return map[string]any{"processing_status": "pending"}
		case s.FailProcessing != "":
			return map[string]any{"processing_status": "failed", "errors": []string{s.FailProcessing}}
		case u.polls == 3:
			for _, run := range u.log.Runs {
				s.process(u, run)
			}
		}
		return map[string]any{"processing_status": "complete"}
	})
	handle("GET /code-scanning/analyses", func(c call) any {
		if len(s.Analyses) == 0 {
			return refusal{http.StatusNotFound, "no analysis found"}
		}
		return page(c, s.Analyses, func(a *github.ScanningAnalysis) bool { return a.GetRef() == c.URL.Query().Get("ref") })
	})
	handle("GET /code-scanning/alerts", func(c call) any {
		return page(c, s.Alerts, func(a *github.Alert) bool { return a.GetMostRecentInstance().GetRef() == c.URL.Query().Get("ref") })
	})
	handle("PATCH /code-scanning/alerts/{number}", reading(func(c call, change *github.CodeScanningAlertState) any {
		alert := item(c, s.Alerts)
		switch {
		case alert == nil:
			return notFound
		case change.State == alert.GetState():
			return refusal{http.StatusBadRequest, "Alert is already " + change.State}
		case change.State != "open" && !slices.Contains([]string{"false positive", "won't fix", "used in tests"}, change.GetDismissedReason()):
			return invalid("dismissed_reason is not valid")
		case utf8.RuneCountInString(change.GetDismissedComment()) > 280:
			return invalid("dismissed_comment is too long")
		}
		alert.State, alert.DismissedComment = &change.State, change.DismissedComment
		return alert
	}))
}

func (s *Server) acceptUpload(_ call, request *github.SarifAnalysis) any {
	u := &upload{SarifAnalysis: *request}
	if s.Commits[u.CommitSHA] == nil {
		return refusal{http.StatusNotFound, "commit not found"}
	}
	if !regexp.MustCompile(`^refs/(heads/.+|tags/.+|pull/\d+/(merge|head))$`).MatchString(u.Ref) {
		return invalid("ref is not valid")
	}
	packed, err := base64.StdEncoding.DecodeString(u.Sarif)
	if len(packed) > 10_000_000 {
		return refusal{http.StatusRequestEntityTooLarge, "the file is too large"}
	}
	var unpacked *gzip.Reader
	if err == nil {
		unpacked, err = gzip.NewReader(bytes.NewReader(packed))
	}
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&u.log)
	}
	if err == nil {
		err = u.log.check()
	}
	if err != nil {
		return refusal{http.StatusBadRequest, err.Error()}
	}
	id := strconv.Itoa(len(s.uploads) + 1)
	s.uploads[id] = u
	return github.SarifID{ID: &id}
}

func (l *sarifLog) check() error {
	if l.Schema == "" || l.Version != "2.1.0" || len(l.Runs) == 0 || len(l.Runs) > 20 {
		return fmt.Errorf("a log of version %q with %d runs", l.Version, len(l.Runs))
	}
	for _, run := range l.Runs {
		driver := run.Tool.Driver
		if driver.Name == "" || driver.Rules == nil || run.Results == nil || max(len(driver.Rules), len(run.Results)) > 25_000 {
			return fmt.Errorf("a run of %q with %d results", driver.Name, len(run.Results))
		}
		for _, r := range driver.Rules {
			if slices.Contains([]string{r.ID, r.ShortDescription.Text, r.FullDescription.Text, r.Help.Text}, "") ||
				utf8.RuneCountInString(r.Name) > 255 || utf8.RuneCountInString(r.FullDescription.Text) > 1024 || len(r.Properties.Tags) > 20 {
				return fmt.Errorf("the rule %+v", r)
			}
		}
		for _, r := range run.Results {
			if r.Message.Text == "" || len(r.Locations) == 0 {
				return fmt.Errorf("the result %+v", r)
			}
			if uri, err := url.Parse(r.Locations[0].PhysicalLocation.ArtifactLocation.URI); err != nil || uri.Scheme != "" || uri.Path == "" {
				return fmt.Errorf("the place of the result %+v", r)
			}
		}
	}
	return nil
}

// process closes the alerts of the run's category that it lacks. A result with no line hash opens a new alert every time.
func (s *Server) process(u *upload, run sarifRun) {
	id := run.AutomationDetails.ID
	category := id[:max(strings.LastIndex(id, "/"), 0)]
	tool := &github.Tool{Name: &run.Tool.Driver.Name, Version: &run.Tool.Driver.Version}
	s.Analyses = slices.Insert(s.Analyses, 0, &github.ScanningAnalysis{Ref: &u.Ref, CommitSHA: &u.CommitSHA, Category: &category, Tool: tool})
	for _, alert := range s.Alerts {
		if seen := alert.MostRecentInstance; alert.GetState() == "open" && seen.GetRef() == u.Ref && seen.GetCategory() == category {
			alert.State = new("fixed")
		}
	}
	for _, r := range run.Results {
		at := r.Locations[0].PhysicalLocation
		path, _ := url.PathUnescape(at.ArtifactLocation.URI)
		key := fmt.Sprintln(tool.GetName(), r.RuleID, path, r.PartialFingerprints)
		alert := s.fingerprints[key]
		if alert == nil || r.PartialFingerprints.PrimaryLocationLineHash == "" {
			alert = &github.Alert{Number: new(len(s.Alerts) + 1), Tool: tool, Rule: &github.Rule{ID: &r.RuleID}}
			s.Alerts, s.fingerprints[key] = append(s.Alerts, alert), alert
		}
		if alert.GetState() != "dismissed" {
			alert.State = new("open")
		}
		alert.MostRecentInstance = &github.MostRecentInstance{Ref: &u.Ref, CommitSHA: &u.CommitSHA, Category: &category,
			Location: &github.Location{Path: &path, StartLine: &at.Region.StartLine, StartColumn: &at.Region.StartColumn}}
	}
}
