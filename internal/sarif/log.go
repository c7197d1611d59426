package sarif

import "github.com/sluice/sluice/internal/finding"

// These types are the part of SARIF 2.1.0 that Sluice writes.

type log struct {
	Schema  string   `json:"$schema"`
	Version string   `json:"version"`
	Runs    []logRun `json:"runs"`
}

type logRun struct {
	Tool        tool         `json:"tool"`
	Language    string       `json:"language"`
	ColumnKind  string       `json:"columnKind"`
	Invocations []invocation `json:"invocations"`
	Results     []result     `json:"results"`
}

type tool struct {
	Driver driver `json:"driver"`
}

type driver struct {
	Name    string       `json:"name"`
	Version string       `json:"version,omitempty"`
	Rules   []descriptor `json:"rules"`
}

type descriptor struct {
	ID                   string         `json:"id"`
	Name                 string         `json:"name"`
	ShortDescription     message        `json:"shortDescription"`
	FullDescription      message        `json:"fullDescription"`
	Help                 message        `json:"help"`
	HelpURI              string         `json:"helpUri,omitempty"`
	DefaultConfiguration configuration  `json:"defaultConfiguration"`
	Properties           ruleProperties `json:"properties"`
}

type configuration struct {
	Level string `json:"level"`
}

type ruleProperties struct {
	Tags             []string `json:"tags"`
	Precision        string   `json:"precision"`
	SecuritySeverity string   `json:"security-severity"`
}

type message struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type invocation struct {
	ExecutionSuccessful bool           `json:"executionSuccessful"`
	ExitCode            int            `json:"exitCode"`
	Notifications       []notification `json:"toolExecutionNotifications,omitempty"`
}

type notification struct {
	Level     string     `json:"level"`
	Message   message    `json:"message"`
	Locations []location `json:"locations,omitempty"`
}

type result struct {
	RuleID              string           `json:"ruleId"`
	RuleIndex           int              `json:"ruleIndex"`
	Level               string           `json:"level"`
	Message             message          `json:"message"`
	Locations           []location       `json:"locations,omitempty"`
	PartialFingerprints fingerprints     `json:"partialFingerprints"`
	CodeFlows           []codeFlow       `json:"codeFlows,omitempty"`
	RelatedLocations    []location       `json:"relatedLocations,omitempty"`
	Suppressions        []suppression    `json:"suppressions,omitzero"`
	Properties          resultProperties `json:"properties"`
}

type fingerprints struct {
	LineHash string `json:"primaryLocationLineHash,omitempty"`
	ID       string `json:"sluiceFindingId/v1"`
}

type resultProperties struct {
	Severity         string           `json:"severity"`
	SecuritySeverity string           `json:"security-severity"`
	Confidence       string           `json:"confidence"`
	Blocks           bool             `json:"blocks"`
	NeedsPerson      bool             `json:"needsPerson,omitempty"`
	Known            finding.Known    `json:"known,omitempty"`
	Verdict          *finding.Verdict `json:"verdict,omitempty"`
}

type suppression struct {
	Kind          string   `json:"kind"`
	Status        string   `json:"status"`
	Justification string   `json:"justification"`
	Location      location `json:"location,omitzero"`
}

type codeFlow struct {
	ThreadFlows []threadFlow `json:"threadFlows"`
}

type threadFlow struct {
	Locations []threadFlowLocation `json:"locations"`
}

type threadFlowLocation struct {
	Location location `json:"location"`
}

type location struct {
	ID       int              `json:"id,omitempty"`
	Physical physicalLocation `json:"physicalLocation"`
	Message  message          `json:"message,omitzero"`
}

type physicalLocation struct {
	Artifact artifactLocation `json:"artifactLocation"`
	Region   region           `json:"region,omitzero"`
}

type artifactLocation struct {
	URI       string `json:"uri"`
	URIBaseID string `json:"uriBaseId"`
}

type region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}
