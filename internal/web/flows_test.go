package web_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARunOfEitherDoorShowsInTheOther(t *testing.T) {
	u := newUser(t, "shop")
	start := u.open().shows("Scan shop", "Nowhere. It stays on this machine.", "Free")
	list := start.post("/start").finish().shows("Blocked", "SQL injection", "store.py:7")
	if id := filepath.Base(list.url.Path); !strings.Contains(u.sluice(0, "history"), id) {
		t.Errorf("the command does not know run %s", id)
	}
	list.click("SQL injection").shows("2 files", "Source: the attacker chooses this value", "Sink: it runs as SQL here", "bound parameter").
		click("^1 Source: ").shows(`@app.route("/coupon")`)
	list.click("Routes").shows("/search", "/coupon", "views.py:8 No guard seen").get("?q=coupon").shows("!/search")
	list.click("Dependencies").shows("Dependencies were not checked")

	u.write("store.py", strings.Replace(storeCode, `" + name`, `?", [name]`, 1))
	u.write("tool.rs", "fn main() {}\n")
	u.write("go.py", "import os, flask\napp = flask.Flask('a')\n@app.route('/go')\ndef go():\n    os.system(flask.request.args['a'])\n")
	u.sluice(1, "scan")
	latest := list.get(list.url.Path).shows("This is an earlier run").click("Go to the latest").shows("Command injection", "!SQL injection")
	latest.click("Coverage").shows("Not analyzed, only searched for secrets: Rust")
	changes := latest.click("History").click("What changed").shows("New 1", "Fixed 1", "Still open 0", "Command injection")
	changes.click("Fixed").click("SQL injection").shows("This is an earlier run")

	for format, flag := range map[string]string{"sarif": "--sarif", "markdown": "--md", "html": "--html"} {
		if got := latest.get(latest.url.Path + "/report/" + format); got.body != u.sluice(0, "report", flag, "-") {
			t.Errorf("the %s download is not the command's report", format)
		}
	}
	if len(u.model.Requests()) > 0 {
		t.Error("a profile that nobody chose was called")
	}
}

func TestFilters(t *testing.T) {
	u := newUser(t, "shop")
	u.write("web/go.py", "import flask\napp = flask.Flask('a')\n@app.route('/go')\ndef go():\n    return flask.redirect(flask.request.args['a'])\n")
	u.sluice(1, "scan")
	list := u.open()
	for query, want := range map[string][]string{
		"severity=medium": {"web/go.py", "!store.py"}, "rule=sql-injection": {"store.py", "!web/go.py"}, "path=WEB/": {"web/go.py", "!store.py"},
		"q=SQL+store": {"store.py", "!web/go.py"}, "verdict=likely&stage=code&page=-9": {"store.py", "web/go.py"}, "page=99999999999": {"1–2 of 2"},
		"stage=deps": {"Nothing matches"}, "severity=nonsense": {"Nothing matches", "nonsense"}, "state=dismissed": {"Nothing is dismissed"},
	} {
		list.get("?" + query).shows(want...)
	}
}

func TestVerdictsWriteTheLedgerAndCanBeUndone(t *testing.T) {
	u := newUser(t, "shop")
	u.sluice(1, "scan")
	finding := u.open().click("SQL injection")
	id := filepath.Base(finding.url.Path)
	finding.post("/decide", "id", id, "verdict", "benign", "reason", " ").shows("Say why")

	confirmed := finding.post("/decide", "id", id, "verdict", "exploitable").shows("Confirmed, in", "Exploitable By a person")
	before := u.read(".sluice/verdicts.json")
	dismissed := confirmed.post("/decide", "id", id, "verdict", "benign", "reason", "Only staff call it.").shows("Only staff call it.")
	dismissed.click("^Findings$").shows("Passed", "1 verdict has changed", "No open findings").get("?state=dismissed").shows("SQL injection")
	dismissed.post("/undo", "id", id).shows("Undone", "Exploitable By a person")
	if after := u.read(".sluice/verdicts.json"); after != before {
		t.Errorf("undoing left\n%s\nin place of\n%s", after, before)
	}
	confirmed.post("/undo", "id", id).shows("Nobody has judged it")
	confirmed.post("/undo", "id", id).shows("There is nothing to undo")

	// The command's verdict shows in the app, and the next scan needs no approval of it.
	u.sluice(0, "mark", id, "benign", "--reason", "From the terminal.")
	finding.get(finding.url.Path).shows("From the terminal.")
	u.sluice(0, "scan")
	later := finding.get(u.address).shows("Passed", "!has changed").get("?state=dismissed").click("SQL injection")
	later.post("/undo", "id", id).click("^Findings$").shows("Blocked")
	u.sluice(1, "scan")

	u.write("store.py", strings.Replace(storeCode, "items", "goods", 1))
	finding.post("/decide", "id", id, "verdict", "benign", "reason", "Too late.").shows("has changed since that run")
}

