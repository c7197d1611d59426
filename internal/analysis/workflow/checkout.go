package workflow

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A checkout puts a pull request's code on a privileged runner.
type checkout struct {
	// trace ends at the checkout.
	trace   []finding.Step
	subject string
	folder  string
	// doubtful: a gate or the action itself probably stops it.
	doubtful bool
	// replaced: trusted code has taken its place.
	replaced bool
	runAt    *finding.Location
}

// The fields that name a pull request's code. A branch's name alone is looked up in the trusted repository, so it is not one.
const (
	headCommits = "event.pull_request.head.sha event.pull_request.merge_commit_sha event.after event.workflow_run.head_sha event.workflow_run.head_commit.id"
	headRepos   = "event.pull_request.head.repo.full_name event.pull_request.head.repo.clone_url event.workflow_run.head_repository.full_name"
	pullNumbers = "event.number event.pull_request.number event.workflow_run.pull_requests.[].number"
)

// firstRefusingVersion is the major version from which every actions/checkout refuses a fork's code unless it is told not to.
const firstRefusingVersion = 7

var (
	checksOut = lazily(`\bgh pr checkout\b.*|\bgit (?:checkout|switch|merge|pull|reset|clone|worktree add)\b.*`)
	fetches   = lazily(`\bgit fetch\b.*\bpull/.*`)
	// runsCode finds the commands that take code or commands from the folder they run in.
	runsCode = lazily(`(?m)(?:^|[;&|(]|\b(?:sudo|then|do|time|xvfb-run) )[ \t]*(?:\w+=\S* +)*((?:\.{1,2}/[\w.]|(?:ba|z)?sh +[\w.]|source +[\w.]|` +
		`(?:python3?|node|ruby|perl|php|deno|tsx|pwsh) +(?:[\w.]|-m )|pip3? +install\b.*(?: -[re] | \.)|go +(?:run|test|generate)\b|` +
		`npm +(?:ci|i|install|test|run|start|exec|publish|pack)(?: *$| +[^-]| +-[^g])|docker[ -](?:build|compose)|` +
		`(?:npx|yarn|pnpm|bun|make|cmake|mvn|gradle|ant|sbt|cargo|bundle|rake|composer|dotnet|tox|nox|pytest|poetry|uv|pipenv|pre-commit|bazel|` +
		`terraform|mkdocs|sphinx-build|eslint|just|task|mix|swift|flutter)(?: |$)).*)`)
	buildsCode = lazily(`^(?:\./|docker/build-push-action|gradle/gradle-build-action|github/codeql-action/autobuild|pre-commit/action|cypress-io/github-action|` +
		`goreleaser/goreleaser-action|bahmutov/npm-install|actions/jekyll-build-pages|ramsey/composer-install)`)
)

func firstOf(data []datum, fields string) []finding.Step {
	for _, d := range data {
		if slices.Contains(strings.Fields(fields), strings.TrimPrefix(d.field, "github.")) {
			return d.trace
		}
	}
	return nil
}

// followCheckouts notes whether a step checks a pull request out, or runs one that is checked out.
func (c *checker) followCheckouts(j *job, step *yaml.Node, here context) {
	if !slices.Contains(here.events, "pull_request_target") && !slices.Contains(here.events, "workflow_run") {
		return
	}
	if action, version := c.action(step); action == "actions/checkout" {
		c.checkOutByAction(j, c.get(step, "with"), version, here)
		return
	}
	script := c.text(c.get(step, "run"))
	for _, co := range j.checkouts {
		c.noteRun(j, co, step, script)
	}
	if at := checksOut().FindStringIndex(script); at != nil {
		if co := c.checkOutByCommand(step, script[at[0]:at[1]], fetches().FindString(script[:at[0]]), here); co != nil {
			j.checkouts = append(j.checkouts, co)
			c.noteRun(j, co, step, script[at[0]:])
		}
	}
}

