package spec

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/suggest"
)

// Parse reads one spec, which must be for one of the given languages. An error
// starts with the name, line and column.
func Parse(name string, text []byte, languages []string) (*File, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("%s: %s; quote any value that holds * or {", name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(document.Content) == 0 {
		return nil, fmt.Errorf("%s: the spec is empty; it needs at least library and language", name)
	}
	file, root := new(File), document.Content[0]
	d := decoder{name: name}
	if err := d.decode(root, reflect.ValueOf(file).Elem()); err != nil {
		return nil, err
	}
	if file.Language = strings.ToLower(file.Language); !slices.Contains(languages, file.Language) {
		at := root.Content[slices.IndexFunc(root.Content, func(n *yaml.Node) bool { return n.Value == "language" })+1]
		return nil, d.fail(at, "unknown language %q; %s", file.Language, suggest.Hint(file.Language, languages))
	}
	for _, entry := range file.Entries {
		entry.library = file.Library
	}
	return file, nil
}

// A decoder fills structs by their lower-case field names. Unlike the library's, it
// takes one value for a list, and places every error.
type decoder struct {
	name  string
	nodes int
}

// maxNodes stops aliases from multiplying a small file.
const maxNodes = 200_000

func (d *decoder) fail(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d:%d: %s", d.name, at.Line, at.Column, fmt.Sprintf(format, args...))
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value) error {
	if d.nodes++; d.nodes > maxNodes {
		return d.fail(node, "the spec has over %d values; split it", maxNodes)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	target := into.Addr().Interface()
	_, isText := target.(encoding.TextUnmarshaler)
	_, isConstant := target.(*Constant)
	switch kind := into.Kind(); {
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.decode(node, into.Elem())
	case kind == reflect.Slice:
		return d.list(node, into)
	case isText || isConstant || kind == reflect.String || kind == reflect.Bool:
		if err := scalar(node, target); err != nil {
			return d.fail(node, "%v", err)
		}
		return nil
	case node.Kind != yaml.MappingNode:
		return d.fail(node, "expected keys and values here, as in {key: value}")
	}
	return d.mapping(node, into)
}

func (d *decoder) list(node *yaml.Node, into reflect.Value) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		if node.Tag == "!!null" && node.Value == "" {
			return nil
		}
		items = []*yaml.Node{node}
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := d.decode(item, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func scalar(node *yaml.Node, target any) error {
	if node.Kind != yaml.ScalarNode {
		return errors.New("expected one value here; quote it if it holds { or [")
	}
	switch target := target.(type) {
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(node.Value))
	case *Constant:
		return node.Decode(&target.Value)
	case *bool:
		if node.Decode(target) != nil {
			return fmt.Errorf("expected true or false, not %q", node.Value)
		}
	case chooser:
		word := strings.ToLower(node.Value)
		if !slices.Contains(target.choices(), word) {
			return fmt.Errorf("unknown value %q; %s", node.Value, suggest.Hint(word, target.choices()))
		}
		reflect.ValueOf(target).Elem().SetString(word)
	case *string:
		*target = node.Value
	}
	return nil
}

func (d *decoder) mapping(node *yaml.Node, into reflect.Value) error {
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
	}
	seen := make(map[string]bool, len(node.Content)/2)
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if seen[key.Value] {
			return d.fail(key, "%q is given twice; merge the two", key.Value)
		}
		seen[key.Value] = true
		var field reflect.Value
		if into.Kind() == reflect.Map {
			field = reflect.New(into.Type().Elem()).Elem()
		} else if field = fieldFor(into, key.Value); !field.CanSet() {
			return d.fail(key, "unknown key %q; %s", key.Value, suggest.Hint(key.Value, keysOf(into.Type())))
		}
		if err := d.decode(value, field); err != nil {
			return err
		}
		if into.Kind() == reflect.Map {
			into.SetMapIndex(reflect.ValueOf(key.Value), field)
		}
	}
	if entry, ok := into.Addr().Interface().(interface{ missing() string }); ok && entry.missing() != "" {
		return d.fail(node, "this needs %s", entry.missing())
	}
	return nil
}

func fieldFor(of reflect.Value, key string) reflect.Value {
	if key == "" || key == "conditions" || key != strings.ToLower(key) {
		return reflect.Value{}
	}
	return of.FieldByName(strings.ToUpper(key[:1]) + key[1:])
}

func keysOf(t reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous {
			keys = append(keys, strings.ToLower(field.Name))
		}
	}
	return keys
}
