// Package view turns runs into HTML, for the app and for the report that is one file.
//
// Text from a repository, a scanner or a model reaches a page only as a template's value, or through prose and paint, which escape it.
package view

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
)

//go:embed templates/*.html assets/*.css assets/*.js assets/*.svg ja.tsv
var files embed.FS

// Asset returns a style sheet, script or image by its file name.
func Asset(name string) ([]byte, error) { return fs.ReadFile(files, "assets/"+name) }

// parsed holds a function that returns the templates, for each language that has been asked for.
var parsed sync.Map

// Render writes one template.
func Render(w io.Writer, language i18n.Language, name string, data any) error {
	templates, _ := parsed.LoadOrStore(language, sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Option("missingkey=zero").Funcs(functions(language)).ParseFS(files, "templates/*.html"))
	}))
	return templates.(func() *template.Template)().ExecuteTemplate(w, name, data)
}

func functions(language i18n.Language) template.FuncMap {
	v := voice(language)
	return template.FuncMap{
		"v":        func() phrase.Voice { return v },
		"japanese": func() bool { return language == i18n.Japanese },
		"t":        func(text string, args ...any) string { return Say(language, text, args...) },
		"number":   func(n int) string { return Say(language, "%s", n) },
		"prose":    prose,
		"plain":    plain,
		"sentence": sentence,
		"show":     inert.Visible,
		"place":    phrase.Place,
		"dollars":  phrase.Dollars,
		"cwe":      rule.CWEURL,
		"listing":  func(name, text string) template.HTML { return listing(language, name, text) },
		"base":     path.Base,
		"folder":   func(name string) string { return strings.TrimSuffix(name, path.Base(name)) },
		"uncolon":  func(heading string) string { return strings.TrimSuffix(heading, ":") },
		"short":    func(commit string) string { return commit[:min(len(commit), 8)] },
		"clock":    func(t time.Time) string { return t.Local().Format("2006-01-02 15:04") },
		"pair":     func(a, b any) map[string]any { return map[string]any{"A": a, "B": b} },
		"icon": func(name string) template.HTML {
			return template.HTML(`<svg class="icon" aria-hidden="true"><use href="#i-` + template.HTMLEscapeString(name) + `"/></svg>`)
		},
	}
}

// quotedTick stands for a backtick in quoted text, which must not open a code span. Quoted text has no control character of its own.
const quotedTick = "\x01"

func voice(language i18n.Language) phrase.Voice {
	return phrase.Voice{Language: language, Quote: func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = strings.ReplaceAll(inert.Visible(line), "`", quotedTick)
		}
		return strings.Join(lines, "\n")
	}}
}

// prose sets what a voice says, whose only markup is inline code.
func prose(text string) template.HTML {
	var out strings.Builder
	for i, part := range strings.Split(text, "`") {
		part = template.HTMLEscapeString(strings.ReplaceAll(part, quotedTick, "`"))
		if i%2 == 1 {
			part = "<code>" + part + "</code>"
		}
		out.WriteString(part)
	}
	return template.HTML(out.String())
}

// plain is prose for a place that takes no markup.
func plain(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "`", ""), quotedTick, "`")
}

// sentence starts a phrase with a capital.
func sentence(text string) string {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

var japanese = sync.OnceValue(func() map[string]string {
	table, _ := files.ReadFile("ja.tsv") // it is embedded
	words := map[string]string{}
	for line := range strings.Lines(string(table)) {
		english, translated, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		words[english] = translated
	}
	return words
})

// Say returns one of the pages' own texts in a language. A text that counts something is written "singular|plural".
func Say(language i18n.Language, english string, args ...any) string {
	var text i18n.Text
	text.EN, text.JA = english, english
	if one, several, counts := strings.Cut(english, "|"); counts {
		text.One, text.EN = one, several
	}
	if language == i18n.Japanese && japanese()[english] != "" {
		text.JA = japanese()[english]
	}
	return text.In(language, args...)
}

// percent writes a share for an SVG attribute.
func percent(part, whole float64) string {
	return strconv.FormatFloat(100*part/max(whole, 1), 'f', 2, 64) + "%"
}

// Elapsed writes a time as a stopwatch does.
func Elapsed(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
