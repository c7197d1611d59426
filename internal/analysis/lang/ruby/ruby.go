// Package ruby lowers source files to the IR.
package ruby

import "github.com/sluice/sluice/internal/analysis/lang"

// Language returns the front end.
func Language() *lang.Language { return &lang.Language{ID: "ruby"} }
