package llm

import (
	"context"
	"math"
	"strconv"
	"sync"
	"time"
)

// Limits bound a run. A zero field sets no bound.
type Limits struct {
	USD    float64
	Time   time.Duration
	Tokens int
}

// Spend is what a run has used so far.
type Spend struct {
	// Calls counts replies, usable or not.
	Calls int
	Usage Usage
	USD   float64
	// DoubtfulUSD is the most that calls cut short may have cost. It counts against the limit, but not in USD.
	DoubtfulUSD float64
}

// A Budget keeps the calls of all agents and clients of a run within its limits. Each call first reserves the
// most that it can cost, and waits while calls under way hold what it needs.
type Budget struct {
	limits   Limits
	deadline time.Time

	mu       sync.Mutex
	spend    Spend
	held     amount // by the calls under way
	underWay int
	doubtful amount
	// excess is the most by which a server has passed a reservation, as by adding a prompt of its own.
	excess  amount
	settled chan struct{} // closed when the next call ends
}

type amount struct {
	usd    float64
	tokens int
}

func (a amount) plus(b amount) amount  { return amount{a.usd + b.usd, a.tokens + b.tokens} }
func (a amount) minus(b amount) amount { return amount{a.usd - b.usd, a.tokens - b.tokens} }

// NewBudget starts a budget, and its clock.
func NewBudget(limits Limits) *Budget {
	return &Budget{limits: limits, deadline: time.Now().Add(limits.Time), settled: make(chan struct{})}
}

// Limits returns the budget's bounds.
func (b *Budget) Limits() Limits { return b.limits }

// Spend returns what has been used.
func (b *Budget) Spend() Spend {
	b.mu.Lock()
	defer b.mu.Unlock()
	spend := b.spend
	spend.DoubtfulUSD = b.doubtful.usd
	return spend
}

// bound returns a context that ends with the budget's time, and then has a TimeLimit error as its cause.
func (b *Budget) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if b.limits.Time == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, b.deadline, failf(TimeLimit, "the time limit of %s is reached; raise --minutes", b.limits.Time))
}

// leastOutput is the shortest reply worth paying a prompt for.
const leastOutput = 1024

// A reservation holds the worst case of one call, until settle, release or lose ends it.
type reservation struct {
	budget *Budget
	price  Price
	amount amount
	// output is the most tokens that the reply may have. If it is less than was asked for, short says which limit cut it.
	output int
	short  *Error
}

// reserve holds a call of at most input and output tokens. The last call that the limits allow may get less output.
func (b *Budget) reserve(ctx context.Context, price Price, input, output int) (*reservation, error) {
	for {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		b.mu.Lock()
		prompt := amount{float64(input) * price.dearestInput() / 1e6, input}.plus(b.excess)
		allowed, short := b.affordable(prompt, price, output)
		if short == nil || b.underWay == 0 {
			defer b.mu.Unlock()
			if allowed < min(output, leastOutput) {
				return nil, short
			}
			r := &reservation{b, price, prompt.plus(amount{float64(allowed) * price.Output / 1e6, allowed}), allowed, short}
			b.held = b.held.plus(r.amount)
			b.underWay++
			return r, nil
		}
		settled := b.settled
		b.mu.Unlock()
		select {
		case <-settled:
		case <-ctx.Done():
		}
	}
}

// affordable returns how much of the wanted output fits after a prompt, and the limit in the way if not all does.
func (b *Budget) affordable(prompt amount, price Price, output int) (int, *Error) {
	used := amount{b.spend.USD, b.spend.Usage.Total()}.plus(b.doubtful).plus(b.held).plus(prompt)
	var short *Error
	if left := b.limits.Tokens - used.tokens; b.limits.Tokens > 0 && left < output {
		output = left
		short = failf(TokenLimit, "another call could pass the limit of %d tokens (%d used); raise --max-tokens", b.limits.Tokens, b.spend.Usage.Total())
	}
	if left := b.limits.USD - used.usd; b.limits.USD > 0 && price != (Price{}) && left < float64(output)*price.Output/1e6 {
		output = 0
		if left > 0 {
			output = int(math.Floor(left / price.Output * 1e6))
		}
		short = failf(CostLimit, "another call could pass the budget of $%s ($%.2f spent); raise --budget-usd",
			strconv.FormatFloat(b.limits.USD, 'f', -1, 64), b.spend.USD)
	}
	return output, short
}

// settle pays for a reply, and returns its cost.
func (r *reservation) settle(u Usage) float64 {
	cost := r.price.Cost(u)
	r.end(func(b *Budget) {
		b.spend.Calls++
		b.spend.Usage = b.spend.Usage.Add(u)
		b.spend.USD += cost
		over := amount{cost, u.Total()}.minus(r.amount)
		b.excess = b.excess.plus(amount{max(over.usd, 0), max(over.tokens, 0)})
	})
	return cost
}

// release ends a call that cost nothing.
func (r *reservation) release() { r.end(func(*Budget) {}) }

// lose ends a call whose cost will never be known.
func (r *reservation) lose() { r.end(func(b *Budget) { b.doubtful = b.doubtful.plus(r.amount) }) }

func (r *reservation) end(record func(*Budget)) {
	b := r.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	record(b)
	b.held = b.held.minus(r.amount)
	b.underWay--
	close(b.settled)
	b.settled = make(chan struct{})
}
