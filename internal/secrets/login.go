package secrets

import (
	"bytes"
	"encoding/base64"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

const kindConnection = "password in a URL or connection string"

// url finds the password in scheme://user:password@host.
func (s *scanner) url(at int) (resume int) {
	start := s.skip(at+1, func(c byte) bool { return c == '/' || c == '\\' })
	end := s.skip(start, func(c byte) bool { return isBare(c) && c != '/' })
	sign := bytes.LastIndexByte(s.text[start:end], '@')
	if sign < 0 {
		return end - 1
	}
	sign += start
	user, password, found := bytes.Cut(s.text[start:sign], []byte(":"))
	afterPort := bytes.TrimLeft(password, digits)
	switch {
	case !found || len(password) == 0 || string(password) == "x-oauth-basic":
		// A token can stand in for the user name, but so can a public id, as in a Sentry address.
		if looksRandom(string(user)) {
			r := doubtful
			if strings.Contains(s.hostAt(sign+1), "git") && !isPlaceholder(string(user)) {
				r = s.file.temper(probable)
			}
			s.report(start, start+len(user), "token in a URL", r, byPlace)
		}
	case len(afterPort) < len(password) && bytes.HasPrefix(afterPort, []byte("?")): // host:80?mail=a@b
	default:
		s.login(start, sign-len(password), sign, s.hostAt(sign+1), kindConnection)
	}
	return end - 1
}

// mysqlAddress finds the password in user:password@tcp(host).
func (s *scanner) mysqlAddress(at int) (resume int) {
	s.splitLogin(s.back(at, maxReread, isBare), at, ':', s.hostAt(at+len("@tcp(")), kindConnection)
	return s.skip(at, isBare)
}

// oracleAddress finds the password in jdbc:oracle:thin:user/password@host.
func (s *scanner) oracleAddress(at int) (resume int) {
	start := at + len(":thin:")
	end := s.skip(start, func(c byte) bool { return isBare(c) && c != '@' })
	if s.byteAt(end) == '@' {
		s.splitLogin(start, end, '/', s.hostAt(s.skip(end+1, func(c byte) bool { return c == '/' })), kindConnection)
	}
	return end
}

var curlOption = pattern{source: ` (?:-u|--user)[ =]*["']?([^\s"']+)`}

// curlUser finds the password in curl -u user:password https://host.
func (s *scanner) curlUser(at int) (resume int) {
	end := s.skip(at, inLine)
	line := s.text[at:end]
	if span := curlOption.get().FindSubmatchIndex(line); span != nil {
		host := ""
		if scheme := bytes.Index(line, []byte("://")); scheme >= 0 {
			host = s.hostAt(at + scheme + len("://"))
		}
		s.splitLogin(at+span[2], at+span[3], ':', host, kindPassword)
	}
	return end
}

func (s *scanner) hostAt(at int) string {
	return strings.ToLower(string(s.text[at:s.skip(at, isName)]))
}

func (s *scanner) splitLogin(start, end int, separator byte, host, kind string) {
	if i := bytes.IndexByte(s.text[start:end], separator); i >= 0 {
		s.login(start, start+i+1, end, host, kind)
	}
}

// login ranks the password of a user at a host. One byte separates the user from the password.
func (s *scanner) login(userStart, start, end int, host, kind string) {
	user, password := string(s.text[userStart:start-1]), string(s.text[start:end])
	random := looksRandom(password)
	r := probable
	switch {
	case isReference(password):
		return
	case isPlaceholder(password), isExampleHost(host), password == user, password[0] == '$' && !random:
		r = doubtful
	case random && !isLocalHost(host):
		r = certain
		if s.file.role == roleTest {
			s.report(start, end, kind, notable, byPlace)
			return
		}
	case random:
	case isLocalHost(host):
		r = judgeLocal(password)
	case stockPasswords.has(strings.ToLower(password)), textual.HasAnySuffix(strings.ToLower(password), "password", "token", "key", "secret"):
		r = doubtful
	case isStockPassword(password):
		r = notable
	}
	s.report(start, end, kind, s.file.temper(r), byPlace)
}

// isLocalHost reports whether a host is this machine, or a container or service beside it.
func isLocalHost(host string) bool {
	return !strings.Contains(host, ".") || textual.HasAnyPrefix(host, "127.", "0.0.0.0", "host.docker.") || textual.HasAnySuffix(host, ".localhost")
}

func isExampleHost(host string) bool {
	return textual.HasAnySuffix("."+host, ".example", ".example.com", ".example.org", ".example.net", ".test", ".invalid", ".host.com", ".domain.com") ||
		textual.HasAnyPrefix(host, "your", "myhost", "myserver")
}

// bearer finds the credential in an HTTP Authorization header.
func (s *scanner) bearer(at int) (resume int) {
	start := s.skip(at, isLetter) + 1
	end := s.skip(start, func(c byte) bool { return isName(c) || isBase64(c) || c == '~' || c == '%' || c == '|' })
	if !s.encodedLogin(start, end) && s.hasAt(at, "Bearer") {
		s.report(start, end, "bearer token", s.judge(parseName("token"), string(s.text[start:end]), start), byName)
	}
	return at
}

// encodedLogin reports a span of the form base64(user:password), as HTTP, Docker and npm
// write a login, and says whether it had that form.
func (s *scanner) encodedLogin(start, end int) bool {
	const minLength = 8
	decoded, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(s.text[start:end], "="))
	_, password, found := strings.Cut(string(decoded), ":")
	if err != nil || !found || end-start < minLength || bytes.ContainsFunc(decoded, func(r rune) bool { return r < ' ' || r > '~' }) {
		return false
	}
	r := s.file.temper(probable)
	if isReference(password) || isPlaceholder(password) || isStockPassword(password) || password == "open sesame" { // RFC 7617's example
		r = doubtful
	}
	s.report(start, end, "encoded user name and password", r, byPlace)
	return true
}
