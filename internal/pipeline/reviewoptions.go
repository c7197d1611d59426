package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/suggest"
)

// AllFindings is the value of Review.MaxFindings that sets no bound.
const AllFindings = -1

// maxAdvice is the most bytes of Review.Context and of Review.Method, which go with every request.
const maxAdvice = 32 << 10

// A Review adds a model to a run. Its zero values are the defaults.
type Review struct {
	// Model is the connection. Where it is silent, the variables in Env and then the user's profile speak.
	// If none of them names a model, the run has none.
	Model llm.Choice
	// Env looks a variable up, as os.Getenv does. If it is nil, there are none.
	Env llm.Env
	// Required makes it an error if no model is named, as it is with a Depth, a Focus or Incremental.
	Required bool

	// Depth is "quick", "standard" or "deep". It sets the areas, and the limits that are zero here.
	Depth     string
	BudgetUSD float64
	Time      time.Duration
	MaxTokens int
	// MaxTurns bounds one agent that hunts or fixes.
	MaxTurns int
	// Plan calls no model, and fills in Result.Plan.
	Plan bool

	// NoHunt uses the model only to judge. A triage never hunts.
	NoHunt bool
	// Incremental hunts only in the files that have changed since the last finished hunt.
	Incremental bool
	// Focus names a built-in method: "general", "access-control" or "llm-apps". Method is the text of one of your own.
	Focus, Method string
	// Context is what the model should know about the code.
	Context string
	// Language is that of the model's prose.
	Language i18n.Language

	// Effort is "small", "medium" or "large". FindingTokens and FindingTurns override its bounds on one finding.
	Effort                      string
	FindingTokens, FindingTurns int
	// MaxFindings is how many findings are judged, the worst first: 50 if it is zero, or AllFindings.
	MaxFindings int
	// Skeptic turns the attack on each dismissal on or off. If it is nil, the user's config decides, and else it is on.
	Skeptic *bool
}

// A Depth is how far a review goes.
type Depth struct {
	areas  int
	limits llm.Limits
}

// ParseDepth reads a depth's name. The empty name is "standard".
func ParseDepth(name string) (Depth, error) {
	switch strings.ToLower(name) {
	case "quick":
		return Depth{40, llm.Limits{USD: 3, Time: 20 * time.Minute}}, nil
	case "standard", "":
		return Depth{0, llm.Limits{USD: 10, Time: 90 * time.Minute}}, nil
	case "deep":
		return Depth{0, llm.Limits{USD: 40, Time: 6 * time.Hour}}, nil
	}
	return Depth{}, fmt.Errorf("unknown depth %q; %s", name, suggest.Hint(name, []string{"quick", "standard", "deep"}))
}

// depth returns the depth with the user's own limits in it.
func (r *Review) depth() Depth {
	d, _ := ParseDepth(r.Depth) // check has seen the name
	d.limits = llm.Limits{USD: cmp.Or(r.BudgetUSD, d.limits.USD), Time: cmp.Or(r.Time, d.limits.Time), Tokens: r.MaxTokens}
	return d
}

func (r *Review) method() string {
	if r.Focus == review.Focuses[0] {
		return r.Method
	}
	return cmp.Or(r.Method, review.Method(r.Focus))
}

// steersHunt reports whether the user asked for something that only a hunt can give.
func (r *Review) steersHunt() bool { return r.Incremental || r.Focus != "" || r.Method != "" }

func (r *Review) check() error {
	if r == nil {
		return nil
	}
	_, badDepth := ParseDepth(r.Depth)
	_, badEffort := review.Effort(r.Effort)
	switch {
	case badDepth != nil || badEffort != nil:
		return cmp.Or(badDepth, badEffort)
	case r.Focus != "" && review.Method(r.Focus) == "":
		return fmt.Errorf("unknown focus %q; %s", r.Focus, suggest.Hint(r.Focus, review.Focuses))
	case !(r.BudgetUSD >= 0) || math.IsInf(r.BudgetUSD, 0) || r.Time < 0 ||
		min(r.MaxTokens, r.MaxTurns, r.FindingTokens, r.FindingTurns, r.Model.Parallel) < 0 || r.MaxFindings < AllFindings:
		return errors.New("a limit on the review is negative or not a number")
	case len(r.Context) > maxAdvice || len(r.Method) > maxAdvice:
		return fmt.Errorf("the context and the focus go with every request, so each may have at most %d KB; shorten it", maxAdvice>>10)
	case r.NoHunt && r.steersHunt():
		return errors.New("--focus and --incremental are about the hunt; leave them out, or leave out --no-hunt")
	}
	return nil
}
