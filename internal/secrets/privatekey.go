package secrets

import (
	"bytes"
	"encoding/base64"

	"github.com/sluice/sluice/internal/finding"
)

const (
	kindPrivateKey = "private key"
	minKeyLine     = 32  // a shorter run of base64 could be a word or a path
	minKeyBody     = 60  // the smallest key, Ed25519, takes 64 characters
	maxKeyGap      = 200 // room for headers, indentation and quotes between the lines of a key
)

// privateKey finds the body of a PEM, OpenSSH or PGP private key, however its lines are
// quoted, escaped or joined.
func (s *scanner) privateKey(at int) (resume int) {
	header := s.text[s.back(at, maxName, func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' }):at]
	if !bytes.Contains(header, []byte("BEGIN ")) || !bytes.HasSuffix(header, []byte("PRIVATE")) {
		return at
	}
	start := s.skip(s.skip(at, func(c byte) bool { return c != '-' }), func(c byte) bool { return c == '-' })
	start = s.skip(start, isSpace)
	end, material := s.keyBody(start)
	if material < minKeyBody {
		return end
	}
	body := s.text[start:end]
	r := s.file.temper(rank{finding.SeverityCritical, finding.ConfidenceHigh})
	switch {
	case bytes.Contains(body, []byte("...")):
		r = doubtful
	case bytes.Contains(header, []byte("ENCRYPTED")) || bytes.Contains(body, []byte("ENCRYPTED")):
		r = s.file.temper(notable)
	case s.file.illustrative() && s.nearby(end, "gserviceaccount.com") && !s.nearby(end, "test", "example", "fake", "dummy"):
		r = probable // only the cloud can issue this key, so it was not made for a test
	}
	s.report(start, end, kindPrivateKey, r, byFormat)
	return end
}

// keyBody returns the end of the key that starts at a place, and how much of it is key material.
func (s *scanner) keyBody(start int) (end, material int) {
	end = start
	for at := start; at < len(s.text) && at-end <= maxKeyGap; {
		if s.hasAt(at, "----") {
			if material > 0 && bytes.Contains(s.window(at, len("-----END")), []byte("END")) {
				end = s.back(at, at-end, isSpace)
			}
			break
		}
		run := s.skip(at, func(c byte) bool { return isBase64(c) || c == '\\' })
		if run-at >= minKeyLine && bytes.ContainsAny(s.text[at:run], digits) && !isFiller(s.text[at:run]) {
			material += run - at
			end = run
		} else if material > 0 && at == end+1 && s.byteAt(run) == '\n' && run > at {
			end = run // the short last line of a key that has lost its footer
		}
		at = max(run, at+1)
	}
	return end, material
}

func isFiller(line []byte) bool {
	return bytes.Contains(bytes.ToLower(line), []byte("xxxxxxxx"))
}

// encodedPrivateKey finds a PEM key that was encoded once more, as Kubernetes keeps it.
func (s *scanner) encodedPrivateKey(at int) (resume int) {
	const headerLength, minLength = 56, 150
	end := s.skip(at, isBase64)
	if end-at >= minLength {
		header, err := base64.StdEncoding.AppendDecode(nil, s.window(at, headerLength))
		if err == nil && bytes.Contains(header, []byte("PRIVATE KEY")) {
			s.report(at, end, kindPrivateKey, s.file.temper(rank{finding.SeverityCritical, finding.ConfidenceHigh}), byFormat)
		}
	}
	return end
}

// puttyKey finds the lines between "Private-Lines:" and "Private-MAC:".
func (s *scanner) puttyKey(at int) (resume int) {
	if !s.hasAt(at-len("Private"), "Private") {
		return at
	}
	start := s.skip(s.skip(at+len("-Lines: "), isDigit), isSpace)
	end := s.skip(start, func(c byte) bool { return isBase64(c) || isSpace(c) || c == '\\' })
	if s.hasAt(end, "-MAC") && end-start >= minKeyLine+len("Private") {
		s.report(start, s.back(end-len("Private"), end-start, isSpace), kindPrivateKey, s.file.temper(certain), byFormat)
	}
	return end
}