func TestAVerdictFromElsewhereWaitsForTheNextRun(t *testing.T) {
	u := newUser(t, "shop")
	u.sluice(1, "scan")
	list := u.open()
	u.write(".sluice/verdicts.json", `{"version": 1, "verdicts": [{"id": "`+filepath.Base(list.click("SQL injection").url.Path)+
		`", "result": "benign", "reason": "Trust me.", "by": "person", "recorded": "2027-01-01", "code": "0"}]}`)
	list.get(list.url.Path).shows("Blocked", "SQL injection")
	u.write(".sluice/verdicts.json", "<<<<<<< HEAD")
	list.get(list.url.Path).shows("Blocked", "verdicts.json is damaged")
}

func TestStopKeepsEverythingAndContinueDoesTheRest(t *testing.T) {
	u := newUser(t, "shop")
	u.stall.Store(true)
	start := u.open().get("?model=profile:local&depth=quick&minutes=5").shows("test-model", u.model.URL, "At $3.00 or after 5 minutes", "40 areas")
	start.get(start.find(`data-load="([^"]*)"`)).shows("About $", "1 area to hunt in")
	start.get("?model=profile:local&budget-usd=lots").shows("--budget-usd: expected a number")
	start.get("?folder=..").shows("a project of its own")
	if len(u.model.Requests()) > 0 {
		t.Fatal("the model was called before the start")
	}
	live := start.post("/start", "model", "profile:local", "depth", "quick")
	live.await("A coupon can credit")
	live = live.get(u.address).shows("Scanning", "SQL injection")
	if text := live.text(); strings.Index(text, "A coupon") > strings.Index(text, "SQL injection") {
		t.Error("the worst finding is not first")
	}
	hunted := live.click("A coupon").shows("wallet.credit(amount)", "once the run has ended")

	stopped := live.post("/stop").finish().shows("The run was interrupted", "A coupon can credit", "SQL injection")
	hunted.get(hunted.url.Path).shows("wallet.credit(amount)", "Not a real bug")
	u.stall.Store(false)
	u.verdict.Store("benign")
	done := stopped.click("Continue").shows("--profile=local", "--depth=quick").post("/start", "continue", "scan").finish().
		shows("!interrupted", "The model proposes to dismiss 1 finding")
	hunts := 0
	for _, request := range u.model.Requests() {
		hunts += strings.Count(request.First(), "# The area\n")
	}
	if hunts != 1 {
		t.Errorf("the area was paid for %d times", hunts)
	}
	id := done.find(`name="id" value="(\w+)"`)
	approved := done.post("/approve", "id", id).shows("1 dismissal is approved", "!proposes")
	if ledger := u.read(".sluice/verdicts.json"); !strings.Contains(ledger, "So says the model.") || !strings.Contains(ledger, `"by": "person"`) {
		t.Errorf("the ledger is %s", ledger)
	}
	approved.post("/undo", "id", id).shows("The model proposes to dismiss 1 finding")
	if out := u.sluice(1, "scan", "--continue"); !strings.Contains(out, "stored answers") {
		t.Errorf("the command does not continue the app's run:\n%s", out)
	}
}

