package secrets

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

// A nameClass says what a variable, field or setting is meant to hold.
type nameClass int

const (
	holdsNoSecret nameClass = iota
	holdsAnyKey             // a key to a service, but just as well to a map or cache
	holdsToken              // a generated value
	holdsSecret             // a value that a person may have chosen, or the name of a stored secret
	holdsPassword           // a value that a person may have chosen
)

// A name is what stands before a value.
type name struct {
	text  string
	words []string
	class nameClass
}

const (
	// These can follow the word that matters, as in SECRET_KEY_BASE.
	trailingWords wordList = " base value str string hex b data prod production live staging dev test old new v "
	keyPurposes   wordList = " api access private priv signing sign encryption encrypt crypto master license licence app application " +
		"auth account client consumer admin session subscription service shared hmac aes jwt deploy webhook "
	passPrefixes wordList = " db sql mysql pg ftp ssh smtp mail admin root user key store require proxy bind "
	madeUpWords  wordList = " example sample fake dummy mock test demo invalid wrong bad hashed placeholder "
	publicWords  wordList = " public publishable pub site anon csrf xsrf page next continuation sync idempotency verification cache gpg "
)

func parseName(text string) name {
	words := splitWords(text)
	core := words
	for len(core) > 1 && trailingWords.has(core[len(core)-1]) {
		core = core[:len(core)-1]
	}
	last, before := core[len(core)-1], ""
	if len(core) > 1 {
		before = core[len(core)-2]
	}
	return name{text, words, classify(before, last)}
}

// classify reads the last two words of a name: "db password" holds one, "password field" does not.
func classify(before, last string) nameClass {
	if stem, ok := strings.CutSuffix(last, "key"); ok {
		if stem != "" {
			before = stem
		}
		switch {
		case strings.HasSuffix(before, "secret"):
			return holdsSecret
		case keyPurposes.has(before):
			return holdsToken
		}
		return holdsAnyKey
	}
	switch {
	case textual.HasAnySuffix(last, "password", "passwd", "passphrase", "pwd", "rootpw", "bindpw"), last == "pass", last == "pw",
		strings.HasSuffix(last, "pass") && passPrefixes.has(strings.TrimSuffix(last, "pass")), last == "masterauth":
		return holdsPassword
	case strings.HasSuffix(last, "secret"):
		return holdsSecret
	case textual.HasAnySuffix(last, "token", "auth", "authorization", "credential", "credentials"):
		return holdsToken
	}
	return holdsNoSecret
}

func (n name) kind() string {
	switch {
	case slices.Contains(n.words, "secret") && (slices.Contains(n.words, "aws") || slices.Contains(n.words, "access") && slices.Contains(n.words, "key")):
		return kindAWSSecret
	case n.class == holdsPassword:
		return kindPassword
	case n.class == holdsSecret:
		return "secret key"
	case slices.Contains(n.words, "token"):
		return "access token"
	}
	return "API key"
}

const (
	kindPassword  = "password"
	kindAWSSecret = "AWS secret key"
)

// judge ranks the value that is given to a name at the offset at.
func (s *scanner) judge(n name, value string, at int) rank {
	random := looksRandom(value)
	switch {
	case !random && !s.mayBeChosen(n, value), isReference(value):
		return rank{}
	case isPlaceholder(value), madeUpWords.hasAny(n.words), passwordHashFormat.matches(value):
		return doubtful
	case random:
		return s.file.temper(s.judgeRandom(n, value, at))
	case n.class <= holdsToken, s.file.role != roleLive:
		return doubtful
	}
	r := s.judgeChosen(n, value)
	if r != doubtful && s.nearby(at, "localhost", "127.0.0.1") {
		return judgeLocal(value)
	}
	return r
}

