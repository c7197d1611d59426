package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// settings is a JSON file, comments allowed, with the habits of its layout.
type settings struct {
	tree            hujson.Value
	root            *hujson.Object
	byteOrderMark   []byte
	lineEnd, indent string
}

func parse(text []byte) (*settings, error) {
	s := &settings{lineEnd: "\n", indent: "  "}
	if rest, ok := bytes.CutPrefix(text, []byte("\uFEFF")); ok {
		s.byteOrderMark, text = []byte("\uFEFF"), rest
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	if bytes.Contains(text, []byte("\r\n")) {
		s.lineEnd = "\r\n"
	}
	var err error
	if s.tree, err = hujson.Parse(bytes.Clone(text)); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var ok bool
	if s.root, ok = s.tree.Value.(*hujson.Object); !ok {
		return nil, errors.New("it is not a JSON object")
	}
	if len(s.root.Members) > 0 {
		space := s.root.Members[0].Name.BeforeExtra
		if indent := space[bytes.LastIndexByte(space, '\n')+1:]; len(indent) > 0 && len(bytes.TrimSpace(indent)) == 0 {
			s.indent = string(indent)
		}
	}
	return s, nil
}

func (s *settings) pack() []byte { return slices.Concat(s.byteOrderMark, s.tree.Pack()) }

// margin is the space before something at a depth.
func (s *settings) margin(depth int) hujson.Extra {
	return hujson.Extra(s.lineEnd + strings.Repeat(s.indent, depth))
}

func (s *settings) value(v any, depth int) hujson.Value {
	text, _ := json.MarshalIndent(v, strings.Repeat(s.indent, depth), s.indent) // the values are this package's own
	value, _ := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(s.lineEnd)))
	return value
}

// member returns the value under a key, or nil. Of two, the last counts, as it does for the clients.
func member(object *hujson.Object, key string) *hujson.Value {
	for i := len(object.Members) - 1; i >= 0; i-- {
		if object.Members[i].Name.Value.(hujson.Literal).String() == key {
			return &object.Members[i].Value
		}
	}
	return nil
}

// ensure returns the value under a key, which it adds if that is missing or null. depth is that of the object's members.
func (s *settings) ensure(object *hujson.Object, key string, initial any, depth int) hujson.ValueTrimmed {
	value := s.value(initial, depth)
	if found := member(object, key); found != nil {
		if found.Value.Kind() == 'n' {
			found.Value = value.Value
		}
		return found.Value
	}
	if len(object.Members) == 0 && len(bytes.TrimSpace(object.AfterExtra)) == 0 {
		object.AfterExtra = s.margin(depth - 1)
	}
	value.BeforeExtra = hujson.Extra(" ")
	object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: s.margin(depth), Value: hujson.String(key)}, Value: value})
	return value.Value
}

// replace makes the guard's entries in the file those that are wanted.
func (s *settings) replace(wanted []entry) error {
	if len(wanted) == 0 && member(s.root, "hooks") == nil {
		return nil
	}
	hooks, ok := s.ensure(s.root, "hooks", struct{}{}, 1).(*hujson.Object)
	if !ok {
		return errors.New(`"hooks" is not an object`)
	}
	var missing []entry
	var kept []hujson.ValueTrimmed
	for _, e := range wanted {
		list, ok := s.ensure(hooks, e.event, []any{}, 2).(*hujson.Array)
		if !ok {
			return fmt.Errorf("hooks.%s is not a list", e.event)
		}
		if at := slices.IndexFunc(list.Elements, func(item hujson.Value) bool { return sameJSON(item, s.value(e.item, 0)) }); at >= 0 {
			kept = append(kept, list.Elements[at].Value)
		} else {
			missing = append(missing, e)
		}
	}
	for _, e := range missing {
		list, item := member(hooks, e.event).Value.(*hujson.Array), s.value(e.item, 3)
		if len(list.Elements) == 0 && len(bytes.TrimSpace(list.AfterExtra)) == 0 {
			list.AfterExtra = s.margin(2)
		}
		item.BeforeExtra = s.margin(3)
		list.Elements, kept = append(list.Elements, item), append(kept, item.Value)
	}
	if dropEmptied(hooks, func(m hujson.ObjectMember) bool { return dropOurs(m.Value.Value, kept) }) {
		dropEmptied(s.root, func(m hujson.ObjectMember) bool { return m.Value.Value == hujson.ValueTrimmed(hooks) })
	}
	return nil
}

// sameJSON ignores layout and the order of keys, which a client changes when it rewrites its settings.
func sameJSON(a, b hujson.Value) bool {
	canonical := func(v hujson.Value) []byte {
		var decoded any
		v = v.Clone()
		v.Standardize()
		_ = json.Unmarshal(v.Pack(), &decoded) // it has been parsed
		text, _ := json.Marshal(decoded)
		return text
	}
	return bytes.Equal(canonical(a), canonical(b))
}

// dropEmptied deletes the members for which emptied is true, but not their comments. It reports whether that left nothing.
func dropEmptied(object *hujson.Object, emptied func(hujson.ObjectMember) bool) bool {
	count := len(object.Members)
	object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool {
		return emptied(m) && keepComments(&object.AfterExtra, m.Name.BeforeExtra)
	})
	return count > 0 && len(object.Members) == 0 && tidy(&object.AfterExtra)
}

// dropOurs deletes the guard's handlers from a list and from the groups in it, but for those to keep. It reports whether that left nothing.
func dropOurs(value hujson.ValueTrimmed, kept []hujson.ValueTrimmed) bool {
	list, ok := value.(*hujson.Array)
	if !ok || len(list.Elements) == 0 {
		return false
	}
	list.Elements = slices.DeleteFunc(list.Elements, func(item hujson.Value) bool {
		object, ok := item.Value.(*hujson.Object)
		if !ok || slices.Contains(kept, item.Value) {
			return false
		}
		handlers := member(object, "hooks")
		return (isOurs(object) || handlers != nil && dropOurs(handlers.Value, nil)) && keepComments(&list.AfterExtra, item.BeforeExtra)
	})
	return len(list.Elements) == 0 && tidy(&list.AfterExtra)
}

// keepComments moves any comment from before a deleted item to the end of what held it. It returns true.
func keepComments(end *hujson.Extra, before hujson.Extra) bool {
	if len(bytes.TrimSpace(before)) > 0 {
		*end = slices.Concat(before, *end)
	}
	return true
}

// tidy clears the space in an empty object or list, and reports whether there was nothing but space.
func tidy(inside *hujson.Extra) bool {
	if len(bytes.TrimSpace(*inside)) > 0 {
		return false
	}
	*inside = nil
	return true
}

// isOurs reports whether a handler starts the guard's hook, and does nothing else.
func isOurs(object *hujson.Object) bool {
	command := member(object, "command")
	if command == nil || command.Value.Kind() != '"' {
		return false
	}
	program, name, found := strings.Cut(command.Value.(hujson.Literal).String(), " guard hook --client ")
	quoted := strings.HasPrefix(program, "'") && strings.HasSuffix(program, "'") || strings.HasPrefix(program, `"`) && strings.HasSuffix(program, `"`)
	return found && !strings.Contains(name, " ") && (quoted || !strings.Contains(program, " ")) && strings.Contains(strings.ToLower(program), "sluice")
}
