package config

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/glob"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// Where a repository keeps its policy.
const (
	configFile  = ".sluice/config.yaml"
	ignoreFile  = ".sluiceignore"
	specsFolder = ".sluice/specs"
)

// DefaultVerdictConfidence is the least confidence at which a model's verdict decides, unless policy sets another.
const DefaultVerdictConfidence = 0.7

const defaultAdvisoryAgeDays = int(advisory.DefaultMaxAge / (24 * time.Hour))

// A Policy is what a repository asks of a scan.
type Policy struct {
	Config Config
	// Ignored are the patterns of the ignore file.
	Ignored glob.List
	// Specs are the team's spec files, by path.
	Specs map[string][]byte
	// Texts are all the files that were read, by path.
	Texts map[string][]byte
	// Digest changes when any of the files does. An approval holds for one digest.
	Digest string
}

// A Tree is somewhere to read a policy from.
type Tree interface {
	Read(name string) ([]byte, error)
	ReadFolder(name string) ([]fs.DirEntry, error)
}

// Load reads a repository's policy, without its config file unless withConfig is set.
func Load(tree Tree, withConfig bool) (*Policy, error) {
	l := loader{tree, sha256.New(), map[string][]byte{}}
	p := &Policy{Specs: map[string][]byte{}, Texts: l.texts}
	if withConfig {
		text, err := l.read(configFile)
		if err != nil {
			return nil, err
		}
		if _, err := tree.Read(".sluice/config.yml"); text == nil && err == nil {
			return nil, errors.New(".sluice/config.yml is not read; rename it to " + configFile)
		}
		if p.Config, err = Parse(configFile, text); err != nil {
			return nil, err
		}
	}
	text, err := l.read(ignoreFile)
	if err != nil {
		return nil, err
	}
	if p.Ignored, err = glob.ParseFile(ignoreFile, text); err != nil {
		return nil, err
	}
	if err := l.readSpecs(specsFolder, p.Specs); err != nil {
		return nil, err
	}
	p.Digest = hex.EncodeToString(l.digest.Sum(nil))
	return p, nil
}

// Hiding lists the files that can hide a finding, and so need approval.
func (p *Policy) Hiding() []string {
	var files []string
	if c := p.Config; len(c.Exclude) > 0 || c.MinConfidence > gate.DefaultMinConfidence || c.MaxAdvisoryAgeDays > defaultAdvisoryAgeDays ||
		slices.ContainsFunc(c.stages(), func(r *gate.Rules) bool { return *r != strict(*r) }) || c.VerdictConfidence > 0 && c.VerdictConfidence < DefaultVerdictConfidence {
		files = append(files, configFile)
	}
	files = append(files, slices.Sorted(maps.Keys(p.Specs))...)
	if len(p.Ignored) > 0 {
		files = append(files, ignoreFile)
	}
	return files
}

// Distrust drops the settings that can hide a finding, and keeps those that make a scan stricter.
// The analyzer does the same for the specs.
func (p *Policy) Distrust() {
	p.Ignored, p.Config.Exclude = nil, nil
	p.Config.MaxAdvisoryAgeDays = min(p.Config.MaxAdvisoryAgeDays, defaultAdvisoryAgeDays)
	for _, rules := range p.Config.stages() {
		*rules = strict(*rules)
	}
	p.Config.MinConfidence = min(p.Config.MinConfidence, gate.DefaultMinConfidence)
	p.Config.VerdictConfidence = max(p.Config.VerdictConfidence, DefaultVerdictConfidence)
}

// strict takes back what a stage's rules let pass that the default does not. To stop after a block lets nothing pass.
func strict(r gate.Rules) gate.Rules {
	r.FailOn, r.ReachableOnly, r.Uncertain = min(r.FailOn, gate.DefaultFailOn), false, max(r.Uncertain, gate.Review)
	return r
}

type loader struct {
	tree   Tree
	digest hash.Hash
	texts  map[string][]byte
}

// read returns nil for a file that is not there.
func (l loader) read(name string) ([]byte, error) {
	text, err := l.tree.Read(name)
	if repo.IsAbsent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	l.texts[name] = text
	_, err = fmt.Fprintf(l.digest, "%q %d\n%s", name, len(text), text)
	return text, err
}

func (l loader) readSpecs(folder string, specs map[string][]byte) error {
	entries, err := l.tree.ReadFolder(folder)
	if err != nil && !repo.IsAbsent(err) {
		return unreadable(folder, err)
	}
	for _, entry := range entries {
		name := folder + "/" + entry.Name()
		var err error
		if extension := strings.ToLower(path.Ext(name)); entry.IsDir() {
			err = l.readSpecs(name, specs)
		} else if extension == ".yaml" || extension == ".yml" {
			specs[name], err = l.read(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unreadable(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w; mend it, or scan with --no-config", name, repo.Cause(err))
}
