package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
)

// A target is a system that Sluice is released for.
type target struct {
	os, arch string
	// compiler builds C for it on another system, and comes in the Debian packages named.
	compiler, packages string
	// runtimeLicense is where Debian keeps the license of the C library that is linked in.
	runtimeLicense string
}

const glibcLicense = "/usr/share/common-licenses/LGPL-2.1"

var targets = []target{
	{"linux", "amd64", "x86_64-linux-gnu-gcc", "gcc-x86-64-linux-gnu libc6-dev-amd64-cross", glibcLicense},
	{"linux", "arm64", "aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu libc6-dev-arm64-cross", glibcLicense},
	{"windows", "amd64", "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32", "/usr/share/doc/mingw-w64-common/copyright"},
	{os: "darwin", arch: "amd64", compiler: "clang"},
	{os: "darwin", arch: "arm64", compiler: "clang"},
}

const host = runtime.GOOS + "/" + runtime.GOARCH

// tags leave out the parts of the C library that a static program cannot use.
const tags = "netgo,osusergo"

func (t target) String() string { return t.os + "/" + t.arch }

func (t target) assetName() string { return "sluice-" + t.os + "-" + t.arch }

// choose returns the targets named, or else all that this system can build. It fails before any long build would.
func choose(names []string) (chosen []target, err error) {
	for _, name := range names {
		i := slices.IndexFunc(targets, func(t target) bool { return t.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown target %q; choose from %v", name, targets)
		}
		if !targets[i].buildsHere() {
			return nil, fmt.Errorf("%s cannot be built here: macOS builds only for itself, and Linux for the rest", name)
		}
	}
	for _, t := range targets {
		if !t.buildsHere() || len(names) > 0 && !slices.Contains(names, t.String()) {
			continue
		}
		if _, err := exec.LookPath(t.cc()); err != nil {
			return nil, fmt.Errorf("%s needs the C compiler %s; install it (on Debian: %s), or name other targets", t, t.cc(), t.packages)
		}
		chosen = append(chosen, t)
	}
	return chosen, nil
}

func (t target) buildsHere() bool { return (t.os == "darwin") == (runtime.GOOS == "darwin") }

func (t target) cc() string {
	if t.os == "linux" && t.String() == host {
		return "gcc"
	}
	return t.compiler
}

// goCommand runs the go command for this target.
func (t target) goCommand(verb string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", append([]string{verb, "-tags", tags}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1", "GOWORK=off", "GOOS="+t.os, "GOARCH="+t.arch, "CC="+t.cc())
	return cmd
}

// build takes the version from git: the tag, or else the commit.
func (t target) build(program string) *exec.Cmd {
	link := "-s -w"
	if t.os != "darwin" { // macOS has no static C library
		link += " -linkmode external -extldflags -static"
	}
	return t.goCommand("build", "-trimpath", "-buildvcs=true", "-ldflags", link, "-o", program, "./cmd/sluice")
}
