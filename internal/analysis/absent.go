package analysis

import (
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/link"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
	"github.com/sluice/sluice/internal/textual"
)

// A control can be called absent only if nothing in the project so much as names it.
// A proxy or a browser's defaults may still supply it, so these findings rank low.

var (
	csrfMarks     = []string{"csrf", "xsrf", "csurf", "samesite", "forgery", "flaskform", "seasurf", "sec-fetch-site", "lusca"}
	throttleMarks = []string{
		"ratelimit", "rate_limit", "rate-limit", "rate limit", "limiter", "throttl", "lockout", "lockable", "captcha", "turnstile",
		"attempt", "express-brute", "bruteforce", "brute_force", "axes", "defender", "slowapi", "slow-down", "toomany", "too many", "too_many", "rack::attack",
	}
	// These frameworks check no token unless they are told to.
	unprotectedFrameworks = []string{"flask", "tornado", "aiohttp", "small-frameworks", "express", "koa", "fastify"}

	formMarks    = []string{"request.form", "request.post", "get_argument(", "get_body_argument("}
	sessionMarks = []string{"session", "current_user", "req.user", "login_required", "cookie"}
	signInWords  = []string{"login", "signin", "authenticate"}
	accountWords = []string{"register", "signup", "up", "user", "users", "update", "change", "chpasswd", "reset", "edit", "delete", "setup", "install", "password"}
)

func (r *routeFacts) posts() bool { return strings.Contains(r.Method, "POST") || r.Method == "ANY" }

// checksPassword reports whether anyone may try a password on a route.
func (r *routeFacts) checksPassword() bool {
	if !r.posts() || !strings.Contains(r.code, "password") {
		return false
	}
	name := r.Path + " " + r.Handler[strings.LastIndexByte(r.Handler, '.')+1:]
	return hasAnyWord(name, signInWords) || hasAnyWord(r.code, signInWords) && !r.namesCaller && len(r.Guards) == 0 && !hasAnyWord(name, accountWords)
}

// takesForm reports whether a route acts on a plain form for whoever a cookie says is signed in.
func (r *routeFacts) takesForm(parsesForms func() bool) bool {
	return r.posts() && r.guarded && !r.public && slices.Contains(unprotectedFrameworks, r.Framework) &&
		textual.HoldsAny(r.code+strings.ToLower(strings.Join(r.Guards, " ")), sessionMarks...) &&
		(textual.HoldsAny(r.code, formMarks...) || strings.Contains(r.code, ".body") && parsesForms())
}

// absentControls reports each sign-in that allows endless guesses, and the first form of each file that another site can submit.
func absentControls(files map[string][]routeFacts, project *link.Project) (findings []finding.Finding) {
	mentions := func(marks ...string) func() bool {
		return sync.OnceValue(func() bool { return project.Mentions(marks, nil) })
	}
	throttles, checksTokens, parsesForms, setsCookies := mentions(throttleMarks...), mentions(csrfMarks...), mentions("urlencoded", "formbody"), mentions("session", "cookie")
	for _, routes := range files {
		for _, r := range routes {
			if r.checksPassword() && !throttles() {
				findings = append(findings, r.finding(rule.UnlimitedSignIn, finding.SeverityLow))
			}
		}
		if at := slices.IndexFunc(routes, func(r routeFacts) bool { return r.takesForm(parsesForms) }); at >= 0 && !checksTokens() && setsCookies() {
			findings = append(findings, routes[at].finding(rule.CSRFProtectionOff, finding.SeverityLow))
		}
	}
	return findings
}
