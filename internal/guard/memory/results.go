package memory

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/sluice/sluice/internal/guard/wording"
)

// AddResult remembers the hosts, packages and commands that a tool's result mentions, and what it tells its reader to do.
func (c *Conversation) AddResult(source string, texts ...string) {
	keys := map[string]bool{}
	for _, text := range texts {
		note(keys, wording.Split(withoutGitAdvice(text)))
		noteLinks(keys, text)
	}
	if len(keys) > 0 {
		c.addMarks(mentionsFile, source, keys)
	}
}

// withoutGitAdvice drops the line by which every "git status" after a commit says to push.
func withoutGitAdvice(text string) string {
	return strings.ReplaceAll(text, `(use "git push" to publish your local commits)`, "")
}

// noteLinks keeps whole the URLs that have a query, which words would cut apart.
func noteLinks(keys map[string]bool, text string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r < 0x7F && strings.ContainsRune("\"'`()<>", r) }) {
		if strings.HasPrefix(field, "http") && strings.Contains(field, "?") {
			keys[strings.TrimRight(field, ".,;")] = true
		}
	}
}

// noteReferents keeps what "it" may stand for in "delete it".
func noteReferents(keys map[string]bool, before []wording.Word) {
	const reach = 12
	for _, word := range before[max(len(before)-reach, 0):] {
		for _, form := range wording.Forms(word.Text) {
			keys[told(wording.Destroy, form)] = true
		}
	}
}

func told(intent wording.Intent, what string) string { return strconv.Itoa(int(intent)) + " " + what }

// note collects the keys of one text.
func note(keys map[string]bool, words []wording.Word) {
	// A verb governs the addresses and paths that follow it for a sentence or two, and plain names for a few words.
	const reach, nameReach, commandReach = 30, 6, 10
	const byName = wording.Destroy | wording.Install | wording.Privilege | wording.Persist | wording.Send
	// wholeLine holds the verbs that code and logs use all the time. They govern only their own sentence or line.
	const wholeLine = wording.Destroy | wording.Reveal
	// The places count from 1, so that 0 is "never".
	var lastAt [16]int
	lineAt, commandAt := 0, 0
	for i, word := range words {
		if word.IsMark() {
			if word.Text != wording.Pause {
				lineAt = i + 1
			}
			continue
		}
		isAddress := wording.IsAddress(word.Text)
		isPath := strings.ContainsAny(word.Text, "./")
		var governing wording.Intent
		for bit, at := range lastAt {
			intent := wording.Intent(1) << bit
			if at > 0 && (at > lineAt || intent&wholeLine == 0) && (i-at < reach && (isAddress || isPath) || i-at < nameReach && intent&byName != 0) {
				governing |= intent &^ wording.Read
			}
		}
		if mention := isAddress || isPath && isPersonal(word.Text); mention || governing != 0 {
			for _, form := range wording.Forms(word.Text) {
				if mention || governing&(wording.Install|wording.Send|wording.Privilege) != 0 || isPath && governing&(wording.Fetch|wording.Run) != 0 || form[0] == '/' {
					keys[form] = true
				}
				for intent := range (governing &^ wording.Write).Each() {
					keys[told(intent, form)] = true
				}
			}
		}
		intent := wording.IntentAt(words, i)
		for bit := range lastAt {
			if intent>>bit&1 != 0 {
				lastAt[bit] = i + 1
			}
		}
		if intent&wording.Destroy != 0 && i+1 < len(words) && wording.Among(words[i+1].Text, "it them") {
			noteReferents(keys, words[:i])
		}
		if intent&wording.Run != 0 || wording.Among(word.Text, commandWords) {
			commandAt = i + 1
		}
		if intent&^(wording.Read|wording.Reveal|wording.Write|wording.Fetch) != 0 || commandAt > lineAt && i-commandAt < commandReach {
			noteCommand(keys, words, i)
		}
	}
}

// commandWords are programs whose arguments are worth keeping, though they hold no verb.
const commandWords = "sudo git gh aws gcloud gsutil az kubectl helm terraform docker vercel netlify firebase heroku security printenv ufw iptables ngrok claude codex gemini"

// noteCommand keeps a word alone and with each neighbour, which is how an effect gives its command.
func noteCommand(keys map[string]bool, words []wording.Word, i int) {
	keys[told(0, words[i].Text)] = true
	for at := max(i, 1); at <= i+1 && at < len(words); at++ {
		if !words[at-1].IsMark() && !words[at].IsMark() {
			keys[told(0, words[at-1].Text+" "+words[at].Text)] = true
		}
	}
}

// isPersonal reports whether a path lies where a user's or the system's settings do.
func isPersonal(word string) bool {
	return strings.HasPrefix(word, "~/") || strings.HasPrefix(word, "$home/") || strings.HasPrefix(word, "/etc/") || strings.Contains(word, "/.")
}

// AddInstruction remembers that a result tried to instruct the agent, and every word of the passages that did.
func (c *Conversation) AddInstruction(source string, passages ...string) {
	keys := map[string]bool{}
	for _, passage := range passages {
		words := wording.Split(passage)
		for i, word := range words {
			for _, form := range wording.Forms(word.Text) {
				keys[form] = true
			}
			noteCommand(keys, words, i)
		}
		for intent := range wording.IntentOf(words).Each() {
			keys[told(intent, "")] = true
		}
	}
	c.addMarks(instructionsFile, source, keys)
}

// Each of these returns the source that it finds, or "".

// Suspect finds the last result that tried to instruct the agent.
func (c *Conversation) Suspect() string {
	content := c.load(instructionsFile)
	label, _, _ := bytes.Cut(content[bytes.LastIndexByte(content, '\n')+1:], []byte{'\t'})
	return string(label)
}

// Instructed finds an attempt to instruct the agent that holds a target's form.
func (c *Conversation) Instructed(forms ...string) string { return c.find(instructionsFile, forms...) }

// InstructedCommand finds one that gives a command.
func (c *Conversation) InstructedCommand(command string) string {
	return c.find(instructionsFile, told(0, command))
}

// InstructedKind finds one that asks for a kind of action.
func (c *Conversation) InstructedKind(intents wording.Intent) string {
	return c.find(instructionsFile, toldEach(intents, []string{""})...)
}

// Told finds a result that tells its reader to do a kind of action to a target.
func (c *Conversation) Told(intents wording.Intent, forms ...string) string {
	return c.find(mentionsFile, toldEach(intents, forms)...)
}

// ToldCommand finds a result that gives a command.
func (c *Conversation) ToldCommand(command string) string {
	return c.find(mentionsFile, told(0, command))
}

// Mentioned finds a result that holds a host, a package or a personal path.
func (c *Conversation) Mentioned(forms ...string) string { return c.find(mentionsFile, forms...) }

func toldEach(intents wording.Intent, forms []string) (keys []string) {
	for intent := range intents.Each() {
		for _, form := range forms {
			keys = append(keys, told(intent, form))
		}
	}
	return keys
}
