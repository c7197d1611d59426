package secrets

import (
	"strings"

	"github.com/sluice/sluice/internal/textual"
)

var (
	// An expansion is a template field or shell substitution anywhere in a value.
	expansion = pattern{source: `\$\{[\w.:!#\[\]/ -]+[}$]|\$\([\w. /-]+[)$"'|]|\{\{.*\}\}|\{%.*%\}|<%.*%>|<\?php|#\{[\w.@:\[\]'"]+\}|%\(\w+\)s|\{[A-Za-z_][\w.\[\]]*\}`}
	// A pointer is a whole value that says where the secret is, or that there is none.
	pointer = pattern{source: `^(?:\$(?:[A-Z_][A-Z0-9_]*|[a-z_.]+|\d|env:\w+)|\$[{(].*|\{\{.*|\{\d*\}|%[sdvq]|%[\w():.]+%|@[\w.]+@|__\w+__|<[\w .:/|-]+>|\[[A-Za-z _-]*\]|` +
		`[*&][a-z_-]+|![A-Za-z]+ .*|ENC[(\[].*|(?:~|\.\.?|\$\w+)?(?:/[a-z0-9_.-]+)+/?|[A-Z]:\\.*|[\w+.-]+://.*|(?:arn|vault|env|file|classpath|secret):.*|` +
		`[\w./-]+\.(?:pem|key|crt|p12|jks|txt|json|ya?ml|html?|js|php|png|svg)|[A-Za-z_][\w.:]*[(\[](?:["'].*|[A-Za-z_., ]*[)\]]?)[,;]?)$`}
	passwordHashFormat = pattern{source: `^(?:\$(?:[1256y][abxy]?|apr1|argon2\w+|scrypt|pbkdf2[\w-]*|[PHS])\$|(?:pbkdf2|bcrypt|argon2|scrypt|sha\d+|md5)\w*[$:-]|\{\w+\})`}
)

const (
	literalWords wordList = " true false null nil none undefined yes no on off required optional string str text hidden "
	// Software ships with these passwords, and people type them when any will do.
	stockPasswords wordList = " password passwd pass pwd pw secret admin root user username guest test testing testpass default " +
		"postgres postgresql mysql mariadb redis mongo rabbitmq minioadmin elastic foo bar baz foobar qwerty abc " +
		"token key dev development local demo p@ssw0rd p@ssword passw0rd s3cret s3cr3t "
)

// isReference reports whether a value holds no secret of its own.
func isReference(value string) bool {
	if strings.IndexFunc(value, func(r rune) bool { return r > 0x7f || isAlnum(byte(r)) }) < 0 || literalWords.has(strings.TrimRight(strings.ToLower(value), ",;")) ||
		textual.HasAnyPrefix(value, "required|", "nullable|", "sometimes|", "string|", "bail|", "min:", "max:", "required_") { // a form's validation rules
		return true
	}
	return strings.ContainsAny(value, "${%@_<[*&!(/:.") && (pointer.matches(value) || expansion.matches(value))
}

// isPlaceholder reports whether a value was made up to stand for a secret. Each mark is long
// enough that a random value is very unlikely to hold it.
func isPlaceholder(value string) bool {
	return textual.HoldsAny(value, "your", "YOUR", "Your", "fake", "FAKE", "TODO", "...", "…", "***") && !looksRandom(value) ||
		textual.HoldsAny(strings.ToLower(value), "example", "sample", "dummy", "placeholder", "redacted", "changeme", "change_me", "change-me",
			"changeit", "changethis", "change_this", "change-this", "replace", "insert", "notreal", "not-a-real", "invalid", "your_", "your-",
			"_here", "-here", "xxxxx", "0000000", "1234567", "abcdefg", "deadbeef")
}

// commonPairs lists, for each letter, the letters that often follow it in English words.
var commonPairs = [26]string{
	"bcdgilmnprstuvy", "aelouy", "aehiklortu", "aeio", "acdeflmnprstvxy", "aeiou", "aehinr", "aeio", "acdefglmnorstvz",
	"", "e", "adeiloty", "aeiop", "acdegiost", "cdflmnoprstuvw", "aeilor", "u", "adeimnorsty", "aceihopstu",
	"aehiortuy", "elmnprst", "aei", "aehio", "pt", "p", "e",
}

// looksRandom reports whether a generator, rather than a person, is likely to have made a value.
// Entropy cannot tell a short key from a long identifier, but letter pairs can: most pairs in
// words are common ones, and few pairs in random text are.
func looksRandom(value string) bool {
	const minLength, minDistinct = 16, 8
	if len(value) < minLength {
		return false
	}
	var seen [128]bool
	var distinct, letters, digits, humps, pairs, common, steps int
	var previous byte
	for _, c := range []byte(value) {
		if c >= 0x80 {
			return false
		}
		distinct += count(!seen[c])
		seen[c] = true
		letters += count(isLetter(c))
		digits += count(isDigit(c))
		humps += count(isLower(previous) && isUpper(c))
		pairs += count(isAlnum(previous) && isAlnum(c))
		common += count(isCommonPair(previous, c))
		steps += count(c == previous || c == previous+1)
		previous = c
	}
	varied := distinct >= minDistinct && letters >= 3 && (digits > 0 || humps >= 3) && 2*steps < len(value)
	return varied && 5*common < 2*pairs && 10*strings.Count(value, " ") < len(value)
}

func isCommonPair(a, b byte) bool {
	if !isLetter(a) || !isLetter(b) || isLower(a) && isUpper(b) {
		return false
	}
	return strings.IndexByte(commonPairs[(a|0x20)-'a'], b|0x20) >= 0
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// isStockPassword reports whether a value is a well-known default, perhaps with digits added.
func isStockPassword(value string) bool {
	stem := strings.TrimRight(strings.ToLower(value), "0123456789!")
	return stem == "" || stockPasswords.has(stem)
}

// isPublic reports whether a value is of a kind that its vendor means to be published.
func isPublic(value string) bool {
	const ethereumAddress = 42
	return textual.HasAnyPrefix(value, "pk_", "pk.", "pk-", "phc_", "pub", "sb_publishable_", "ssh-", "age1", "MIIBIjAN", "MIGfMA0", "MFkwEw") ||
		strings.HasPrefix(value, "0x") && len(value) == ethereumAddress
}
