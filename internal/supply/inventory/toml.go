package inventory

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sluice/sluice/internal/supply/extract"
	"github.com/sluice/sluice/internal/textual"
)

// maxKeys bounds one table, since the decoder compares each of its keys with all the others.
const maxKeys = 10_000

func tooManyKeys(data []byte) bool {
	tables, keys := map[string]bool{}, 0
	for line := range bytes.Lines(data) {
		line = bytes.TrimSpace(line)
		inLine := bytes.Count(line, []byte("="))
		switch {
		case bytes.HasPrefix(line, []byte("[")):
			tables[string(line)], keys = true, 0
		case !bytes.HasPrefix(line, []byte("{")): // that is a table of its own
			keys += inLine
		}
		if max(len(tables), keys, inLine) > maxKeys {
			return true
		}
	}
	return false
}

func (f *file) toml(into any) error {
	if tooManyKeys(f.data) {
		return fmt.Errorf("it has a table with more than %d keys", maxKeys)
	}
	err := toml.Unmarshal(f.data, into)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("it is not valid: line %d: %w", line, err)
	}
	return err
}

// field returns a string from a TOML value that may be a table.
func field(value any, key string) string {
	table, _ := value.(map[string]any)
	text, _ := table[key].(string)
	return text
}

// lineNaming returns the first line that has a name as a word, from where the dependencies start. TOML decoders keep no positions.
func (f *file) lineNaming(name string) int {
	if f.firstLine == nil {
		f.firstLine = map[string]int{}
		started := false
		for i, line := range strings.Split(strings.ToLower(string(f.data)), "\n") {
			line, _, _ = strings.Cut(line, "#")
			started = started || textual.HoldsAny(line, "dependenc", "packages", "libraries", "install_requires")
			for word := range strings.FieldsFuncSeq(line, isNotInName) {
				if started && f.firstLine[word] == 0 {
					f.firstLine[word] = i + 1
				}
			}
		}
	}
	return f.firstLine[strings.ToLower(name)]
}

// addLocked adds what an extractor finds in a TOML lockfile, and calls describe with each package's index among the count
// that the caller decoded. The extractor sees only the names and versions: its decoder is slow, and quadratic in nesting.
func (f *file) addLocked(kind extract.Kind, count int, describe func(int, *entry)) error {
	var identities []byte
	inPackage := false
	for line := range bytes.Lines(f.data) {
		line = bytes.TrimSpace(line)
		key, _, _ := bytes.Cut(line, []byte("="))
		key = bytes.TrimSpace(key)
		isHeader := bytes.HasPrefix(line, []byte("["))
		if isHeader {
			line, _, _ = bytes.Cut(line, []byte(" #"))
			inPackage = string(line) == "[[package]]" || string(line) == "[[packages]]"
		}
		if inPackage && (isHeader || string(key) == "name" || string(key) == "version") && len(line) < 1024 {
			identities = append(identities, line...)
		}
		identities = append(identities, '\n')
	}
	packages, err := f.extractFrom(kind, identities)
	if err != nil {
		return err
	}
	if len(packages) != count {
		return errors.New("its packages are not laid out as its package manager writes them; lock again")
	}
	for i, p := range packages {
		describe(i, f.add(p.Name, p.Version, lineOf(p)))
	}
	return nil
}
