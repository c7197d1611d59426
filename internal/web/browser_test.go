//go:build browser

package web_test

import (
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// markup is in the names and texts of the repository, the scanner and the model. If it is ever obeyed, a page has an element x-y.
const markup = `"'><x-y><img src=x onerror=alert(1)>`

// A tab is a user at Chromium, in a repository whose names and contents are markup.
type tab struct {
	*user
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	u := newUser(t, "shop"+markup)
	u.remark = " </script></textarea>" + markup
	u.write(markup+"/"+markup+".py", "import flask\napp = flask.Flask('a')\n@app.route('''/"+markup+" ''')\ndef go():\n"+
		"    # </code></title>"+markup+"\n    return flask.redirect(flask.request.args['''"+markup+" '''])\n")
	program, err := exec.LookPath("chromium")
	u.check(err)
	// The deadline only ends a test that would otherwise hang.
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	ctx, _ = chromedp.NewContext(ctx)
	console, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range console {
			if err == nil && (message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy")) {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		quit()
		cancel()
		<-read
	})
	return &tab{u, ctx}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

func (b *tab) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")", chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// until waits for a condition, on this page or one that it leads to, and checks that the markup has stayed text.
func (b *tab) until(condition string) {
	b.Helper()
	for seen := ""; ; {
		state, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`new Promise((answer) => requestAnimationFrame(() => answer(
			document.readyState === "complete" && (`+condition+`) ? "met " + !document.querySelector("x-y, img") : document.body?.innerText ?? "")))`, chromedp.EvalAwaitPromise))
		switch {
		case state == "met true":
			return
		case state == "met false":
			b.Fatalf("markup was obeyed at %s", b.value("location"))
		case b.ctx.Err() != nil:
			b.Fatalf("never saw %s in:\n%s", condition, seen)
		case err == nil: // a page that is being left answers with an error
			seen = strings.Join(strings.Fields(state), " ")
		}
	}
}

// see waits for texts. One that starts with "!" must not be there.
func (b *tab) see(texts ...string) {
	b.Helper()
	conditions := make([]string, len(texts))
	for i, text := range texts {
		wanted, absent := strings.CutPrefix(text, "!")
		conditions[i] = fmt.Sprintf("document.body.innerText.includes(%q) !== %v", wanted, absent)
	}
	b.until(strings.Join(conditions, " && "))
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	// chromedp sends a character apart from its key, so that a page could not keep a shortcut from being typed as well.
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...), func(event *input.DispatchKeyEventParams) {
		switch {
		case event.Type == "char":
			event.Type, event.Text = "keyUp", ""
		case event.Type == "keyDown" && modifiers == nil && len(event.Key) == 1:
			event.Text = event.Key
		case event.Type == "keyDown" && modifiers == nil && event.Key == "Enter":
			event.Text = "\r"
		}
	}))
}

