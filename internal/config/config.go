// Package config reads a repository's policy: its config, ignore file and specs.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/suggest"
)

// A Config is the settings of one config file. A zero field is not set.
type Config struct {
	Include       glob.List
	Exclude       glob.List
	FailOn        finding.Severity
	MinConfidence finding.Confidence
}

// Parse reads a config file. A mistake is an error with name, line and a suggestion.
func Parse(name string, text []byte) (Config, error) {
	var c Config
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return c, nil
	}
	if err != nil {
		return c, syntaxError(name, err)
	}
	if err := decoder.Decode(&second); err == nil {
		return c, fmt.Errorf("%s:%d: a second YAML document starts here; remove the --- line", name, second.Line)
	} else if !errors.Is(err, io.EOF) {
		return c, syntaxError(name, err)
	}
	if at, err := c.read(document.Content[0]); err != nil {
		return Config{}, fmt.Errorf("%s:%d:%d: %w", name, at.Line, at.Column, err)
	}
	return c, nil
}

// syntaxError moves the line out of the library's "yaml: line 3: cause". The library leaves out line 1.
func syntaxError(name string, err error) error {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, ok := strings.Cut(cause, ": "); ok {
		if n, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
			line, cause = n, rest
		}
	}
	return fmt.Errorf("%s:%d: %s; indent with spaces, and put a pattern that starts with * or ! in quotes", name, line, cause)
}

// read fills c from the top of the document. With an error it returns the node at fault.
func (c *Config) read(top *yaml.Node) (*yaml.Node, error) {
	if top.Tag == "!!null" {
		return nil, nil
	}
	if top.Kind != yaml.MappingNode {
		return top, errors.New("expected settings, such as fail_on: high")
	}
	var seen []string
	for pair := range slices.Chunk(top.Content, 2) {
		key, value := pair[0], pair[1]
		if slices.Contains(seen, key.Value) {
			return key, fmt.Errorf("%s is set twice; keep one", key.Value)
		}
		seen = append(seen, key.Value)
		var err error
		switch key.Value {
		case "include":
			c.Include, value, err = readPatterns(value)
		case "exclude":
			c.Exclude, value, err = readPatterns(value)
		case "fail_on":
			c.FailOn, err = gate.ParseFailOn(value.Value)
		case "min_confidence":
			err = c.MinConfidence.UnmarshalText([]byte(value.Value))
		default:
			return key, fmt.Errorf("unknown setting %q; %s", key.Value,
				suggest.Hint(key.Value, []string{"include", "exclude", "fail_on", "min_confidence"}))
		}
		if err != nil {
			return value, err
		}
	}
	return nil, nil
}

// readPatterns takes a list of patterns, or a single one.
func readPatterns(node *yaml.Node) (glob.List, *yaml.Node, error) {
	if node.Tag == "!!null" {
		return nil, nil, nil
	}
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	var list glob.List
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || item.Style&yaml.TaggedStyle != 0 {
			return nil, item, errors.New(`expected a pattern in quotes, such as "legacy/"`)
		}
		pattern, err := glob.Parse(item.Value)
		if err != nil {
			return nil, item, err
		}
		list = append(list, pattern)
	}
	return list, nil, nil
}