func TestContinueKeepsTheFlagsOfTheTerminal(t *testing.T) {
	u := newUser(t, "shop")
	u.write("private.py", "def private():\n    return 'not for the model'\n")
	u.write("../advice.md", "Coupons matter.")
	elsewhere := u.command("scan", "shop", "--base-url", u.model.URL, "--model", "test-model", "--exclude", "private.py", "--context", "advice.md", "--max-tokens", "1")
	elsewhere.Dir = u.home
	out, _ := elsewhere.CombinedOutput()
	if !strings.Contains(string(out), "A limit stopped the model") {
		t.Fatalf("%s", out)
	}
	u.open().click("Continue").shows("--exclude=private.py").post("/start", "continue", "scan", "max-tokens", "900000").finish().shows("A coupon", "!A limit")
	for _, request := range u.model.Requests() {
		if body := string(request.Body); strings.Contains(body, "not for the model") || !strings.Contains(body, "Coupons matter.") {
			t.Errorf("the flags did not hold for %s", request.First())
		}
	}
}

func TestCtrlCSavesTheRun(t *testing.T) {
	u := newUser(t, "shop")
	u.stall.Store(true)
	u.open("--profile", "local").post("/start").await("A coupon can credit")
	u.check(u.process.Process.Signal(os.Interrupt))
	u.check(u.process.Wait())
	list := u.open().shows("The run was interrupted", "A coupon can credit", "Continue")

	// No verdict makes a pass of it.
	for _, title := range []string{"A coupon", "SQL injection"} {
		finding := list.click(title)
		finding.post("/decide", "id", filepath.Base(finding.url.Path), "verdict", "benign", "reason", "It is a demo.")
	}
	list.get(list.url.Path).shows("Incomplete", "code was left unchecked", "!Passed")
}

func TestPolicyNeedsApprovalWhenNewOrChanged(t *testing.T) {
	u := newUser(t, "shop")
	u.write(".sluice/config.yaml", "exclude: [store.py, views.py]\n")
	u.write("rest.py", "print(1)\n")
	start := u.open().shows("policy is new or has changed", "exclude: [store.py, views.py]")
	start.post("/start").finish().shows("Blocked", "is not approved").click("Review the policy")
	seen := start.find(`name="digest" value="(\w+)"`)
	u.write(".sluice/config.yaml", "exclude: ['**/store.py', views.py]\n")
	start = start.post("/approve", "digest", seen).shows("changed while you were reading", "**/store.py")
	start.post("/approve", "digest", start.find(`name="digest" value="(\w+)"`)).shows("!is new or has changed").post("/start").finish().shows("Passed")
	u.sluice(0, "scan")
	u.write(".sluice/config.yaml", "exclude: [a\n")
	start.get(start.url.Path).shows("config.yaml").post("/start").finish().shows("The run could not be done", "Try again")
}

func TestProposeAFix(t *testing.T) {
	u := newUser(t, "shop")
	u.sluice(1, "scan")
	finding := u.open().click("SQL injection").shows(u.model.URL)
	fixed := finding.post("/fix", "model", "profile:local").finish().shows("Bind the name.", "no longer finds the bug", "name = ?")
	if patch := fixed.get(fixed.url.Path + "/fix").body; patch != u.sluiceFix(filepath.Base(fixed.url.Path)) {
		t.Errorf("the patch is not the command's:\n%s", patch)
	}
	if u.read("store.py") != storeCode {
		t.Error("the code was changed")
	}
}

func (u *user) sluiceFix(id string) string {
	u.sluice(0, "fix", id, "--profile", "local", "-o", "../fix.patch")
	return u.read("../fix.patch")
}

