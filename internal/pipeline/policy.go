package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sluice/sluice/internal/baseline"
	"github.com/sluice/sluice/internal/config"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/judge"
	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scope"
)

// An ApprovalRequest asks whether a repository may hide findings. A yes covers its ignore
// comments too, and is remembered until one of its policy files changes.
type ApprovalRequest struct {
	Root string
	// Files are the policy files that can hide findings.
	Files []string
	// IgnoreComments is the number of comments that would suppress a finding. It is set only when Files is empty.
	IgnoreComments int
}

// policy is the repository's policy, as far as it applies, joined with the user's.
type policy struct {
	config.Policy
	memory
	limits          judge.Limits
	asked, approved bool
	scope           *scope.Scope
	gate            gate.Policy
}

func (s *scan) loadPolicy(ctx context.Context) error {
	p := &s.policy
	include, err := glob.ParseAll(s.Include)
	if err != nil {
		return err
	}
	exclude, err := glob.ParseAll(s.Exclude)
	if err != nil {
		return err
	}
	var tree repo.Tree = s.repo
	if s.change != nil && !s.AcceptPolicyChanges {
		tree = s.change.tip
	}
	if *p, err = s.readPolicy(tree); err != nil {
		return err
	}
	s.distrust(ctx)
	p.scope = scope.New(s.repo.Targets,
		scope.Layer{Include: include, Exclude: exclude},
		scope.Layer{Include: p.Config.Include, Exclude: slices.Concat(p.Ignored, p.Config.Exclude)})
	withFlags := func(rules gate.Rules) gate.Rules {
		rules.FailOn = cmp.Or(s.FailOn, rules.FailOn, gate.DefaultFailOn)
		return rules
	}
	p.gate = gate.Policy{
		Rules:           withFlags(p.Config.Rules),
		Deps:            withFlags(p.Config.Deps),
		Artifact:        withFlags(p.Config.Artifact),
		MinConfidence:   cmp.Or(s.MinConfidence, p.Config.MinConfidence, gate.DefaultMinConfidence),
		AllowIncomplete: s.AllowIncomplete,
		RequireApproval: p.Config.RequireApproval,
	}
	p.limits = judge.Limits{MinConfidence: cmp.Or(p.Config.VerdictConfidence, config.DefaultVerdictConfidence), NeverDismiss: p.Config.NeverDismiss}
	return nil
}

// readPolicy reads the policy files of one version of the repository, and those that the user named.
func (s *scan) readPolicy(tree repo.Tree) (p policy, err error) {
	p.Texts = map[string][]byte{}
	if !s.NoConfig {
		own, err := config.Load(tree, s.PolicyFile == "")
		if err != nil {
			return p, err
		}
		p.Policy = *own
	}
	if s.PolicyFile != "" {
		if p.Texts[s.PolicyFile], err = s.readNamed(tree, "policy", s.PolicyFile); err != nil {
			return p, err
		}
		if p.Config, err = config.Parse(s.PolicyFile, p.Texts[s.PolicyFile]); err != nil {
			return p, err
		}
	}
	p.memory, err = s.loadMemory(tree)
	return p, err
}

// distrust asks for approval of whatever can hide a finding, and without it drops all that.
func (s *scan) distrust(ctx context.Context) {
	p := &s.policy
	named := p.Config
	if s.PolicyFile != "" {
		p.Config = config.Config{}
	}
	files := p.Hiding()
	for _, path := range slices.Sorted(maps.Keys(p.hiding)) {
		if !s.vouched(ctx, path, p.hiding[path]) {
			files = append(files, path)
		}
	}
	if len(files) > 0 && !s.approve(ctx, ApprovalRequest{Files: files}) {
		p.Distrust()
		s.unapproved().Files = files
		if slices.Contains(files, ledger.Path) {
			p.ledger = p.ledger.Strict()
		}
		if slices.Contains(files, baseline.Path) {
			p.baseline = nil
		}
	}
	if s.PolicyFile != "" {
		p.Config = named
	}
}

// approve reports whether the repository may hide findings. It asks the user at most once in a run.
func (s *scan) approve(ctx context.Context, request ApprovalRequest) bool {
	p := &s.policy
	if p.asked {
		return p.approved
	}
	// A base's policy has been through review, and a change's own applies only once a maintainer accepts it.
	p.asked, p.approved = true, s.Approved || s.change != nil
	if p.approved {
		return true
	}
	request.Root = s.repo.Root
	var err error
	db := s.store()
	if db != nil {
		p.approved, err = db.Approved(ctx, request.Root, p.Digest)
	}
	if !p.approved && s.AskApproval != nil && ctx.Err() == nil {
		if p.approved = s.AskApproval(request); p.approved && db != nil {
			err = db.Approve(ctx, request.Root, p.Digest)
		}
	}
	if err != nil && ctx.Err() == nil {
		s.warn("approvals cannot be remembered: %v", err)
	}
	return p.approved
}

func (s *scan) unapproved() *run.Unapproved {
	g := &s.record.Result.Summary.Gate
	if g.Unapproved == nil {
		g.Unapproved = &run.Unapproved{}
	}
	return g.Unapproved
}
