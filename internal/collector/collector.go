// Package collector paces Go's garbage collector for the sluice command. It does nothing in a
// program that has not called Pace, or whose user has set GOGC.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	scanGrowth = 24 << 20
	// serverGrowth is about what a scan of 100,000 lines allocates in all.
	serverGrowth = 320 << 20
	leastHeap    = 4 << 20
)

// leastGrowth is 0 until Pace is called.
var leastGrowth atomic.Uint64

// Pace lets the heap grow by 24 MB or by a quarter, whichever is more, between collections. That spares
// a small heap many collections, and spends the core that the solver leaves idle on a large one.
func Pace() {
	if os.Getenv("GOGC") == "" {
		leastGrowth.Store(scanGrowth)
		afterCollection(struct{}{})
	}
}

func afterCollection(struct{}) {
	setPace()
	runtime.AddCleanup(new([64]byte), afterCollection, struct{}{})
}

func setPace() {
	_, live := heap()
	debug.SetGCPercent(int(max(100*leastGrowth.Load()/max(live, leastHeap), 25)))
}

// heap returns the bytes in objects now, and those that the last collection found alive.
func heap() (now, live uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}

// BetweenCalls is for a server, whose client waits during a call and not after it. It makes room for a call
// to run with no collection, and returns the function to call after each, which collects in the background if that is due.
func BetweenCalls() (collect func()) {
	if !leastGrowth.CompareAndSwap(scanGrowth, serverGrowth) {
		return func() {}
	}
	setPace()
	var collecting atomic.Bool
	return func() {
		if now, live := heap(); now > live+scanGrowth && collecting.CompareAndSwap(false, true) {
			go func() {
				runtime.GC()
				collecting.Store(false)
			}()
		}
	}
}
