package publish

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/rule"
)

const (
	// GitHub counts characters. These count bytes, which are never fewer, and leave room for a closing line.
	maxBody  = 65_000
	maxTitle = 256
	// maxCited bounds the steps of a trace, and the lines of evidence.
	maxCited = 12
)

var (
	upToDate = i18n.Text{EN: "already up to date", JA: "すでに最新です"}
	opened   = i18n.Text{EN: "opened %s", JA: "%s を作成しました"}
	updated  = i18n.Text{EN: "updated %s", JA: "%s を更新しました"}
)

// marker is the hidden first line by which a later run knows what it wrote.
func marker(kind, key string) string {
	return fmt.Sprintf("<!-- sluice:%s %s -->\n", kind, url.QueryEscape(key))
}

// marked returns the key of a body's marker. One further down is quoted text, and does not count.
func marked(body, kind string) (key string, ok bool) {
	rest, starts := strings.CutPrefix(body, "<!-- sluice:"+kind+" ")
	key, _, ends := strings.Cut(rest, " -->")
	key, err := url.QueryUnescape(key)
	return key, starts && ends && err == nil
}

// cut shortens plain text to a number of bytes.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := limit - len("…")
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// fit adds whole blocks to head while they fit, and counts the rest. A cut inside one could end a code span and set its text free.
func fit(v phrase.Voice, head string, blocks []string, limit int) string {
	var out strings.Builder
	left := 0
	for _, block := range append([]string{head}, blocks...) {
		if out.Len()+len(block) > limit {
			left++
		} else {
			out.WriteString(block)
		}
	}
	if left > 0 {
		out.WriteString("\n" + v.Say(i18n.Text{EN: "%s more do not fit here.", One: "%s more does not fit here.", JA: "残り %s 件はここに収まりません。"}, left))
	}
	return out.String()
}

// link is a place, linked to the code at the run's commit.
func (p *publisher) link(at finding.Location) string {
	return fmt.Sprintf("[%s](%s)", p.page.Sentence(phrase.Place(at)), phrase.Link(p.repository.GetHTMLURL()+"/blob/"+p.commit, at))
}

func (p *publisher) place(f *finding.Finding) string {
	if !f.Placed() {
		return p.page.Sentence(phrase.Place(f.Location))
	}
	return p.link(f.Location)
}

// verdict gives the result, who decided and why, with the evidence as a list at the given indent.
func (p *publisher) verdict(verdict *finding.Verdict, indent string) string {
	v := p.page
	text := v.Verdict(verdict)
	for _, evidence := range phrase.Shorten(verdict.Evidence, maxCited) {
		text += fmt.Sprintf("\n%s- %s %s", indent, p.link(evidence.Location()), v.Sentence(strings.TrimSpace(evidence.Quote)))
	}
	return text
}

// describe is one finding in full, for an issue or a comment on its line.
func (p *publisher) describe(f *finding.Finding) string {
	v, r := p.page, rule.Of(f)
	blocks := []string{fmt.Sprintf("**%s: %s** · %s\n\n", v.Severity(f.Severity), v.Title(f), p.place(f)), v.Message(f) + "\n\n"}
	var trace strings.Builder
	for i, step := range phrase.Shorten(f.Trace, maxCited) {
		code, _ := p.result.Sources.Line(step.Location.Path, step.Location.StartLine)
		fmt.Fprintf(&trace, "%d. %s %s<br>%s\n", i+1, p.link(step.Location), v.Step(step, r), v.Sentence(strings.TrimSpace(code)))
	}
	if trace.Len() > 0 {
		blocks = append(blocks, trace.String()+"\n")
	}
	for _, doubt := range f.Doubts {
		blocks = append(blocks, v.Doubt(doubt)+"\n\n")
	}
	if f.Verdict != nil {
		blocks = append(blocks, p.verdict(f.Verdict, "")+"\n\n")
	}
	blocks = append(blocks, fmt.Sprintf("**%s:** %s\n\n", v.Say(phrase.RepairLabel), v.Repair(f)))
	blocks = append(blocks, v.Say(i18n.Text{EN: "If this is no bug: %s", JA: "誤検出の場合: %s"}, v.Sentence("sluice mark "+f.ID+` benign --reason "..."`)))
	return fit(v, marker("finding", f.ID), blocks, maxBody)
}
