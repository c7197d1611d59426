//go:build shared

package sarif

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
)

func TestLogsMatchTheSARIFSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../../../shared/schemas/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, result := range map[string]*run.Result{
		"empty":   {},
		"sample":  reporttest.Sample(),
		"hostile": reporttest.Hostile(strings.Join(reporttest.Attacks(), "")),
	} {
		for _, language := range []i18n.Language{"", i18n.Japanese} {
			_, data := written(t, result, language, gitHubLimits)
			document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
			if err == nil {
				err = schema.Validate(document)
			}
			if err != nil {
				t.Errorf("%s %s: %v", name, language, err)
			}
		}
	}
}
