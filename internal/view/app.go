package view

import (
	"encoding/json"
	"time"

	"github.com/sluice/sluice/internal/run"
)

// A Page is one page of the app: its frame, and the Data of its own template.
type Page struct {
	// Base is the path that every address of the app starts with.
	Base string
	// Theme is "light", "dark", or empty for the system's.
	Theme    string
	Title    string
	Projects []Project
	// Project is nil on a page that belongs to none.
	Project *Project
	// Run is the run that the tabs lead to, if the project has one. Older is set when there is a later one.
	Run   *Run
	Older bool
	Tab   string
	Flash *Flash
	Data  any
}

// A Project is a repository in the sidebar.
type Project struct {
	Name, Root, Link string
	// Busy is set while it is being scanned.
	Busy bool
}

// A Flash tells the outcome of the user's last action.
type Flash struct {
	Text    string
	Failure bool
	// Undo is the address that takes back the verdicts on the findings with these IDs.
	Undo string
	IDs  []string
}

// A Problem is a page that says what went wrong, and where to go next.
type Problem struct{ Heading, Text, Link, Label string }

// Actions are what the app adds to a finding's page.
type Actions struct {
	Neighbours
	// Here is the address to come back to, and Fix that of the finding's patch.
	Here, Fix string
	// Models are those that could write a patch, if the finding is Fixable.
	Fixable bool
	Models  []Model
	Patch   *Patch
}

// A Model is a connection that the user can choose.
type Model struct {
	Choice
	// Notices say where the code goes.
	Notices []string
}

// A Patch is the state of a request for a fix.
type Patch struct {
	// Link is its address. While it has neither a Fix nor a Failure, the model is at work.
	Link    string
	Fix     *run.Fix
	Failure string
}

// Lines sets the diff.
func (p *Patch) Lines() []DiffLine { return Diff(p.Fix.Patch) }

// Exact is the patch as JSON, which keeps the line ends that an attribute would lose.
func (p *Patch) Exact() string {
	data, _ := json.Marshal(p.Fix.Patch) // it is a string
	return string(data)
}

// A Start is the page before a scan or triage.
type Start struct {
	// Form holds the settings as the user gave them.
	Form map[string]string
	// Triage is set when SARIF files are judged, and Continuing when an earlier command is repeated.
	Triage, Continuing bool
	// Subjects are the folders or SARIF files, and Flags the settings as the command takes them.
	Subjects []string
	Flags    string
	Models   Menu
	// Failure says why the settings are of no use.
	Failure string

	// Model is empty if there is none. Queued is set for the user's own coding agent.
	Model, Profile string
	Queued         bool
	Notices        []string
	// Dependencies is set when they are checked, and Host when a service is asked about them.
	Dependencies  bool
	Host          string
	Budget        float64
	Minutes       string
	Tokens, Areas int
	// Estimate is the address of the estimate.
	Estimate string

	// Approval is set when the repository's policy waits for one.
	Approval *Approval
}

// An Approval is a policy to read and approve.
type Approval struct {
	Digest string
	Files  []Text
	// Comments counts the ignore comments that wait too.
	Comments int
}

// A Text is a whole file.
type Text struct{ Path, Text string }

// A Progress is the state of a run that goes on.
type Progress struct {
	Link    string
	Steps   []Step
	Elapsed string
	// Latest is the last event of the current step.
	Latest run.Progress
	// Model is set when one takes part, with what it has used and may use.
	Model            bool
	Tokens           int
	CostUSD, Budget  float64
	Stopping, Triage bool
	Notices          []string
}

// Left is the time that the current step should still take, or empty.
func (p *Progress) Left() string {
	if p.Latest.Left < time.Second {
		return ""
	}
	return Elapsed(p.Latest.Left)
}

// A Step is one phase of a run. Its State is "done", "now" or "later".
type Step struct {
	Phase run.Phase
	State string
}

// An Estimate is what a model would be asked.
type Estimate struct{ *run.Plan }

// Open counts the areas whose answers are not in the store.
func (e *Estimate) Open() (n int) {
	for _, area := range e.Areas {
		if !area.Stored {
			n++
		}
	}
	return n
}
