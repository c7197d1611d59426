package store

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/run"
)

func TestALargeRunComesBackWhole(t *testing.T) {
	s, ctx, large := open(t, t.TempDir()), t.Context(), record("/a", "large")
	result := &large.Result
	result.Sources, result.Routes = run.Sources{}, []finding.Route{{Method: "GET"}}
	for i := range 3*partSize + 1 {
		list := []*[]finding.Finding{&result.Findings, &result.Findings, &result.Hidden, &result.Suppressed}[i%4]
		path := fmt.Sprint(i, ".py")
		*list = append(*list, finding.Finding{ID: fmt.Sprint(i), Severity: finding.SeverityHigh, Confidence: finding.ConfidenceLow,
			Description: &finding.Description{}, Trace: []finding.Step{{Location: finding.Location{Path: path}}}})
		result.Sources[path] = map[int]string{1: "a", 2: "", 3: "c", 4: "d", 5: "e", 6: "f", 7: "g"}
	}
	if err := s.Save(ctx, large); err != nil {
		t.Fatal(err)
	}
	for _, damage := range []string{"UPDATE parts SET part = x'00ff' WHERE rowid = 2", ""} {
		if _, err := join(split(result)); err != nil {
			t.Fatal(err)
		}
		got, err := s.Result(ctx, "large")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(result, got); diff != "" {
			t.Error(diff)
		}
		if _, err := s.db.Exec(damage); err != nil {
			t.Fatal(err)
		}
	}
	for i := range KeptRuns {
		if err := s.Save(ctx, record("/a", fmt.Sprint(i))); err != nil {
			t.Fatal(err)
		}
	}
	if left, err := s.column(ctx, "SELECT run FROM parts"); len(left) != 0 || err != nil {
		t.Errorf("a dropped run left %d parts, %v", len(left), err)
	}
}

func TestProjectsAreInOrderOfUse(t *testing.T) {
	s, ctx := open(t, t.TempDir()), t.Context()
	day := func(n int) time.Time { return time.Date(2027, 1, n, 0, 0, 0, 0, time.UTC) }
	err := errors.Join(s.OpenProject(ctx, Project{"/both", "server"}, day(1)), s.Save(ctx, record("/scanned", run.NewSummary(day(2)).RunID)),
		s.OpenProject(ctx, Project{"/opened", "."}, day(3)), s.Save(ctx, record("/both", run.NewSummary(day(4)).RunID)))
	got, listErr := s.Projects(ctx)
	if want := []Project{{"/both", "server"}, {"/opened", "."}, {"/scanned", "."}}; !slices.Equal(got, want) || err != nil || listErr != nil {
		t.Errorf("got %v, %v, %v", got, err, listErr)
	}
}

func TestACommandOfTheSecondSchemaCanBeContinued(t *testing.T) {
	folder, current := t.TempDir(), migrations
	migrations = current[:2]
	_, err := open(t, folder).db.Exec("INSERT INTO commands VALUES ('/a', 'scan', ?)", []byte(`{"Flags":[["depth","quick"]],"Arguments":["src"]}`))
	if migrations = current; err != nil {
		t.Fatal(err)
	}
	s, ctx := open(t, folder), t.Context()
	old := &Command{Name: "scan", Folder: "/a", Flags: [][2]string{{"depth", "quick"}}, Arguments: []string{"src"}}
	if got, err := s.CommandFor(ctx, "/a", "scan"); !cmp.Equal(got, old) {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := s.SaveCommand(ctx, "/a", Command{Name: "scan", Folder: "/a/src"}); err != nil {
		t.Fatal(err)
	}
	if got, err := s.CommandFor(ctx, "/a", "scan"); err != nil || got.Folder != "/a/src" {
		t.Errorf("the repository's last command is %+v, %v", got, err)
	}
	if got, err := s.CommandIn(ctx, "/a", "scan"); !cmp.Equal(got, old) {
		t.Errorf("the folder's last command is %+v, %v", got, err)
	}
}
