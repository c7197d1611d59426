package inert

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain a::b[0] # 日本語 \ufffd":      "plain a::b[0] # 日本語 \ufffd",
		"a\r\nb\tc":                       `a\r\nb\tc`,
		"\x1b[31m\x7f\u009b":              `\x1b[31m\x7f\u009b`,
		"\u202egpj.exe\u200b\U000e0041":   `\u202egpj.exe\u200b\U000e0041`,
		"caf\xe9":                         `caf\xe9`,
		" \u3000::error::x":               " \u3000\\::error::x",
		"a ###[error] ##vso[b] ##[group]": `a ###\[error] ##vso\[b] ##\[group]`,
	} {
		if got := Line(text); got != want || Line(got) != got {
			t.Errorf("Line(%q) = %q and then %q, want %q", text, got, Line(got), want)
		}
	}
}

func TestTextKeepsLineFeeds(t *testing.T) {
	if got, want := Text("a\r\n::stop-commands::x\n"), "a\\r\n\\::stop-commands::x\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarkdownDelimitersOutrunTheText(t *testing.T) {
	for got, want := range map[string]string{
		CodeSpan("<b>"):              "`<b>`",
		CodeSpan("`a``"):             "``` `a`` ```",
		CodeCell("a|b"):              "`a\\|b`",
		CodeBlock("text", "````\na"): "`````text\n````\na\n`````",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarshalJSON(t *testing.T) {
	got, err := MarshalJSON([]string{"##[a]\u202e\x7f\U000e0041語"}, "")
	if want := `["##\u005ba]\u202e\u007f\udb40\udc41語"]` + "\n"; string(got) != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
