package web_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOnlyTheUsersOwnPagesGetIn(t *testing.T) {
	u := newUser(t, "shop")
	u.sluice(1, "scan")
	list := u.open()
	here, port, start := list.url.Path, list.url.Port(), list.click("New scan").url.Path
	if !strings.HasPrefix(u.address, "http://127.0.0.1:") {
		t.Errorf("the app is at %s", u.address)
	}
	stranger := &page{user: &user{T: t, client: &http.Client{Transport: &http.Transport{}}}, url: list.url}
	key := "sluice_token=" + u.address[strings.LastIndex(u.address, "=")+1:]
	for name, c := range map[string]struct {
		got  *page
		want int
	}{
		"the cookie":           {stranger.get(here, "Cookie", key), http.StatusOK},
		"localhost":            {stranger.get(here, "Cookie", key, "Host", "localhost:"+port), http.StatusOK},
		"no cookie":            {stranger.get(here), http.StatusUnauthorized},
		"a wrong cookie":       {stranger.get(here, "Cookie", key+"A"), http.StatusUnauthorized},
		"an empty token":       {stranger.get("/?token="), http.StatusUnauthorized},
		"a wrong token":        {stranger.get("/?token=AAAAAAAAAAAAAAAAAAAAAAAAAA"), http.StatusUnauthorized},
		"a form, no cookie":    {stranger.send("POST", start, nil, "Origin", list.origin()), http.StatusUnauthorized},
		"another host":         {stranger.get(here, "Cookie", key, "Host", "site.example:"+port), http.StatusForbidden},
		"a look-alike host":    {stranger.get(u.address, "Host", "localhost.site.example:"+port), http.StatusForbidden},
		"another origin reads": {list.get(here, "Origin", "http://site.example"), http.StatusForbidden},
		"a form, no origin":    {list.send("POST", start, nil), http.StatusForbidden},
		"a form, null origin":  {list.send("POST", start, nil, "Origin", "null"), http.StatusForbidden},
		"a form, another port": {list.send("POST", start, nil, "Origin", "http://127.0.0.1:1"), http.StatusForbidden},
		"above the assets":     {stranger.get("/assets/..%2Fja.tsv"), http.StatusUnauthorized},
	} {
		if c.got.status != c.want || c.want != http.StatusOK && strings.Contains(c.got.body, "store.py") {
			t.Errorf("%s: got %d, want %d", name, c.got.status, c.want)
		}
		policy := c.got.header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the policy is %q", name, policy)
		}
	}
	if strings.Contains(stranger.get("/").body, strings.Split(here, "/")[1]) || len(u.client.Jar.Cookies(&url.URL{Scheme: "http", Host: list.url.Host, Path: "/"})) > 0 {
		t.Error("another local server could get the cookie")
	}
	if history := u.sluice(0, "history"); strings.Count(history, "Blocked") != 1 {
		t.Errorf("a refused form started a scan:\n%s", history)
	}
	away := list.click("SQL injection")
	if end := away.post("/decide", "id", filepath.Base(away.url.Path), "verdict", "exploitable", "back", "//site.example/"); end.url.Host != list.url.Host {
		t.Errorf("a form led to %s", end.url)
	}
}

func TestOnlyCitedFilesOfTheProjectAreShown(t *testing.T) {
	u := newUser(t, "shop")
	u.write("../outside.py", storeCode+"# PRIVATE\n")
	u.write("notes.txt", "PRIVATE")
	u.write("../other/a.py", "print('PRIVATE')\n")
	u.sluice(0, "scan", "../other")
	otherRun := strings.Fields(strings.Split(u.sluice(0, "history", "--repo", "../other"), "\n")[1])[0]
	u.sluice(1, "scan")
	list := u.open()
	file := func(name string) *page { return list.get(list.url.Path + "/file?path=" + url.QueryEscape(name)) }
	file("store.py").shows("import sqlite3")
	for _, refused := range []*page{file("../outside.py"), file(filepath.Join(u.home, "outside.py")), file("notes.txt"), file(""), file("./store.py"), list.get(otherRun)} {
		if refused.shows("!PRIVATE"); refused.status != http.StatusNotFound {
			t.Errorf("%s gave %d", refused.url, refused.status)
		}
	}
	u.write("inside.py", storeCode+"# PRIVATE\n")
	for _, end := range []string{"../outside.py", "inside.py"} {
		u.check(os.Remove(filepath.Join(u.project, "store.py")))
		u.check(os.Symlink(end, filepath.Join(u.project, "store.py")))
		file("store.py").shows("!PRIVATE", "Only the lines that the run kept", "db.execute")
	}
}

func TestNoSecretIsShown(t *testing.T) {
	const key, neighbour = "plain sixteen ky", "next door"
	u := newUser(t, "shop")
	u.write("store.py", storeCode+"\n\n\nGITHUB = \""+token+"\"\nOTHER = \""+neighbour+"\"\n\n\n\n# once more: "+token+
		"\nfrom Crypto.Cipher import AES\n\n\ndef seal(nonce):\n    return AES.new(b\""+key+"\", AES.MODE_GCM, nonce)\n\n\n\nlast = 1\n")
	u.write(".env", "GITHUB_TOKEN="+token+"\n\n\n\nPIN="+neighbour+"\n")
	u.write(".sluiceignore", "# "+token+"\nold/\n")
	u.sluice(1, "scan")
	hidden := []string{"!" + token[4:20], "!" + key, "!" + neighbour}
	list := u.open().shows(hidden...)
	whole := list.click("SQL injection").click("^3 Sink: ").shows(append(hidden, "last = 1", "Secrets are masked")...)
	list.click(`\.env:1`).shows(hidden...).click("Open file").shows(append(hidden, "file of credentials")...)
	list.click("Hard-coded").shows(hidden...)
	list.click("New scan").shows(append(hidden, ".sluiceignore")...)
	for _, format := range []string{"html", "sarif", "markdown", "json", "gitlab"} {
		list.get(list.url.Path + "/report/" + format).shows(hidden...)
	}

	// A triage reports none of the analyzer's findings, the key among them.
	start := list.click("Import SARIF").upload("a.sarif", sarifFor("Raw SQL near "+token))
	start.post("/start", "sarif", "a.sarif").finish().shows(hidden...).click("Raw SQL").click("Open file").shows("!"+token[4:20], "!"+key, "last = 1")

	// No run knows of a key that was added since.
	u.write("store.py", u.read("store.py")+"AES.new(b\"another plain ky\", AES.MODE_GCM)\n")
	later := time.Now().Add(time.Hour)
	u.check(os.Chtimes(filepath.Join(u.project, "store.py"), later, later))
	whole.get(whole.url.String()).shows(append(hidden, "!another plain ky", "has changed since")...)
}
