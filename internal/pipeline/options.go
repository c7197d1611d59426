package pipeline

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/scanner"
)

// Options are those of the public package, which describes them. It converts one to the other, so the compiler keeps them alike.
type Options struct {
	Paths               []string
	Include             []string
	Exclude             []string
	Stages              []run.Stage
	Artifact            string
	Advisories          Advisories
	FailOn              finding.Severity
	MinConfidence       finding.Confidence
	AllowIncomplete     bool
	With                []string
	Offline             bool
	TriagedSARIF        bool
	Diff                string
	AcceptPolicyChanges bool
	BaseSARIF           []string
	BaselineFile        string
	WriteBaseline       string
	Record              bool
	Shard               run.Shard
	Review              *Review
	PolicyFile          string
	NoConfig            bool
	Approved            bool
	AskApproval         func(ApprovalRequest) bool
	StateDir            string
	NoHistory           bool
	CacheDir            string
	Outputs             []string
	OnEvent             func(run.Event)
}

// Advisories says where to find advisories. With neither a database nor a URL, a stage that needs them asks OSV's own API.
type Advisories struct {
	// Dir is the folder of the local database. It need not hold one.
	Dir string
	// URL is a mirror of OSV's API, which is asked when there is no local database.
	URL string
}

// check refuses options that make no sense together.
func (s *scan) check() error {
	for _, name := range s.With {
		if known, err := scanner.Parse(name); err != nil || known != name {
			return fmt.Errorf("unknown scanner %q; use semgrep or opengrep", name)
		}
	}
	triage, sharded := s.sarifFiles != nil, s.Shard != run.Shard{}
	switch {
	case s.FailOn < 0 || s.FailOn > gate.Never || s.MinConfidence < 0 || s.MinConfidence > finding.ConfidenceHigh:
		return fmt.Errorf("FailOn %d or MinConfidence %d is out of range; use the named constants", int(s.FailOn), int(s.MinConfidence))
	case sharded && !s.Shard.Valid():
		return fmt.Errorf("there is no shard %s; count from 1", s.Shard)
	case triage && (len(s.sarifFiles) == 0 || len(s.Paths) > 1):
		return errors.New("a triage takes one or more SARIF files, and at most one folder")
	case s.Diff == "" && (s.AcceptPolicyChanges || len(s.BaseSARIF) > 0):
		return errors.New("--accept-policy-changes and --base-sarif are about a change; add --diff BASE")
	case !triage && len(s.With) == 0 && (s.TriagedSARIF || len(s.BaseSARIF) > 0):
		return errors.New("--triaged-sarif and --base-sarif are about another scanner; add --with semgrep, or use sluice triage")
	case s.WriteBaseline != "" && (sharded || s.Diff != ""):
		return errors.New("--write-baseline records the whole backlog; leave out --shard and --diff")
	case s.Record && s.NoConfig:
		return errors.New("--record adds to the ledger, which --no-config disregards; leave out one of them")
	case s.Review != nil && s.Review.Plan && (s.Record || s.WriteBaseline != ""):
		return errors.New("--plan writes nothing; leave out --record and --write-baseline")
	}
	return cmp.Or(s.checkStages(), s.Review.check())
}
