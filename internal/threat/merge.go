package threat

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/inert"
)

// People write anywhere in the file, between the markers too. So the end marker holds a fingerprint of each line
// that Sluice wrote, and an update removes a line only if it is one of those or, if that marker is lost, is about to be written again.
// Every other line is a note, which stays under the line that it followed.
const (
	beginMarker    = "<!-- sluice:begin Write your notes anywhere. An update replaces only the lines that Sluice wrote. -->"
	strayHeading   = "## Notes on entries that no longer apply"
	unticked       = "- [ ] "
	ticked         = "- [x] "
	byteOrderMark  = "\uFEFF"
	fingerprintLen = 8
)

var endMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^<!-- sluice:end components=([a-z0-9_.,-]*) lines=([A-Za-z0-9+/]*) -->$`)
})

// A document is the file as it was found.
type document struct {
	mark, lineEnd string
	// before and after lie outside the markers, and keep their line ends.
	before, inside, after []string
	written               map[string]int
	components            []string
}

func parseDocument(text string) *document {
	d := &document{lineEnd: "\n", written: map[string]int{}}
	if rest, ok := strings.CutPrefix(text, byteOrderMark); ok {
		d.mark, text = byteOrderMark, rest
	}
	if strings.Count(text, "\r\n")*2 > strings.Count(text, "\n") {
		d.lineEnd = "\r\n"
	}
	lines := slices.Collect(strings.Lines(text))
	start, end := d.locate(lines)
	d.before, d.after = lines[:start], lines[end:]
	for _, line := range lines[start:end] {
		if strings.TrimSpace(line) != beginMarker && asEndMarker(line) == nil {
			d.inside = append(d.inside, strings.TrimRight(line, "\r\n"))
		}
	}
	return d
}

func asEndMarker(line string) []string {
	if line = strings.TrimSpace(line); !strings.HasPrefix(line, "<!-- sluice:end") {
		return nil
	}
	return endMarker().FindStringSubmatch(line)
}

// locate finds Sluice's part of the file and reads its end markers, of which a merge conflict leaves two.
// Without a begin marker the part starts at its title, and without an end marker it runs to the end of the file.
func (d *document) locate(lines []string) (start, end int) {
	start, end = len(lines), len(lines)
	begun, title := false, len(lines)
	for i, line := range lines {
		switch text := strings.TrimSpace(line); {
		case text == beginMarker:
			start, end, begun = min(start, i), len(lines), true
		case text == pageTitle:
			title = i
		case !begun && strings.HasPrefix(text, riskLabel) && strings.Contains(text, riskMeaning):
			start = min(start, title, i)
		}
		if match := asEndMarker(line); match != nil {
			start, end = min(start, i), i+1
			d.components = append(d.components, strings.Split(match[1], ",")...)
			for rest := match[2]; len(rest) >= fingerprintLen; rest = rest[fingerprintLen:] {
				d.written[rest[:fingerprintLen]]++
			}
		}
	}
	return start, end
}

// plain undoes a tick, and what a formatter does to spaces and bullets.
func plain(line string) (text string, isTicked bool) {
	text = strings.Join(strings.Fields(line), " ")
	if strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "+ ") {
		text = "-" + text[1:]
	}
	if len(text) > len(ticked) && strings.EqualFold(text[:len(ticked)], ticked) {
		return unticked + text[len(ticked):], true
	}
	return text, false
}

func fingerprint(line string) string {
	text, _ := plain(line)
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:])[:fingerprintLen]
}

// A spot names one of Sluice's lines by its heading and its label, which outlast a change in the rest of it.
// With no label it is the heading itself.
type spot struct{ heading, label string }

func (s spot) next(line string) spot {
	text, _ := plain(line)
	if id, ok := threatID(text); ok {
		return spot{heading: id}
	}
	if strings.HasPrefix(text, "#") {
		return spot{heading: text}
	}
	label, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(text, unticked), "- "), ": ")
	return spot{s.heading, label}
}

// threatID reads the id in a threat's heading, which stays when its title is reworded.
func threatID(line string) (string, bool) {
	at := strings.LastIndex(line, "(`")
	id, _, closed := strings.Cut(line[at+1:], ")")
	return strings.Trim(id, "`"), at >= 0 && closed && strings.HasPrefix(line, "### ")
}

