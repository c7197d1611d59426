package javascript

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/syntax"
)

// A checkedField is a part of a request, such as params.id, that a validator holds to a number or a plain word.
type checkedField struct{ part, name string }

// noteChecks finds the fields that are checked before a route's handler, if that is written in place.
// Fastify enforces a route's schema, but express-validator leaves it to the handler to read the verdict of its chains.
func (l *lowerer) noteChecks(arguments syntax.Node) {
	if !isPlainString(arguments.First()) {
		return
	}
	var fields, enforced []checkedField
	for argument := range arguments.Children {
		switch argument.Kind() {
		case "call_expression":
			fields = appendChecked(fields, argument)
		case "array":
			for chain := range argument.Children {
				fields = appendChecked(fields, chain)
			}
		case "object":
			enforced = schemaFields(valueOf(argument, "schema"))
		case "arrow_function", "function_expression":
			if len(fields) > 0 && strings.Contains(argument.Field("body").Text(), "validationResult(") {
				enforced = fields
			}
			l.checkedHandler, l.checkedFields = argument, enforced
		}
	}
}

// appendChecked adds the field of a chain such as param("id").isInt().
func appendChecked(fields []checkedField, chain syntax.Node) []checkedField {
	strict := false
	for ; chain.Field("function").Kind() == "member_expression"; chain = chain.Field("function").Field("object") {
		switch chain.Field("function").Field("property").Text() {
		case "isInt", "isFloat", "isNumeric", "isBoolean", "isUUID", "isMongoId", "isAlpha", "isAlphanumeric", "isIn", "toInt", "toFloat":
			strict = true
		case "not", "if":
			return fields
		}
	}
	part, name := chain.Field("function").Text(), chain.Field("arguments").First()
	if !strict || !isPlainString(name) || part != "param" && part != "query" && part != "body" {
		return fields
	}
	if part == "param" {
		part = "params"
	}
	return append(fields, checkedField{part, stringValue(name)})
}

// schemaFields returns the fields that a route's JSON schemas declare as numbers, booleans or choices.
func schemaFields(schemas syntax.Node) (fields []checkedField) {
	for schema := range schemas.Children {
		part := strings.TrimSuffix(propertyName(schema.Field("key")), "string")
		if part != "query" && part != "params" && part != "body" {
			continue
		}
		for field := range valueOf(schema.Field("value"), "properties").Children {
			rules := field.Field("value")
			if typ := stringValue(valueOf(rules, "type")); typ == "integer" || typ == "number" || typ == "boolean" || valueOf(rules, "enum").Exists() {
				fields = append(fields, checkedField{part, propertyName(field.Field("key"))})
			}
		}
	}
	return fields
}

// valueOf returns what an object literal holds under a key.
func valueOf(object syntax.Node, key string) syntax.Node {
	for member := range object.Children {
		if member.Kind() == "pair" && propertyName(member.Field("key")) == key {
			return member.Field("value")
		}
	}
	return syntax.Node{}
}

// assumeChecked pushes the steps that make the checked fields of a handler's request harmless.
func (l *lowerer) assumeChecked(request syntax.Node) {
	if request.Kind() != "identifier" {
		return
	}
	at := lang.At(request)
	for _, field := range l.checkedFields {
		l.stack.Push(l.b.Assign(at, l.b.Load(at, l.b.Load(at, l.name(request), field.part), field.name), l.b.Number(at)))
	}
}
