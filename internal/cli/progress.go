package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

const (
	// quietTime is how long a scan runs before a terminal shows progress.
	quietTime = 400 * time.Millisecond
	// redrawTime paces a terminal's one line, and logTime a log's many.
	redrawTime = 100 * time.Millisecond
	logTime    = 10 * time.Second
	// lineWidth is more than the columns of any progress line.
	lineWidth = 78
)

// A statusLine is one line of stderr that a terminal redraws. A log gets a plain line each time.
type statusLine struct{ live, drawn bool }

func (l *statusLine) set(text string) {
	if !l.live {
		say(text)
		return
	}
	l.erase()
	fmt.Fprint(os.Stderr, text)
	l.drawn = true
}

// erase uses spaces, which need no escape codes.
func (l *statusLine) erase() {
	if l.drawn {
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", lineWidth), "\r")
		l.drawn = false
	}
}

// pace is the time between two texts.
func (l *statusLine) pace() time.Duration {
	if l.live {
		return redrawTime
	}
	return logTime
}

// progress shows a scan's events on stderr.
type progress struct {
	verbose  bool
	language i18n.Language

	lock    sync.Mutex
	timer   *time.Timer
	latest  run.Progress
	stopped bool
	statusLine
}

// startProgress redraws one line if live is set, and otherwise prints a plain line now and then.
func startProgress(live, verbose bool, language i18n.Language) *progress {
	p := &progress{statusLine: statusLine{live: live}, verbose: verbose, language: language}
	first := logTime
	if live {
		first = quietTime
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	p.timer = time.AfterFunc(first, p.draw)
	return p
}

func (p *progress) handle(event sluice.Event) {
	p.lock.Lock()
	defer p.lock.Unlock()
	switch event := event.(type) {
	case sluice.Progress:
		p.latest = event
	case sluice.Notice:
		p.erase()
		say(event.Message)
	case sluice.AreaDone:
		p.erase()
		for _, f := range event.Findings {
			if f.Confidence >= sluice.ConfidenceMedium {
				say(p.voice().Found(&f))
			}
		}
	case sluice.Warning:
		p.erase()
		say("warning: " + event.Message)
	case sluice.PhaseDone:
		if p.verbose {
			p.erase()
			note := ""
			if event.Phase == run.PhaseParse {
				note = fmt.Sprintf("  %d of %d files cached", event.Cached, p.latest.Total)
			}
			sayTime(string(event.Phase), event.Duration, note)
		}
	}
}

func (p *progress) voice() phrase.Voice { return phrase.Voice{Language: p.language, Quote: inert.Line} }

func sayTime(phase string, duration time.Duration, note string) {
	say(fmt.Sprintf("%-6s %8.1f ms%s", phase, duration.Seconds()*1000, note))
}

func (p *progress) draw() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.stopped {
		return
	}
	text := i18n.Text{EN: "Listing files", JA: "ファイルを列挙中"}.In(p.language)
	switch p.latest.Phase {
	case run.PhaseParse:
		text = i18n.Text{EN: "Parsing file %s of %s", JA: "構文解析中 %s / %s ファイル"}.In(p.language, p.latest.Done, p.latest.Total)
	case run.PhaseSolve:
		text = i18n.Text{EN: "Following data through the code", JA: "データの流れを追跡中"}.In(p.language)
	case run.PhaseHunt, run.PhaseVerdicts:
		text = p.voice().Progress(p.latest)
	}
	p.set(text)
	p.timer.Reset(p.pace())
}

// pause keeps stderr free for a prompt until resume is called.
func (p *progress) pause() (resume func()) {
	p.lock.Lock()
	p.erase()
	return p.lock.Unlock
}

func (p *progress) stop() {
	defer p.pause()()
	p.stopped = true
	p.timer.Stop()
}