// A note is a run of people's lines, or a box that they ticked.
type note struct {
	under spot
	lines []string
	tick  bool
}

// notes separates what people wrote from what Sluice did.
func (d *document) notes(fresh []string) (notes []note) {
	ours := d.written
	if len(ours) == 0 {
		for _, line := range fresh {
			ours[fingerprint(line)]++
		}
	}
	var current note
	flush := func() {
		for n := len(current.lines); n > 0 && isBlank(current.lines[n-1]); n-- {
			current.lines = current.lines[:n-1]
		}
		if len(current.lines) > 0 {
			notes = append(notes, current)
		}
	}
	for _, line := range d.inside {
		id := fingerprint(line)
		if isBlank(line) || ours[id] == 0 {
			if threat, ok := threatID(line); ok {
				flush()
				current = note{under: spot{heading: threat}, lines: []string{""}}
			}
			current.lines = append(current.lines, line)
			continue
		}
		ours[id]--
		flush()
		current = note{under: current.under.next(line)}
		if _, isTicked := plain(line); isTicked {
			notes = append(notes, note{current.under, []string{line}, true})
		}
	}
	flush()
	return notes
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// merge returns the file with a new page in Sluice's part, and how many lines of people's it holds.
func (d *document) merge(page string, components []string) (text string, kept int) {
	fresh := strings.Split(strings.TrimSuffix(page, "\n"), "\n")
	notes := d.notes(fresh)
	body, written := weave(fresh, notes)

	for _, line := range slices.Concat(d.before, body, d.after) {
		if !isBlank(line) {
			kept++
		}
	}
	before := strings.Join(d.before, "")
	if n := len(d.before); n > 0 && !isBlank(d.before[n-1]) {
		if !strings.HasSuffix(before, "\n") {
			before += d.lineEnd
		}
		before += d.lineEnd
	}
	end := "<!-- sluice:end components=" + strings.Join(components, ",") + " lines=" + strings.Join(written, "") + " -->"
	part := strings.Join(slices.Concat([]string{beginMarker}, body, []string{"", end, ""}), d.lineEnd)
	return d.mark + before + part + strings.Join(d.after, ""), kept - len(written)
}

// weave puts each note back under its line, and returns the lines with the fingerprints of Sluice's own.
func weave(fresh []string, notes []note) (body, written []string) {
	bySpot := map[spot][]note{}
	for _, n := range notes {
		bySpot[n.under] = append(bySpot[n.under], n)
	}
	place := func(at spot) {
		own := len(body) - 1
		for _, n := range bySpot[at] {
			if n.tick {
				body[own] = strings.Replace(body[own], unticked, ticked, 1)
			} else {
				body = append(body, n.lines...)
			}
		}
		delete(bySpot, at)
	}
	var at spot
	write := func(line string) {
		if body = append(body, line); !isBlank(line) {
			written, at = append(written, fingerprint(line)), at.next(line)
			place(at)
		}
	}
	place(at)
	write("")
	for _, line := range fresh {
		write(line)
	}
	if len(bySpot) > 0 {
		write("")
		write(strayHeading)
	}
	for _, n := range notes {
		if bySpot[n.under] == nil {
			continue
		}
		if body = append(body, ""); !n.tick {
			body = append(body, "Under "+inert.CodeSpan(strings.TrimSpace(strings.TrimLeft(n.under.heading, "#")+" "+n.under.label))+":")
		}
		body = append(body, n.lines...)
	}
	return body, written
}
