package memory

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/sluice/sluice/internal/atomicfile"
	"github.com/sluice/sluice/internal/guard/observe"
)

func (c *Conversation) notePath(name string) string {
	return filepath.Join(c.folder, "file-"+c.name(name))
}

// NoteFile remembers what a call leaves in a file. Its text must be masked.
func (c *Conversation) NoteFile(name string, content observe.Data) {
	if c.err != nil {
		return
	}
	note, err := json.Marshal(content)
	if err == nil {
		err = os.MkdirAll(c.folder, 0o700)
	}
	if err == nil {
		err = atomicfile.Write(c.notePath(name), note, 0o600)
	}
	c.fail(err)
}

// ForgetFile drops the note on a file, if there is one.
func (c *Conversation) ForgetFile(name string) {
	if c.err == nil {
		_ = os.Remove(c.notePath(name)) // a stale note errs on the side of asking
	}
}

// File returns the note on a file. If the file was written after the note, its own text is the truer.
func (c *Conversation) File(name string) (content observe.Data, ok bool) {
	noted, err := os.Stat(c.notePath(name))
	if err != nil || c.err != nil {
		return content, false
	}
	note, err := os.ReadFile(c.notePath(name))
	if err == nil {
		err = json.Unmarshal(note, &content)
	}
	c.fail(err)
	if info, err := os.Stat(name); err == nil && content.Text != "" && !info.ModTime().Before(noted.ModTime()) {
		if text, ok := observe.ScriptText(name); ok {
			content.Text = text
		}
	}
	return content, true
}

// AddCreated remembers that the agent made some files or folders.
func (c *Conversation) AddCreated(names map[string]bool) {
	if len(names) > 0 {
		c.addMarks(createdFile, "agent", names)
	}
}

// Created reports whether the agent made a file or folder.
func (c *Conversation) Created(name string) bool { return c.find(createdFile, name) != "" }

// An Excerpt is a piece of the conversation in words, which only a judge needs.
type Excerpt struct {
	// Source is "" for the user's own message.
	Source string `json:"source,omitempty"`
	Text   string `json:"text"`
}

func excerptsFile(fromUser bool) string {
	if fromUser {
		return "said"
	}
	return "read"
}

// AddExcerpt remembers masked text.
func (c *Conversation) AddExcerpt(excerpt Excerpt) {
	line, err := json.Marshal(excerpt)
	c.fail(err)
	c.add(excerptsFile(excerpt.Source == ""), line)
}

// Excerpts returns the last few of the user's messages, or of the results.
func (c *Conversation) Excerpts(fromUser bool, count int) (excerpts []Excerpt) {
	lines := bytes.Split(c.load(excerptsFile(fromUser)), []byte{'\n'})
	for _, line := range lines[max(len(lines)-count, 0):] {
		var excerpt Excerpt
		if json.Unmarshal(line, &excerpt) == nil {
			excerpts = append(excerpts, excerpt)
		}
	}
	return excerpts
}
