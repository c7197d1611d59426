// Package observe turns the plain acts of a call, such as reading, writing, deleting and sending, into effects.
// Shell commands, scripts and tools all report here, so that an act weighs the same whichever does it. Nothing is ever run.
package observe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/place"
)

// Data is what is known about a word, a stream or a file's content.
type Data struct {
	// Text has place.Unknown for each part that only running the call would tell.
	Text string `json:"text,omitempty"`
	// Secret is the file or variable of credentials that it comes from.
	Secret *effect.Target `json:"secret,omitempty"`
	// Host is where it was downloaded from.
	Host string `json:"host,omitempty"`
	// Oversize is set if the agent wrote it, and it was too long to remember.
	Oversize bool `json:"oversize,omitempty"`
	// Local is set if it comes from this machine's files or programs.
	Local bool `json:"-"`
	// Decoded is set if it came out of a decoder.
	Decoded bool `json:"-"`
	// File is set if it is exactly the content of a file that has not been loaded.
	File string `json:"-"`
}

// Literal returns data that is only text.
func Literal(text string) Data { return Data{Text: text} }

// Opaque returns data of which nothing is known.
func Opaque() Data { return Data{Text: place.Unknown} }

// mostText bounds a value, which a few assignments could otherwise double without end.
const mostText = 32 << 20

// Join puts pieces together, with a separator.
func Join(separator string, pieces ...Data) (all Data) {
	if len(pieces) == 1 {
		return pieces[0]
	}
	var text strings.Builder
	for i, piece := range pieces {
		if i > 0 {
			text.WriteString(separator)
		}
		if text.Len()+len(piece.Text) > mostText {
			piece.Text, piece.Decoded = place.Unknown, true
		}
		text.WriteString(piece.Text)
		all.Secret, all.Host, all.File = cmp.Or(all.Secret, piece.Secret), cmp.Or(all.Host, piece.Host), cmp.Or(all.File, piece.File)
		all.Local, all.Decoded, all.Oversize = all.Local || piece.Local, all.Decoded || piece.Decoded, all.Oversize || piece.Oversize
	}
	if all.Text = text.String(); all.Text != place.Unknown {
		all.File = ""
	}
	return all
}

// Derived returns what a program makes of its inputs: unknown text, from the same origins.
func Derived(inputs ...Data) Data {
	all := Join("", inputs...)
	all.Text, all.File = place.Unknown, ""
	return all
}

// With returns other text from the same origins.
func (d Data) With(text string) Data {
	d.Text, d.File = text, ""
	return d
}

// Known reports whether all of the text is known.
func (d Data) Known() bool { return !strings.Contains(d.Text, place.Unknown) }

// An Observer collects the effects of one call.
type Observer struct {
	*place.Map
	// Cwd is the folder that relative paths start from.
	Cwd    string
	Getenv func(string) string

	Effects []*effect.Effect
	// Written holds what the call would leave in files, by path.
	Written map[string]Data
	// Created holds the files and folders that it would make, as messages show them.
	Created map[string]bool
	past    Past
	steps   int
}

// A Past tells what the conversation's earlier calls left in files.
type Past interface {
	File(path string) (Data, bool)
	// Created takes a path as messages show it.
	Created(shown string) bool
}

// New returns an observer. past may be nil.
func New(places *place.Map, cwd string, getenv func(string) string, past Past) *Observer {
	return &Observer{Map: places, Cwd: places.Resolve(places.Project, cwd), Getenv: getenv, Written: map[string]Data{}, Created: map[string]bool{}, past: past}
}

// Add records an effect, and returns it for details to be added.
func (o *Observer) Add(rule *effect.Rule, what string, targets ...effect.Target) *effect.Effect {
	e := effect.New(rule, what, targets...)
	o.Effects = append(o.Effects, e)
	return e
}

// mostSteps bounds the commands and paths of one call, since loops and functions multiply them.
const mostSteps, bytesPerStep = 50_000, 1024

// Step counts one step of work. Once it returns false, the call is unchecked and the caller should stop.
func (o *Observer) Step() bool { return o.spend(1) }

// StepOver is Step for work on a text, which counts by its length.
func (o *Observer) StepOver(text string) bool { return o.spend(len(text) / bytesPerStep) }

func (o *Observer) spend(steps int) bool {
	if o.steps < mostSteps && o.steps+steps >= mostSteps {
		o.Add(effect.Unchecked, "is too involved to check; split it into smaller calls")
	}
	o.steps += steps
	return o.steps < mostSteps
}

// Foreign observes a script that the agent did not write. Projects' scripts delete, download and deploy as a matter
// of course, so only the gravest of its effects are kept.
func (o *Observer) Foreign(name string, run func()) {
	count, steps := len(o.Effects), o.steps
	run()
	o.steps = min(o.steps, steps+mostSteps/10) // a long script must not use up the steps of the call itself
	if steps < mostSteps && o.steps >= mostSteps {
		o.steps = mostSteps - 1
	}
	kept := slices.DeleteFunc(o.Effects[count:], func(e *effect.Effect) bool {
		e.What += ", in " + o.Show(name)
		return e.Rule.Harm < effect.SecretSend.Harm && e.Rule != effect.SluicePolicy || e.Approval < effect.Serious
	})
	o.Effects = o.Effects[:count+len(kept)]
}

// IsOwn reports whether the agent made a file.
func (o *Observer) IsOwn(name string) bool {
	return o.Created[o.Show(name)] || o.past != nil && o.past.Created(o.Show(name))
}

// left returns what this call or an earlier one left in a file.
func (o *Observer) left(name string) Data {
	content, written := o.Written[name]
	if written {
		return content
	}
	if o.past != nil {
		content, _ = o.past.File(name)
	}
	if content.Text == "" {
		content.Text, content.File = place.Unknown, name
	}
	return content
}

// Path makes a path absolute.
func (o *Observer) Path(name string) string { return o.Resolve(o.Cwd, name) }
