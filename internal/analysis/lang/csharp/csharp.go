// Package csharp lowers source files to the IR.
package csharp

import "github.com/sluice/sluice/internal/analysis/lang"

// Language returns the front end.
func Language() *lang.Language { return &lang.Language{ID: "csharp"} }
