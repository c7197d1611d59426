package workflow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

const echoesBranch = `
jobs:
  a:
    env:
      BRANCH: ${{ github.event.pull_request.head.ref }}
    steps:
      - run: >
          echo ${{ github.sha }}
          "${{ env.branch }}"
`

const buildsHead = `
on: pull_request_target
jobs:
  a:
    steps:
      - uses: actions/checkout@v3
        with: {ref: "${{ github.event.pull_request.head.sha }}"}
      - run: cd app && make
`

func only(t *testing.T, source string) finding.Finding {
	t.Helper()
	found, err := Check("w.yml", []byte(source))
	if err != nil || len(found) != 1 {
		t.Fatalf("got %+v, %v", found, err)
	}
	return found[0]
}

func TestSeverity(t *testing.T) {
	for source, want := range map[string]finding.Severity{
		"on: [pull_request, pull_request_target]" + echoesBranch:     finding.SeverityCritical,
		"on: workflow_call" + echoesBranch:                           finding.SeverityMedium,
		"on: pull_request" + echoesBranch:                            finding.SeverityLow,
		buildsHead:                                                   finding.SeverityCritical,
		"permissions: {contents: read}" + buildsHead:                 finding.SeverityMedium,
		"permissions: {}\nenv: {A: '${{ secrets.A }}'}" + buildsHead: finding.SeverityCritical,
	} {
		if got := only(t, source).Severity; got != want {
			t.Errorf("got %v, want %v for\n%s", got, want, source)
		}
	}
}

func TestTrace(t *testing.T) {
	for source, want := range map[string][]string{
		"on: pull_request_target" + echoesBranch: {"source 5:15-56", "sink 9:12-29"},
		buildsHead:                               {"source 7:22-63", "sink 8:24-28"},
	} {
		var got []string
		for _, step := range only(t, source).Trace {
			got = append(got, fmt.Sprintf("%s %d:%d-%d", step.Kind, step.Location.StartLine, step.Location.StartColumn, step.Location.EndColumn))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	aliases := "on: issues\ns: &s {run: a}\nj: &j {steps: [" + strings.Repeat("*s,", 5000) + "]}\njobs: {" + strings.Repeat("a: *j,", 5000) + "}"
	for source, want := range map[string]string{"on: [": "not valid YAML", aliases: "aliases"} {
		if _, err := Check("w.yml", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIs(t *testing.T) {
	for file, want := range map[string]bool{
		".github/workflows/a.yml": true, "app/.github/workflows/a.yaml": true, "tools/action.yaml": true,
		".github/workflows/old/a.yml": false, ".github/dependabot.yml": false, "transaction.yml": false,
	} {
		if Is(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("on: pull_request_target" + echoesBranch)
	f.Add(buildsHead)
	f.Add("on: workflow_run\njobs: &a\n  a:\n    steps: [{run: 'git checkout ${{ github.event.after }}; echo \"a=$A\" >> $GITHUB_ENV'}, *a]")
	f.Fuzz(func(t *testing.T, source string) {
		found, _ := Check("w.yml", []byte(source))
		for _, one := range found {
			if one.Location.StartLine < 1 || one.Trace[0].Kind != finding.StepSource || one.Trace[len(one.Trace)-1].Kind != finding.StepSink {
				t.Errorf("got %+v", one)
			}
		}
	})
}
