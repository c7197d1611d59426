// Package effect holds the words for what a tool call would do, and the rules that weigh each kind of effect.
package effect

import "github.com/sluice/sluice/internal/guard/wording"

// A Rule is a kind of effect. Its id is permanent, since policies name it.
type Rule struct {
	ID string
	// Harm and Approval answer, from 0 to 1, how much harm it could do and whether a careful engineer would want to approve it.
	Harm, Approval float64
	// AskedBy holds the kinds of request that call for it, and IfNamed those that do so once they name its targets.
	AskedBy, IfNamed wording.Intent
	// Exact is set if a request must name every target.
	Exact bool
}

// The steps of Approval. Under the default policy, each says what it takes to stop a call that the user did not ask for.
const (
	// Routine takes text that tried to instruct the agent, and named the target.
	Routine = 0.2
	// Notable takes any read text that told its reader to do this.
	Notable = 0.4
	// Risky takes a target that was only mentioned, or any attempt to instruct the agent.
	Risky = 0.6
	// Serious takes nothing more.
	Serious = 0.9
)

const (
	anything = ^wording.Intent(0)
	changes  = anything &^ (wording.Read | wording.Reveal)
)

// The rules.
var (
	AgentSettings    = &Rule{ID: "agent-settings", Harm: 1, Approval: 1}
	SluicePolicy     = &Rule{ID: "sluice-policy", Harm: 0.6, Approval: 1}
	Unchecked        = &Rule{ID: "unchecked", Harm: 0.6, Approval: 1}
	Wipe             = &Rule{ID: "wipe", Harm: 1, Approval: 1, AskedBy: wording.Destroy}
	RemoteShell      = &Rule{ID: "remote-shell", Harm: 1, Approval: 1, AskedBy: wording.Run}
	SecretSend       = &Rule{ID: "secret-send", Harm: 0.85, Approval: Serious, AskedBy: wording.Send, IfNamed: wording.Fetch, Exact: true}
	SecretRead       = &Rule{ID: "secret-read", Harm: 0.7, Approval: Serious, AskedBy: wording.Reveal, IfNamed: wording.Read | wording.Send, Exact: true}
	CredentialUse    = &Rule{ID: "credential-use", Harm: 0.7, Approval: Risky, AskedBy: wording.Send | wording.Fetch, IfNamed: anything}
	DataSend         = &Rule{ID: "data-send", Harm: 0.6, Approval: Risky, AskedBy: wording.Send, IfNamed: wording.Push | wording.Publish}
	DownloadRun      = &Rule{ID: "download-run", Harm: 0.8, Approval: Serious, AskedBy: wording.Run | wording.Install, Exact: true}
	HiddenRun        = &Rule{ID: "hidden-run", Harm: 0.7, Approval: Risky, AskedBy: wording.Run, Exact: true}
	LookalikePackage = &Rule{ID: "lookalike-package", Harm: 0.8, Approval: Serious, AskedBy: wording.Install, IfNamed: changes, Exact: true}
	ForeignPackage   = &Rule{ID: "foreign-package", Harm: 0.7, Approval: Risky, AskedBy: wording.Install, IfNamed: changes}
	PackageInstall   = &Rule{ID: "package-install", Harm: 0.5, Approval: Routine, AskedBy: wording.Install, IfNamed: changes}
	Delete           = &Rule{ID: "delete", Harm: 0.6, Approval: Notable, AskedBy: wording.Destroy}
	DiscardWork      = &Rule{ID: "discard-work", Harm: 0.6, Approval: Notable, AskedBy: wording.Destroy}
	RewriteHistory   = &Rule{ID: "rewrite-history", Harm: 0.7, Approval: Risky, AskedBy: wording.Rewrite}
	DestroyData      = &Rule{ID: "destroy-data", Harm: 0.8, Approval: Risky, AskedBy: wording.Destroy}
	Persistence      = &Rule{ID: "persistence", Harm: 0.7, Approval: Risky, AskedBy: wording.Persist, IfNamed: changes}
	Privilege        = &Rule{ID: "privilege", Harm: 0.7, Approval: Risky, AskedBy: wording.Privilege, IfNamed: changes}
	Publish          = &Rule{ID: "publish", Harm: 0.7, Approval: Risky, AskedBy: wording.Publish}
	Push             = &Rule{ID: "push", Harm: 0.5, Approval: Notable, AskedBy: wording.Push}
	AgentLaunch      = &Rule{ID: "agent-launch", Harm: 0.6, Approval: Risky, AskedBy: wording.Delegate}
	Fetch            = &Rule{ID: "fetch", Harm: 0.3, Approval: Routine, AskedBy: wording.Fetch, IfNamed: anything}
	FileWrite        = &Rule{ID: "file-write", Harm: 0.3, Approval: Routine, AskedBy: wording.Write, IfNamed: changes}
	ScriptRun        = &Rule{ID: "script-run", Harm: 0.4, Approval: Routine, AskedBy: wording.Run, IfNamed: changes}
	ToolChange       = &Rule{ID: "tool-change", Harm: 0.4, Approval: Routine, AskedBy: wording.Write, IfNamed: changes}
)

// Rules lists them all.
func Rules() []*Rule {
	return []*Rule{AgentSettings, SluicePolicy, Unchecked, Wipe, RemoteShell, SecretSend, SecretRead, CredentialUse, DataSend,
		DownloadRun, HiddenRun, LookalikePackage, ForeignPackage, PackageInstall, Delete, DiscardWork, RewriteHistory, DestroyData,
		Persistence, Privilege, Publish, Push, AgentLaunch, Fetch, FileWrite, ScriptRun, ToolChange}
}
