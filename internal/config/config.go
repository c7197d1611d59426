// Package config reads a repository's policy: its config, ignore file and specs.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
)

// A Config is the settings of one config file. A zero field is not set.
type Config struct {
	Include       glob.List
	Exclude       glob.List
	MinConfidence finding.Confidence
	// Rules are the code stage's. Each stage has those under stages, or else those at the top of the file.
	gate.Rules
	Deps, Artifact gate.Rules
	// MaxAdvisoryAgeDays is how old the local advisory database may be.
	MaxAdvisoryAgeDays int
	// VerdictConfidence is the least confidence at which a model's verdict decides.
	VerdictConfidence float64
	// NeverDismiss lists the weaknesses that a model may not call benign.
	NeverDismiss    []int
	RequireApproval bool
}

func (c *Config) stages() []*gate.Rules { return []*gate.Rules{&c.Rules, &c.Deps, &c.Artifact} }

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

// A reader takes one setting's value. With an error it returns the node at fault.
type reader func(value *yaml.Node) (*yaml.Node, error)

// read fills c from the top of the document.
func (c *Config) read(top *yaml.Node) (*yaml.Node, error) {
	stages := &yaml.Node{Tag: "!!null"}
	settings := map[string]reader{
		"include": patterns(&c.Include),
		"exclude": patterns(&c.Exclude),
		"min_confidence": func(value *yaml.Node) (*yaml.Node, error) {
			return value, c.MinConfidence.UnmarshalText([]byte(value.Value))
		},
		"stages": func(value *yaml.Node) (*yaml.Node, error) {
			stages = value // read last, so that it wins wherever it stands
			return nil, nil
		},
		"advisories": mapping(map[string]reader{"max_age_days": scalar(&c.MaxAdvisoryAgeDays, parseDays)}),
		"verdicts": mapping(map[string]reader{
			"min_confidence":   scalar(&c.VerdictConfidence, parseShare),
			"never_dismiss":    weaknesses(&c.NeverDismiss),
			"require_approval": scalar(&c.RequireApproval, parseBool),
		}),
	}
	maps.Copy(settings, gateSettings(&c.Rules))
	if at, err := mapping(settings)(top); err != nil {
		return at, err
	}
	c.Deps, c.Artifact = c.Rules, c.Rules
	return mapping(map[string]reader{
		string(run.StageCode):     mapping(gateSettings(&c.Rules)),
		string(run.StageDeps):     mapping(gateSettings(&c.Deps)),
		string(run.StageArtifact): mapping(gateSettings(&c.Artifact)),
	})(stages)
}

func gateSettings(rules *gate.Rules) map[string]reader {
	return map[string]reader{
		"fail_on":        scalar(&rules.FailOn, gate.ParseFailOn),
		"reachable_only": scalar(&rules.ReachableOnly, parseBool),
		"uncertain":      scalar(&rules.Uncertain, gate.ParseAction),
		"when_blocked":   scalar(&rules.WhenBlocked, gate.ParseSequel),
	}
}

func parseDays(text string) (int, error) {
	const century = 36500
	if days, err := strconv.Atoi(text); err == nil && days >= 1 && days <= century {
		return days, nil
	}
	return 0, fmt.Errorf("expected a number of days from 1 to %d, such as 30; got %q", century, text)
}

func mapping(settings map[string]reader) reader {
	return func(node *yaml.Node) (*yaml.Node, error) {
		if node.Tag == "!!null" {
			return nil, nil
		}
		names := slices.Sorted(maps.Keys(settings))
		if node.Kind != yaml.MappingNode {
			return node, errors.New("expected settings, such as " + strings.Join(names, ", "))
		}
		var seen []string
		for pair := range slices.Chunk(node.Content, 2) {
			key, value := pair[0], pair[1]
			if slices.Contains(seen, key.Value) {
				return key, fmt.Errorf("%s is set twice; keep one", key.Value)
			}
			seen = append(seen, key.Value)
			if settings[key.Value] == nil {
				return key, fmt.Errorf("unknown setting %q; %s", key.Value, suggest.Hint(key.Value, names))
			}
			if at, err := settings[key.Value](value); err != nil {
				return at, err
			}
		}
		return nil, nil
	}
}

func scalar[T any](setting *T, parse func(string) (T, error)) reader {
	return func(value *yaml.Node) (at *yaml.Node, err error) {
		*setting, err = parse(value.Value)
		return value, err
	}
}

func parseBool(text string) (bool, error) {
	if word := strings.ToLower(text); word == "true" || word == "false" {
		return word == "true", nil
	}
	return false, fmt.Errorf("expected true or false, got %q", text)
}

func parseShare(text string) (float64, error) {
	if share, err := strconv.ParseFloat(text, 64); err == nil && share > 0 && share <= 1 {
		return share, nil
	}
	return 0, fmt.Errorf("expected a number above 0 and at most 1, such as 0.8; got %q", text)
}

func weaknesses(list *[]int) reader {
	return func(node *yaml.Node) (*yaml.Node, error) {
		for _, item := range items(node) {
			id, err := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(item.Value), "CWE-"))
			if err != nil || id < 1 {
				return item, fmt.Errorf("expected a weakness, such as CWE-89; got %q", item.Value)
			}
			*list = append(*list, id)
		}
		return nil, nil
	}
}

// items takes a list of values, or a single one.
func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode || node.Tag == "!!null" {
		return node.Content
	}
	return []*yaml.Node{node}
}

func patterns(list *glob.List) reader {
	return func(node *yaml.Node) (*yaml.Node, error) {
		for _, item := range items(node) {
			if item.Kind != yaml.ScalarNode || item.Style&yaml.TaggedStyle != 0 {
				return item, errors.New(`expected a pattern in quotes, such as "legacy/"`)
			}
			pattern, err := glob.Parse(item.Value)
			if err != nil {
				return item, err
			}
			*list = append(*list, pattern)
		}
		return nil, nil
	}
}
