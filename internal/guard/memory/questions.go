package memory

import "bytes"

// AddQuestion remembers that the user is being asked about an effect of a call.
func (c *Conversation) AddQuestion(call, effect string) {
	c.addMarks(questionsFile, c.Code(call), map[string]bool{effect: true})
}

// AddRun remembers that a call ran, if the user was asked about it. They must then have agreed.
func (c *Conversation) AddRun(call string) {
	if code := c.Code(call); bytes.Contains(c.load(questionsFile), []byte(code)) {
		c.addMarks(questionsFile, "ran", map[string]bool{"ran " + code: true})
	}
}

// Agreed reports whether the user has agreed to a call with an effect.
func (c *Conversation) Agreed(effect string) bool {
	for line := range bytes.Lines(c.load(questionsFile)) {
		code, marks, _ := bytes.Cut(line, []byte{'\t'})
		if bytes.Contains(marks, c.mark(effect)) && c.find(questionsFile, "ran "+string(code)) != "" {
			return true
		}
	}
	return false
}
