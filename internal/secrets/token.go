package secrets

import (
	"hash/crc32"
	"strings"

	"github.com/sluice/sluice/internal/finding"
)

// A vendor describes the format of one kind of token.
type vendor struct {
	kind string
	// keywords, separated by spaces, start the token. Each has at least three bytes.
	keywords string
	// shape matches the whole token. If it has a group, only that part is secret.
	shape    string
	severity finding.Severity
	// lead is how many letters and digits may come before the keyword.
	lead int
	// refine adjusts the rank of a token that has the right shape.
	refine func(s *scanner, start, end int, r rank) rank
}

const (
	minToken = 16
	maxToken = 2048
)

func (v vendor) detector() detector {
	shape := &pattern{source: `^(?:` + v.shape + `)`}
	return func(s *scanner, at int) (resume int) {
		start := s.back(at, v.lead, isAlnum)
		if !s.startsWord(start) || v.lead > 0 && start == at {
			return at
		}
		resume = s.skip(at+1, isWord)
		if !mayBeToken(s.window(start, minToken)) {
			return resume
		}
		span := shape.get().FindSubmatchIndex(s.window(start, maxToken))
		if span == nil {
			return resume
		}
		start, end := start+span[len(span)-2], start+span[len(span)-1]
		if span[1] == maxToken {
			end = s.skip(end, isBare)
		}
		if !isAlnum(s.byteAt(end)) {
			s.report(start, end, v.kind, v.judge(s, start, end), byFormat)
		}
		return max(resume, end)
	}
}

// mayBeToken spares most keywords in ordinary code the cost of a regular expression.
func mayBeToken(head []byte) bool {
	for _, c := range head {
		if !isName(c) && !isBase64(c) && c != ':' && c != '~' {
			return false
		}
	}
	return len(head) == minToken
}

func (v vendor) judge(s *scanner, start, end int) rank {
	token := string(s.text[start:end])
	// A prefix such as "github_pat_" reads as words, so the second half may speak for the whole.
	random := looksRandom(token) || looksRandom(token[min(len(token)/2, max(0, len(token)-minToken)):])
	switch {
	case isPlaceholder(token):
		return doubtful
	case !random && identifier.matches(token) && strings.Count(token, "-")+strings.Count(token, "_")+strings.Count(token, ".") > 2:
		return rank{}
	case !random:
		return doubtful
	}
	r := rank{v.severity, finding.ConfidenceHigh}
	if v.refine != nil {
		return v.refine(s, start, end, r)
	}
	return r
}

// checkCRC reads the checksum that ends GitHub's and npm's tokens: the CRC-32 of the 30 random
// characters, in base 62. A token that fails may be a real one mistyped, so it is still shown.
func checkCRC(s *scanner, _, end int, r rank) rank {
	const alphabet = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	const randomLength, sumLength = 30, 6
	sum := crc32.ChecksumIEEE(s.text[end-sumLength-randomLength : end-sumLength])
	for i := 1; i <= sumLength; i, sum = i+1, sum/uint32(len(alphabet)) {
		switch {
		case s.text[end-i] == alphabet[sum%uint32(len(alphabet))]:
		case s.file.role == roleTest:
			return notable
		default:
			return s.file.temper(probable)
		}
	}
	return r
}

// maskAWSSecret also finds the secret key that follows an access key, since in a call or
// a downloaded CSV file it has no name.
func maskAWSSecret(s *scanner, _, end int, r rank) rank {
	const secretLength, reach = 40, 120
	if s.nearby(end, "x-amz-credential", "awsaccesskeyid=") && s.nearby(end, "signature=", "aws4_request") {
		return doubtful // a signed link shows the id but not the secret
	}
	for at := end; at < min(len(s.text), end+reach); {
		run := s.skip(at, func(c byte) bool { return isBase64(c) && c != '=' })
		if value := string(s.text[at:min(run, at+secretLength)]); run-at == secretLength && looksRandom(value) && !isPlaceholder(value) {
			s.report(at, run, kindAWSSecret, rank{finding.SeverityCritical, finding.ConfidenceHigh}, byFormat)
			break
		}
		at = run + 1
	}
	return r
}

// unlessForBrowsers hides a key of a format that serves both servers and public clients.
func unlessForBrowsers(s *scanner, start, _ int, r rank) rank {
	switch {
	case s.nearby(start, "gemini", "generativelanguage", "genai"):
		return certain
	case s.meantForBrowsers(start):
		return doubtful
	}
	return r
}

// weakFormat is for a format that other strings can have by chance.
func weakFormat(s *scanner, _, _ int, r rank) rank {
	r.confidence = finding.ConfidenceMedium
	return s.file.temper(r)
}
