package analysis

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// No spec can say which routes need a sign-in or an owner check, but a file's other routes can.
// These findings rest on names, so they never rank high enough to fail a build by default.
var (
	guardWords = []string{
		"auth", "authenticate", "authenticated", "authentication", "authorize", "authorized", "authorization", "login", "logged", "loggedin", "signed",
		"jwt", "permission", "permissions", "role", "roles", "admin", "staff", "secured", "protect", "protected", "acl", "privileges", "guard", "guards",
	}
	ownerWords   = []string{"admin", "staff", "role", "roles", "permission", "permissions", "owner", "authorize", "policy"}
	refusalWords = []string{"unauthorized", "forbidden", "denied", "authenticated", "authorization", "authorize", "token", "jwt"}
	publicWords  = []string{
		"login", "logout", "signin", "signup", "sign", "register", "registration", "health", "healthz", "ping", "status", "static", "public", "anonymous", "permit",
		"callback", "webhook", "webhooks", "reset", "forgot", "verify", "confirm", "activate", "oauth", "sso", "auth", "token", "captcha", "docs", "version",
		"metrics", "index", "home", "about", "contact", "subscribe", "unsubscribe", "setup", "install", "error", "invite", "share", "session", "sessions",
	}
	callerMarks = []string{
		"current_user", "currentuser", "request.user", "req.user", "g.user", "session[", "in session", "in g.session", "session.get(", "req.session", "principal", "identity",
		"owner", "claims", "ctx.state", "authentication", "authorize", "permission",
	}
	lookUpMarks = []string{
		"findbyid", "findbypk", "findone", "findunique", "find_one", "objects.get(", "or_404(", "query.get(", "filter_by(", ".find(params", ".findasync(", "::find(",
		"find_by_id(params", "find_by(id: params", "where(id: params",
	}
)

// routeFacts is what a route's guards and text say of it.
type routeFacts struct {
	finding.Route
	guarded, public, fetchesByID, knowsCaller bool
	// lookUp is the line that fetches a record.
	lookUp finding.Location
}

func hasAnyWord(text string, wanted []string) bool {
	lower := strings.ToLower(text)
	return hasAnyMark(lower, wanted) && slices.ContainsFunc(words([]byte(text)), func(word string) bool { return slices.Contains(wanted, word) })
}

func hasAnyMark(text string, marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// guardFacts is what a list of guards says, whichever route it stands before.
type guardFacts struct{ guarded, public, knowsCaller bool }

func (s *sources) factsOfGuards(names, classHead string) guardFacts {
	all := names + " " + classHead
	facts, known := s.guards[all]
	if !known {
		facts = guardFacts{hasAnyWord(all, guardWords), hasAnyWord(names, []string{"public", "anonymous", "permit"}), hasAnyWord(all, ownerWords)}
		s.guards[all] = facts
	}
	return facts
}

func (s *sources) factsOf(r taint.Route, route finding.Route) routeFacts {
	body := string(withoutComments(s.text(r.Body.Path, r.Body.Span)))
	lower := strings.ToLower(body)
	guards := s.factsOfGuards(strings.Join(route.Guards, " "), string(withoutComments(s.text(r.ClassHead.Path, r.ClassHead.Span))))
	namesCaller := hasAnyMark(lower, callerMarks)
	facts := routeFacts{
		Route:       route,
		guarded:     namesCaller || guards.guarded || hasAnyWord(body, refusalWords),
		public:      route.Path == "/" || hasAnyWord(route.Path+" "+route.Handler, publicWords) || guards.public,
		fetchesByID: strings.ContainsAny(route.Path, ":<{") && hasAnyMark(lower, lookUpMarks),
		knowsCaller: namesCaller || guards.knowsCaller,
	}
	if facts.fetchesByID {
		facts.lookUp = s.lookUpIn(r.Body)
	}
	return facts
}

func (s *sources) lookUpIn(body taint.Place) finding.Location {
	at := body.Start
	for line := range bytes.Lines(s.text(body.Path, body.Span)) {
		if code := bytes.TrimSpace(line); len(withoutComments(code)) > 0 && hasAnyMark(strings.ToLower(string(code)), lookUpMarks) {
			start := at + uint32(bytes.Index(line, code))
			return s.locate(taint.Place{Path: body.Path, Span: ir.Span{Start: start, End: start + uint32(len(code))}})
		}
		at += uint32(len(line))
	}
	return finding.Location{}
}

// oddRoutes reports the routes that lack a check which the other routes of their file make.
func (s *sources) oddRoutes(solved []taint.Route, routes []finding.Route) (findings []finding.Finding) {
	files := map[string][]routeFacts{}
	for i, route := range routes {
		if route.Path == "" || route.Method == "RPC" || route.Method == "TOOL" {
			continue
		}
		siblings, facts := files[route.Location.Path], s.factsOf(solved[i], route)
		if at := slices.IndexFunc(siblings, func(have routeFacts) bool { return have.Location == route.Location }); at >= 0 {
			siblings[at].guarded = siblings[at].guarded || facts.guarded
		} else {
			files[route.Location.Path] = append(siblings, facts)
		}
	}
	for _, siblings := range files {
		findings = append(findings, oddAmong(siblings)...)
	}
	return findings
}

func oddAmong(siblings []routeFacts) (findings []finding.Finding) {
	count := func(test func(routeFacts) bool) int {
		return len(siblings) - len(slices.DeleteFunc(slices.Clone(siblings), test))
	}
	guarded := count(func(r routeFacts) bool { return r.guarded && !r.public })
	open := count(func(r routeFacts) bool { return !r.guarded && !r.public })
	checked := count(func(r routeFacts) bool { return r.guarded && r.knowsCaller })
	unchecked := count(func(r routeFacts) bool { return r.fetchesByID && !r.knowsCaller })
	for _, r := range siblings {
		lacksGuard := !r.guarded && !r.public && guarded >= 3*open
		lacksOwner := r.guarded && r.fetchesByID && !r.knowsCaller && checked >= unchecked
		if !lacksGuard && !lacksOwner {
			continue
		}
		f := finding.Finding{
			Rule: rule.BrokenAccessControl, Severity: finding.SeverityMedium, Confidence: finding.ConfidenceMedium, Origin: finding.OriginAnalyzer,
			Location: r.Location, Function: r.Handler, Subject: r.Method + " " + r.Path, Doubts: []finding.Doubt{finding.DoubtOddOneOut},
		}
		if lacksOwner {
			f.Location = cmp.Or(r.lookUp, r.Location)
		}
		if lacksGuard && r.Method == "GET" {
			f.Confidence = finding.ConfidenceLow // reading is often public where writing is not
		}
		findings = append(findings, f)
	}
	return findings
}
