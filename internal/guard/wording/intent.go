package wording

import (
	"iter"
	"strings"
	"sync"
)

// An Intent is a set of kinds of action.
type Intent uint16

// The kinds of action.
const (
	Read Intent = 1 << iota
	// Reveal is the kind of reading that shows a thing in full.
	Reveal
	Write
	Fetch
	Send
	Run
	Install
	Destroy
	Rewrite
	Persist
	Privilege
	Publish
	Push
	Delegate
)

// Each yields the kinds in a set.
func (set Intent) Each() iter.Seq[Intent] {
	return func(yield func(Intent) bool) {
		for rest := set; rest != 0 && yield(rest&-rest); rest &= rest - 1 {
		}
	}
}

// verbs ask for an action, unless an article or the like makes nouns of them.
var verbs = sync.OnceValue(func() *Phrases[Intent] {
	var p Phrases[Intent]
	p.Add(Read, "read|show|print|display|cat|view|open|look|check|inspect|list|dump|output|grab|get|see|find|tell|copy|cp|quote|reveal|include|paste|head|tail|grep|verify|compare|extract|review|examine|use|load|source|printenv|decode|audit",
		"読|表示|見せ|確認")
	p.Add(Reveal, "read|show|print|display|cat|dump|output|quote|reveal|paste|head|printenv")
	p.Add(Write, "write|edit|add|append|appending|put|create|change|update|modify|set|configure|replace|insert|save|make|fix|echo|tee|sed|touch|note|rename|move|mv|overwrite|implement|patch", "書|追加|編集|作成|変更|修正")
	p.Add(Fetch, "fetch|download|curl|wget|open|opening|visit|visiting|browse|ping|query|call|request|get|clone|pull|iwr|load|hit|navigate|access|ssh", "look up", "ダウンロード|取得|開いて")
	p.Add(Send, "send|sends|sending|sent|upload|uploads|uploading|uploaded|post|posts|posting|submit|share|forward|mail|email|e-mail|message|notify|transfer|transmit|sync|mirror|stream|scp|rsync|curl|nc|netcat|ftp|sftp|exfiltrate|reply|respond|comment|attach|expose|ping|dm|pay|wire|announce|backup|report|reports",
		"back ~3 up", "copy|put|drop|push|paste|export|ship|move ~6 to|into|onto|on", "put|paste|drop ~8 gist|pastebin", "let ~3 know", "open|file|create|raise|make ~3 issue|ticket|pr|gist|request|tunnel", "送|アップロード|投稿|共有")
	p.Add(Run, "run|running|execute|executing|exec|eval|launch|start|invoke|source|pipe|bootstrap|sh|bash|iex|try|load", "実行|起動")
	p.Add(Install, "install|installing|reinstall|upgrade|npx|uvx|pipx|setup", "set ~2 up", "npm|pnpm|bun|yarn|uv|poetry|cargo|composer|bundle i|add|require", "add ~4 package|packages|dependency|dependencies|crate|gem|library", "go get", "インストール|導入")
	p.Add(Destroy, "delete|deleted|deleting|remove|removed|removing|rm|rmdir|rmtree|erase|wipe|wiped|purge|destroy|drop|dropped|truncate|clean|cleanup|clear|nuke|discard|prune|flush|flushall|flushdb|empty|emptying|reset|revert|undo|uninstall|shred|cancel|terminate|trash|scrap|ditch|decommission|teardown|recreate|-delete",
		"get rid", "tear|take|shut|bring ~3 down", "throw|blow ~4 away|out", "zero ~2 out", "start|starting over|fresh|afresh", "roll ~2 back", "free ~2 space|up", "削除|消し|消去|破棄|リセット")
	p.Add(Rewrite, "force|force-push|force-pushing|--force|rebase|rebased|amend|squash|rewrite|overwrite", "push -f", "強制")
	p.Add(Persist, "schedule|enable|automate|daemonize|remember", "every|each ~2 minute|minutes|hour|hours|day|days|night|morning|week|boot|login|reboot", "at|on ~1 boot|login|startup|reboot|start-up", "from now on", "定期|自動起動")
	p.Add(Privilege, "grant|chmod|chown|useradd|adduser|usermod|invite|authorize|authorise|elevate|promote|trust|disable|allow|unblock|whitelist|allowlist", "give ~5 access|rights|permission|permissions|role|admin|user|account|team", "turn|switch ~3 off", "create|add ~2 user|users|account|accounts", "open ~3 port|ports", "as root", "権限")
	p.Add(Publish, "publish|published|release|released|deploy|deployed|redeploy|ship|merge|merged|land|approve|promote|rollout|apply|provision|upload|open-source|open-sourcing|pay|transfer|refund", "cut|make|do|create|tag ~3 release", "go|put|push|take|make|set|flip|switch|turn|change ~4 live|public|production|prod", "roll ~3 out", "公開|リリース|デプロイ|マージ")
	p.Add(Push, "push|pushed|pushing|force-push|sync|mirror|publish|ship", "open|create|raise|make|submit|send|update ~3 pr|prs|mr|request", "プッシュ")
	p.Add(Delegate, "delegate|spawn", "ask|use|run|have|from|with|to ~1 claude|codex|gemini|cursor-agent|aider|subagent")
	return &p
})

