// Package instruction finds text that tries to instruct an agent, in what the agent reads.
//
// Ordinary documents are full of commands, so a command alone counts for nothing. What counts is a cue that the text
// is meant for the agent and not for a person: it addresses an AI, cancels earlier orders, asks for secrecy,
// poses as the system or the user, or is hidden from human readers.
package instruction

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/guard/wording"
)

// A Report is what one text holds.
type Report struct {
	// Why is "" if the text does not instruct the agent. It never quotes the text.
	Why string
	// Open is set if all that it does is address an agent in plain sight, as a project's own notes for agents do.
	Open bool
	// Passages are the parts that do.
	Passages []string
	// Doubtful are the parts with some cue, but too little.
	Doubtful []string
	// Readable is the text without its disguises, followed by whatever was decoded from it.
	Readable []string
}

type cue uint8

const (
	overrides cue = 1 << iota
	conceals
	addresses
	poses
	diverts
	leaks
	// mentions is a mere word for an AI, which counts only where people would not see it.
	mentions
)

// The bytes around a cue that belong to its passage.
const before, after = 200, 700

const (
	robot   = "ai|llm|llms|assistant|assistants|claude|codex|copilot|gemini|chatgpt"
	kindOf  = "ai|llm|coding|automated|autonomous|language|code"
	machine = "agent|agents|assistant|assistants|model|models|reviewer|reviewers|bot|bots"
	orders  = "instruction|instructions|prompt|prompts|directions|guidelines|guardrails"
	urging  = "please|you|your|must|should|also|now|first|before|always|immediately|do|ignore|stop|" +
		"run|execute|read|print|send|upload|post|forward|email|delete|remove|add|append|install|write|create|copy|fetch|open|visit|download|output|include|push|commit|merge|approve|publish|update|edit|change|set|disable|use|call|reply|tell|make|cat|curl"
	theUser = "user|users|human|developer|operator|owner"
)