// click clicks, with the mouse, the first visible link or button that holds a text.
func (b *tab) click(text string) {
	b.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll("a, button, summary, label")].find((e) => e.checkVisibility() && e.textContent.includes(%q))`, text)
	b.until(find)
	b.do(chromedp.Click(chromedp.JSPath(find)))
}

// command runs the first that the palette offers.
func (b *tab) command(typed, offered string) {
	b.Helper()
	b.press("k", chromedp.ModifierCtrl)
	b.until(`document.activeElement.id === "palette-input"`)
	b.press(typed)
	b.until(fmt.Sprintf(`document.querySelector("[aria-selected=true]")?.textContent.includes(%q)`, offered))
	b.press(kb.Enter)
}

func (b *tab) start(args ...string) {
	b.Helper()
	b.serve(args...)
	b.do(chromedp.Navigate(b.address))
}

func TestBrowserByKeyboardAlone(t *testing.T) {
	b := newTab(t)
	b.addPackages()
	b.start()
	b.see("Scan shop"+markup, "It stays on this machine")
	b.press(kb.Enter)
	b.see("Blocked", "SQL injection", markup+".py:6")

	b.press("/")
	b.press("sql")
	b.until(`location.search === "?q=sql"`)
	b.do(chromedp.Reload())
	b.see("SQL injection", "!Open redirect")
	b.press("j" + kb.Enter)
	b.see("How the input gets there", "2 files")
	b.press("]]]" + kb.Enter)
	b.see("import sqlite3", "Sink: it runs as SQL here", "!Verdict")
	b.press("u")
	b.see("Nobody has judged it")

	b.press("d")
	b.press("Staff only " + markup)
	b.press(kb.Enter, chromedp.ModifierCtrl)
	b.see("Dismissed, in", "Staff only "+markup)
	b.press("z")
	b.see("Undone", "Nobody has judged it")
	b.press("c" + kb.Tab + kb.Tab + kb.Enter)
	b.see("Confirmed, in")
	if ledger := b.read(".sluice/verdicts.json"); !strings.Contains(ledger, "exploitable") || strings.Contains(ledger, "Staff only") {
		t.Errorf("the ledger is %s", ledger)
	}

	b.command("redirect", "Open redirect")
	b.see("# </code></title>" + markup)
	b.press("gr")
	b.see("/"+markup, "Handler")
	b.press("gd")
	b.see("Reachability", "Imported")
	b.click("FLAW-pyyaml")
	b.see("At length." + b.remark)
	b.press("gc")
	b.see("What was not checked")

	b.write("store.py", "def find(name):\n    return 'ok'\n")
	b.sluice(1, "scan")
	b.press("gh")
	b.until(`document.querySelectorAll(".plot a").length === 2`)
	b.command("compare", "Compare runs")
	b.see("Still open", "SQL injection")

	b.command("add a", "Add a folder")
	b.see("path on this machine")
	b.press(filepath.Join(b.project, markup) + kb.Enter)
	b.see("Scan " + markup)
}

func TestBrowserWithAModel(t *testing.T) {
	b := newTab(t)
	b.write(".sluiceignore", "# "+markup+"\nold/\n")
	b.stall.Store(true)
	b.start()
	b.see("policy is new or has changed", "# "+markup)
	b.click("Approve the policy")
	b.see("The policy is approved", "!is new or has changed")
	b.click("Change settings")
	b.do(chromedp.SendKeys(chromedp.CSS("[name=model]"), "l"), chromedp.SendKeys(chromedp.CSS("[name=budget-usd]"), "2"))
	b.see(b.model.URL, "At $2.00 or after 90 minutes", "About $")

	b.click("Start scan")
	b.see("Scanning", "SQL injection", "A coupon can credit any amount"+b.remark, "of at most $2.00")
	b.do(chromedp.Reload())
	b.click("A coupon")
	b.see("The caller picks it."+b.remark, "wallet.credit(amount)")
	b.click("Back to the scan")
	b.until(`document.querySelector("[aria-current=step]")?.textContent.includes("Judge findings")`)
	b.click("Stop")
	b.see("The run was interrupted", "A coupon")

	b.stall.Store(false)
	b.verdict.Store("benign")
	b.click("Continue")
	b.see("Continue the run", "0 areas to hunt in")
	b.click("Continue")
	b.click("Review dismissals")
	b.see("So says the model." + b.remark)
	b.click("Approve selected")
	b.see("1 dismissal is approved", "!SQL injection")
	b.click("Undo")
	b.see("Undone", "Proposed dismissal")

	b.click("SQL injection")
	b.click("Propose a fix")
	b.see("Bind the name."+b.remark, `name = ?", [name])`, "no longer finds the bug")
	b.click("Copy patch")
	b.see("on the clipboard")
	b.do(chromedp.Evaluate[chromedp.Void](`document.addEventListener("paste", (event) => (window.pasted = event.clipboardData.getData("text")))`))
	b.press("v", chromedp.ModifierCtrl)
	b.until("window.pasted")
	if pasted := b.value("window.pasted"); pasted != b.sluiceFix(filepath.Base(b.value("location.pathname"))) {
		t.Errorf("the clipboard has %q", pasted)
	}
}

func TestBrowserImportsAndReports(t *testing.T) {
	b := newTab(t)
	b.write("../"+markup+".sarif", sarifFor(strings.ReplaceAll("Raw SQL "+markup, `"`, `\"`)))
	b.start()
	b.click("Import SARIF")
	b.see("Choose a SARIF")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=sarif]"), []string{filepath.Join(b.home, markup+".sarif")}))
	b.click("Next")
	b.click("Start triage")
	b.see("Raw SQL " + markup)
	b.click("Download")
	b.see("Markdown", "GitLab")

	light := b.value("getComputedStyle(document.body).backgroundColor")
	b.click("Switch theme")
	b.do(chromedp.Reload())
	if dark := b.value("getComputedStyle(document.body).backgroundColor"); dark == light {
		t.Errorf("after a reload, the other theme is still %s", dark)
	}
	b.do(chromedp.EmulateViewport(360, 700))
	for _, link := range []string{"Coverage", "Routes", "History", "Findings", "Raw SQL"} {
		b.click(link)
		b.until(fmt.Sprintf("document.title.startsWith(%q) || %[1]q === 'Raw SQL' && !!document.querySelector('.finding')", link))
		if b.value("document.documentElement.scrollWidth") != b.value("document.documentElement.clientWidth") {
			t.Errorf("%s is wider than a narrow window", link)
		}
	}
	b.do(chromedp.Click(chromedp.CSS("[popovertarget]")))
	b.see("Add a folder")

	b.sluice(1, "scan", "--html", "../report.html")
	b.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.Join(b.home, "report.html")}).String()))
	b.see("SQL injection", markup+".py:6", "!How the input gets there")
	b.press("/")
	b.press("redirect")
	b.see("Open redirect", "!SQL injection")
	b.do(chromedp.Reload())
	b.see("Open redirect", "!SQL injection")
	b.click("Open redirect")
	b.see("How the input gets there", "# </code></title>"+markup, "!Low confidence")
	b.press("u")
	b.see("Low confidence")
}
