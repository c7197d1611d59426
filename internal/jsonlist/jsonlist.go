// Package jsonlist decodes a file's long JSON array one entry at a time. An entry may take a hundred times
// its text in memory, so a bad one must be refused before the rest are decoded.
package jsonlist

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// maxEntrySize bounds the lists inside an entry, which are decoded whole.
const maxEntrySize = 4 << 20

// Unmarshal decodes what is around the list, which into holds as a json.RawMessage.
func Unmarshal(text []byte, into any) error { return explain("", json.Unmarshal(text, into)) }

// Each passes on the entries of a list from Unmarshal, with their numbers from 1, until one fails.
func Each[T any](name string, list json.RawMessage, use func(number int, entry T) error) (err error) {
	entries := gjson.ParseBytes(list)
	if !entries.IsArray() {
		return fmt.Errorf("it lacks the list %s", name)
	}
	number := 0
	entries.ForEach(func(_, text gjson.Result) bool {
		var entry T
		if number++; len(text.Raw) > maxEntrySize {
			err = fmt.Errorf("entry %d of %s is larger than %d MB", number, name, maxEntrySize>>20)
		} else if err = explain(name, json.Unmarshal([]byte(text.Raw), &entry)); err == nil {
			err = use(number, entry)
		}
		return err == nil
	})
	return err
}

func explain(name string, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(strings.Trim(name+"."+wrong.Field, "."), "the whole file"), wrong.Value)
	}
	return err
}
