// Package i18n holds a text in each language that reports are written in.
// Texts are plain package variables, so they cost nothing at start-up.
package i18n

import (
	"fmt"
	"strconv"
	"strings"
)

// A Language is one that reports are written in. The zero value is English.
type Language string

// The languages.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// Parse reads a language's code in any letter case.
func Parse(code string) (Language, error) {
	switch language := Language(strings.ToLower(code)); language {
	case English, Japanese:
		return language, nil
	}
	return "", fmt.Errorf("unknown language %q; use en or ja", code)
}

// A Text is one message in every language. Its arguments go where it has %s or %[n]s.
type Text struct {
	EN string
	// One replaces EN when the first argument is the number 1.
	One string
	JA  string
}

// In returns the text in one language. Each argument is a string or an int.
func (t Text) In(language Language, args ...any) string {
	format := t.EN
	switch {
	case language == Japanese:
		format = t.JA
	case t.One != "" && len(args) > 0 && args[0] == 1:
		format = t.One
	}
	if len(args) == 0 {
		return format
	}
	words := make([]any, len(args))
	for i, arg := range args {
		if n, ok := arg.(int); ok {
			arg = grouped(n)
		}
		words[i] = arg
	}
	return fmt.Sprintf(format, words...)
}

// Join makes a list of items.
func (l Language) Join(items []string) string {
	if l == Japanese {
		return strings.Join(items, "、")
	}
	return strings.Join(items, ", ")
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
