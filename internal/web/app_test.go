package web_test

import (
	"bufio"
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sluice/sluice/internal/cli"
	"github.com/sluice/sluice/internal/llm/llmtest"
	"github.com/sluice/sluice/internal/testkit"
)

// TestMain lets the tests start this binary as the sluice command, so that they meet the app as a user does.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_SLUICE") != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// token is made up. It is joined here so that no scanner takes this repository for a leak.
const token = "ghp" + "_Zk3Vq8Lm1Xw7Rt5Yb2Nc9Hd4Jf6Gs0PaEuIo"

const views = `from flask import Flask, request
import store

app = Flask(__name__)


@app.route("/search")
def search():
    name = request.args["name"]
    return store.find(name)


@app.route("/coupon")
def coupon():
    amount = int(request.args["amount"])
    wallet.credit(amount)
    return "ok"
`

const storeCode = `import sqlite3

db = sqlite3.connect("shop.db")


def find(name):
    db.execute("select * from items where name = " + name)
    return "ok"
`

// A user has a home folder with a project in it, and a scripted model in the profile "local".
type user struct {
	*testing.T
	home, project string
	model         *llmtest.Server
	// stall makes the model hold back its verdicts, and verdict is the one that it gives.
	stall   atomic.Bool
	verdict atomic.Value
	// remark ends each of the model's texts.
	remark string

	process *exec.Cmd
	address string
	client  *http.Client
}

func newUser(t *testing.T, project string) *user {
	t.Parallel()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, home: home, project: filepath.Join(home, project)}
	u.verdict.Store("exploitable")
	u.model = llmtest.Start(t, llmtest.Options{}, u.answer)
	u.write("../.config/sluice/config.toml", "[profiles.local]\nbase_url = \""+u.model.URL+"\"\nmodel = \""+llmtest.Model+"\"\ninput_price = 3.0\noutput_price = 15.0\n")
	u.write("views.py", views)
	u.write("store.py", storeCode)
	return u
}

type object = map[string]any

func (u *user) answer(r llmtest.Request) llmtest.Reply {
	evidence := []object{{"file": "store.py", "line": 7, "quote": `db.execute("select`}}
	switch task := r.First(); {
	case strings.Contains(task, "# The area"):
		examined, findings := []object{}, []object{}
		for _, m := range regexp.MustCompile(`(?m)^## (.+?\.py).*\n(\d+)\|(.*)`).FindAllStringSubmatch(task, -1) {
			examined = append(examined, object{"file": m[1], "line": m[2], "quote": m[3], "note": "read"})
		}
		if strings.Contains(task, "## views.py") {
			findings = append(findings, object{"title": "A coupon can credit any amount" + u.remark, "explanation": "The caller picks it." + u.remark,
				"recommendation": "Look it up." + u.remark, "cwe": 841, "severity": "critical", "confidence": "high", "trace": []object{
					{"file": "views.py", "line": 15, "quote": "amount = int(request", "note": "picked" + u.remark},
					{"file": "views.py", "line": 16, "quote": "wallet.credit(amount)", "note": "credited"}}})
		}
		return llmtest.Answer(object{"examined": examined, "findings": findings})
	case strings.Contains(task, "# The usual repair"):
		return llmtest.Answer(object{"summary": "Bind the name." + u.remark, "edits": []object{{"file": "store.py", "line": 7,
			"old": `db.execute("select * from items where name = " + name)`, "new": `    db.execute("select * from items where name = ?", [name])`}}})
	case u.stall.Load():
		return llmtest.Reply{Delay: 1 << 50}
	case strings.Contains(task, "# The reviewer's dismissal"):
		return llmtest.Answer(object{"upheld": true, "verdict": "benign", "confidence": 0.9, "reason": "Nothing gets through.", "evidence": evidence})
	case strings.Contains(task, "sql-injection"):
		return llmtest.Answer(object{"verdict": u.verdict.Load(), "confidence": 0.9, "reason": "So says the model." + u.remark, "evidence": evidence})
	}
	return llmtest.Answer(object{"verdict": "exploitable", "confidence": 0.9, "reason": "No limit.",
		"evidence": []object{{"file": "views.py", "line": 16, "quote": "wallet.credit(amount)"}}})
}

func (u *user) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) write(name, text string) {
	u.Helper()
	testkit.WriteFile(u, filepath.Join(u.project, name), text)
}

func (u *user) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(u.project, name))
	return string(data)
}

func (u *user) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	u.check(err)
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.Env = u.project, []string{"RUN_AS_SLUICE=1", "HOME=" + u.home, "PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0",
		"XDG_CONFIG_HOME=" + filepath.Join(u.home, ".config")}
	return cmd
}