// judgeLocal ranks a chosen password for a service on the same machine. Most are development
// defaults, but one that somebody took care over is likely to be in real use.
func judgeLocal(password string) rank {
	const minLength = 10
	if len(password) >= minLength && password != strings.ToLower(password) && strings.ContainsAny(password, digits) && !isStockPassword(password) {
		return notable
	}
	return doubtful
}

// mayBeChosen reports whether a value that does not look random could still be the secret.
func (s *scanner) mayBeChosen(n name, value string) bool {
	const minPassword, minKey = 3, 8
	if s.file.translated {
		return false
	}
	if n.class <= holdsToken {
		return n.class == holdsToken && len(value) >= minKey && !strings.Contains(value, " ") &&
			(strings.ContainsAny(value, digits) || s.file.format == formatSettings)
	}
	// A label or a field name repeats the word, as in "Enter your password".
	label := textual.HoldsAny(strings.ToLower(value), "password", "secret") && strings.Contains(value, " ")
	return len(value) >= minPassword && !label
}

const digits = "0123456789"

func (s *scanner) judgeRandom(n name, value string, at int) rank {
	switch {
	case n.class >= holdsSecret:
		return probable
	case isPublic(value), publicWords.hasAny(n.words), s.meantForBrowsers(at), strings.Contains(value, ", "):
		return doubtful
	case n.class == holdsToken:
		return probable
	case strings.ContainsAny(value, " ,(<"):
		return doubtful
	case len(n.words) > 1 && n.text == strings.ToUpper(n.text):
		return notable // such as MAILER_KEY
	}
	return doubtful
}

// meantForBrowsers reports whether a place is in the client settings of a service whose keys ship to every visitor.
func (s *scanner) meantForBrowsers(at int) bool {
	return textual.HasAnyPrefix(s.file.name, "google-services", "googleservice-info", "firebase_options", "androidmanifest") ||
		s.nearby(at, "authdomain", "firebase", "maps.google", "docsearch", "indexname", "data-cf-beacon")
}

var (
	// An identifier is words joined as in code, each with at most a short number.
	identifier = pattern{source: `^[$:#.@_-]*[A-Za-z]+(?:\d{0,3}[_.:/-]+[A-Za-z]+)*(?:[_.-]?\d)?[:?*.]?$`}
	plainWord  = pattern{source: `^[a-z]{6,}$`}
	chosenWord = pattern{source: `^[A-Za-z]{5,}\d$`}
	// Version ranges and regular expressions also mix letters, digits and signs.
	technical = pattern{source: `^[~^<>=v]*\d+\.[\dx*]+|^\^|\[[aA0]-[zZ9]|\\[dswu]|\.[*+]|^#[0-9a-fA-F]{3,8}$|%[sdv]\b|^\$[A-Za-z_]\w*$|^--?[a-z]|^[a-z]+(?:-[a-z0-9]+){2,}$|^[a-z_/]+#[a-z_]+$|^[a-z_]+=\w+[=:,;&]\w+[=:]`}
)

// judgeChosen ranks a password that a person chose. Mixed letters, digits and signs tell it from
// the labels, field names and options that are also given to names like "password".
func (s *scanner) judgeChosen(n name, value string) rank {
	const minLength = 6
	lower := strings.ToLower(value)
	echoesName := textual.HoldsAny(lower, "pass", "pwd", "secret", "key")
	foreign := strings.IndexFunc(value, func(r rune) bool { return r > 0x7f }) >= 0 && !strings.ContainsAny(value, digits)
	switch {
	case len(value) < minLength, foreign, stockPasswords.has(lower), strings.ContainsAny(value, " \t\n"), technical.matches(value):
		return doubtful
	case chosenWord.matches(value) && !echoesName && !isStockPassword(value):
		return notable
	case identifier.matches(value):
		if n.class == holdsPassword && s.file.format == formatSettings && plainWord.matches(value) && !echoesName && !isStockPassword(value) {
			return notable
		}
		return doubtful
	case isStockPassword(value):
		return notable
	}
	return probable
}
