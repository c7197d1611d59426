package guard

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/guard/wording"
)

// maskLogins masks, in place, the passwords that only their place in a command or a sentence gives away.
func maskLogins(line []byte) {
	// options holds those that take a password, given what the line has named so far.
	var previous, earlier, options string
	piped := bytes.Contains(line, []byte("-stdin")) || bytes.Contains(line, []byte("sudo -S")) || bytes.Contains(line, []byte("--with-token"))
	for word := range bytes.FieldsSeq(line) {
		text := string(bytes.ToLower(bytes.Trim(word, `"':`)))
		secret := word[:0]
		switch name, value, assigns := strings.Cut(text, "="); {
		case strings.HasPrefix(text, "$"):
		case assigns && (isSecretOption(name) || wording.Among(name, options) || isSecretName(name) && !isPlace(value)):
			secret = word[bytes.IndexByte(word, '=')+1:]
		case isSecretOption(previous), wording.Among(previous, options), earlier == "set" && isSecretName(previous) && !isPlace(text),
			earlier == "authorization", previous == "is" && wording.Among(earlier, "password passphrase token"),
			earlier == "vault" && previous == "login" && !strings.HasPrefix(text, "-"), piped && (previous == "echo" || earlier == "echo" && previous == "-n"):
			secret = word
		case strings.HasPrefix(text, "-p") && wording.Among("-p", options):
			secret = word[2:]
		case previous == "-u" || previous == "--user":
			_, secret, _ = bytes.Cut(word, []byte(":"))
		}
		for i, b := range secret {
			if b == '$' || b == '`' {
				break
			}
			if b != '"' && b != '\'' && b != ';' {
				secret[i] = '*'
			}
		}
		switch text {
		case "mysql", "mysqldump", "mariadb", "sshpass", "redis-cli", "mongosh", "login":
			options = "-p -a auth"
		case "openssl":
			options = "-k -pass -passin -passout"
		case "secret":
			options = "-b --body --value --from-literal"
		case "element=password", "name=password": // a browser's tool fills a field in
			options = "text value"
		}
		earlier, previous = previous, text
	}
}

func isSecretOption(word string) bool {
	return strings.HasPrefix(word, "--") && wording.Among(word[strings.LastIndexByte(word, '-')+1:], "password passphrase pass token secret")
}

func isSecretName(name string) bool {
	parts := wording.Parts(name)
	return len(parts) > 0 && (wording.Among(parts[len(parts)-1], "pw pwd pass passwd password token authtoken session") || slices.Contains(parts[:len(parts)-1], "secret"))
}

// isPlace reports whether a value is a path or an address, which the guard must still be able to follow.
func isPlace(value string) bool { return strings.ContainsAny(value, "~/") || wording.IsAddress(value) }

// maskRandom masks the words that look like keys: long, with a digit, and often changing between digits, capitals and small letters.
func maskRandom(text string) string {
	const shortest = 14
	masked := []byte(text)
	for word := range bytes.FieldsFuncSeq(masked, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		changes := 0
		for i := 1; i < len(word); i++ {
			if word[i]>>5 != word[i-1]>>5 { // each kind has its own 32 codes
				changes++
			}
		}
		if len(word) >= shortest && 4*changes >= len(word) && bytes.ContainsAny(word, "0123456789") {
			copy(word, bytes.Repeat([]byte{'*'}, len(word)))
		}
	}
	return string(masked)
}
