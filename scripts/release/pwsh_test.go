//go:build unix && pwsh

package main

import "testing"

func TestPowerShellInstaller(t *testing.T) {
	testInstaller(t, installer{[]string{"pwsh", "-NoProfile", "-NonInteractive", "-File", "../install.ps1"}, "-Version", "-Dir", "-From", "sluice.exe"})
}
