//go:build shared

package gitlab_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

func TestReportsMatchGitLabsSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../../shared/schemas/gitlab-sast-report-15.2.1.transcribed.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, result := range map[string]*run.Result{
		"empty":   {},
		"sample":  reporttest.Sample(),
		"triaged": triaged(),
		"hostile": reporttest.Hostile(strings.Join(reporttest.Attacks(), "")),
	} {
		for _, language := range []i18n.Language{"", i18n.Japanese} {
			document, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, result, language)))
			if err == nil {
				err = schema.Validate(document)
			}
			if err != nil {
				t.Errorf("%s %s: %v", name, language, err)
			}
		}
	}
}
