package reach

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/analysis/outside"
	"github.com/sluice/sluice/internal/code"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

type files map[string]string

// open analyzes a project. A dependency is written "PATH NAME", and then "transitive" or "development" if it is.
func open(t *testing.T, ecosystem supply.Ecosystem, project files, lines ...string) (*Code, []supply.Dependency, *code.View) {
	t.Helper()
	analyzer, err := analysis.New(analysis.Options{Index: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(analyzer.Close)
	for path, text := range project {
		if result := analyzer.Add(t.Context(), path, []byte(text)); result.Err != nil || result.Partial != "" {
			t.Fatalf("%s: %+v", path, result)
		}
	}
	read := func(path string) ([]byte, error) {
		if text, ok := project[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
	solved, err := analyzer.Solve(t.Context(), read)
	if err != nil {
		t.Fatal(err)
	}
	var declared []supply.Dependency
	for _, line := range lines {
		words := strings.Fields(line)
		d := supply.Dependency{Package: supply.Package{Ecosystem: ecosystem, Name: words[1], Version: "1"}, Path: words[0], Relation: supply.Direct}
		if d.Development = strings.Contains(line, " development"); strings.Contains(line, " transitive") {
			d.Relation = supply.Transitive
		}
		declared = append(declared, d)
	}
	outsideOf := func(language string) []outside.File { return analyzer.Outside(t.Context(), language, nil, read) }
	return New(declared, outsideOf, read), declared, code.New(read, solved, nil)
}

func TestImportNames(t *testing.T) {
	for ecosystem, c := range map[supply.Ecosystem]struct {
		project files
		// Each is a dependency, " = ", and its reach.
		want []string
	}{
		supply.Go: {files{"go.mod": "module app\n", "main.go": "package main\nimport (\n_ \"cloud.test/go/storage/sub\"\n_ \"a.test/lib/v2\"\n_ \"b.test/stale\"\n)\n"}, []string{
			"go.mod cloud.test/go/storage = imported", "go.mod cloud.test/go transitive = transitive", "go.mod a.test/lib/v2 = imported",
			"go.mod a.test/lib = unknown", "go.mod b.test/stale transitive = imported", "go.mod stdlib = unknown"}},
		supply.NPM: {files{
			"src/a.ts":       "import merge from 'lodash/merge'\nimport {x} from '@scope/kit'\nimport './left-pad'\nimport 'bundled'\n// require('commented')\nconst s = 'quoted'\n",
			"vite.config.js": "require('vite')\n", "admin/b.js": "require('axios')\n"}, []string{
			"yarn.lock lodash = imported", "yarn.lock lodash transitive = transitive", "yarn.lock lodash.merge = unknown", "yarn.lock @scope/kit = imported",
			"yarn.lock left-pad = unknown", "yarn.lock commented = unknown", "yarn.lock quoted = unknown", "yarn.lock vite development = development",
			"yarn.lock bundled development = imported", "yarn.lock axios = unknown", "admin/yarn.lock axios = imported", "admin/yarn.lock lodash = unknown"}},
		supply.PyPI: {files{"app/main.py": "import yaml, redis\nfrom PIL import Image\nfrom google.cloud import storage\nfrom flask_cors import CORS\nimport tools\ndef f():\n    import jose.jwt\n", "app/tools.py": "",
			"app/settings.py": "INSTALLED_APPS = ['corsheaders']\nINSTALLED_APPS += ('taggit',)\nMIDDLEWARE = ['whitenoise.middleware.Static']\nNAME = 'flask'\n"}, []string{
			"requirements/a.txt django-cors-headers = imported", "requirements/a.txt django-taggit = imported", "requirements/a.txt whitenoise = imported",
			"requirements/a.txt pyyaml = imported", "requirements/a.txt pillow = imported", "requirements/a.txt google-cloud-storage = imported",
			"requirements/a.txt google-cloud-bigquery = unknown", "requirements/a.txt flask-cors = imported", "requirements/a.txt flask = unknown",
			"requirements/a.txt python-jose = imported", "requirements/a.txt redis = imported", "requirements/a.txt django-redis = unknown", "requirements/a.txt tools = unknown"}},
		supply.Maven: {files{"A.java": "package com.shop;\nimport org.apache.logging.log4j.Logger;\nimport com.google.common.io.*;\nimport org.apache.commons.lang3.StringUtils;\n" +
			"import static org.apache.commons.io.FileUtils.copy;\nimport com.shop.util.B;\nclass A { void f() { new org.yaml.snakeyaml.Yaml(); } }\n", "B.java": "package com.shop.util;\npublic class B {}\n"}, []string{
			"pom.xml org.apache.logging.log4j:log4j-core = imported", "pom.xml com.google.guava:guava = imported", "pom.xml org.apache.commons:commons-text = unknown",
			"pom.xml commons-io:commons-io = imported", "pom.xml org.yaml:snakeyaml = imported", "pom.xml com.shop:billing = unknown"}},
		supply.NuGet: {files{"A.cs": "using Newtonsoft.Json.Linq;\nusing Z = ICSharpCode.SharpZipLib.Zip.FastZip;\nusing Amazon.S3;\nclass A { void F() { Serilog.Log.Write(); } }\n"}, []string{
			"a.csproj Newtonsoft.Json = imported", "a.csproj SharpZipLib = imported", "a.csproj AWSSDK.S3 = imported", "a.csproj Serilog = imported", "a.csproj Newtonsoft.Json.Bson = unknown"}},
		supply.Packagist: {files{"a.php": "<?php\nuse GuzzleHttp\\Client;\nuse Symfony\\Component\\HttpFoundation\\Request;\nnew \\Odd\\Name\\Thing();\nnew Parsedown();\n", "Client.php": "<?php\n",
			"composer.lock": `{"packages": [{"name": "acme/widgets", "autoload": {"psr-4": {"Odd\\Name\\": "src"}}}]}`}, []string{
			"composer.lock guzzlehttp/guzzle = imported", "composer.lock guzzlehttp/psr7 transitive = transitive", "composer.lock symfony/http-foundation = imported",
			"composer.lock symfony/http-kernel = unknown", "composer.lock acme/widgets = imported", "composer.lock erusev/parsedown = imported"}},
		supply.RubyGems: {files{"a.rb": "require 'rack/cors'\nrequire 'zip'\nclass A < ActiveRecord::Base\n  def f = Nokogiri::HTML(x)\nend\n", "site/boot.rb": "Bundler.require(:default)\n"}, []string{
			"Gemfile.lock rack-cors transitive = imported", "Gemfile.lock rack transitive = transitive", "Gemfile.lock rubyzip transitive = imported",
			"Gemfile.lock activerecord transitive = imported", "Gemfile.lock nokogiri transitive = imported", "site/Gemfile.lock devise = imported", "site/Gemfile.lock pry development = development"}},
		supply.Cargo: {files{}, []string{"Cargo.lock serde = unknown", "Cargo.lock syn transitive = transitive"}},
	} {
		project, declared, _ := open(t, ecosystem, c.project, c.want...)
		for i, d := range declared {
			if got := project.Assess(d, nil); !strings.HasSuffix(c.want[i], " = "+string(got.Reach)) {
				t.Errorf("%s: got %s", c.want[i], got.Reach)
			}
		}
	}
}

func TestSymbols(t *testing.T) {
	goFile := func(body string) files {
		return files{"go.mod": "module app\n", "a.go": "package main\nimport lib \"x.test/m/lib\"\n" + body}
	}
	const called, guessed, imported, near = "called high", "called medium", "imported medium", "imported low"
	for _, c := range []struct {
		ecosystem             supply.Ecosystem
		project               files
		name, module, symbols string
		want                  string
	}{
		{supply.Go, goFile("func f() { lib.Parse() }"), "x.test/m", "x.test/m/lib", "Parse", called},
		{supply.Go, goFile("func f() { if false { run(lib.Parse) } }"), "x.test/m", "x.test/m/lib", "Parse", called},
		{supply.Go, goFile("func f(c *lib.Conn) { go func() { c.Read() }() }"), "x.test/m", "x.test/m/lib", "Conn.Read", called},
		{supply.Go, goFile("func f() { c, _ := lib.NewConn(); c.Read() }"), "x.test/m", "x.test/m/lib", "Conn.Read", called},
		{supply.Go, goFile("type T struct{ c *lib.Conn }\nfunc get() *T { return nil }\nfunc f() { get().c.Read() }"), "x.test/m", "x.test/m/lib", "Conn.Read", called},
		{supply.Go, goFile("type T struct{ lib.Conn }\nfunc (t *T) f() { t.Read() }"), "x.test/m", "x.test/m/lib", "Conn.Read", called},
		{supply.Go, goFile("func f(c lib.Conn) { c.Read() }"), "x.test/m", "x.test/m/lib", "conn.Read", guessed},
		{supply.Go, goFile("func f(r *lib.Request) { r.URL.Query() }"), "x.test/m", "x.test/m/url", "URL.Query", guessed},
		{supply.Go, goFile("func f(r *lib.Request) { r.Body.Close() }"), "x.test/m", "x.test/m/lib", "Server.Close", near},
		{supply.Go, goFile("func f() { lib.Dial().Read() }"), "x.test/m", "x.test/m/lib", "Conn.Read", guessed},
		{supply.Go, goFile("type T struct{ lib.Conn }\nfunc (T) Read() {}\nfunc f(t T) { t.Read() }"), "x.test/m", "x.test/m/lib", "Conn.Read", near},
		{supply.Go, goFile("func f(o lib.Other, lib Own) { o.Read(); lib.Parse() }"), "x.test/m", "x.test/m/lib", "Conn.Read Parse", near},
		{supply.Go, goFile("var _ = lib.X"), "x.test/m", "x.test/m/lib", "", imported},
		// The imported package may call the affected one, as a dependency may call Go's library.
		{supply.Go, goFile("var _ = lib.X"), "x.test/m", "x.test/m/inner", "Parse", near},
		{supply.Go, goFile("var _ = lib.X"), "stdlib", "crypto/tls", "Conn.Read", "unknown low"},
		{supply.Go, files{"a.go": "package a\nimport . \"net/http\"\nfunc f() { Get(\"\") }"}, "stdlib", "net/http", "Get", called},
		{supply.PyPI, files{"a.py": "from yaml import load as parse\nparse(x)\n"}, "pyyaml", "yaml", "load", called},
		{supply.PyPI, files{"a.py": "import yaml\nyaml.safe_load(x)\n"}, "pyyaml", "yaml", "load", near},
		{supply.PyPI, files{"a.py": "from PIL import ImageFont\nImageFont.truetype(x)\n"}, "pillow", "PIL", "ImageFont", called},
		{supply.PyPI, files{"a.py": "import requests\ndef f():\n    s = requests.Session()\n    s.send(x)\n"}, "requests", "requests", "Session.send", called},
		{supply.NPM, files{"a.js": "import _ from 'lodash'\n_.template(x)\n"}, "lodash", "lodash", "template", called},
		{supply.NPM, files{"a.js": "const t = require('lodash/template')\nt(x)\n"}, "lodash", "lodash", "template", called},
		{supply.NPM, files{"a.js": "const {map} = require('lodash')\nmap(x)\nown.template(x)\n"}, "lodash", "lodash", "template", near},
		{supply.Maven, files{"A.java": "import org.yaml.snakeyaml.Yaml;\nclass A { Yaml y; void f() { y.load(x); } }"}, "org.yaml:snakeyaml", "org.yaml.snakeyaml", "Yaml.load", called},
		{supply.Maven, files{"A.java": "import org.yaml.snakeyaml.*;\nclass A { void f() { new Yaml().load(x); } }"}, "org.yaml:snakeyaml", "org.yaml.snakeyaml", "Yaml.load", called},
		{supply.NuGet, files{"A.cs": "using Newtonsoft.Json;\nclass A { void F() { JsonConvert.DeserializeObject(x); } }"}, "Newtonsoft.Json", "Newtonsoft.Json", "JsonConvert.DeserializeObject", called},
		{supply.Packagist, files{"a.php": "<?php\nuse Dompdf\\Dompdf;\nfunction f() { $d = new Dompdf(); $d->loadHtml($x); }"}, "dompdf/dompdf", `Dompdf`, "Dompdf::loadHtml", called},
		{supply.RubyGems, files{"a.rb": "def f\n  Nokogiri::XML.parse(x)\nend\n"}, "nokogiri", "Nokogiri::XML", "parse", called},
	} {
		project, declared, _ := open(t, c.ecosystem, c.project, "lock "+c.name)
		a := project.Assess(declared[0], []advisory.Import{{Path: c.module, Symbols: strings.Fields(c.symbols)}})
		if got := fmt.Sprint(a.Reach, " ", a.Confidence); got != c.want {
			t.Errorf("%s in %v: got %s, want %s", c.symbols, c.project, got, c.want)
		}
	}
}

func TestTraceStartsAtARoute(t *testing.T) {
	project, declared, view := open(t, supply.PyPI, files{"a.py": `import yaml
from flask import Flask
app = Flask(__name__)
def unused(): yaml.load("")
def parse(): yaml.load("")
@app.route("/")
def index(): return parse()
`}, "lock pyyaml")
	var got []string
	for _, step := range project.Assess(declared[0], []advisory.Import{{Path: "yaml", Symbols: []string{"load"}}}).Trace(view) {
		got = append(got, fmt.Sprint(step.Location.StartLine, " ", step.Subject))
	}
	if want := "7 parse, 5 yaml.load"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestDigestFollowsCallsAndNotLines(t *testing.T) {
	digest := func(text string) string {
		project, declared, _ := open(t, supply.PyPI, files{"a.py": text}, "lock pyyaml")
		return project.Assess(declared[0], nil).Digest
	}
	const text = "import yaml\nyaml.safe_load(x)\n"
	if was := digest(text); was != digest("\n\nimport os\n"+text) || was == digest(text+"yaml.safe_load(y)\n") {
		t.Error("the digest should change with a new call, and only then")
	}
}
