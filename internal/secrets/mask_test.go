package secrets

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sluice/sluice/internal/textual"
)

// checkedMask masks text, and checks what must hold for any input.
func checkedMask(t *testing.T, path, text string) string {
	t.Helper()
	matches := Scan(path, []byte(text))
	end := 0
	for _, m := range matches {
		if m.Start < end || m.End <= m.Start || m.End > len(text) || m.Kind == "" || m.Severity == 0 || m.Confidence == 0 {
			t.Fatalf("%s: %q: bad match %v", path, text, m)
		}
		end = m.End
	}
	masked := string(Mask([]byte(text), matches))
	if !utf8.ValidString(masked) || !slices.Equal(lineWidths(masked), lineWidths(text)) {
		t.Fatalf("%s: masking %q gave %q, with other lines or columns", path, text, masked)
	}
	return masked
}

func lineWidths(text string) []int {
	var widths []int
	for line := range strings.SplitSeq(text, "\n") {
		widths = append(widths, utf8.RuneCountInString(line))
	}
	return widths
}

func TestMaskedTextNeverHoldsTheSecret(t *testing.T) {
	r := seeded(9)
	places := slices.Concat(passwordPlaces, loginPlaces)
	margins := []string{"", "\n", "naïve 鍵\n", "\n\n\t\n", "key token auth\n"}
	for range 3000 {
		place := places[r.IntN(len(places))]
		first, second := randomText(r, alnumChars, 5+r.IntN(20)), randomText(r, alnumChars, 5+r.IntN(20))
		secret := first + []string{"", "-", "!", "é", "鍵", "_"}[r.IntN(6)] + second
		text := margins[r.IntN(len(margins))] + strings.Replace(place.text, "§", secret, 1) + "\n" + margins[r.IntN(len(margins))]
		folder := []string{"", "tests/", "docs/"}[r.IntN(3)]
		if masked := checkedMask(t, folder+place.path, text); textual.HoldsAny(masked, first, second) {
			t.Fatalf("%s: masking %q left %q", folder+place.path, text, masked)
		}
	}
}

func TestRepeatsAreMasked(t *testing.T) {
	text := "os.system('mysql -p" + generated + " ' + user)\nDB_PASSWORD = '" + generated + "'\n# " + generated
	if masked := checkedMask(t, "app.py", text); strings.Contains(masked, generated) || !strings.Contains(masked, "mysql -p*") {
		t.Errorf("got %q", masked)
	}
	if masked := checkedMask(t, "app.py", "password = 'changeme'\nchangeme()\n"); !strings.Contains(masked, "changeme()") {
		t.Errorf("a word is masked: %q", masked)
	}
}

// fragments are the pieces that detectors look for or stop at.
var fragments = []string{
	"password", "api_key", "token", "pass", "=", ":", ": ", " ", "\n", `"`, "'", "`", `\`, "<", ">", "(", ",", "${", "|", "--", ";", "#", "é",
	"://", "@", "@tcp(", ":thin:", "curl ", " -u ", "Bearer ", "Basic ", "eyJ", ".", "sk-", "AKIA", ":AA", "-us", ":$6$", "identified by ", " value",
	"Private-Lines: ", pemLine("BEGIN", "PRIVATE KEY"), pemLine("END", "PRIVATE KEY"), generated, chosen,
}

var samplePaths = []string{"app.py", ".env", "a.yaml", "a.xml", "a.sh", ".netrc", ".pgpass", ".htpasswd", "a.key"}

func TestAnyMixOfFragmentsKeepsItsShape(t *testing.T) {
	r := seeded(10)
	for range 30000 {
		var text strings.Builder
		for range 1 + r.IntN(10) {
			text.WriteString(fragments[r.IntN(len(fragments))])
		}
		checkedMask(t, samplePaths[r.IntN(len(samplePaths))], text.String())
	}
}

func FuzzScan(f *testing.F) {
	for _, place := range slices.Concat(passwordPlaces, loginPlaces) {
		f.Add(place.path, strings.Replace(place.text, "§", chosen, 1))
	}
	f.Add("id", strings.Join(fragments, ""))
	f.Fuzz(func(t *testing.T, path, text string) {
		checkedMask(t, path, strings.ToValidUTF8(text, "?"))
	})
}

func BenchmarkScan(b *testing.B) {
	const source = `// Load returns the records of one customer, newest first.
func (s *Store) Load(ctx context.Context, customer string) ([]Record, error) {
	rows, err := s.db.QueryContext(ctx, "select id, total from orders where customer = ?", customer)
	if err != nil {
		return nil, fmt.Errorf("load the orders of %s: %w", customer, err)
	}
	defer rows.Close()
	for key, value := range s.defaults {
		fields[key] = value // see https://example.com/orders
	}
	return collect(rows, fields)
}
`
	for _, input := range []struct{ name, path, unit string }{
		{"source", "app.go", source},
		{"assignments", ".env", "pass="},
		{"quotes", "app.js", `pass="`},
		{"unclosed", ".env", `key \\"`},
		{"tokens", "app.js", "sk-ant-."},
		{"urls", "app.js", "a://b:c@"},
		{"headers", "app.js", pemLine("BEGIN", "PRIVATE KEY")},
	} {
		text := bytes.Repeat([]byte(input.unit), 1<<20/len(input.unit))
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Scan(input.path, text)
			}
		})
	}
}
