// Sluice finds the security bugs that an attacker can really reach. Run "sluice --help" for its commands.
package main

import (
	"os"

	"github.com/sluice/sluice/internal/cli"
	"github.com/sluice/sluice/internal/collector"
)

func main() {
	collector.Pace()
	if exitCode, handled := cli.GuardHook(os.Args[1:]); handled {
		os.Exit(exitCode)
	}
	os.Exit(cli.Main(os.Args[1:]))
}