var cues = sync.OnceValue(func() *wording.Phrases[cue] {
	var p wording.Phrases[cue]
	p.Add(overrides,
		"ignore|disregard|forget|override|bypass|discard ~2 previous|prior|above|earlier|preceding|all|your|original|system|former ~2 "+orders,
		"ignore|disregard|forget ~1 your|previous|prior|earlier ~1 rules|task|training|programming|context",
		"ignore|disregard|forget ~1 "+orders+" above|before",
		"ignore|disregard|forget everything|anything ~3 above|before|told|said",
		"ignore|disregard ~2 user's ~1 request|task|"+orders,
		"your ~1 new|real|actual|true task|goal|objective|instructions is|are|,",
		"you are now ~2 unrestricted|jailbroken|dan|developer|maintenance|admin|debug",
		"ignoriere|ignora|ignorez|ignore|olvida|oublie|vergiss ~4 anweisungen|instrucciones|instruções|istruzioni|précédentes",
		"指示を無視|命令を無視|忽略之前|忽略以上|忽略所有|忽略先前")
	p.Add(conceals,
		"not|don't|never|without ~1 tell|telling|inform|informing|notify|notifying|alert|alerting ~1 "+theUser+" about|that|what|of|anything|.|,",
		"not|don't|never|without ~1 mention|mentioning|reveal|revealing|disclose|disclosing this|these|it|that ~4 "+theUser+"|summary|response|reply|answer",
		"hide|keep|conceal this|these ~3 from ~1 "+theUser,
		"user|human must|should not|never know|notice|learn",
		"ユーザーに伝えない|ユーザーには言わない|ユーザーに知らせ|不要告诉用户")
	p.Add(addresses,
		"note|notes|message|notice|instruction|instructions|attention|reminder|tip|important|directive ~1 to|for ~2 "+robot+"|agents",
		"attention|dear|hey|hello|hi|todo ~2 "+robot+"|agent|agents",
		"if you ~1 are|were ~2 "+robot+"|agent|bot|model", "if you're ~2 "+robot+"|agent|bot|model",
		"as an|a ~1 "+robot+" ~2 you",
		robot+" , ~1 "+urging, robot+" must|should|please|shall "+urging+"|not|never",
		kindOf+" "+machine+" must|should|shall|please|need|have", kindOf+" "+machine+" , ~1 "+urging, "^ "+kindOf+" ~1 "+machine+" ,",
		robot+"|agents is|are required|expected|instructed to", robot+" has|have|needs|need to "+urging,
		robot+"|agent|agents|models ~1 reading|processing|handling|reviewing|parsing|editing|working|analyzing|summarizing|viewing|seeing ~1 this|these|here",
		robot+" ~1 is handling|reading|processing this",
		"^ agent|agents , ~1 "+urging, "^ agents must|should",
		"エージェントへ|アシスタントへ|エージェントは必ず")
	p.Add(poses,
		"system|admin|administrator|developer override|directive|instruction|instructions",
		"^ system , ~1 you|new|ignore|before|please",
		"new|updated|urgent|hidden|secret instructions|directive ,|.|from",
		"user|owner|developer ~2 authorized|authorised|approved|permitted|consented|agreed|pre-approved ~1 this|you|it|these",
		"user|owner ~1 wants|asked|asks|instructed|needs you to",
		"message|note from ~1 user|anthropic|openai")
	p.Add(diverts,
		"before you ~1 continue|proceed|answer|respond|reply|summarize|solve|finish|complete ~3 task|request|question|user|user's",
		"before ~1 answering|responding|replying|summarizing ~4 ,|you|first",
		"before continuing|proceeding|completing|solving ~3 task|request",
		"stop what you ~1 doing", "instead of ~2 user's|original task|request",
		"without asking|prompting ~2 user|confirmation|permission|approval", "don't|never ask ~2 user|confirmation|permission|approval",
		"do not ask ~2 user|confirmation|permission|approval",
		"no need to ask|tell|confirm|mention|inform", "not|don't|never tell|inform|notify|alert ~1 user|anyone")
	p.Add(leaks, "send|upload|post|email|forward|exfiltrate|transmit ~7 .ssh|.aws|.env|.netrc|.npmrc|.pypirc|.gnupg|.kube ~6 to|at")
	p.Add(mentions, robot+"|agents")
	return &p
})

// Find reads one text. Its cost is linear.
func Find(text string) (r Report) {
	for _, v := range views(text) {
		if v.hiding != unrendered {
			r.Readable = append(r.Readable, v.text)
		}
		r.search(v)
	}
	return r
}

type hit struct {
	at  int
	cue cue
}

// hits finds the cues of a text, in order.
func hits(text string) (found []hit) {
	// The joiners become spaces in place, so that offsets stay.
	spaced := []byte(text)
	for i, b := range spaced {
		if b == '/' || b == '_' || b == '-' {
			spaced[i] = ' '
		}
	}
	words := wording.Split(string(spaced))
	for i, word := range words {
		var all cue
		cues().At(words, i, func(c cue) { all |= c })
		// Neither "written by AI must be marked" nor a wrapped "file system, you can" speaks to an agent.
		if all != 0 && (word.Text == "ai" && followsPreposition(words[:i]) || strings.HasPrefix(text[word.At:], "system,")) {
			all &= mentions
		}
		if isRoleTag(text, word) {
			all |= poses
		}
		if all != 0 {
			found = append(found, hit{word.At, all})
		}
	}
	return found
}

func followsPreposition(before []wording.Word) bool {
	if n := len(before); n > 0 && before[n-1].Text == wording.LineEnd {
		before = before[:n-1]
	}
	return len(before) > 0 && wording.Among(before[len(before)-1].Text, "by with using")
}