// sluice runs a command in the project, and checks its exit code.
func (u *user) sluice(code int, args ...string) string {
	u.Helper()
	cmd := u.command(args...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		u.Fatalf("sluice %v: exit code %d, want %d\n%s", args, cmd.ProcessState.ExitCode(), code, out)
	}
	return string(out)
}

// serve starts the app.
func (u *user) serve(args ...string) {
	u.Helper()
	u.process = u.command(append([]string{"ui", "--no-open"}, args...)...)
	out, err := u.process.StdoutPipe()
	u.check(err)
	u.check(u.process.Start())
	process := u.process
	u.Cleanup(func() {
		_ = process.Process.Kill() // it may have ended
		_ = process.Wait()
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	u.check(err)
	jar, _ := cookiejar.New(nil)
	u.address, u.client = strings.TrimSpace(line), &http.Client{Jar: jar, Transport: &http.Transport{}}
}

// open starts the app, and returns its first page.
func (u *user) open(args ...string) *page {
	u.Helper()
	u.serve(args...)
	return (&page{user: u, url: &url.URL{}}).get(u.address)
}

// A page is the end of a request and its redirects.
type page struct {
	*user
	url    *url.URL
	status int
	header http.Header
	body   string
}

func (p *page) send(method, address string, body io.Reader, headers ...string) *page {
	p.Helper()
	target, err := p.url.Parse(address)
	p.check(err)
	request, err := http.NewRequestWithContext(p.Context(), method, target.String(), body)
	p.check(err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := p.client.Do(request)
	p.check(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	p.check(err)
	return &page{p.user, response.Request.URL, response.StatusCode, response.Header, string(data)}
}

func (p *page) get(address string, headers ...string) *page {
	p.Helper()
	return p.send(http.MethodGet, address, nil, headers...)
}

func (p *page) origin() string { return "http://" + p.url.Host }

// post sends a form, from pairs of names and values, to the first action on the page that ends as given.
func (p *page) post(action string, fields ...string) *page {
	p.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return p.send(http.MethodPost, p.find(`action="([^"]*`+action+`)"`), strings.NewReader(form.Encode()),
		"Origin", p.origin(), "Referer", p.url.String(), "Content-Type", "application/x-www-form-urlencoded")
}

func (p *page) upload(name, text string) *page {
	p.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("sarif", name)
	p.check(err)
	_, err = io.WriteString(file, text)
	p.check(err)
	p.check(form.Close())
	return p.send(http.MethodPost, p.url.Path, &body, "Origin", p.origin(), "Content-Type", form.FormDataContentType())
}

// find returns a pattern's first group.
func (p *page) find(pattern string) string {
	p.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.body)
	if match == nil {
		p.Fatalf("%s has no %s:\n%s", p.url, pattern, p.text())
	}
	return html.UnescapeString(match[1])
}

// click follows the first link whose text holds a pattern.
func (p *page) click(text string) *page {
	p.Helper()
	for _, link := range regexp.MustCompile(`(?s)<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>`).FindAllStringSubmatch(p.body, -1) {
		if regexp.MustCompile(text).MatchString(strip(link[2])) {
			return p.get(html.UnescapeString(link[1]))
		}
	}
	p.Fatalf("%s has no link %q:\n%s", p.url, text, p.text())
	return nil
}

func strip(markup string) string {
	markup = regexp.MustCompile(`</?(span|mark|code)\b[^>]*>`).ReplaceAllString(markup, "")
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(markup, " "))), " ")
}

func (p *page) text() string { return strip(p.body) }

// shows checks the page's text. One that starts with "!" must not be there.
func (p *page) shows(texts ...string) *page {
	p.Helper()
	if p.status >= http.StatusInternalServerError {
		p.Fatalf("%s failed: %s", p.url, p.text())
	}
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(p.text(), wanted) == absent {
			p.Fatalf("%s does not fit %q:\n%s", p.url, text, p.text())
		}
	}
	return p
}

// finish waits for the work that a page is watching, if any, and loads the page again.
func (p *page) finish() *page {
	p.Helper()
	if strings.Contains(p.body, "data-events=") {
		p.get(p.find(`data-events="([^"]*)"`))
	}
	return p.get(p.url.String())
}

// await reads a page's events until one holds a text.
func (p *page) await(text string) {
	p.Helper()
	response, err := p.client.Get(p.origin() + p.find(`data-events="([^"]*)"`))
	p.check(err)
	defer response.Body.Close()
	for events := bufio.NewReader(response.Body); ; {
		line, err := events.ReadString('\n')
		if strings.Contains(line, text) {
			return
		}
		p.check(err)
	}
}

func sarifFor(message string) string {
	return `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "Other"}}, "results": [{"ruleId": "other.sqli", "level": "error",
		"message": {"text": "` + message + `"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "store.py"}, "region": {"startLine": 7}}}]}]}]}`
}
