package config

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
)

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"fail-on: high":                 `c:1:1: unknown setting "fail-on"; did you mean "fail_on"?`,
		"\nfail_on: hihg":               `c:2:10: unknown severity "hihg"; did you mean "high"?`,
		"min_confidence: sure":          `c:1:17: unknown confidence "sure"; use one of`,
		"fail_on: low\nfail_on: none":   `c:2:1: fail_on is set twice`,
		"- a":                           `c:1:1: expected settings`,
		"exclude:\n  - a: b":            `c:2:5: expected a pattern`,
		"exclude:\n  - !keep":           `c:2:5: expected a pattern in quotes`,
		"exclude:\n  - '[a'":            `c:2:5: "[a" is not a valid pattern`,
		"exclude:\n  - *.py":            `c:2: `,
		"fail_on: low\n---\nexclude: a": `c:2: a second YAML document`,
	} {
		if _, err := Parse("c", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEmptyConfigs(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "---\n", "exclude:\n"} {
		if c, err := Parse("c", []byte(text)); err != nil || c.FailOn != 0 || c.Exclude != nil {
			t.Errorf("%q: got %+v, %v", text, c, err)
		}
	}
}

type mapTree struct{ fstest.MapFS }

func (m mapTree) Read(name string) ([]byte, error)              { return m.ReadFile(name) }
func (m mapTree) ReadFolder(name string) ([]fs.DirEntry, error) { return m.ReadDir(name) }

func load(t *testing.T, namesAndTexts ...string) *Policy {
	t.Helper()
	tree := mapTree{fstest.MapFS{}}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		tree.MapFS[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	p, err := Load(tree, true)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDistrustKeepsOnlyWhatIsStricter(t *testing.T) {
	strict := load(t, configFile, "fail_on: LOW\nmin_confidence: low\ninclude: tests/")
	strict.Distrust()
	if c := strict.Config; strict.Hiding() != nil || c.FailOn != finding.SeverityLow || c.MinConfidence != finding.ConfidenceLow || len(c.Include) != 1 {
		t.Errorf("strict policy: %+v", strict)
	}
	for _, text := range []string{"fail_on: none", "fail_on: critical", "min_confidence: high", "exclude: [a]"} {
		lax := load(t, configFile, text, ignoreFile, "b", specsFolder+"/team/a.yml", "")
		if got := lax.Hiding(); !slices.Equal(got, []string{configFile, specsFolder + "/team/a.yml", ignoreFile}) {
			t.Errorf("%s: hiding files are %v", text, got)
		}
		lax.Distrust()
		if c := lax.Config; c.FailOn > gate.DefaultFailOn || c.MinConfidence > gate.DefaultMinConfidence || c.Exclude != nil || lax.Ignored != nil {
			t.Errorf("%s: left %+v", text, lax)
		}
	}
}

func TestDigestFollowsEveryFile(t *testing.T) {
	seen := map[string]bool{}
	for _, files := range [][]string{
		nil, {configFile, "#a"}, {configFile, "#b"}, {ignoreFile, "#a"}, {specsFolder + "/a.yaml", "#a"}, {specsFolder + "/b.yaml", "#a"},
	} {
		digest := load(t, files...).Digest
		if seen[digest] {
			t.Errorf("%v repeats a digest", files)
		}
		seen[digest] = true
	}
}

func FuzzParse(f *testing.F) {
	f.Add("fail_on: low\nexclude: &a [b, *a]\ninclude: *a")
	placed := regexp.MustCompile(`^c:\d+:`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("c", []byte(text)); err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("no line in %q", err)
		}
	})
}
