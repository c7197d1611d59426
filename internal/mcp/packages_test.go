package mcp

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/supply/advisory"
	"github.com/sluice/sluice/internal/supply/remote/remotetest"
	"github.com/sluice/sluice/internal/supply/vet"
)

const flaw = `{"id": "GHSA-1", "summary": "Pads too far\u001b[2J", "details": "The function padAll runs its input.", "affected": [{"package": {"ecosystem": "npm", "name": "padder"},
	"versions": ["1.0.0"], "ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "2.0.0"}]}]}]}`

func TestVerifyPackages(t *testing.T) {
	services := remotetest.Start(t, flaw)
	services.Packages["/v3/systems/npm/packages/padder"] = `{"packageKey": {"name": "padder"}, "versions": [
		{"versionKey": {"version": "1.0.0"}, "publishedAt": "2015-01-01T00:00:00Z"},
		{"versionKey": {"version": "2.0.0"}, "publishedAt": "2016-01-01T00:00:00Z", "isDefault": true}]}`
	s := serverFor(t, folderOf(t, files{"package.json": `{"dependencies": {"shop-ledger-client": "1.0.0"}}`}))
	c := connect(t, s)
	c.call("verify_packages", `{"ecosystem": "npm", "packages": ["padder"]}`).is("answer", "unchecked", "packages.0.exists", "unknown")

	s.Packages = vet.Checker{Advisories: advisory.Source{URL: services.URL}, DepsDevURL: services.URL, PackagistURL: services.URL}
	c.call("verify_packages", `{"ecosystem": "npm", "packages": ["padder"]}`).is("answer", "ok", "packages.0.version", "2.0.0")
	c.call("verify_packages", `{"ecosystem": "NPM", "packages": ["padder", "exprress", "shop-ledger-clinet", "padder@1.0.0"]}`).is("answer", "concern",
		"packages.0.exists", "no", "packages.0.near_miss.of", "express", "packages.1.near_miss.in_project", "true",
		"packages.2.advisories.0.fixed", "2.0.0", "packages.3.answer", "ok").lacks(`\u001b`)

	c.call("verify_packages", `{"ecosystem": "npm", "packages": []}`).fails(invalidArguments, "from 1 to")
	c.call("verify_packages", `{"ecosystem": "npm"}`).fails(invalidArguments, "packages")
	c.call("verify_packages", `{"ecosystem": "npn", "packages": ["a"]}`).fails(invalidArguments, "npn")
	c.call("verify_packages", `{"ecosystem": "npm", "packages": ["`+services.URL+`/other"]}`).fails(invalidArguments, "other")
	if sent := strings.Join(services.Requests(), "\n"); strings.Contains(sent, "other") {
		t.Errorf("sent %s", sent)
	}
}

func TestScanDependencies(t *testing.T) {
	s := serverFor(t, repositoryOf(t, files{
		"package.json":      `{"dependencies": {"padder": "1.0.0"}}`,
		"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {"dependencies": {"padder": "1.0.0"}}, "node_modules/padder": {"version": "1.0.0"}}}`,
		"index.js":          "const padder = require('padder')\npadder.padOne('a')\n",
	}))
	c := connect(t, s)
	c.call("scan_repository", nil).has("unchecked", "scan_dependencies").lacks("--stage")
	c.call("scan_dependencies", nil).is("result", "incomplete", "total", "0").has("unchecked", "offline")

	services := remotetest.Start(t, flaw)
	s.Scan.Offline, s.Scan.Advisories.URL = false, services.URL
	c.call("verify_code_security", `{"files": ["index.js", "package-lock.json"]}`)
	if sent := services.Requests(); len(sent) > 0 {
		t.Errorf("a verification sent %v", sent)
	}
	r := c.call("scan_dependencies", nil).is("total", "1", "findings.0.package.reach", "imported", "findings.0.package.fixed", "2.0.0").
		has("findings.0.package.question", "Does this project reach").has("findings.0.package.details", "padAll").
		has("findings.0.package.uses", "padder.padOne").lacks(`\u001b`)
	c.call("get_findings", map[string]any{"scan_id": r.get("scan_id")}).is("findings", r.get("findings"))

	c.call("scan_dependencies", `{"review": "agent"}`).is("status", "incomplete").has("next", "next_task")
	answer := `{"verdict": "exploitable", "confidence": 0.9, "reason": "It pads.", "evidence": [{"file": "index.js", "line": 2, "quote": "padder.padOne('a')"}]}`
	c.submit(c.call("next_task", nil).has("task.text", "padAll").get("task.id"), answer).is("verdict", "exploitable")
	c.call("scan_dependencies", `{"review": "agent"}`).is("status", "completed", "findings.0.package.question", "").has("findings.0.verdict", "It pads")
}
