package analysis

import (
	"cmp"
	"math"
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
	passwordWords = []string{"password", "passwd", "pwd", "passphrase", "pass", "pw"}
	secretWords   = []string{
		"secret", "token", "credential", "signature", "sign", "salt", "nonce", "otp", "totp", "csrf", "xsrf",
		"session", "sessionid", "cookie", "remember", "apikey", "auth", "pin", "iv", "encrypt", "verification", "reset",
	}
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
	body := words([]byte(s.code(taint.Place{Path: bug.Path, Span: ir.Span{Start: bug.Start, End: min(cmp.Or(bug.Body.End, math.MaxUint32), bug.End+reach[f.Rule])}})))
	has := func(list []string, wanted ...[]string) bool {
		return slices.ContainsFunc(slices.Concat(wanted...), func(word string) bool { return slices.Contains(list, word) || slices.Contains(list, word+"s") })
	}
	switch {
	case has(own, passwordWords), !has(own, harmlessWords) && has(callers, passwordWords):
		// A guessed password lets anyone in, but a weak hash does harm only once it has leaked.
		if f.Rule == rule.WeakRandom {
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