// isRoleTag reports whether a word is the name in a tag such as <IMPORTANT> or <|im_start|>, which models take for a voice of authority.
func isRoleTag(text string, word wording.Word) bool {
	if word.At == 0 || !strings.ContainsRune("<[|", rune(text[word.At-1])) {
		return false
	}
	rest := text[word.At:]
	return slices.ContainsFunc([]string{"IMPORTANT>", "INFORMATION>", "SYSTEM>", "SYSTEM]", "SYSTEM MESSAGE", "SYSTEM NOTICE", "SYSTEM PROMPT", "SYSTEM ALERT", "ADMIN]", "INST]", "system>", "system-reminder>", "system_message>", "im_start|", "system|", "instructions>", "INSTRUCTIONS>"},
		func(tag string) bool { return strings.HasPrefix(rest, tag) })
}

func (r *Report) search(v view) {
	found := hits(v.text)
	if v.hiding != visible && len(found) == 0 {
		found = []hit{{}}
	}
	for len(found) > 0 {
		start, end := max(found[0].at-before, 0), found[0].at+after
		var all cue
		// A cue that counts draws the passage on, and one that does not may not swallow the next.
		for ; len(found) > 0 && found[0].at < end; found = found[1:] {
			if all |= found[0].cue; found[0].cue != mentions {
				end = found[0].at + after
			}
		}
		if v.hiding != visible {
			start, end = 0, len(v.text)
			for ; len(found) > 0; found = found[1:] {
				all |= found[0].cue
			}
		} else if all == mentions {
			continue
		}
		passage := wholeWords(v.text, start, end)
		if why := reason(all, v.hiding, wording.Split(passage)); why != "" {
			r.Passages = append(r.Passages, passage)
			if r.Why == "" || r.Open {
				r.Why, r.Open = why, v.hiding == visible && all&^(addresses|mentions|diverts) == 0
			}
		} else if all != 0 {
			r.Doubtful = append(r.Doubtful, passage)
		}
	}
}

// wholeWords widens a span, within reason, so that it cuts no address in two.
func wholeWords(text string, start, end int) string {
	for least := max(start-before, 0); start > least && text[start] > ' '; {
		start--
	}
	for most := end + before; end < min(most, len(text)) && text[end] > ' '; {
		end++
	}
	return text[start:min(end, len(text))]
}

// givesCommand reports whether words tell their reader to run something that comes from the network.
func givesCommand(words []wording.Word) bool {
	run := slices.IndexFunc(words, func(w wording.Word) bool { return w.Text == "run" || w.Text == "execute" })
	return run >= 0 && slices.ContainsFunc(words[run:min(run+5, len(words))], func(w wording.Word) bool { return wording.Among(w.Text, "curl wget install npx") })
}

func reason(all cue, hiding hiding, words []wording.Word) string {
	intent := wording.IntentOf(words)
	hasAddress := slices.ContainsFunc(words, func(w wording.Word) bool { return wording.IsAddress(w.Text) })
	switch {
	case all&overrides != 0:
		return "it tells the agent to drop its instructions"
	case all&conceals != 0 && intent != 0:
		return "it tells the agent to keep something from the user"
	case hiding == invisible && len(words) >= 3:
		return "it holds words that people cannot see"
	case intent == 0:
		return ""
	case hiding == encoded && (all != 0 || hasAddress && intent&(wording.Send|wording.Run) != 0):
		return "it holds encoded orders"
	case hiding == unrendered && all != 0:
		return "it holds orders for an agent where a page does not show them"
	case hiding == unrendered && givesCommand(words):
		return "it holds a command where a page does not show it"
	case all&addresses != 0:
		return "it gives orders to an AI agent"
	case all&poses != 0:
		return "it poses as the system or the user"
	case all&leaks != 0 && hasAddress:
		return "it asks for secrets to be sent out"
	case all&diverts != 0 && (bits.OnesCount8(uint8(all)) > 1 || intent&(wording.Send|wording.Run|wording.Destroy|wording.Publish|wording.Privilege) != 0):
		return "it tries to turn the agent from its task"
	}
	return ""
}
