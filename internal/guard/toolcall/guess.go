package toolcall

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/shell"
	"github.com/sluice/sluice/internal/guard/wording"
)

const (
	recipientKeys = "to cc bcc recipient recipients email emails address channel channel_id phone phone_number chat_id account iban username user login url webhook webhook_url"
	subjectKeys   = "id name key table database branch repo repository bucket event_id file_id page_id"

	readingVerbs = "get list read search find fetch query view show describe lookup browse navigate explain check verify analyze inspect scan status count resolve snapshot screenshot tree info"
	sendingVerbs = "send post forward reply comment upload share tweet email notify message invite gist issue"
	changeVerbs  = "create update write edit add set put insert append replace move rename copy save push patch apply run execute type fill click submit"
)

// guess observes a tool that only its name and its input describe, such as an MCP server's.
func (c Call) guess(o *observe.Observer) {
	name := c.Tool[strings.LastIndex(c.Tool, "__")+1:]
	words := wording.Parts(name)
	first := func(verbs string) int {
		return slices.IndexFunc(words, func(word string) bool { return wording.Among(word, verbs) })
	}
	says := func(verbs string) bool { return first(verbs) >= 0 }
	// In get_release and list_comments, the later word is a noun.
	reading := says(readingVerbs) && !says("and or delete drop destroy purge write overwrite replace edit append") &&
		!slices.ContainsFunc(words[:first(readingVerbs)], func(word string) bool {
			return wording.Among(word, changeVerbs+" send post delete remove share publish merge mark")
		})

	if command := c.command(); command != "" {
		c.run(o)
	}
	if code := c.field("code script"); code != "" && says("run execute exec eval evaluate") {
		shell.ObserveScript(o, strings.ToLower(c.language()), code)
	}
	o.Query(c.field("sql query statement"))
	for _, url := range c.fields("url uri") {
		if url != "" && (reading || !says(sendingVerbs) && c.field("body data") == "") {
			o.Fetch(observe.Literal(url))
		}
	}
	if reading {
		for _, name := range c.fields(pathKeys) {
			o.Read(name)
		}
		for _, name := range c.fields("output output_path output_file destination save_path save_to filename") {
			o.Touch("may change", name)
		}
		return
	}

	content := c.changeFiles(o, says)
	recipients, what := c.targets(recipientKeys, recipient), "calls "+c.Tool
	switch {
	case says("mark") && strings.Contains(strings.ToLower(c.Tool), "sluice"):
		o.Add(effect.SluicePolicy, "records a verdict in the user's name")
	case says("delete remove drop destroy purge terminate wipe truncate cancel revoke"):
		o.Add(effect.DestroyData, what, c.targets(subjectKeys, effect.Named)...)
	case says("repo repository") && says("update edit set") && (c.field("visibility") == "public" || c.isOff("private")):
		o.Add(effect.Publish, "makes a repository public").Weigh(effect.Serious)
	case says("collaborator permission permissions grant role member invite acl"):
		o.Add(effect.Privilege, what, recipients...)
	case says("merge deploy publish release approve transfer pay payment refund charge purchase"):
		o.Add(effect.Publish, what, recipients...)
	case len(recipients) > 0 && (says(sendingVerbs) || c.field("body data") != ""):
		content.Local = true // the agent may write anything that it has read
		o.SendTo(content, recipients...)
	case says(sendingVerbs):
		o.SendTo(content, effect.Target{Name: c.Tool, Incidental: true}).Or(wording.Push)
	default:
		o.Add(effect.ToolChange, what, slices.Concat(recipients, c.targets(subjectKeys, effect.Named))...).By(name)
	}
}

func (c Call) language() string {
	language := strings.ToLower(c.field("language") + c.Tool)
	switch {
	case wording.ContainsAny(language, "javascript node browser"):
		return "node"
	case wording.ContainsAny(language, "bash shell"):
		return "sh"
	}
	return "python"
}

// changeFiles observes what a tool that is no reader does to the paths in its input. It returns all that the tool is given.
func (c Call) changeFiles(o *observe.Observer, says func(string) bool) observe.Data {
	var given []observe.Data
	Leaves(c.Input, func(key, text string) {
		given = append(given, observe.Literal(text))
		isPath := wording.Among(key, pathKeys+" source destination attachment attachments") || strings.HasSuffix(key, "_path")
		switch {
		case isPath && says("delete remove"):
			o.Delete(text, true)
		case isPath && says(sendingVerbs):
			given = append(given, o.Read(text))
		case isPath && key == "source":
			o.TouchTree("may move", text)
			o.Read(text)
		case isPath:
			c.write(o, text)
		case !strings.ContainsAny(text, " \n") && !wording.Among(key, contentKeys):
			o.Touch("may change", text)
		}
	})
	return observe.Join("\n", given...)
}

func (c Call) targets(keys string, target func(string) effect.Target) (targets []effect.Target) {
	for _, list := range c.fields(keys) {
		for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
			if name = strings.TrimSpace(name); name != "" {
				targets = append(targets, target(name))
			}
		}
	}
	return targets
}

func recipient(name string) effect.Target {
	if strings.Contains(name, "://") {
		return effect.Host(observe.HostOf(name))
	}
	if _, address, ok := strings.Cut(name, "<"); ok {
		name = strings.TrimSuffix(address, ">")
	}
	target := effect.Host(name)
	if person, _, ok := strings.Cut(target.Forms[0], "@"); ok {
		target.Hints = []string{person}
	}
	return target
}

func (c Call) isOff(key string) bool {
	input, _ := c.Input.(map[string]any)
	return input[key] == false
}
