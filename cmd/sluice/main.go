// Sluice finds the security bugs that an attacker can really reach. Run "sluice --help" for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/sluice/sluice/internal/cli"
)

func main() {
	if exitCode, handled := cli.GuardHook(os.Args[1:]); handled {
		os.Exit(exitCode)
	}
	if os.Getenv("GOGC") == "" {
		paceCollector(struct{}{})
	}
	os.Exit(cli.Main(os.Args[1:]))
}

// paceCollector lets the heap grow by 24 MB or by a quarter, whichever is more, and runs again after each
// collection. That spares a small heap many collections, and spends the core that the solver leaves idle on a large one.
func paceCollector(struct{}) {
	const leastGrowth, leastHeap = 24 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100*leastGrowth/max(live[0].Value.Uint64(), leastHeap), 25)))
	runtime.AddCleanup(new([64]byte), paceCollector, struct{}{})
}
