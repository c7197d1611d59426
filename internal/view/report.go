package view

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/run"
)

// Signature is near the start of every report.
const Signature = `<meta name="generator" content="Sluice">`

// maxDetails is the number of findings that a report has in full. The rest are only listed, or no browser would open the file.
const maxDetails = 2000

// reportBatch is the number of rows that a report shows at a time.
const reportBatch = 200

// Report returns the findings view as one file, which loads nothing.
func Report(result *run.Result, language i18n.Language) ([]byte, error) {
	r := NewRun(result, "", language)
	list := &List{Run: r}
	_, list.Counts = r.matches(nil)
	var details []*Detail
	for i, item := range r.items {
		if i < maxDetails {
			item = r.linked(item, nil)
			details = append(details, r.Detail(item))
		}
		list.Items = append(list.Items, item)
	}
	style, script := embedded("common.css"), embedded("common.js")+embedded("report.js")
	var out strings.Builder
	err := Render(&out, language, "report", map[string]any{
		"List": list, "Batch": reportBatch, "Details": details, "Style": template.CSS(style), "Script": template.JS(script),
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + allow(style) + "; script-src " + allow(script),
	})
	return forLogs(out.String()), err
}

// forLogs makes a page safe to print in a CI log too. A browser reads the character references as what they replace.
func forLogs(page string) []byte {
	safe := make([]byte, 0, len(page)+len(page)/100)
	for line := range strings.Lines(page) {
		line = strings.ReplaceAll(inert.Visible(strings.TrimRight(line, "\r\n")), "##", "#&#35;")
		if inert.Commands(line) != line {
			line = strings.Replace(line, ":", "&#58;", 1)
		}
		safe = append(append(safe, line...), '\n')
	}
	return safe
}

// embedded returns an asset with the line ends that a browser reads, whatever git made of them.
func embedded(name string) string {
	data, _ := Asset(name) // the name is ours
	return string(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
}

// allow is what a content security policy calls an inline style or script.
func allow(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
