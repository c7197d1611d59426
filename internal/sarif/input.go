package sarif

// These types are the part of SARIF 2.1.0 that Sluice reads. They are looser than the schema, as real files are.

type inputLog struct {
	Version string
	Runs    []inputRun
}

type inputRun struct {
	Tool struct {
		Driver     inputComponent
		Extensions []inputComponent
	}
	Invocations []struct {
		ExecutionSuccessful        *bool
		ToolExecutionNotifications []struct{ Level string }
		RuleConfigurationOverrides []struct {
			Descriptor    inputReference
			Configuration configuration
		}
	}
	OriginalURIBaseIDs map[string]inputArtifact
	Artifacts          []struct{ Location inputArtifact }
	Results            []inputResult
}

type inputComponent struct {
	Name                 string
	Rules                []inputRule
	GlobalMessageStrings map[string]message
}

type inputRule struct {
	ID                   string
	ShortDescription     message
	MessageStrings       map[string]message
	DefaultConfiguration configuration
	Relationships        []struct{ Target inputReference }
	Properties           map[string]any
}

type inputReference struct {
	ID            any
	Index         *int
	ToolComponent *struct {
		Name  string
		Index *int
	}
}

type inputResult struct {
	RuleID, Kind, Level, BaselineState string
	RuleIndex                          *int
	Rule                               inputReference
	Message                            struct {
		Text, Markdown, ID string
		Arguments          []any
	}
	Locations []inputLocation
	CodeFlows []struct {
		ThreadFlows []struct {
			Locations []struct{ Location inputLocation }
		}
	}
	Taxa                              []inputReference
	Fingerprints, PartialFingerprints map[string]any
	Suppressions                      []struct{ Status, Justification string }
	Properties                        map[string]any
}

type inputLocation struct {
	PhysicalLocation struct {
		ArtifactLocation inputArtifact
		Region           struct {
			region
			Snippet message
		}
	}
}

type inputArtifact struct {
	URI, URIBaseID string
	Index          *int
}
