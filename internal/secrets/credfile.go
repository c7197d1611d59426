package secrets

import (
	"bytes"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

var (
	netrcEntry    = pattern{source: `(?:^|\s)password\s+("[^"\n]+"|\S+)`}
	pgpassEntry   = pattern{source: `(?m)^(?:[^#:\n](?:\\.|[^:\\\n])*:){4}(.*\S)`}
	htpasswdEntry = pattern{source: `(?m)^[^#:\n]+:(?:[^:\n]+:)?([^:\s]{8,})[ \t]*$`}
	onlyValue     = pattern{source: `^\s*(\S{8,})\s*$`}
)

const kindHash = "password hash"

// credentialFile reads the formats in which only a value's place shows that it is a secret.
func (s *scanner) credentialFile() {
	switch name := strings.TrimLeft(s.file.name, "._"); {
	case name == "netrc" || name == "authinfo":
		s.entries(&netrcEntry, kindPassword, certain)
	case name == "pgpass" || name == "pgpass.conf":
		s.entries(&pgpassEntry, kindPassword, certain)
	case textual.HasAnySuffix(name, "htpasswd", "htdigest"):
		s.entries(&htpasswdEntry, kindHash, notable)
	case textual.HasAnySuffix(name, ".key", ".secret", ".token", "-token", "_token", "password", "password.txt") || textual.HasAnyPrefix(name, "vault_pass", "vault-pass"):
		s.entries(&onlyValue, "key file", probable)
	}
}

func (s *scanner) entries(entry *pattern, kind string, r rank) {
	for _, span := range entry.get().FindAllSubmatchIndex(s.text, -1) {
		start, end := span[2], span[3]
		switch value := string(s.text[start:end]); {
		case isReference(value):
		case isPlaceholder(value), isStockPassword(value) && !strings.ContainsAny(value, digits), isPublic(value):
			s.report(start, end, kind, doubtful, byPlace)
		default:
			s.report(start, end, kind, s.file.temper(r), byPlace)
		}
	}
}

// passwordHash finds a line of the form user:$scheme$hash, as in shadow and htpasswd files.
// Such a hash can be cracked offline, but does not open the account as it is.
func (s *scanner) passwordHash(at int) (resume int) {
	const minLength = 26
	user := s.back(at, maxName, func(c byte) bool { return isName(c) || c == '@' })
	end := s.skip(at+1, func(c byte) bool { return isBare(c) && c != ':' })
	hash := s.text[at+1 : end]
	if user < at && s.startsLine(user) && len(hash) >= minLength && passwordHashFormat.get().Match(hash) &&
		looksRandom(string(hash[bytes.LastIndexAny(hash, "$}")+1:])) {
		s.report(at+1, end, kindHash, s.file.temper(notable), byPlace)
	}
	return end
}
