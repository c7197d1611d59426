package publish

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-github/v93/github"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

// pullRig's pull request adds the line at which the SQL injection's input enters.
func pullRig(t *testing.T, result *run.Result) *rig {
	r := newRig(t, result, Options{Comment: true})
	r.AddPull("topic", "first")
	r.options.Ref = "refs/pull/1/merge"
	for i := range 120 {
		r.Files = append(r.Files, &github.CommitFile{Filename: new(fmt.Sprint("binary", i))})
	}
	r.addLine("shop/views.py", 5, 5)
	return r
}

// addLine puts a line of the run's code in the diff, under the number that it has in the head.
func (r *rig) addLine(path string, inRun, inHead int) {
	patch := fmt.Sprintf("@@ -%d,2 +%[1]d,2 @@ def f():\n context\n-old\n+%s\r", inHead-1, r.result.Sources[path][inRun])
	r.Files = append(r.Files, &github.CommitFile{Filename: &path, Patch: &patch})
}

func TestComment(t *testing.T) {
	r := pullRig(t, reporttest.Sample())
	for range 130 {
		r.AddComment(&github.User{Login: new("stranger"), Type: new("User")}, marker("comment", "sluice")+"Passed")
	}
	r.result.Findings[2].Known, r.result.Summary.Counts.Known = finding.KnownInBase, 1
	r.publish("1 new and 0 updated")
	body, inline := r.Comments[130].GetBody(), r.ReviewComments[0]
	if !strings.Contains(body, "Blocked") || !strings.Contains(body, "9f2c5d10ab67") || strings.Contains(body, "77d0c1e9b2a4") || !strings.Contains(body, "shop/old.py") {
		t.Errorf("the comment is %s", body)
	}
	if inline.GetPath() != "shop/views.py" || inline.GetLine() != 5 {
		t.Errorf("the inline comment is %v", inline)
	}

	r.result.Findings, r.options.Category = nil, "other job"
	r.publish("0 new and 0 updated")
	r.options.Category, r.result.Summary.Status = "", run.StatusIncomplete
	r.publish("0 new and 0 updated")
	r.result.Summary.Status, r.result.Summary.Gate.Result = run.StatusCompleted, run.GatePassed
	r.publish("0 new and 1 updated")
	if len(r.Comments) != 132 || !strings.Contains(r.Comments[130].GetBody(), "Passed") || !strings.Contains(inline.GetBody(), "no longer") {
		t.Errorf("there are %d comments; ours are %s and %s", len(r.Comments), r.Comments[130].GetBody(), inline.GetBody())
	}

	r.Pulls[0].Head.SHA = new("newer")
	r.publish("skipped")
}

func TestInlineCommentsFollowLinesThatAMergeShifted(t *testing.T) {
	r := pullRig(t, reporttest.Sample())
	r.Login = "a-person"
	r.AddCommit("merge", "", "base", "first")
	r.result.Summary.Subject.Commit = "merge"
	r.addLine("shop/orders.py", 8, 4)
	r.addLine("cmd/tools/main.go", 3, 2) // another line than the finding's, under its number
	if r.publish("1 new"); r.ReviewComments[0].GetPath() != "shop/orders.py" || r.ReviewComments[0].GetLine() != 4 {
		t.Errorf("the inline comment is %v", r.ReviewComments[0])
	}
}

func TestManyFindingsFitAComment(t *testing.T) {
	r := pullRig(t, reporttest.Many(3000))
	if r.publish("20 new"); !strings.HasSuffix(r.Comments[0].GetBody(), "more do not fit here.") {
		t.Error("the comment does not count the rest")
	}
}

func TestRepositoryTextStaysText(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	ours := regexp.MustCompile(`<code>[^<]*</code>|<a href="https://github\.example/blob/[^"]*">|<!-- sluice:\w+ \w+ -->|</?(p|h3|ul|ol|li|br|strong|blockquote)>|</a>`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(reporttest.Attacks()), 1, 6).Draw(t, "pieces"), "") + "evil"
		result := reporttest.Hostile(text)
		f := &result.Findings[0]
		f.Verdict = &finding.Verdict{Result: finding.Uncertain, Reason: text, Name: text, Evidence: []finding.Evidence{{Path: text, Quote: text}}}
		if rapid.Bool().Draw(t, "imported") {
			f.Rule, f.Scanner, f.Description = text, &finding.Scanner{Name: text}, &finding.Description{Title: text, Message: text, Repair: text}
		}
		result.Summary.Diff = &run.Diff{PolicyChanges: []run.PolicyChange{{Path: text, Added: []string{text}}}}
		p := publisher{Options: Options{Category: "c"}, page: phrase.Voice{Quote: inert.CodeSpan}, result: result,
			repository: &github.Repository{HTMLURL: new("https://github.example")}}
		for _, body := range []string{p.commentBody(), p.describe(f)} {
			var page strings.Builder
			if err := markdown.Convert([]byte(body), &page); err != nil {
				t.Fatal(err)
			}
			if rest := ours.ReplaceAllString(page.String(), ""); strings.Contains(rest, "evil") || strings.Contains(rest, "<") {
				t.Fatalf("%s\nleaves\n%s", body, rest)
			}
		}
	})
}

func TestParsePatch(t *testing.T) {
	got := parsePatch("@@ -0,0 +1 @@\n+a\n@@ -7,3 +8,4 @@ x\n b\n-c\n\\ No newline at end of file\n+@@ -1 +1 @@\n++d")
	if want := (addedLines{1: "a", 9: "@@ -1 +1 @@", 10: "+d"}); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzParsePatch(f *testing.F) {
	f.Add("@@ -1,2 +1,3 @@\n a\n+b\n-c\n\n")
	f.Fuzz(func(t *testing.T, patch string) {
		for _, text := range parsePatch(patch) {
			if !strings.Contains(patch, "+"+text) {
				t.Errorf("%q is not an added line", text)
			}
		}
	})
}
