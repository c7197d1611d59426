package review

import (
	"sync"
	"time"

	"github.com/sluice/sluice/internal/run"
)

// progress reports the spend so far and the time that the tasks still to do should take.
type progress struct {
	r        *Reviewer
	parallel int

	lock  sync.Mutex
	event run.Progress
	// asked counts the tasks that took a call, and busy is their time. Stored answers say nothing of the pace.
	asked int
	busy  time.Duration
}

func (r *Reviewer) newProgress(phase run.Phase, total, parallel int) *progress {
	p := &progress{r: r, parallel: parallel, event: run.Progress{Phase: phase, Total: total}}
	p.emit()
	return p
}

func (p *progress) time(work func()) {
	started, calls := time.Now(), p.r.Budget.Spend().Calls
	work()
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.event.Done++; p.r.Budget.Spend().Calls > calls {
		p.asked, p.busy = p.asked+1, p.busy+time.Since(started)
	}
	p.emit()
}

func (p *progress) emit() {
	spend := p.r.Budget.Spend()
	p.event.Tokens, p.event.CostUSD = spend.Usage.Total(), spend.USD
	if p.asked > 0 {
		rounds := (p.event.Total - p.event.Done + p.parallel - 1) / p.parallel
		p.event.Left = p.busy / time.Duration(p.asked) * time.Duration(rounds)
	}
	p.r.Emit(p.event)
}
