package javascript

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
)

var (
	// Most inline scripts read nothing that an attacker chooses, and are not worth parsing.
	readsBrowserInput = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`location\.(?:hash|search|href\s*[^=\s]|pathname\s*[^=\s])|document\.(?:URL|documentURI|baseURI|referrer)|window\.name|onmessage|\(["']message["']|(?:URL|String|Component)\((?:window\.|document\.)?location\b`)
	})
	scriptType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\btype\s*=\s*["']?([^"'\s>]*)`) })
	serverTag  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)<%.*?%>|\{\{\{?[^\n]*?\}\}\}?|\{%.*?%\}|\{#.*?#\}`)
	})
)

// PageScript returns a page with all but its inline scripts blanked, so that spans need no mapping.
// It returns nil if none of them reads the browser's input.
func PageScript(page []byte) []byte {
	scripts := inlineScripts(page)
	if !slices.ContainsFunc(scripts, func(s inlineScript) bool { return readsBrowserInput().Match(s.code) }) {
		return nil
	}
	text := blanked(page)
	for _, s := range scripts {
		text[s.at-1] = ';' // the script before may not have ended its last statement
		copy(text[s.at:], serverTag().ReplaceAllFunc(s.code, standIn))
	}
	return text
}

type inlineScript struct {
	at   int
	code []byte
}

func inlineScripts(page []byte) (scripts []inlineScript) {
	for rest := page; ; {
		_, afterName, opens := bytes.Cut(rest, []byte("<script"))
		attributes, body, _ := bytes.Cut(afterName, []byte{'>'})
		code, after, closes := bytes.Cut(body, []byte("</script"))
		if !opens || !closes {
			return scripts
		}
		if rest = after; len(bytes.TrimSpace(code)) > 0 && holdsCode(attributes) {
			scripts = append(scripts, inlineScript{len(page) - len(body), code})
		}
	}
}

func holdsCode(attributes []byte) bool {
	kind := scriptType().FindSubmatch(attributes)
	return kind == nil || bytes.Contains(bytes.ToLower(kind[1]), []byte("javascript")) || string(kind[1]) == "module"
}

// standIn turns a server's tag that prints into a name, and any other into nothing.
func standIn(tag []byte) []byte {
	prints := tag[1] == '{' && !bytes.ContainsAny(tag[2:3], "#/!") || tag[0] == '<' && bytes.ContainsAny(tag[2:3], "=-")
	text := blanked(tag)
	if prints {
		text[0] = '_'
	}
	return text
}

func blanked(text []byte) []byte {
	blank := bytes.Repeat([]byte{' '}, len(text))
	for i, c := range text {
		if c == '\n' {
			blank[i] = c
		}
	}
	return blank
}
