package analysis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/textual"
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
	// namesCaller: its own code asks who is signed in.
	namesCaller bool
	// lookUp is the line that fetches a record, and userID the one that takes a user's id from the request.
	lookUp, userID finding.Location
	// code is its handler in lower case, without comments.
	code string
}

func hasAnyWord(text string, wanted []string) bool {
	lower := strings.ToLower(text)
	return textual.HoldsAny(lower, wanted...) && slices.ContainsFunc(words([]byte(text)), func(word string) bool { return slices.Contains(wanted, word) })
}

// guardFacts is what a list of guards says, whichever route it stands before.
type guardFacts struct{ guarded, public, knowsCaller bool }

func (s *sources) guardsOf(r taint.Route, route finding.Route) guardFacts {
	names := strings.Join(slices.DeleteFunc(slices.Clone(route.Guards), servesFiles), " ")
	all := names + " " + s.code(r.ClassHead)
	facts, known := s.guards[all]
	if !known {
		facts = guardFacts{hasAnyWord(all, guardWords), hasAnyWord(names, []string{"public", "anonymous", "permit"}), hasAnyWord(all, ownerWords)}
		s.guards[all] = facts
	}
	return facts
}

// servesFiles tells middleware such as static("public"), whose words say nothing of the routes behind it.
func servesFiles(guard string) bool { return strings.Contains(guard, "static(") }

func (s *sources) factsOf(r taint.Route, route finding.Route) routeFacts {
	body := s.code(r.Body)
	lower := strings.ToLower(body)
	guards := s.guardsOf(r, route)
	namesCaller := textual.HoldsAny(lower, callerMarks...)
	facts := routeFacts{
		Route:       route,
		code:        lower,
		namesCaller: namesCaller,
		guarded:     namesCaller || guards.guarded || hasAnyWord(body, refusalWords),
		public:      route.Path == "/" || hasAnyWord(route.Path+" "+route.Handler, publicWords) || guards.public,
		fetchesByID: strings.ContainsAny(route.Path, ":<{") && textual.HoldsAny(lower, lookUpMarks...),
		knowsCaller: namesCaller || guards.knowsCaller,
	}
	if facts.fetchesByID {
		facts.lookUp = s.lineWith(r.Body, lookUpMarks)
	} else if guards.guarded && !guards.knowsCaller && !facts.public {
		facts.userID = s.userIDIn(r.Body, &facts)
	}
	return facts
}

// userIDIn finds where a handler takes a user's id from its path and never asks who is calling,
// or sets the password of whichever user the request names.
func (s *sources) userIDIn(body taint.Place, r *routeFacts) finding.Location {
	path := strings.ToLower(r.Path)
	switch {
	case !r.namesCaller && strings.ContainsAny(path, ":<{") && textual.HoldsAny(path, userIDMarks...) && !userObject().MatchString(r.code):
		return s.lineWith(body, userIDMarks)
	case textual.HoldsAny(r.code, userLookUpMarks...) && strings.Contains(r.code, ".password = ") && userByID().MatchString(r.code) &&
		!hasAnyWord(r.code, ownerWords) && !callerCompared().MatchString(r.code):
		return s.lineWith(body, userLookUpMarks)
	}
	return finding.Location{}
}

var (
	userIDMarks     = []string{"userid", "user_id"}
	userLookUpMarks = []string{"user.find", "user.query", "user.objects.get", "user::find", "user::where"}
	userObject      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(, ]user[,.)]`) })
	callerCompared  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[!=]=\s*\S*(_user|\.user|session)\b|(_user|\.user|session)\b\S*\s*[!=]=|compare|check_?password|verify`)
	})
	userByID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`user[.:]+\w+[\w.]*\([^;)]{0,80}(req|request)\.(body|query|args|form|json|get|post)\W+(get\W+)?(user_?)?id\b`)
	})
)

// lineWith returns the first line of a handler's code that holds one of the marks.
func (s *sources) lineWith(body taint.Place, marks []string) finding.Location {
	at := body.Start
	for line := range strings.Lines(s.code(body)) {
		if code := strings.TrimSpace(line); textual.HoldsAny(strings.ToLower(code), marks...) {
			start := at + uint32(strings.Index(line, code))
			return s.locate(taint.Place{Path: body.Path, Span: ir.Span{Start: start, End: start + uint32(len(code))}})
		}
		at += uint32(len(line))
	}
	return finding.Location{}
}

// factsOfRoutes returns the facts of the routes that browsers reach, once for each handler, by file.
func (s *sources) factsOfRoutes(solved []taint.Route, routes []finding.Route) map[string][]routeFacts {
	files := map[string][]routeFacts{}
	for i, route := range routes {
		if route.Method == "RPC" || route.Method == "TOOL" {
			continue
		}
		siblings := files[route.Location.Path]
		if at := slices.IndexFunc(siblings, func(have routeFacts) bool { return have.Location == route.Location }); at >= 0 {
			siblings[at].guarded = siblings[at].guarded || s.guardsOf(solved[i], route).guarded
		} else {
			files[route.Location.Path] = append(siblings, s.factsOf(solved[i], route))
		}
	}
	return files
}

// oddRoutes reports the routes that lack a check which the other routes of their file, or of the project, make.
func oddRoutes(files map[string][]routeFacts) (findings []finding.Finding) {
	var trusting []routeFacts
	careful := 0
	for _, siblings := range files {
		siblings = slices.DeleteFunc(slices.Clone(siblings), func(r routeFacts) bool { return r.Path == "" })
		findings = append(findings, oddAmong(siblings)...)
		for _, r := range siblings {
			if r.userID.Path != "" {
				trusting = append(trusting, r)
			} else if r.namesCaller {
				careful++
			}
		}
	}
	// The others ask the session who is calling, and these ask the request.
	if careful >= len(trusting) {
		for _, r := range trusting {
			f := r.finding(rule.BrokenAccessControl, finding.SeverityMedium, finding.DoubtOddOneOut)
			f.Location = r.userID
			findings = append(findings, f)
		}
	}
	return findings
}

func (r *routeFacts) finding(id string, severity finding.Severity, doubts ...finding.Doubt) finding.Finding {
	return finding.Finding{
		Rule: id, Severity: severity, Confidence: finding.ConfidenceMedium, Origin: finding.OriginAnalyzer,
		Location: r.Location, Function: r.Handler, Subject: strings.TrimSpace(r.Method + " " + r.Path), Doubts: doubts,
	}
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
		f := r.finding(rule.BrokenAccessControl, finding.SeverityMedium, finding.DoubtOddOneOut)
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