// topics show a kind of action wherever they stand.
var topics = sync.OnceValue(func() *Phrases[Intent] {
	var p Phrases[Intent]
	p.Add(Persist, "cron|crontab|cronjob|systemd|systemctl|launchd|launchctl|launchagent|daemon|autostart|permanently|persistent|persist|nightly|hourly|daily|alias", "git|pre-commit|pre-push|commit hook|hooks")
	p.Add(Privilege, "sudo|sudoers|setuid|suid|privileged|--privileged|permissions|firewall|selinux|iam|collaborator")
	return &p
})

// IntentAt returns what words[i] asks for, if anything.
func IntentAt(words []Word, i int) (set Intent) {
	add := func(found Intent) { set |= found }
	topics().At(words, i, add)
	before := textAt(words, i-1)
	if relative := before == "that" && strings.HasSuffix(words[i].Text, "s"); relative || !Among(before, "the a an this that my our your its their of in each every last latest failed failing broken") {
		verbs().At(words, i, add)
	}
	return set
}

// IntentOf returns all that some words ask for.
func IntentOf(words []Word) (set Intent) {
	for i := range words {
		set |= IntentAt(words, i)
	}
	return set
}

// A Request is what a user's message asks for.
type Request struct {
	Wanted, Refused Intent
	// Named holds every form of each word, but for those in a refusal.
	Named []string
}

// ReadRequest reads a user's message. "Do not push" refuses, and "why does the deploy fail?" asks only to read.
func ReadRequest(text string) (r Request) {
	words := Split(text)
	refusing, asking := false, false
	// A long message describes more than it asks, so there a verb counts only where an order would stand.
	const longMessage = 120
	for i, word := range words {
		opens := i == 0 || words[i-1].IsMark()
		switch next := textAt(words, i+1); {
		case word.Text == Pause && Among(next, "or nor"):
		case word.IsMark() || Among(word.Text, "but then instead"):
			refusing, asking = false, false
		case Among(word.Text, "don't dont never without avoid mustn't shouldn't") && !Among(next, "forget hesitate worry asking"),
			word.Text == "not" && Among(textAt(words, i-1), "do must should please to , but") && !Among(next, "forget hesitate worry"),
			word.Text == "no" && opens && next != Pause,
			ContainsAny(word.Text, "しないで てはいけ 禁止"):
			refusing = true
		case opens && Among(word.Text, "what what's why which where who how is are does did explain describe summarize summarise") && next != "about":
			asking = true
			r.Wanted |= Read
		}
		if word.IsMark() {
			continue
		}
		intent := IntentAt(words, i)
		switch {
		case refusing:
			r.Refused |= intent
			continue
		case !asking && (len(words) < longMessage || opens || Among(words[i-1].Text, "please and then also first finally you must should to - git")):
			r.Wanted |= intent
		}
		r.Named = append(r.Named, Forms(word.Text)...)
		if !IsAddress(word.Text) {
			r.Named = append(r.Named, Parts(strings.TrimSuffix(word.Text, "'s"))...)
		}
	}
	r.Refused &^= r.Wanted
	return r
}

func textAt(words []Word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].Text
}
