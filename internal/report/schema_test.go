package report

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	reflector "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/report/reporttest"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/testkit"
)

// constants reads the values of a string type of package finding or run from its source.
func constants(typ reflect.Type) []string {
	var values []string
	for _, name := range testkit.Must(filepath.Glob("../" + path.Base(typ.PkgPath()) + "/*.go")) {
		for node := range ast.Preorder(testkit.Must(parser.ParseFile(token.NewFileSet(), name, nil, 0))) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			ident, _ := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && ident != nil && ident.Name == typ.Name() {
				values = append(values, testkit.Must(strconv.Unquote(literal.Value)))
			}
		}
	}
	return values
}

func enumSchema(typ reflect.Type) *reflector.Schema {
	var values []any
	switch {
	case typ == reflect.TypeFor[finding.Severity]():
		for s := finding.SeverityInfo; s <= finding.SeverityCritical; s++ {
			values = append(values, s)
		}
	case typ == reflect.TypeFor[finding.Confidence]():
		for c := finding.ConfidenceLow; c <= finding.ConfidenceHigh; c++ {
			values = append(values, c)
		}
	case typ == reflect.TypeFor[supply.Ecosystem](): // each release of an operating system is one
	case typ.Kind() == reflect.String && typ.PkgPath() != "":
		for _, value := range constants(typ) {
			values = append(values, value)
		}
	}
	if values == nil {
		return nil
	}
	return &reflector.Schema{Type: "string", Enum: values}
}

func schemaPath(name string) string {
	return "../../docs/schemas/" + strings.TrimSuffix(name, ".json") + ".schema.json"
}

func TestSchemasAreCurrent(t *testing.T) {
	r := reflector.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: enumSchema}
	for _, dir := range []string{"../finding", "../run", "../report", "../supply"} {
		check(t, r.AddGoComments(reflect.TypeFor[FindingsFile]().PkgPath(), dir))
	}
	findings, summary := r.Reflect(FindingsFile{}), r.Reflect(run.Summary{})
	stopped := summary.Properties.Value("stopped")
	stopped.OneOf, stopped.Ref = []*reflector.Schema{{Ref: stopped.Ref}, {Type: "null"}}, ""

	for name, schema := range map[string]*reflector.Schema{"findings.json": findings, summaryName: summary} {
		schema.Title = "Sluice " + name
		schema.Properties.Value("schema_version").Const = run.SchemaVersion
		matchFile(t, schemaPath(name), string(testkit.Must(json.MarshalIndent(schema, "", "  ")))+"\n")
	}
}

func validate(name string, document []byte) error {
	schema := jsonschema.NewCompiler().MustCompile(schemaPath(name))
	return schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(document))))
}

func TestOutputMatchesTheSchemas(t *testing.T) {
	for name, result := range map[string]*run.Result{
		"sample":  reporttest.Sample(),
		"hostile": reporttest.Hostile(strings.Join(reporttest.Attacks(), "")),
		"error":   {Summary: errorSummary()},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			writeDir(t, dir, result)
			for _, file := range []string{"findings.json", summaryName} {
				check(t, validate(file, testkit.Must(os.ReadFile(filepath.Join(dir, file)))))
			}
			var line bytes.Buffer
			check(t, SummaryLine(&line, result.Summary))
			check(t, validate(summaryName, line.Bytes()))
			if n := strings.Count(line.String(), "\n"); n != 1 {
				t.Errorf("the summary takes %d lines", n)
			}
		})
	}
}

func TestSchemasRejectWhatTheyDoNotList(t *testing.T) {
	var summary bytes.Buffer
	check(t, SummaryLine(&summary, reporttest.Sample().Summary))
	documents := map[string]string{summaryName: summary.String(), "findings.json": string(testkit.Must(findingsJSON(reporttest.Sample(), i18n.English)))}
	for name, document := range documents {
		for i := range document {
			if document[i] == '{' && validate(name, []byte(document[:i+1]+`"extra":1,`+document[i+1:])) == nil {
				t.Errorf("%s accepts an unknown field at byte %d", name, i)
			}
		}
		if validate(name, []byte(strings.Replace(document, `"completed"`, `"done"`, 1))) == nil {
			t.Errorf("%s accepts an unknown status", name)
		}
	}
}
