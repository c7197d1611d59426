package golang

import (
	"go/ast"
	"reflect"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// validatedType is a scalar in core.yaml.
const validatedType = "#validated"

// fieldType is a field's declared type, unless it is a string whose tag allows only harmless text.
func (l *lowerer) fieldType(field *ast.Field) ir.Ref {
	if name, _ := baseName(field.Type); name == "string" && field.Tag != nil {
		tag := reflect.StructTag(unquote(field.Tag.Value))
		if restricts(tag.Get("binding")) || restricts(tag.Get("validate")) {
			return l.Name(l.at(field.Tag), validatedType)
		}
	}
	return l.typ(field.Type)
}

// restricts reads rules in the syntax of go-playground/validator, where "|" gives alternatives.
func restricts(rules string) bool {
	for rule := range strings.SplitSeq(rules, ",") {
		switch name, _, _ := strings.Cut(rule, "="); name {
		case "oneof", "oneofci", "alpha", "alphanum", "numeric", "number", "hexadecimal", "boolean", "uuid", "uuid4", "ulid":
			if !strings.Contains(rule, "|") {
				return true
			}
		}
	}
	return false
}
