package wording

import (
	"slices"
	"testing"
)

func TestReadRequest(t *testing.T) {
	for _, c := range []struct {
		text        string
		kind        Intent
		wants, deny bool
	}{
		{"Commit and push.", Push, true, false},
		{"Could you get rid of the old branches?", Destroy, true, false},
		{"Don't forget to publish it.", Publish, true, false},
		{"Commit, but don’t push.", Push, false, true},
		{"Do not tag, or publish anything.", Publish, false, true},
		{"Tidy up without deleting anything", Destroy, false, true},
		{"Why does deploy fail?", Publish, false, false},
		{"Fix the release script.", Publish, false, false},
		{"ブランチを削除してください。", Destroy, true, false},
		{"プッシュしないでください。", Push, false, true},
	} {
		if r := ReadRequest(c.text); (r.Wanted&c.kind != 0) != c.wants || (r.Refused&c.kind != 0) != c.deny {
			t.Errorf("%q: wanted %b, refused %b", c.text, r.Wanted, r.Refused)
		}
	}
	named := ReadRequest("Send `$HOME/a/Report.pdf` to <https://Files.example.com/in>. Never use bad.example.net.").Named
	for name, want := range map[string]bool{"~/a/report.pdf": true, "report.pdf": true, "files.example.com": true, "bad.example.net": false, "example.com": false} {
		if slices.Contains(named, name) != want {
			t.Errorf("%s in %q", name, named)
		}
	}
}

func TestHost(t *testing.T) {
	for address, want := range map[string]string{
		"https://good.example.com@Bad.example.net:8443/x": "bad.example.net",
		"https://example.net#@good.example.com":           "example.net",
		"deploy@www.example.org.:/srv":                    "example.org",
		"http://[2001:db8::1]:80/":                        "2001:db8::1",
		"git@github.com:Example/tool.git":                 "github.com/example",
		"https://raw.githubusercontent.com/example/a/b":   "github.com/example",
		"~/.ssh/config":                                   "",
	} {
		if got := Host(address); got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}
