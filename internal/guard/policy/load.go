package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/suggest"
)

// Load reads a policy file, and then the SLUICE_GUARD_* variables. The file may be missing, unless it is required.
// With an error, it returns the default policy.
func Load(file string, required bool, getenv func(string) string) (Policy, error) {
	p := Default()
	if err := p.read(file); err != nil && (required || !errors.Is(err, fs.ErrNotExist)) {
		return Default(), fmt.Errorf("the guard's policy %s: %w", file, err)
	}
	if err := p.override(getenv); err != nil {
		return Default(), err
	}
	if err := p.check(); err != nil {
		return Default(), fmt.Errorf("the guard's policy (%s, or SLUICE_GUARD_*): %w", file, err)
	}
	return p, nil
}

func (p *Policy) read(file string) error {
	text, err := repo.ReadOutside(file)
	if err != nil {
		return repo.Cause(err)
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(p)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := unknown.Errors[0].Key()
		line, _ := unknown.Errors[0].Position()
		keys := []string{"judge", "thresholds", "exceptions", "rule", "target", "action"}
		for _, n := range p.numbers() {
			keys = append(keys, n.key)
		}
		if last := key[len(key)-1]; !slices.Contains(keys, last) {
			return fmt.Errorf("line %d: unknown key %q; %s", line, last, suggest.Hint(last, keys))
		}
		return fmt.Errorf("line %d: %s is in the wrong table; see docs/guard.md", line, strings.Join(key, "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fmt.Errorf("line %d: %w", line, malformed)
	}
	return err
}

type number struct {
	key         string
	value       *float64
	least, most float64
}

func (p *Policy) numbers() []number {
	t := &p.Thresholds
	return []number{{"grave", &t.Grave, 0, 1}, {"asked", &t.Asked, 0, 1}, {"approval", &t.Approval, 0, 1}, {"suspicion", &t.Suspicion, 0, 1}, {"deny", &t.Deny, 0, 1},
		{"judge_seconds", &p.JudgeSeconds, 0.01, 20}, {"keep_days", &p.KeepDays, 1, 3650}}
}

func (p *Policy) override(getenv func(string) string) (err error) {
	for _, n := range p.numbers() {
		variable := "SLUICE_GUARD_" + strings.ToUpper(n.key)
		if text := getenv(variable); text != "" {
			if *n.value, err = strconv.ParseFloat(text, 64); err != nil {
				return fmt.Errorf("%s must be a number from %g to %g", variable, n.least, n.most)
			}
		}
	}
	if judge := getenv("SLUICE_GUARD_JUDGE"); judge != "" {
		p.Judge = judge
	}
	for item := range strings.FieldsFuncSeq(getenv("SLUICE_GUARD_ALLOW"), func(r rune) bool { return r == ',' || r == ' ' }) {
		rule, target, _ := strings.Cut(item, ":")
		p.Exceptions = slices.Insert(p.Exceptions, 0, Exception{Rule: rule, Target: target})
	}
	return nil
}

func (p *Policy) check() error {
	for _, n := range p.numbers() {
		if within := *n.value >= n.least && *n.value <= n.most; !within {
			return fmt.Errorf("%s must be from %g to %g", n.key, n.least, n.most)
		}
	}
	if name, isProfile := strings.CutPrefix(p.Judge, "profile:"); name == "" || !isProfile && name != "off" && name != "jev" {
		return errors.New(`judge must be "off", "jev" or "profile:NAME"`)
	}
	var ids []string
	for _, rule := range effect.Rules() {
		ids = append(ids, rule.ID)
	}
	for _, x := range p.Exceptions {
		_, badGlob := path.Match(x.Target, "")
		switch _, known := parseAction(x.Action); {
		case x.Rule == effect.AgentSettings.ID || x.Rule == effect.SluicePolicy.ID:
			return fmt.Errorf("the rule %s takes no exceptions; make that change yourself, outside the agent", x.Rule)
		case !slices.Contains(ids, x.Rule):
			return fmt.Errorf("unknown rule %q; %s", x.Rule, suggest.Hint(x.Rule, ids))
		case !known:
			return fmt.Errorf("unknown action %q; write allow, ask or deny", x.Action)
		case badGlob != nil:
			return fmt.Errorf("the target %q is not a valid glob", x.Target)
		}
	}
	return nil
}
