package sbom

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/google/uuid"

	"github.com/sluice/sluice/internal/supply"
)

// A Statement says whether one flaw in one package affects the project.
type Statement struct {
	Vulnerability string
	Aliases       []string
	Package       supply.Package
	Status        Status
	// Justification counts only with NotAffected, which needs it or a Reason.
	Justification Justification
	Reason        string
	// Fixed is the lowest version without the flaw, if there is one.
	Fixed string
}

// A Status is OpenVEX's word for a verdict.
type Status string

// The statuses.
const (
	Affected           Status = "affected"
	UnderInvestigation Status = "under_investigation"
	NotAffected        Status = "not_affected"
)

// A Justification is OpenVEX's word for why a project is not affected.
type Justification string

// ComponentNotPresent says that the artifact lacks the package.
const ComponentNotPresent Justification = "component_not_present"

type vexDocument struct {
	Context    string         `json:"@context"`
	ID         string         `json:"@id"`
	Author     string         `json:"author"`
	Timestamp  string         `json:"timestamp"`
	Version    int            `json:"version"`
	Tooling    string         `json:"tooling"`
	Statements []vexStatement `json:"statements"`
}

type vexStatement struct {
	Vulnerability struct {
		Name    string   `json:"name"`
		Aliases []string `json:"aliases,omitempty"`
	} `json:"vulnerability"`
	Products      []vexProduct  `json:"products"`
	Status        Status        `json:"status"`
	Notes         string        `json:"status_notes,omitempty"`
	Justification Justification `json:"justification,omitempty"`
	Impact        string        `json:"impact_statement,omitempty"`
	Action        string        `json:"action_statement,omitempty"`
}

type vexProduct struct {
	ID            string       `json:"@id"`
	Subcomponents []vexProduct `json:"subcomponents,omitempty"`
}

// OpenVEX writes statements as an OpenVEX 0.2.0 document. Of several about one flaw in one package, it keeps the gravest.
func OpenVEX(w io.Writer, s Subject, statements []Statement) error {
	if len(statements) == 0 {
		return errors.New("an OpenVEX document needs at least one statement")
	}
	gravest := []Status{Affected, UnderInvestigation, NotAffected}
	statements = slices.SortedStableFunc(slices.Values(statements), func(a, b Statement) int {
		return cmp.Or(cmp.Compare(a.Vulnerability, b.Vulnerability), a.Package.Compare(b.Package), slices.Index(gravest, a.Status)-slices.Index(gravest, b.Status))
	})
	statements = slices.CompactFunc(statements, func(a, b Statement) bool { return a.Vulnerability == b.Vulnerability && a.Package == b.Package })

	document := vexDocument{Context: "https://openvex.dev/ns/v0.2.0", ID: uuid.New().URN(), Author: toolName, Timestamp: s.timestamp(), Version: 1, Tooling: toolName + " " + s.ToolVersion}
	for _, statement := range statements {
		out := vexStatement{Status: statement.Status, Notes: statement.Reason}
		out.Vulnerability.Name = statement.Vulnerability
		out.Vulnerability.Aliases = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(statement.Aliases))), func(id string) bool { return id == statement.Vulnerability })
		out.Products = []vexProduct{{ID: s.url(), Subcomponents: []vexProduct{{ID: statement.Package.URL()}}}}
		switch name := statement.Package.Name; {
		case statement.Status == UnderInvestigation:
		case statement.Status == Affected && statement.Fixed != "":
			out.Action = fmt.Sprintf("Upgrade %s to %s or later.", name, statement.Fixed)
		case statement.Status == Affected:
			out.Action = fmt.Sprintf("No fixed version is known. Remove or replace %s.", name)
		case statement.Status == NotAffected && (statement.Justification != "" || statement.Reason != ""):
			out.Justification, out.Impact, out.Notes = statement.Justification, statement.Reason, ""
		default:
			return fmt.Errorf("the statement on %s needs a status, and a reason if it is %s", statement.Vulnerability, NotAffected)
		}
		document.Statements = append(document.Statements, out)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
