package workflow

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/finding"
)

// called is the trigger of a reusable workflow. It stands for a composite action's too: the event may be any.
const called = "workflow_call"

// An exposure is free text that outsiders write, with the triggers that deliver it and how much its injection gives them.
type exposure struct {
	events, fields string
	severity       finding.Severity
}

const (
	issueText = "event.issue.title event.issue.body event.changes.title.from event.changes.body.from"
	pullText  = "event.pull_request.title event.pull_request.body event.pull_request.head.ref event.pull_request.head.label " +
		"event.pull_request.head.repo.default_branch event.pull_request.head.repo.description event.pull_request.head.repo.homepage " +
		"event.changes.title.from event.changes.body.from"
)

// exposures lists the worst first. Logins, repository names, numbers and hashes hold no special characters,
// and only people with write access choose labels, tags, releases and the inputs of a manual run.
var exposures = [...]exposure{
	{"issues issue_comment", issueText, finding.SeverityCritical},
	{"issue_comment discussion_comment commit_comment", "event.comment.body", finding.SeverityCritical},
	{"discussion discussion_comment", "event.discussion.title event.discussion.body", finding.SeverityCritical},
	{"pull_request_target", pullText + " head_ref", finding.SeverityCritical},
	{"workflow_run", "event.workflow_run.head_branch event.workflow_run.display_title event.workflow_run.head_repository.description " +
		"event.workflow_run.head_commit.message event.workflow_run.head_commit.author.name event.workflow_run.head_commit.author.email " +
		"event.workflow_run.head_commit.committer.name event.workflow_run.head_commit.committer.email", finding.SeverityCritical},
	{"fork", "event.forkee.description event.forkee.homepage event.forkee.default_branch", finding.SeverityCritical},
	// Anyone may review a pull request from one of the repository's own branches, whose runs have secrets.
	{"pull_request_review", "event.review.body", finding.SeverityHigh},
	{"pull_request_review_comment", "event.comment.body", finding.SeverityHigh},
	// The wiki may be closed to outsiders, and a commit must be merged first.
	{"gollum", "event.pages.[].page_name event.pages.[].title", finding.SeverityMedium},
	{"push", "event.head_commit.message event.head_commit.author.name event.head_commit.author.email event.head_commit.committer.name " +
		"event.head_commit.committer.email event.commits.[].message event.commits.[].author.name event.commits.[].author.email " +
		"event.commits.[].committer.name event.commits.[].committer.email", finding.SeverityMedium},
	// A fork's run has no secrets, and its author could as well edit the workflow.
	{"pull_request pull_request_review pull_request_review_comment", pullText, finding.SeverityLow},
	{"pull_request", "head_ref", finding.SeverityLow},
}

// rank returns how bad it is to run a field under some triggers, or zero. whole says that the fields below it count too.
func rank(field string, whole bool, events []string) (severity finding.Severity, confidence finding.Confidence) {
	field = strings.TrimPrefix(field+".", "github.")
	for _, e := range exposures {
		if !slices.ContainsFunc(strings.Fields(e.fields), func(free string) bool { return free+"." == field || whole && strings.HasPrefix(free, field) }) {
			continue
		}
		if slices.ContainsFunc(strings.Fields(e.events), func(event string) bool { return slices.Contains(events, event) }) && e.severity >= severity {
			return e.severity, finding.ConfidenceHigh
		}
		if severity == 0 && slices.Contains(events, called) {
			// Most callers handle a pull request under the trigger that gives it nothing.
			if severity, confidence = min(e.severity, finding.SeverityHigh), finding.ConfidenceMedium; strings.HasPrefix(e.events, "pull_request_target") {
				severity = finding.SeverityMedium
			}
		}
	}
	return severity, confidence
}

// A gate is what stands between an outsider and a job. Conditions are recognised, not proved.
type gate uint8

const (
	// approval: a maintainer lets the change run, which vouches for its code but not for text that can be edited.
	approval gate = iota + 1
	// membership: it runs only for certain people, or for the repository's own branches.
	membership
)

func lazily(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	testsMembership = lazily(`(?i)author_association\s*(==|\))|(actor|\.login|\.full_name|\.owner\.id|user\.id)\s*==|==\s*[\w.]+(actor|\.login|\.full_name)|` +
		`,\s*github\.[\w.]*(actor|login)\s*\)|![\w.\s]+\.fork\b|\.fork\s*(==\s*false|!=\s*true)|workflow_run\.event\s*(==\s*'(push|release|schedule)|!=\s*'pull_request')`)
	testsApproval = lazily(`(?i)(^|[^!])contains\(\s*[\w.]+\.labels\b|label\.name\s*==|\.merged\b|review\.state\s*==`)
	testsEvent    = lazily(`(?i)github\.event_name\s*([=!])=\s*'(\w+)'`)
)

func gateOf(condition string) gate {
	switch {
	case condition == "":
	case testsMembership().MatchString(condition):
		return membership
	case testsApproval().MatchString(condition):
		return approval
	}
	return 0
}

// narrow returns the triggers under which a condition can hold.
func narrow(events []string, condition string) []string {
	if condition == "" || strings.Contains(condition, "||") || strings.Contains(condition, "!(") {
		return events
	}
	for _, test := range testsEvent().FindAllStringSubmatch(condition, -1) {
		if test[1] == "=" && slices.Contains(events, called) {
			events = []string{test[2]}
		}
		events = slices.DeleteFunc(slices.Clone(events), func(event string) bool { return (event == test[2]) != (test[1] == "=") })
	}
	return events
}