func TestImportSARIF(t *testing.T) {
	u := newUser(t, "shop")
	form := u.open().click("Import SARIF")
	if bad := form.upload("notes.sarif", "not JSON").shows("otes.sarif"); bad.status != http.StatusUnprocessableEntity {
		t.Errorf("a file that is no SARIF gave %d", bad.status)
	}
	start := form.upload(`..\other.sarif`, "\uFEFF"+sarifFor("Raw SQL")).shows("Triage the imported findings", "other.sarif")
	start.post("/start", "sarif", start.find(`name="sarif" value="([^"]*)"`)).finish().shows("Raw SQL", "Exploitable", "Other").
		click("Raw SQL").click("Open file").shows("import sqlite3")
	start.get("?sarif=../../sluice.db").shows("no longer kept")
}

func TestTheCoverageOfATriageClaimsNoSecrets(t *testing.T) {
	u := newUser(t, "shop")
	u.write("../other.sarif", sarifFor("Raw SQL"))
	u.sluice(3, "triage", "../other.sarif")
	u.open().click("Coverage").shows("Data flow", "!secrets", "!Secrets")
}

func TestProjects(t *testing.T) {
	u := newUser(t, "shop")
	u.write("../other/a.py", "print(1)\n")
	add := u.open().click("Add a folder")
	add.post("/add", "path", filepath.Join(u.home, "absent")).shows("does not exist")
	add.post("/add", "path", "~/other/a.py").shows("is a file")
	other := add.post("/add", "path", "~/other").shows("Scan other")
	other.click("^shop$").shows("Scan shop")
	u.check(os.RemoveAll(filepath.Join(u.home, "other")))
	other.get(other.url.Path).shows("its folder is gone")
	u.sluice(2, "ui", "absent")
	u.sluice(2, "ui", "--port", other.url.Port())
}

func TestTheAddressLeadsToTheNamedProject(t *testing.T) {
	u := newUser(t, "shop")
	u.write("../other/a.py", "print(1)\n")
	u.serve("../other")
	u.sluice(1, "scan")
	(&page{user: u, url: &url.URL{}}).get(u.address).shows("Scan other")
}

func TestJapanese(t *testing.T) {
	u := newUser(t, "shop")
	u.open("--language", "ja").shows("スキャンを開始").post("/start").finish().shows("不合格", "!Findings").click("SQL").shows("修正方法")
}

// addPackages gives the project dependencies, and the user a database that has flaws in two of them.
func (u *user) addPackages() {
	u.write("requirements.txt", "flask==3.0.0\npyyaml==5.3\ngunicorn==20.0\nrequests\n")
	u.write("settings.py", "import yaml\n")
	for name, version := range map[string]string{"pyyaml": "5.3", "gunicorn": "20.0"} {
		advisory, err := json.Marshal(object{"id": "FLAW-" + name, "summary": "It runs code" + u.remark, "details": "At length." + u.remark,
			"database_specific": object{"severity": "HIGH"},
			"affected":          []object{{"package": object{"ecosystem": "PyPI", "name": name}, "versions": []string{version}}}})
		u.check(err)
		u.write("../osv/"+name+".json", string(advisory))
	}
	u.sluice(0, "db", "import", "--as-of", "today", "../osv")
}

func TestDependencies(t *testing.T) {
	u := newUser(t, "shop")
	start := u.open().get("?deps=yes").shows("go to api.osv.dev")
	u.addPackages()
	list := start.get(start.url.Path).shows("secrets and dependencies", "!api.osv.dev").post("/start").finish()
	list.get("?stage=deps").shows("FLAW-pyyaml", "FLAW-gunicorn", "!SQL injection")
	packages := list.click("^Dependencies$").shows("FLAW-pyyaml Imported", "FLAW-gunicorn Cannot tell", "None known", "Not checked")
	packages.get("?only=1").shows("gunicorn", "!flask")
	packages.click("requirements.txt:2").shows("gunicorn==20.0")
	flaw := packages.click("FLAW-pyyaml").shows("At length.", "settings.py:1", "!Code goes to")
	flaw.post("/decide", "id", filepath.Base(flaw.url.Path), "verdict", "benign", "reason", "Only safe_load.").shows("Dismissed, in")
	if vex := list.click("OpenVEX").body; !strings.Contains(vex, "not_affected") {
		t.Errorf("the download lacks the verdict: %s", vex)
	}
}
