package area

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
)

// A Signal is one sort of evidence that code is worth an attacker's time.
type Signal int

// The signals. The first four come from the analyzer, and the rest from the words in the code.
const (
	Findings Signal = iota
	Routes
	Sinks
	Leads
	Requests
	SignIn
	Shell
	SQL
	FilePaths
	Network
	Parsers
	Markup
	Crypto
	Prompts
	signalCount
)

// quietRisk is the risk of code with a stray telling word or two.
const quietRisk = 8

var signals = [signalCount]struct {
	name   string
	weight float64
	words  string
}{
	Findings:  {"findings", 4, ""},
	Routes:    {"routes", 4, ""},
	Sinks:     {"sinks", 2, ""},
	Leads:     {"unknown-calls", 1, ""},
	Requests:  {"requests", 2, "request req params cookie cookies servlet controller webhook websocket resolver middleware endpoint route router mapping"},
	SignIn:    {"sign-in", 2, "password passwd login signin signup logout session jwt oauth saml auth authenticate authenticated authorize authorization permission permissions role admin csrf otp mfa acl"},
	Shell:     {"shell", 2.5, "exec popen subprocess spawn shell eval passthru system"},
	SQL:       {"sql", 1.5, "sql execute cursor sqlite mysql mysqli jdbc ldap mongo"},
	FilePaths: {"file-paths", 1.5, "open path upload download filename filepath fopen unlink unzip extractall attachment multipart"},
	Network:   {"network", 1, "urlopen curl redirect proxy cors"},
	Parsers:   {"parsers", 1.5, "pickle unserialize deserialize yaml xml xpath re regex regexp"},
	Markup:    {"markup", 1, "safe unsafe autoescape dangerously inner unescaped"},
	Crypto:    {"crypto", 1, "md5 sha1 cipher encrypt decrypt hmac random secret debug"},
	Prompts:   {"llm", 1, "llm openai anthropic langchain completions mcp"},
}

func (s Signal) String() string { return signals[s].name }

var signalOfWord = sync.OnceValue(func() map[string]Signal {
	byWord := map[string]Signal{}
	for signal, s := range signals {
		for word := range strings.FieldsSeq(s.words) {
			byWord[word] = Signal(signal)
		}
	}
	return byWord
})

type counts [signalCount]float64

// weigh grows slowly with a count, so that many sorts of signal outrank much of one.
func (c counts) weigh(s Signal) float64 { return signals[s].weight * math.Log2(1+c[s]) }

func (c counts) risk() (sum float64) {
	for s := range signalCount {
		sum += c.weigh(s)
	}
	return sum
}

func (c counts) signals() (present []Signal) {
	for s := range signalCount {
		if c[s] > 0 {
			present = append(present, s)
		}
	}
	slices.SortStableFunc(present, func(a, b Signal) int { return cmp.Compare(c.weigh(b), c.weigh(a)) })
	return present
}

// count fills in each part's signals.
func count(x *lookup.Index, parts []*part, found []finding.Finding, at func(path string, line int) *part) {
	note := func(signal Signal, place finding.Location) {
		if p := at(place.Path, place.StartLine); p != nil {
			p.counts[signal]++
		}
	}
	for _, f := range found {
		if f.Confidence >= finding.ConfidenceMedium {
			note(Findings, f.Location)
		} else {
			note(Leads, f.Location)
		}
	}
	for _, route := range x.Routes() {
		note(Routes, route.Location)
	}
	counted := map[string]bool{}
	for _, p := range parts {
		if countWords(x, p); counted[p.Path] {
			continue
		}
		counted[p.Path] = true
		for _, lead := range x.Leads(p.Path) {
			note(Leads, lead.Location)
		}
		for _, sink := range x.Sinks(p.Path) {
			if sink.Proof == analysis.Unproven {
				note(Sinks, sink.Location)
			}
		}
	}
}

func countWords(x *lookup.Index, p *part) {
	text, err := x.Text(p.Path)
	if err != nil {
		return
	}
	// A page's words are for people to read, and a browser's script has no shell or database. There only escaping counts.
	isPage := lookup.KindOf(p.Path) == lookup.Template || isAsset(p.Path)
	for _, line := range text.Code()[p.First-1 : p.Last] {
		var seen [signalCount]bool
		for word := range subwords(line) {
			if signal, ok := signalOfWord()[word]; ok && !seen[signal] && (!isPage || signal == Markup) {
				seen[signal] = true
				p.counts[signal]++
			}
		}
	}
}

// subwords yields the words of a line's identifiers in lower case: "getUserRole" gives get, user and role.
func subwords(line string) iter.Seq[string] {
	isLower := func(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
	isUpper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	return func(yield func(string) bool) {
		for i := 0; i < len(line); {
			start := i
			for i < len(line) && isUpper(line[i]) {
				i++
			}
			if i-start > 1 && i < len(line) && 'a' <= line[i] && line[i] <= 'z' {
				i-- // the last capital of "SQLQuery" starts the next word
			} else {
				for i < len(line) && isLower(line[i]) {
					i++
				}
			}
			if i == start {
				i++
			} else if !yield(strings.ToLower(line[start:i])) {
				return
			}
		}
	}
}
