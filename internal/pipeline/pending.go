package pipeline

import (
	"context"
	"errors"

	"github.com/sluice/sluice/internal/excerpt"
)

// A Pending is a repository's policy, for a user to read before approving it.
type Pending struct {
	// Files are those that can hide findings and are not approved. There may be none, and still ignore comments to approve.
	Files []PolicyFile
	// Digest stands for the policy as it was read.
	Digest string
}

// A PolicyFile is one file's text, with secrets masked.
type PolicyFile struct{ Path, Text string }

// Unapproved reads the policy that a scan with these options would ask about. It returns nil if that is approved.
func Unapproved(ctx context.Context, options Options) (pending *Pending, err error) {
	s := newScan(options)
	s.AskApproval = func(request ApprovalRequest) bool {
		pending = &Pending{Digest: s.policy.Digest}
		for _, path := range request.Files {
			text, kept := s.policy.hiding[path]
			if !kept {
				text = s.policy.Texts[path]
			}
			pending.Files = append(pending.Files, PolicyFile{path, excerpt.Mask(path, string(text))})
		}
		return false
	}
	err = s.within(ctx, func(ctx context.Context) error {
		if err := s.loadPolicy(ctx); err != nil {
			return err
		}
		s.approve(ctx, ApprovalRequest{})
		return nil
	})
	return pending, err
}

// Approve remembers the user's yes to a Pending policy, unless the policy has changed since it was read.
func Approve(ctx context.Context, options Options, digest string) error {
	s := newScan(options)
	s.AskApproval = func(ApprovalRequest) bool { return s.policy.Digest == digest }
	return s.within(ctx, func(ctx context.Context) error {
		if err := s.loadPolicy(ctx); err != nil {
			return err
		}
		if !s.approve(ctx, ApprovalRequest{}) {
			return errors.New("the policy changed while you were reading it; read it again")
		}
		return nil
	})
}
