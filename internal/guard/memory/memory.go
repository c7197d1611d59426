// Package memory keeps what the guard knows about one conversation, between the processes that its hooks start.
//
// Words are kept as short salted hashes, which tell only whether a given word was seen. Files only
// grow, by one write for each event, so parallel hooks need no lock and none can hold another up.
package memory

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Conversation is the memory of one.
type Conversation struct {
	id, folder string
	loaded     map[string][]byte
	err        error
}

// The files of a conversation. Each line is a label, a tab, and marks.
const (
	requestsFile     = "requests"
	instructionsFile = "instructions"
	mentionsFile     = "mentions"
	questionsFile    = "questions"
	createdFile      = "created"
)

const (
	markSize = 6
	// largestFile is some hundred times what a long conversation needs.
	largestFile = 64 << 20
)

// Open returns the memory of a conversation, kept under the guard's state folder. It touches no file yet.
func Open(state, id string) *Conversation {
	c := &Conversation{id: id, loaded: map[string][]byte{}}
	c.folder = filepath.Join(state, "conversations", c.name(""))
	if state == "" {
		c.err = errors.New("there is no home folder; set SLUICE_STATE_DIR")
	}
	return c
}

// Err returns why the memory cannot be relied on, if a read or a write has failed.
func (c *Conversation) Err() error { return c.err }

func (c *Conversation) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *Conversation) hash(text string) [sha256.Size]byte {
	return sha256.Sum256([]byte(c.id + "\x00" + text))
}

func (c *Conversation) name(text string) string {
	sum := c.hash(text)
	return hex.EncodeToString(sum[:12])
}

// Code returns a short word that stands for a text within this conversation.
func (c *Conversation) Code(text string) string { return c.name("code " + text)[:8] }

func (c *Conversation) mark(key string) []byte {
	sum := c.hash(key)
	return bytes.ReplaceAll(sum[:markSize], []byte{'\n'}, []byte{0})
}

func (c *Conversation) open(file string) *os.File {
	if c.err != nil {
		return nil
	}
	const flags = os.O_RDWR | os.O_APPEND | os.O_CREATE
	f, err := os.OpenFile(filepath.Join(c.folder, file), flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(c.folder, 0o700); err == nil {
			f, err = os.OpenFile(filepath.Join(c.folder, file), flags, 0o600)
		}
	}
	c.fail(err)
	return f
}

// add writes one line. It starts with the line end, so that a write which was cut short spoils no other.
func (c *Conversation) add(file string, line []byte) {
	if f := c.open(file); f != nil {
		_, err := f.Write(append([]byte{'\n'}, line...))
		c.fail(errors.Join(err, f.Close()))
	}
}

func (c *Conversation) addMarks(file, label string, keys map[string]bool) {
	line := []byte(strings.Join(strings.Fields(label), " ") + "\t")
	for key := range keys {
		line = append(line, c.mark(key)...)
	}
	c.add(file, line)
}

// load opens a file for writing too, since one that could not be written may lack what matters.
func (c *Conversation) load(file string) []byte {
	content, ok := c.loaded[file]
	if ok {
		return content
	}
	if f := c.open(file); f != nil {
		defer f.Close()
		info, err := f.Stat()
		if err == nil && (info.Size() > largestFile || !info.Mode().IsRegular()) {
			err = fmt.Errorf("%s is damaged or over %d MB; start a new conversation", f.Name(), largestFile>>20)
		}
		if err == nil {
			content = make([]byte, info.Size())
			_, err = io.ReadFull(f, content)
		}
		c.fail(err)
	}
	c.loaded[file] = content
	return content
}

// find returns the label of the first line that has one of some keys, or "".
func (c *Conversation) find(file string, keys ...string) string {
	content := c.load(file)
	for _, key := range keys {
		if at := bytes.Index(content, c.mark(key)); at >= 0 {
			label, _, _ := bytes.Cut(content[bytes.LastIndexByte(content[:at], '\n')+1:], []byte{'\t'})
			return string(label)
		}
	}
	return ""
}

// Prune deletes the conversations that have been idle for longer than keep. It looks at most once a day.
func Prune(state string, keep time.Duration) {
	stamp := filepath.Join(state, "pruned")
	if info, err := os.Stat(stamp); state == "" || err == nil && time.Since(info.ModTime()) < 24*time.Hour || os.WriteFile(stamp, []byte{'\n'}, 0o600) != nil {
		return
	}
	entries, _ := os.ReadDir(filepath.Join(state, "conversations")) // what cannot be listed or deleted is tried again tomorrow
	for _, entry := range entries {
		folder, active := filepath.Join(state, "conversations", entry.Name()), false
		for _, name := range []string{".", requestsFile, mentionsFile} {
			info, err := os.Stat(filepath.Join(folder, name))
			active = active || err == nil && time.Since(info.ModTime()) < keep
		}
		if !active {
			_ = os.RemoveAll(folder)
		}
	}
}
