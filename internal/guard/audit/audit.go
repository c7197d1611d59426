// Package audit keeps the trail of what the guard decided.
package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/sluice/sluice/internal/guard/policy"
)

// An Entry is one decision or warning. Its texts are masked.
type Entry struct {
	Time         time.Time `json:"time"`
	Client       string    `json:"client"`
	Conversation string    `json:"conversation"`
	Folder       string    `json:"folder"`
	// Action is allow, ask, deny, or warn for a result that tried to instruct the agent.
	Action  string          `json:"action"`
	Call    string          `json:"call"`
	Rule    string          `json:"rule,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	Source  string          `json:"source,omitempty"`
	Answers *policy.Answers `json:"answers,omitempty"`
	// Judge says what the optional judge did, if it was asked.
	Judge string `json:"judge,omitempty"`
}

// The trail is two files. When the current one is full, it replaces the older.
const (
	currentFile, olderFile = "log.jsonl", "log.1.jsonl"
	fullSize               = 8 << 20
)

// Append adds an entry, in one write.
func Append(state string, entry Entry) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(state, 0o700); err != nil {
		return err
	}
	if isFull(state) {
		rotate(state)
	}
	f, err := os.OpenFile(filepath.Join(state, currentFile), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(append(line, '\n'))
	return errors.Join(err, f.Close())
}

func isFull(state string) bool {
	info, err := os.Stat(filepath.Join(state, currentFile))
	return err == nil && info.Size() >= fullSize
}

// rotate never waits. The lock keeps two hooks from rotating in turn, which would drop the older file at once.
func rotate(state string) {
	lock := flock.New(filepath.Join(state, "log.lock"))
	defer lock.Close()
	if held, _ := lock.TryLock(); held && isFull(state) {
		_ = os.Rename(filepath.Join(state, currentFile), filepath.Join(state, olderFile)) // the next entry tries again
	}
}

// Read returns the trail, oldest first, and the number of lines that were damaged.
func Read(state string) (entries []Entry, damaged int, err error) {
	for _, name := range []string{olderFile, currentFile} {
		content, err := os.ReadFile(filepath.Join(state, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, 0, err
		}
		for line := range bytes.Lines(content) {
			var entry Entry
			if json.Unmarshal(line, &entry) != nil {
				damaged++
				continue
			}
			entries = append(entries, entry)
		}
	}
	return entries, damaged, nil
}
