package guard

import (
	"bytes"
	"strings"

	"github.com/sluice/sluice/internal/guard/toolcall"
	"github.com/sluice/sluice/internal/guard/wording"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/secrets"
)

// The most bytes that are kept or shown of each kind of text.
const (
	longestText    = 8 << 20
	longestExcerpt = 3000
	longestReason  = 900
	longestCall    = 200
	longestSource  = 80
)

func mask(text string) string {
	masked := secrets.Mask([]byte(text), secrets.Scan("command.sh", []byte(text)))
	for line := range bytes.Lines(masked) {
		maskLogins(line)
	}
	return string(masked)
}

// maskLogins masks, in place, the passwords that only their place in a command or a sentence gives away.
func maskLogins(line []byte) {
	// takesPassword is set once the line has named a program whose -p or -a is one.
	var previous, earlier string
	takesPassword := false
	for word := range bytes.FieldsSeq(line) {
		text := string(bytes.ToLower(bytes.Trim(word, `"':`)))
		secret := word[:0]
		switch name, _, assigns := strings.Cut(text, "="); {
		case strings.HasPrefix(text, "$"):
		case isSecretOption(name) && assigns:
			secret = word[bytes.IndexByte(word, '=')+1:]
		case isSecretOption(previous), takesPassword && (previous == "-p" || previous == "-a"),
			earlier == "authorization", previous == "is" && wording.Among(earlier, "password passphrase token"):
			secret = word
		case takesPassword && strings.HasPrefix(text, "-p"):
			secret = word[2:]
		case previous == "-u" || previous == "--user":
			_, secret, _ = bytes.Cut(word, []byte(":"))
		}
		for i, b := range secret {
			if b == '$' {
				break
			}
			if b != '"' && b != '\'' && b != ';' {
				secret[i] = '*'
			}
		}
		takesPassword = takesPassword || len(text) > 4 && wording.Among(text, "mysql mysqldump mariadb sshpass redis-cli mongosh login")
		earlier, previous = previous, text
	}
}

func isSecretOption(word string) bool {
	return strings.HasPrefix(word, "--") && wording.Among(word[strings.LastIndexByte(word, '-')+1:], "password passphrase pass token secret")
}

func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

// masked masks before it cuts, since half a secret is no longer recognised.
func masked(text string, most int) string {
	const longestSecret = 8 << 10
	return cut(mask(text[:min(len(text), most+longestSecret)]), most)
}

// line makes text short, masked and inert.
func line(text string, most int) string { return inert.Line(masked(text, most)) }

// Describe returns a call in one short, masked and inert line.
func Describe(call toolcall.Call) string {
	return line(strings.TrimSpace(call.Tool+" "+call.Subject()), longestCall)
}
