package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sluice/sluice/internal/config"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/glob"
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
	asked, approved bool
	scope           *scope.Scope
	gate            gate.Policy
}

func (s *scan) loadPolicy(ctx context.Context) error {
	p := &s.policy
	if s.FailOn < 0 || s.FailOn > gate.Never || s.MinConfidence < 0 || s.MinConfidence > finding.ConfidenceHigh {
		return fmt.Errorf("FailOn %d or MinConfidence %d is out of range; use the named constants", int(s.FailOn), int(s.MinConfidence))
	}
	include, err := glob.ParseAll(s.Include)
	if err != nil {
		return err
	}
	exclude, err := glob.ParseAll(s.Exclude)
	if err != nil {
		return err
	}
	var named config.Config
	if s.PolicyFile != "" {
		if named, err = config.LoadFile(s.PolicyFile); err != nil {
			return err
		}
	}
	if !s.NoConfig {
		own, err := config.Load(s.repo, s.PolicyFile == "")
		if err != nil {
			return err
		}
		p.Policy = *own
		if files := p.Hiding(); len(files) > 0 && !s.approve(ctx, ApprovalRequest{Files: files}) {
			p.Distrust()
			s.unapproved().Files = files
		}
	}
	if s.PolicyFile != "" {
		p.Config = named
	}
	p.scope = scope.New(s.repo.Targets,
		scope.Layer{Include: include, Exclude: exclude},
		scope.Layer{Include: p.Config.Include, Exclude: slices.Concat(p.Ignored, p.Config.Exclude)})
	p.gate = gate.Policy{
		FailOn:          cmp.Or(s.FailOn, p.Config.FailOn, gate.DefaultFailOn),
		MinConfidence:   cmp.Or(s.MinConfidence, p.Config.MinConfidence, gate.DefaultMinConfidence),
		AllowIncomplete: s.AllowIncomplete,
	}
	return nil
}

// approve reports whether the repository may hide findings. It asks the user at most once in a run.
func (s *scan) approve(ctx context.Context, request ApprovalRequest) bool {
	p := &s.policy
	if p.asked {
		return p.approved
	}
	p.asked, p.approved = true, s.Approved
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
