package threat

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/finding"
)

func shopRequest(components ...string) Request {
	return Request{Components: components, Facts: Facts{Scanned: true, Routes: []finding.Route{
		{Method: "GET", Path: "/health", Location: finding.Location{Path: "app.py"}},
		{Method: "GET", Path: "/orders", Location: finding.Location{Path: "app.py"}},
	}}}
}

// updated returns what an update makes of a file's text.
func updated(t *testing.T, text string, request Request, fresh bool) (string, *Update) {
	t.Helper()
	r := repository(t, map[string]string{File: text})
	update, err := Builtin().UpdateFile(r, ".", request, fresh)
	if err != nil {
		t.Fatal(err)
	}
	data, err := r.ReadBytes(File)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), update
}

func under(text, start, note string) string {
	at := strings.Index(text, start)
	at += strings.IndexByte(text[at:], '\n') + 1
	return text[:at] + note + text[at:]
}

func TestNotesStayInPlace(t *testing.T) {
	edit := func(text string) string {
		text = under(text, "- `GET /health`", "  - Public on purpose.\n")
		text = under(text, "- Countermeasures: `local-redirects`", "\nAccepted:\n\n```\n# not a heading\n\n```\n")
		return "# Ours\n\n" + strings.Replace(text, "[ ] `local-redirects`", "[x] `local-redirects`", 1) + "\nThe end"
	}
	later := shopRequest("cors")
	later.Facts.Routes[0].Guards = []string{"limiter"}
	first, _ := updated(t, "", shopRequest("redirects"), false)
	want, _ := updated(t, first, later, false)
	got, update := updated(t, edit(first), later, false)
	if got != edit(want) || update.KeptLines != 7 || update.Action != Updated {
		t.Errorf("%+v\n%s", update, got)
	}
	if strings.Count(got, "GET /health") != 1 || !strings.Contains(got, "behind `limiter`") || !strings.Contains(got, "reflected-origin") {
		t.Errorf("Sluice's own lines were not renewed:\n%s", got)
	}
	if _, update := updated(t, got, later, false); update.Action != Unchanged {
		t.Errorf("a second update gave %+v", update)
	}

	got, _ = updated(t, got, later, true)
	_, strays, _ := strings.Cut(got, strayHeading)
	if strings.Contains(got, "- Attack: `?next") || !strings.Contains(strays, "open-redirect") || !strings.Contains(strays, "Accepted:") || !strings.Contains(strays, "[x] `local-redirects`") {
		t.Errorf("without the component:\n%s", got)
	}
	if again, _ := updated(t, got, later, true); again != got {
		t.Errorf("stray notes moved:\n%s", again)
	}
}

func TestANoteStaysWithAThreatWhoseHeadingWasEdited(t *testing.T) {
	first, _ := updated(t, "", shopRequest("redirects"), false)
	edited := strings.Replace(under(first, "- Attack: A line break", "  - Not here.\n"), "### Input adds a", "### DONE: input adds a", 1)
	got, _ := updated(t, edited, shopRequest("redirects"), false)
	_, second, _ := strings.Cut(got, "### Input adds a response header")
	if !strings.Contains(second, "### DONE") || !strings.Contains(second, "renames the download.\n  - Not here.") {
		t.Errorf("got:\n%s", got)
	}
	if again, _ := updated(t, got, shopRequest("redirects"), false); again != got {
		t.Errorf("a second update gave:\n%s", again)
	}
}

func TestAFileWithoutMarkersIsKeptByteForByte(t *testing.T) {
	const theirs = byteOrderMark + "# Threat model\r\n\r\n## Threats\r\ncaf\xe9  \r\nno line end"
	got, _ := updated(t, theirs, shopRequest("cors"), false)
	if !strings.HasPrefix(got, theirs+"\r\n\r\n"+beginMarker) || strings.Count(got, "\n") != strings.Count(got, "\r\n") {
		t.Errorf("got %q", got)
	}
	if _, update := updated(t, got, shopRequest(), false); len(update.Model.Components) != 2 {
		t.Errorf("the file's component and the route's are not both there: %+v", update.Model.Components)
	}
}

