package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/sbom"
)

const (
	cycloneDXSignature = "cyclonedx"
	openVEXSignature   = "openvex.dev"
)

// ErrEmpty means that a run gives a format nothing true to say, so that no file should be written.
var ErrEmpty = errors.New("it would be empty")

func subjectOf(s *run.Summary) sbom.Subject {
	return sbom.Subject{Name: filepath.Base(s.Subject.Root), Version: s.Subject.Commit, ToolVersion: s.Provenance.Version, Time: s.Started()}
}

func cycloneDX(result *run.Result) ([]byte, error) {
	if c := &result.Summary.Coverage; c.Deps == nil && c.Artifact == nil {
		return nil, fmt.Errorf("%w, as the run read no packages", ErrEmpty)
	}
	declared := make([]supply.Dependency, len(result.Packages))
	for i, p := range result.Packages {
		declared[i] = p.Dependency
	}
	return inertJSON(func(w io.Writer) error {
		return sbom.CycloneDX(w, subjectOf(&result.Summary), declared, result.Components)
	})
}

// inertJSON makes a document safe to print, as the other reports are.
func inertJSON(write func(io.Writer) error) ([]byte, error) {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		return nil, err
	}
	return inert.MarshalJSON(json.RawMessage(out.Bytes()), "  ")
}

// openVEX calls a project not affected only on a verdict that suppresses the finding. Neither a low reach nor a model's proposal is one.
func openVEX(result *run.Result) ([]byte, error) {
	var statements []sbom.Statement
	all := result.All()
	for i := range all {
		f, d := &all[i], all[i].Dependency
		if d == nil || d.Advisory == nil {
			continue
		}
		s := sbom.Statement{Vulnerability: d.Advisory.ID, Aliases: d.Advisory.Aliases, Package: d.Package, Status: sbom.UnderInvestigation, Fixed: d.Advisory.Fixed}
		if f.Verdict != nil {
			s.Reason = inert.Line(f.Verdict.Reason)
		}
		switch suppressed := i >= len(all)-len(result.Suppressed); {
		case suppressed && d.Artifact != nil && d.Artifact.Presence == finding.Absent:
			s.Status, s.Justification = sbom.NotAffected, sbom.ComponentNotPresent
		case suppressed:
			s.Status = sbom.NotAffected
		case f.Verdict.Is(finding.Exploitable), f.Confidence == finding.ConfidenceHigh:
			s.Status = sbom.Affected
		}
		statements = append(statements, s)
	}
	if statements == nil {
		return nil, fmt.Errorf("%w, as the run found no advisory, and OpenVEX needs one", ErrEmpty)
	}
	return inertJSON(func(w io.Writer) error { return sbom.OpenVEX(w, subjectOf(&result.Summary), statements) })
}

// DropStale removes an earlier run's OpenVEX file, which would pass for this run's.
func DropStale(path string) error {
	return (&Dir{path: filepath.Dir(path)}).remove(filepath.Base(path), `"author": "Sluice"`)
}
