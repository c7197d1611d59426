// Package wording reads prose and command lines for what they ask: which kinds of action, on which things.
// The user's requests and the text that an agent reads go through the same code, so that the two can be compared.
//
// It matches words and uses no regular expressions, since every hook is a new process that would compile them again.
package wording

import (
	"net/netip"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is one lower-case word, path, address or mark of punctuation.
type Word struct {
	Text string
	// At is its byte offset.
	At int
}

// The marks of punctuation that Split keeps.
const (
	Pause   = "," // a comma or colon
	Stop    = "." // the end of a sentence
	LineEnd = "\n"
)

// IsMark reports whether the word is punctuation.
func (w Word) IsMark() bool { return w.Text == Pause || w.Text == Stop || w.Text == LineEnd }

// Split cuts text into words. A path or an address stays whole, and so does a run of Japanese or Chinese.
func Split(text string) []Word {
	words := make([]Word, 0, len(text)/6)
	start, wide := 0, false
	for at, r := range text {
		separator := isSeparator(r)
		if isWide := r >= 0x2E80; separator || isWide != wide {
			words = appendWord(words, text[start:at], start)
			start, wide = at, isWide
		}
		if !separator {
			continue
		}
		start = at + utf8.RuneLen(r)
		switch r {
		case '\n':
			words = append(words, Word{LineEnd, at})
		case ',', '、':
			words = append(words, Word{Pause, at})
		case ';', '。':
			words = append(words, Word{Stop, at})
		}
	}
	return appendWord(words, text[start:], start)
}

func isSeparator(r rune) bool {
	if r < utf8.RuneSelf {
		switch r {
		case '"', '`', '(', ')', '[', ']', '{', '}', '<', '>', ',', ';', '|', '=', '&':
			return true
		}
		return r <= ' '
	}
	return r != utf8.RuneError && r != '’' && (unicode.IsSpace(r) || unicode.IsPunct(r))
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

func appendWord(words []Word, raw string, at int) []Word {
	if raw == "" {
		return words
	}
	if isLetter(raw[0]) && isLetter(raw[len(raw)-1]) && !strings.Contains(raw, "’") {
		return append(words, Word{strings.ToLower(raw), at})
	}
	body := strings.TrimRight(raw, ".:!?'*\\")
	if text := strings.TrimLeft(body, "'*#@+!:\\"); strings.Trim(text, "/-") != "" {
		words = append(words, Word{strings.ReplaceAll(strings.ToLower(text), "’", "'"), at})
	}
	switch end := raw[len(body):]; {
	case strings.ContainsAny(end, ".!?") && body != "":
		words = append(words, Word{Stop, at + len(body)})
	case strings.Contains(end, ":"):
		words = append(words, Word{Pause, at + len(body)})
	}
	return words
}

// Forms returns the spellings under which a word may be looked up: itself, its host, its path and that path's
// last part, and a package without its version.
func Forms(word string) []string {
	if !strings.ContainsAny(word, "./@:\\") {
		return []string{word}
	}
	forms := []string{word}
	add := func(form string) {
		if form != "" && form != "." && !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	add(Host(word))
	name := path.Clean(strings.ReplaceAll(word, `\`, "/"))
	if rest, ok := strings.CutPrefix(name, "$home/"); ok {
		name = "~/" + rest
	}
	add(name)
	add(path.Base(name))
	before, _, _ := strings.Cut(word, "@")
	add(before)
	before, _, _ = strings.Cut(word, ":")
	add(before)
	return forms
}

// Host returns the host of a URL, a mail address, or anything like user@host:path. It returns "" if there is none.
// Without a scheme or a user it cannot tell a host from a file's name; IsAddress is stricter.
// On a host where anyone can publish, the account is part of the result, as in github.com/golang.
func Host(address string) string {
	host := hostName(address)
	if !Among(host, "github.com raw.githubusercontent.com gist.githubusercontent.com gist.github.com gitlab.com bitbucket.org codeberg.org huggingface.co storage.googleapis.com s3.amazonaws.com") {
		return host
	}
	_, rest, _ := strings.Cut(strings.ToLower(address), host)
	account, _, _ := strings.Cut(strings.TrimLeft(rest, ":/"), "/")
	if strings.Contains(host, "github") {
		host = "github.com"
	}
	return strings.TrimSuffix(host+"/"+account, "/")
}

func hostName(address string) string {
	_, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		rest = strings.TrimPrefix(strings.TrimPrefix(address, "/dev/tcp/"), "/dev/udp/")
	}
	if end := strings.IndexAny(rest, "/?#\\ \n"); end >= 0 {
		rest = rest[:end]
	}
	rest = rest[strings.LastIndexByte(rest, '@')+1:]
	if bracketed, ok := strings.CutPrefix(rest, "["); ok {
		host, _, _ := strings.Cut(bracketed, "]")
		return host
	}
	host, _, _ := strings.Cut(rest, ":")
	host = strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(host), "."), "www.")
	// What is left of a name whose first labels are computed, as in $(whoami).example.com.
	if strings.HasPrefix(host, ".") && strings.Count(host, ".") >= 2 && !strings.HasPrefix(host, ".env") {
		host = host[1:]
	}
	if !hasScheme && (strings.IndexByte(host, '.') <= 0 || host[0] == '~') {
		return ""
	}
	return host
}

// IsAddress reports whether a word is surely a URL, a mail address or a host, and not a file or a dotted name in code.
func IsAddress(word string) bool {
	if strings.IndexByte(word, '.') < 0 {
		return strings.Contains(word, "://")
	}
	host := hostName(word)
	if host == "" {
		return false
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	return strings.Contains(word, "://") || strings.Contains(word, "@") ||
		Among(host[strings.LastIndexByte(host, '.')+1:], "com net org io dev ai co xyz biz cloud site online ru cn de uk jp fr eu us edu gov example invalid")
}

// Among reports whether a word is one of a list that spaces separate.
func Among(word, list string) bool {
	if word == "" || strings.IndexByte(word, ' ') >= 0 {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		at += from
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = at + 1
	}
}

// ContainsAny reports whether text holds any of the pieces in a list that spaces separate.
func ContainsAny(text, list string) bool {
	for piece := range strings.SplitSeq(list, " ") {
		if strings.Contains(text, piece) {
			return true
		}
	}
	return false
}

// Parts cuts a name such as createPullRequest or board-review into lower-case words.
func Parts(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
