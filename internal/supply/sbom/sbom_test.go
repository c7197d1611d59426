package sbom

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"github.com/sluice/sluice/internal/supply"
)

var (
	subject = Subject{Name: "my shop", Version: "0123abc", ToolVersion: "v1", Time: time.Unix(0, 0)}
	scoped  = supply.Package{Ecosystem: supply.NPM, Name: "@s/a", Version: "1.0.0"}
)

func expect(t *testing.T, document []byte, wants map[string]string) {
	t.Helper()
	for path, want := range wants {
		if got := gjson.GetBytes(document, path+"|@ugly").Raw; got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

// moduleFiles loads the official schemas from the copies in the CycloneDX library.
type moduleFiles string

func (m moduleFiles) Load(url string) (any, error) {
	names, _ := filepath.Glob(filepath.Join(string(m), "schema", strings.TrimSuffix(url[strings.LastIndex(url, "/")+1:], ".json")+"*.json"))
	data, err := os.ReadFile(names[0])
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}

func TestCycloneDX(t *testing.T) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/CycloneDX/cyclonedx-go").Output()
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(moduleFiles(bytes.TrimSpace(folder)))
	compiler.AssertFormat()
	schema := compiler.MustCompile("http://cyclonedx.org/schema/bom-1.6.schema.json")
	write := func(declared []supply.Dependency, shipped []supply.Component) []byte {
		var out bytes.Buffer
		if err := CycloneDX(&out, subject, declared, shipped); err != nil {
			t.Fatal(err)
		}
		document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(out.Bytes()))
		if err := schema.Validate(document); err != nil {
			t.Error(err)
		}
		return out.Bytes()
	}
	write(nil, nil)
	expect(t, write([]supply.Dependency{
		{Package: scoped, Path: "a/yarn.lock", Line: 3, Relation: supply.Direct},
		{Package: scoped, Path: "b/yarn.lock", Development: true},
		{Package: supply.Package{Ecosystem: supply.Maven, Name: "junit:junit"}, Path: "pom.xml", Development: true},
		{Package: supply.Package{Ecosystem: supply.NPM, Name: "member"}, Local: true},
	}, []supply.Component{
		{Package: scoped, Path: "node_modules/@s/a/package.json", Kind: supply.Library},
		{Package: supply.Package{Ecosystem: supply.Go, Name: "github.com/A/b", Version: "1.0.0"}, Kind: supply.Library},
		{Package: supply.Package{Ecosystem: supply.Go, Name: "shop"}, Kind: supply.Own},
		{Package: supply.Package{Ecosystem: "Alpine:v3.19", Name: "openssl", Version: "3.1.4-r5"}, Kind: supply.System, Installed: "libssl3"},
	}), map[string]string{
		"components.#.purl":                   `["pkg:apk/alpine/openssl@3.1.4-r5?distro=alpine-3.19","pkg:golang/github.com/A/b@v1.0.0","pkg:maven/junit/junit","pkg:npm/%40s/a@1.0.0"]`,
		"components.#.scope":                  `["required","required","excluded","required"]`,
		"components.3.evidence.occurrences.#": "3",
		"dependencies":                        `[{"ref":"pkg:generic/my%20shop@0123abc","dependsOn":["pkg:npm/%40s/a@1.0.0"]}]`,
	})
}

func TestOpenVEX(t *testing.T) {
	var out bytes.Buffer
	err := OpenVEX(&out, subject, []Statement{
		{Vulnerability: "A-1", Package: scoped, Status: NotAffected, Reason: "unused here"},
		{Vulnerability: "A-1", Aliases: []string{"B-1", "A-1", "B-1"}, Package: scoped, Status: Affected, Fixed: "1.0.1"},
		{Vulnerability: "A-2", Package: scoped, Status: NotAffected, Justification: "vulnerable_code_not_in_execute_path", Reason: "never called"},
		{Vulnerability: "A-3", Package: scoped, Status: UnderInvestigation},
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, out.Bytes(), map[string]string{
		"@keys":                         `["@context","@id","author","timestamp","version","tooling","statements"]`,
		"statements.#.status":           `["affected","not_affected","under_investigation"]`,
		"statements.0.vulnerability":    `{"name":"A-1","aliases":["B-1"]}`,
		"statements.0.products":         `[{"@id":"pkg:generic/my%20shop@0123abc","subcomponents":[{"@id":"pkg:npm/%40s/a@1.0.0"}]}]`,
		"statements.0.action_statement": `"Upgrade @s/a to 1.0.1 or later."`,
		"statements.1.justification":    `"vulnerable_code_not_in_execute_path"`,
		"statements.1.impact_statement": `"never called"`,
	})
	for _, invalid := range [][]Statement{nil, {{Vulnerability: "A-1", Status: NotAffected}}, {{Vulnerability: "A-1"}}} {
		if OpenVEX(io.Discard, subject, invalid) == nil {
			t.Errorf("accepted %+v", invalid)
		}
	}
}