func (c *checker) checkOutByAction(j *job, with *yaml.Node, version string, here context) {
	folder := path.Clean(c.text(c.get(with, "path")))
	c.budget -= len(j.checkouts)
	for _, co := range j.checkouts {
		co.replaced = co.replaced || co.folder == folder
	}
	for _, input := range [...]string{"ref", "repository"} {
		value, fields := c.get(with, input), headCommits+" "+headRepos
		if strings.Contains(c.text(value), "pull/") {
			fields += " " + pullNumbers
		}
		trace := firstOf(c.kept(here.variables, input, value), fields)
		if trace == nil {
			continue
		}
		major, _, _ := strings.Cut(version, ".")
		number, _ := strconv.Atoi(strings.TrimPrefix(major, "v"))
		refuses := number >= firstRefusingVersion && cmp.Or(c.text(c.get(with, "allow-unsafe-pr-checkout")), "false") == "false"
		j.checkouts = append(j.checkouts, &checkout{trace: trace, subject: "actions/checkout", folder: folder, doubtful: refuses || here.gate != 0})
		return
	}
}

func (c *checker) checkOutByCommand(step *yaml.Node, command, fetch string, here context) *checkout {
	script, words, fields := c.get(step, "run"), fetch+" "+command, headCommits+" "+headRepos
	if strings.Contains(words, "pull/") || strings.HasPrefix(command, "gh ") {
		fields += " " + pullNumbers
	}
	data := shellData(here.variables, words)
	for _, e := range c.expressions(script) {
		if c.budget -= len(words); c.budget >= 0 && strings.Contains(words, e.source) {
			data = append(data, c.evaluate(here.variables, e)...)
		}
	}
	subject := strings.Join(strings.Fields(command)[:2], " ")
	trace := firstOf(through(data, finding.Step{Kind: finding.StepCall, Location: c.find(script, command), Subject: subject}), fields)
	if trace == nil {
		return nil
	}
	return &checkout{trace: trace, subject: subject, folder: ".", doubtful: here.gate != 0}
}

func (c *checker) noteRun(j *job, co *checkout, step *yaml.Node, script string) {
	if c.budget -= 1 + len(script); co.runAt != nil || co.replaced || c.budget < 0 {
		return
	}
	if co.folder != "." && !strings.Contains(c.allText(step)+c.allText(c.get(j.node, "defaults")), co.folder) {
		return
	}
	var at finding.Location
	if uses := c.get(step, "uses"); buildsCode().MatchString(c.text(uses)) {
		at = c.find(uses, c.text(uses))
	} else if match := runsCode().FindStringSubmatch(script); match != nil {
		at = c.find(c.get(step, "run"), match[1])
	} else {
		return
	}
	co.runAt = &at
}

// isHarmless reports whether a job names no secret and has a token that cannot write.
func (c *checker) isHarmless(root, job *yaml.Node) bool {
	permissions := cmp.Or(c.get(job, "permissions"), c.get(root, "permissions"))
	text := strings.ReplaceAll(c.allText(job)+c.allText(c.get(root, "env")), "secrets.GITHUB_TOKEN", "")
	return permissions != nil && !strings.Contains(c.allText(permissions), "write") && !strings.Contains(text, "secrets")
}

func (c *checker) reportCheckout(j *job, co *checkout) {
	f := finding.Finding{
		Rule: rule.UntrustedCheckout, Severity: finding.SeverityCritical, Confidence: finding.ConfidenceHigh,
		Location: co.trace[len(co.trace)-1].Location, Subject: co.subject,
	}
	// It can still poison the cache that the default branch's runs share.
	if j.harmless || co.runAt == nil {
		f.Severity = finding.SeverityMedium
	}
	sink := f.Location
	if co.runAt != nil {
		sink = *co.runAt
	} else {
		f.Confidence = finding.ConfidenceLow
	}
	onlyLabelled := slices.Equal(c.names(c.get(c.on, "pull_request_target", "types")), []string{"labeled"}) && !slices.Contains(j.events, "workflow_run")
	if co.doubtful || onlyLabelled {
		f.Confidence, f.Doubts = finding.ConfidenceLow, append(f.Doubts, finding.DoubtWeakCheck)
	}
	f.Trace = append(slices.Clip(co.trace), finding.Step{Kind: finding.StepSink, Location: sink, Subject: co.subject})
	c.report(j, f)
}