func TestResavedFiles(t *testing.T) {
	first, _ := updated(t, "脅威\n", shopRequest("cors"), false)
	want, _ := updated(t, first, shopRequest("jwt"), false)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(first)
	for name, text := range map[string]string{"UTF-16": utf16, "formatted": strings.ReplaceAll(first, "\n- ", "\n*   ")} {
		if got, _ := updated(t, text, shopRequest("jwt"), false); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestDamagedMarkers(t *testing.T) {
	first, _ := updated(t, "", shopRequest("cors"), false)
	lines := slices.Collect(strings.Lines(first))
	end := lines[len(lines)-1]
	noted := "Top.\n\n" + under(first, "## Threats", "Middle.\n") + "Bottom.\n"
	for name, text := range map[string]string{
		"no begin":   strings.Replace(noted, beginMarker, "", 1),
		"no end":     strings.Replace(noted, end, "", 1),
		"cut end":    strings.Replace(noted, end, end[:60]+"\n", 1),
		"neither":    strings.NewReplacer(beginMarker, "", end, "").Replace(noted),
		"two begins": under(noted, "## Entry points", beginMarker+"\n"),
		"conflict":   strings.Replace(noted, end, "<<<<<<< ours\n"+end+"=======\n"+end+">>>>>>> theirs\n", 1),
		"swapped":    strings.NewReplacer(beginMarker+"\n", end, end, beginMarker+"\n").Replace(noted),
	} {
		got, _ := updated(t, text, shopRequest("cors"), false)
		for _, once := range []string{"Top.", "Middle.", "Bottom.", "# Threat model", "(`reflected-origin`)"} {
			if strings.Count(got, once) != 1 {
				t.Errorf("%s: %q stands %d times", name, once, strings.Count(got, once))
			}
		}
	}
}

func TestLinksAreNotWrittenThrough(t *testing.T) {
	outside := repository(t, map[string]string{"target": "theirs"})
	for _, target := range []string{filepath.Join(outside.Root, "target"), filepath.Join(outside.Root, "absent"), "app.py"} {
		r := repository(t, map[string]string{"app.py": "theirs"})
		if err := os.Symlink(target, filepath.Join(r.Root, File)); err != nil {
			t.Skip(err)
		}
		if _, err := Builtin().UpdateFile(r, ".", shopRequest(), false); err == nil || !strings.Contains(err.Error(), "symbolic link") {
			t.Errorf("%s: got %v", target, err)
		}
	}
	r := repository(t, nil)
	if err := os.Symlink(outside.Root, filepath.Join(r.Root, "docs")); err != nil {
		t.Skip(err)
	}
	if _, err := Builtin().UpdateFile(r, "docs", shopRequest(), false); err == nil {
		t.Error("wrote through a linked folder")
	}
	entries, _ := outside.ReadFolder(".")
	if text, _ := outside.Read("target"); len(entries) != 1 || string(text) != "theirs" {
		t.Errorf("outside the repository: %v, %q", entries, text)
	}
}

func rewrite(text string, components []string) string {
	m, _ := Builtin().Model(shopRequest(components...))
	text, _ = parseDocument(text).merge(m.Markdown(), components)
	return text
}

func TestNoEditIsEverLost(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "1") // it was just looked up
	}
	components := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"cors", "redirects", "jwt", "archives"}), 1, 3, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		text := rewrite("", components.Draw(t, "first"))
		var notes []string
		for round := range 3 {
			lines := strings.Split(text, "\n")
			for edit := range rapid.IntRange(1, 6).Draw(t, "edits") {
				at := rapid.OneOf(rapid.IntRange(0, len(lines)-1), rapid.Just(len(lines)-2)).Draw(t, "line")
				note := fmt.Sprintf("note %d.%d", round, edit)
				switch rapid.IntRange(0, 3).Draw(t, "kind") {
				case 0:
					lines, notes = slices.Insert(lines, at, rapid.SampledFrom([]string{"", "## ", "- [x] ", "  - "}).Draw(t, "start")+note), append(notes, note)
				case 1:
					lines[at], notes = lines[at]+" "+note, append(notes, note)
				case 2:
					if !strings.Contains(lines[at], "note ") {
						lines = slices.Delete(lines, at, at+1)
					}
				case 3:
					lines = slices.Insert(lines, at, rapid.SampledFrom(lines).Draw(t, "copied"))
				}
			}
			text = rewrite(strings.Join(lines, "\n"), components.Draw(t, "next"))
			for _, note := range notes {
				if !strings.Contains(text, note) {
					t.Fatalf("%q is lost:\n%s", note, text)
				}
			}
		}
	})
}

func FuzzDocument(f *testing.F) {
	f.Add("notes\r\n" + rewrite("", []string{"redirects"}) + "more")
	f.Add("<!-- sluice:end components=a lines= -->\n" + beginMarker)
	f.Fuzz(func(t *testing.T, text string) {
		got := rewrite(text, []string{"cors"})
		for line := range strings.Lines(strings.TrimPrefix(text, byteOrderMark)) {
			line = strings.TrimSpace(line)
			own, _ := plain(line)
			if !strings.Contains(got, line) && !strings.Contains(strings.ReplaceAll(got, ticked, unticked), own) && asEndMarker(line) == nil && !strings.Contains(text, fingerprint(line)) {
				t.Errorf("%q is lost", line)
			}
		}
	})
}
