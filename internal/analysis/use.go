package analysis

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/taint"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A weak hash or random number matters only if it protects something, and the words around it say whether it does.
var (
	passwordWords = []string{"password", "passwords", "passwd", "pwd", "passphrase", "pass", "pw"}
	secretWords   = []string{
		"secret", "token", "credential", "credentials", "signature", "sign", "salt", "nonce", "otp", "totp", "csrf", "xsrf",
		"session", "sessionid", "cookie", "remember", "apikey", "auth", "pin", "iv", "encrypt", "verification", "reset",
	}
	checkingWords = []string{"check", "compare", "verify", "equals", "matches"}
	harmlessWords = []string{
		"cache", "etag", "checksum", "fingerprint", "gravatar", "avatar", "filename", "color", "colour", "dedupe", "shard", "bucket",
		"jitter", "backoff", "delay", "sleep", "retry", "sample", "shuffle", "mock", "fake", "demo", "websocket",
	}
)

// reach is how many bytes after a call its function's words still speak of its result.
var reach = map[string]uint32{rule.WeakHash: 1200, rule.WeakRandom: 300}

func (s *sources) rankByUse(f *finding.Finding, bug *taint.Bug) {
	if reach[f.Rule] == 0 {
		return
	}
	own := words(slices.Concat(s.line(bug.Place), []byte(" "+f.Function[strings.LastIndexByte(f.Function, '.')+1:])))
	var callers []string
	for _, at := range bug.Callers {
		callers = append(callers, words(s.line(at))...)
	}
	body := words(withoutComments(s.text(bug.Path, ir.Span{Start: bug.Start, End: min(bug.Body.End, bug.End+reach[f.Rule])})))
	has := func(list []string, wanted ...[]string) bool {
		return slices.ContainsFunc(slices.Concat(wanted...), func(word string) bool { return slices.Contains(list, word) })
	}
	switch {
	case has(own, passwordWords), !has(own, harmlessWords) && has(callers, passwordWords):
		// Old hashes must be checked until their users sign in again. The fault is where new ones are made.
		if f.Rule != rule.WeakHash || !has(own, checkingWords) {
			f.Severity = finding.SeverityHigh
		}
	case !has(own, harmlessWords) && has(own, secretWords):
	case !has(own, harmlessWords) && (has(body, passwordWords) || has(callers, secretWords) || f.Rule == rule.WeakRandom && has(body, secretWords)):
		f.Confidence = min(f.Confidence, finding.ConfidenceMedium)
	default:
		f.Severity, f.Confidence = finding.SeverityLow, finding.ConfidenceLow
		f.Doubts = append(f.Doubts, finding.DoubtUnknownUse)
	}
}

func withoutComments(code []byte) (kept []byte) {
	for line := range bytes.Lines(code) {
		if line = bytes.TrimSpace(line); len(line) > 0 && bytes.IndexByte([]byte("#/*"), line[0]) < 0 {
			kept = append(append(kept, line...), ' ')
		}
	}
	return kept
}

// words splits code into the lower-case words of its names.
func words(code []byte) (all []string) {
	var word []rune
	afterLower := false
	for _, r := range string(code) + " " {
		if len(word) > 0 && (!unicode.IsLetter(r) || afterLower && unicode.IsUpper(r)) {
			all, word = append(all, string(word)), word[:0]
		}
		if afterLower = unicode.IsLower(r); unicode.IsLetter(r) {
			word = append(word, unicode.ToLower(r))
		}
	}
	return all
}
