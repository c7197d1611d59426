package vet

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/remote"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
	"github.com/sluice/sluice/internal/testkit"
)

func TestParse(t *testing.T) {
	for given, want := range map[string]string{
		"NPM @a/b@1.0.0": "npm @a/b 1.0.0", "yarn @a/b": "npm @a/b", "npm a@latest": "npm a", "pip a[x,y]==2.1": "PyPI a 2.1", "pypi a@1!2.0rc1": "PyPI a 1!2.0rc1",
		"go a.io/m/v2@v2.0.0+incompatible": "Go a.io/m/v2 2.0.0+incompatible", "gradle g.h:a:1.0.Final": "Maven g.h:a 1.0.Final", "maven g:a@r09": "Maven g:a r09",
		"composer v/n:v1.2": "Packagist v/n 1.2", "cargo a_b": "crates.io a_b",
		"npm a@^1.0.0": "", "npm a@4": "", "npm a@1.2.x": "", "npm a@next": "", "npm a@": "", "pip a>=2": "", "pip a~=2.0": "", "pip a==2.*": "",
		"npm ../a": "", "npm a/b": "", "npm @a": "", "npm a?b": "", "npm ": "", "maven a": "", "composer ../..": "", "go gin": "", "go a.io/../m": "",
		"npm https://user:pw@host/a.tgz": "", "debian zlib": "", "npn a": "", "npm " + strings.Repeat("a", 1000): "",
	} {
		ecosystem, spec, _ := strings.Cut(given, " ")
		p, err := Parse(ecosystem, spec)
		if got := strings.TrimSpace(fmt.Sprint(p.Ecosystem, " ", p.Name, " ", p.Version)); got != want || (err != nil) != (want == "") {
			t.Errorf("%.50s: got %q, %v", given, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("npm", "@a/b@1.0.0")
	f.Add("maven", "g:a:1")
	f.Add("pip", "a[b]==1")
	f.Fuzz(func(t *testing.T, ecosystem, spec string) {
		if p, err := Parse(ecosystem, spec); err == nil && (p.Name == "" || strings.ContainsAny(p.Name+p.Version, " \n?#%\\") || slices.Contains(strings.Split(p.Name, "/"), "..")) {
			t.Errorf("got %+v", p)
		}
	})
}

func daysAgo(days int) string { return time.Now().AddDate(0, 0, -days).UTC().Format(time.RFC3339) }

func version(name string, age int, more string) string {
	return fmt.Sprintf(`{"versionKey": {"version": %q}, "publishedAt": %q%s}`, name, daysAgo(age), more)
}

const isDefault = `, "isDefault": true`

const oldFlaw = `{"id": "GHSA-1", "summary": "Bad\u001b[2J", "affected": [{"package": {"ecosystem": "npm", "name": "@a/b"}, "versions": ["1.0.0"],
	"ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "2.0.0"}]}]}]}`

func services(t *testing.T) (*remotetest.Server, Checker) {
	t.Helper()
	server := remotetest.Start(t, oldFlaw,
		`{"id": "MAL-1", "affected": [{"package": {"ecosystem": "npm", "name": "removed"}, "versions": ["1.0.0"]}]}`,
		`{"id": "GO-1", "affected": [{"package": {"ecosystem": "Go", "name": "a.io/m"}, "versions": ["1.0.0"], "ecosystem_specific": {"imports": [{"path": "a.io/m/x", "symbols": ["T.F"]}]}}]}`,
		`{"id": "GHSA-2", "affected": [{"package": {"ecosystem": "NuGet", "name": "Newtonsoft.Json"}, "versions": ["9.0"]}]}`)
	publish := func(system, name string, versions ...string) {
		server.Packages["/v3/systems/"+system+"/packages/"+name] = fmt.Sprintf(`{"packageKey": {"name": %q}, "versions": [%s]}`, name, strings.Join(versions, ","))
	}
	publish("npm", "%40a%2Fb", version("1.0.0", 900, ""), version("2.0.0", 2, isDefault), version("3.0.0-rc.1", 1, ""))
	publish("npm", "fresh", version("1.0.0", 3, isDefault))
	publish("npm", "retired", version("1.0.0", 900, isDefault+`, "isDeprecated": true, "deprecatedReason": "use another"`))
	publish("npm", "undated", `{"versionKey": {"version": "1.0.0"}, "isDefault": true}`)
	publish("npm", "lodahs", version("1.0.0", 900, isDefault))
	publish("npm", "reacct", slices.Repeat([]string{version("1.0.0", 900, isDefault)}, establishedReleases)...)
	publish("npm", "acme-legder", version("1.0.0", 900, isDefault))
	publish("pypi", "some-name", version("1.0.0", 900, isDefault))
	publish("maven", "g.h%3Aa", version("1.0", 900, isDefault))
	publish("nuget", "newtonsoft.json", version("9.0.0", 900, isDefault))
	publish("nuget", "some.name", version("9.0.0", 900, isDefault))
	publish("go", "a.io%2Fm", version("v1.0.0", 900, ""), version("v1.1.0", 800, isDefault))
	server.Packages["/v3/systems/go/packages/a.io%2Fm/versions/v1.1.1-0.20200101000000-abcdefabcdef"] = version("v1.1.1-0.20200101000000-abcdefabcdef", 700, "")
	server.Packages["/p2/v/n.json"] = fmt.Sprintf(`{"packages": {"v/n": [{"version": "v3.0.0-beta", "time": %q, "abandoned": "v/next"}, {"version": "v2.0.0"},
		{"version": "v1.0.0", "time": %q, "abandoned": "__unset"}]}}`, daysAgo(100), daysAgo(900))
	return server, Checker{Advisories: advisory.Source{URL: server.URL}, DepsDevURL: server.URL, PackagistURL: server.URL}
}

func check(t *testing.T, c Checker, given string) (Answer, string) {
	t.Helper()
	ecosystem, spec, _ := strings.Cut(given, " ")
	p, err := Parse(ecosystem, spec)
	if err != nil {
		t.Fatal(err)
	}
	reports, err := c.Check(t.Context(), []supply.Package{p})
	if err != nil {
		t.Fatal(err)
	}
	if english, japanese := reports[0].Lines(i18n.English), reports[0].Lines(i18n.Japanese); len(english) != len(japanese) || strings.Contains(fmt.Sprint(japanese), "%!") {
		t.Errorf("%q is translated as %q", english, japanese)
	}
	return reports[0].Answer, strings.Join(reports[0].Lines(i18n.English), "\n")
}

func TestAnswers(t *testing.T) {
	_, c := services(t)
	c.Project = []supply.Dependency{{Package: supply.Package{Ecosystem: supply.NPM, Name: "acme-ledger"}}}
	for given, want := range map[string]struct {
		answer Answer
		text   string
	}{
		"npm @a/b":                  {OK, "npm @a/b@2.0.0: ok"},
		"npm @a/b@2.0.0":            {OK, "less than a week old"},
		"npm @a/b@1.0.0":            {Concern, "unrated GHSA-1: Bad\\x1b[2J\n    fixed in 2.0.0"},
		"npm @a/b@9.0.0":            {Concern, "this version does not.\n  The latest version is 2.0.0."},
		"npm invented":              {Concern, "does not exist"},
		"npm removed":               {Concern, "MALICIOUS MAL-1"},
		"npm fresh":                 {Concern, "very new"},
		"npm retired":               {Concern, "deprecated: use another"},
		"npm lodahs":                {Concern, "near miss of the popular package lodash"},
		"npm acme-legder":           {Concern, "acme-ledger, which this project uses"},
		"npm reacct":                {OK, "long history"},
		"npm undated":               {Unchecked, "gives no dates"},
		"npm express":               {Unchecked, "answered 404"},
		"pip Some_Name==1.0":        {OK, "It exists"},
		"maven g.h:a":               {OK, "g.h:a@1.0"},
		"nuget newtonsoft.json@9.0": {Concern, "GHSA-2"},
		"nuget some.name":           {Unchecked, "capitals"},
		"nuget Some.Name":           {OK, "Some.Name@9.0.0"},
		"go a.io/m/x@v1.0.0":        {Concern, "affects a.io/m/x: T.F"},
		"go a.io/m/v9":              {Concern, "does not exist"},
		"go a.io/m@v1.1.1-0.20200101000000-abcdefabcdef": {OK, "It exists"},
		"go a.io/m@v1.1.1-0.20200101000000-000000000000": {Concern, "this version does not"},
		"composer V/N":     {Concern, "v/n@2.0.0: CONCERN"},
		"composer v/n:2.0": {Concern, "deprecated: use v/next"},
		"composer v/n:1.0": {OK, "No advisory"},
		"composer v/none":  {Concern, "does not exist"},
	} {
		if answer, text := check(t, c, given); answer != want.answer || !strings.Contains(text, want.text) {
			t.Errorf("%s: want %v, got\n%s", given, want, text)
		}
	}
}

func TestAFailedServiceIsNeverOK(t *testing.T) {
	for path, question := range map[string]string{"/v3/": "whether it exists", "/v1/": "its advisories"} {
		for _, code := range []int{http.StatusOK, http.StatusForbidden} {
			server, c := services(t)
			server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				fails := strings.HasPrefix(r.URL.Path, path)
				if fails {
					w.WriteHeader(code)
					fmt.Fprint(w, "{}")
				}
				return fails
			}
			if answer, text := check(t, c, "npm @a/b@2.0.0"); answer != Unchecked || !strings.Contains(text, "Could not check "+question) {
				t.Errorf("%s %d:\n%s", path, code, text)
			}
		}
	}
}

func TestAnUnreachableRegistryIsNotAskedForEachPackage(t *testing.T) {
	server, c := services(t)
	server.Intercept = func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }
	reports, err := c.Check(t.Context(), slices.Repeat([]supply.Package{{Ecosystem: supply.NPM, Name: "a"}}, 200))
	if err != nil || len(server.Requests()) > remote.Parallel+1 || slices.ContainsFunc(reports, func(r Report) bool { return r.Answer != Unchecked }) {
		t.Errorf("%d requests, %v", len(server.Requests()), err)
	}
}

func TestNothingPrivateOrOfflineIsSent(t *testing.T) {
	server, _ := services(t)
	for _, variable := range []string{"SLUICE_OSV_URL", depsDevVariable, packagistVariable} {
		t.Setenv(variable, server.URL)
	}
	t.Setenv("GOPRIVATE", "corp.example/*")
	npmrc := filepath.Join(t.TempDir(), "npmrc")
	if err := os.WriteFile(npmrc, []byte("@team:registry=https://npm.corp.example\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NPM_CONFIG_USERCONFIG", npmrc)
	c := UserChecker("", false)
	c.Project = []supply.Dependency{
		{Package: supply.Package{Ecosystem: supply.NPM, Name: "@corp/one"}, Private: true}, {Package: supply.Package{Ecosystem: supply.PyPI, Name: "corp-one"}, Private: true},
	}
	for _, given := range []string{"npm @corp/two", "npm @team/new", "pip Corp_One==1", "go corp.example/m"} {
		if answer, text := check(t, c, given); answer != Unchecked || !strings.Contains(text, "private") {
			t.Errorf("%s:\n%s", given, text)
		}
	}
	if answer, _ := check(t, UserChecker("", true), "npm @a/b"); answer != Unchecked || len(server.Requests()) > 0 {
		t.Errorf("got %s, and sent %q", answer, server.Requests())
	}
}

func TestTheAPIFillsInForTheDatabase(t *testing.T) {
	server, c := services(t)
	c.Advisories.Dir = t.TempDir()
	record := filepath.Join(t.TempDir(), "a.json")
	if err := os.WriteFile(record, []byte(oldFlaw), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Advisories.Import(t.Context(), []string{record}, advisory.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	if answer, _ := check(t, c, "npm @a/b@1.0.0"); answer != Concern || len(server.Requests()) != 1 {
		t.Errorf("got %s, and sent %q", answer, server.Requests())
	}
	if _, text := check(t, c, "go a.io/m@v1.0.0"); !strings.Contains(text, "GO-1") || strings.Contains(text, "Could not") {
		t.Error(text)
	}
	c.Advisories.Offline = true
	if answer, text := check(t, c, "npm @a/b"); answer != Unchecked || !strings.Contains(text, "some of its versions") {
		t.Error(text)
	}
}

func TestAProjectsSettingsKeepNamesBeforeAnyDependencyDoes(t *testing.T) {
	const address = "https://npm.corp.example"
	for name, c := range map[string]struct {
		files       map[string]string
		defaultsToo bool
	}{
		"npm":               {files: map[string]string{".npmrc": "@corp:registry=" + address + "\r\n"}},
		"yarn 1":            {files: map[string]string{".yarnrc": `"@corp:registry" "` + address + `"`}},
		"yarn":              {files: map[string]string{".yarnrc.yml": "npmScopes:\n  corp:\n    npmRegistryServer: " + address + "\n"}},
		"bun":               {files: map[string]string{"bunfig.toml": "[install.scopes]\ncorp = '" + address + "'\n"}},
		"a home folder":     {files: map[string]string{".npmrc": "registry=" + address + "\n@corp:registry=" + address}},
		"a private default": {map[string]string{".npmrc": "registry=" + address, "package.json": "{}"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			server, checker := services(t)
			testkit.Check(checker.ReadProject(t.Context(), testkit.Write(t, t.TempDir(), c.files)))
			if answer, text := check(t, checker, "npm @corp/new@1.0.0"); answer != Unchecked || len(server.Requests()) > 0 {
				t.Errorf("sent %q:\n%s", server.Requests(), text)
			}
			if check(t, checker, "npm @a/b"); (len(server.Requests()) == 0) != c.defaultsToo {
				t.Errorf("for another scope, sent %q", server.Requests())
			}
		})
	}
}
