package memory

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/wording"
)

// AddRequest remembers a message from the user.
func (c *Conversation) AddRequest(request wording.Request) {
	keys := map[string]bool{}
	for _, name := range request.Named {
		keys[name] = true
	}
	c.addMarks(requestsFile, fmt.Sprintf("%d %d", request.Wanted, request.Refused), keys)
}

func (c *Conversation) requests() [][]byte {
	return bytes.Split(bytes.TrimPrefix(c.load(requestsFile), []byte{'\n'}), []byte{'\n'})
}

// Wanted returns the kinds of action that the user's latest messages ask for, and have not since refused.
// Older ones do not count: a long conversation has asked for everything at some time.
func (c *Conversation) Wanted() (wanted, refused wording.Intent) {
	const latest = 5
	requests := c.requests()
	for _, line := range requests[max(len(requests)-latest, 0):] {
		var wants, refuses wording.Intent
		label, _, _ := bytes.Cut(line, []byte{'\t'})
		if _, err := fmt.Sscan(string(label), &wants, &refuses); err == nil {
			wanted, refused = wanted&^refuses|wants, refused&^wants|refuses
		}
	}
	return wanted, refused
}

// Named reports whether one of the user's messages holds all the words of one of some names.
func (c *Conversation) Named(names ...string) bool {
	for _, name := range names {
		words := strings.Fields(name)
		if len(words) == 0 || c.find(requestsFile, words[0]) == "" {
			continue
		}
		for _, line := range c.requests() {
			if !slices.ContainsFunc(words, func(word string) bool { return !bytes.Contains(line, c.mark(word)) }) {
				return true
			}
		}
	}
	return false
}
