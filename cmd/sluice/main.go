// Sluice finds the security bugs that an attacker can really reach. Run "sluice --help" for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/sluice/sluice/internal/cli"
)

// ballastSize spares a scan the many collections of a small, growing heap. The ballast's
// pages are never touched, so it costs only the garbage that it lets pile up: its own size.
const ballastSize = 16 << 20

// gcPercent trades time on the core that the solver leaves idle for memory.
const gcPercent = 60

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ballast := make([]byte, ballastSize)
	code := cli.Main(os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(code)
}
