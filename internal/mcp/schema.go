package mcp

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/textual"
)

// Arguments whose schema says more than their Go type does.
type (
	// A position counts from 0, and an ordinal from 1.
	position int
	ordinal  int
	// A pageLimit is the most items that a page is to have.
	pageLimit int
	// A jsonObject is passed on as it is.
	jsonObject = json.RawMessage
)

func oneOf[T ~string](names ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, name := range names {
		schema.Enum = append(schema.Enum, string(name))
	}
	return schema
}

func between(least, most float64) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "integer", Minimum: &least, Maximum: &most}
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[position]():           between(0, 1e9),
		reflect.TypeFor[ordinal]():            between(1, 1e9),
		reflect.TypeFor[pageLimit]():          between(1, maxPageItems),
		reflect.TypeFor[jsonObject]():         {Type: "object"},
		reflect.TypeFor[finding.Severity]():   oneOf("critical", "high", "medium", "low", "info"),
		reflect.TypeFor[finding.Confidence](): oneOf("high", "medium", "low"),
		reflect.TypeFor[reviewer]():           oneOf(noReview, byAgent, byModel),
		reflect.TypeFor[modelPart]():          oneOf(threatsPart, entryPointsPart),
		reflect.TypeFor[focus]():              oneOf(review.Focuses...),
		reflect.TypeFor[findingList]():        oneOf(shownFindings, hiddenFindings, suppressedFindings),
	}})
	if err != nil {
		panic(err) // the types are ours, and every test makes their schemas
	}
	dropNulls(schema)
	return schema
}

// dropNulls gives each value one plain type, since clients refuse a tool whose schema lists several.
// What could be null is optional, and encode leaves it out.
func dropNulls(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	for name, property := range schema.Properties {
		if len(property.Types) > 0 {
			schema.Required = slices.DeleteFunc(schema.Required, func(required string) bool { return required == name })
		}
		dropNulls(property)
	}
	dropNulls(schema.Items)
}

// outputSchema admits a failure too, since clients check one against it.
func outputSchema[T any]() *jsonschema.Schema {
	schema, failure := schemaOf[T](), schemaOf[failed]()
	maps.Copy(schema.Properties, failure.Properties)
	schema.PropertyOrder, schema.Required = append(failure.PropertyOrder, schema.PropertyOrder...), []string{"success"}
	return schema
}

// decodeArguments checks a call's arguments, and stores them in the struct at into.
func decodeArguments(raw json.RawMessage, resolved *jsonschema.Resolved, into any) error {
	schema := resolved.Schema()
	names := schema.PropertyOrder
	usage := "The arguments are " + strings.Join(names, ", ") + "; the tool's input schema describes them."
	var given map[string]any
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return fail(invalidArguments, usage, "the arguments are not a JSON object")
	}
	values := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		property := schema.Properties[name]
		if name = textual.Clip(name, 100); property == nil {
			return fail(invalidArguments, suggest.Hint(name, names), "unknown argument %q", name)
		}
		if value := meant(given[name], property); value != nil {
			values[name] = value
		}
	}
	err := resolved.Validate(values)
	if err == nil {
		if raw, err = json.Marshal(values); err == nil {
			err = json.Unmarshal(raw, into)
		}
	}
	if err != nil {
		return fail(invalidArguments, usage, "%s", strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error()))
	}
	return nil
}

// meant allows for the habits of models: null or "" for an argument that they leave out, a name in capitals, and JSON inside a string.
func meant(value any, schema *jsonschema.Schema) any {
	text, isText := value.(string)
	switch {
	case !isText:
	case text == "":
		return nil
	case schema.Enum != nil:
		return strings.ToLower(text)
	case schema.Type != "string":
		_ = json.Unmarshal([]byte(text), &value) // other text stays as it is, and fails the schema
	}
	return value
}
