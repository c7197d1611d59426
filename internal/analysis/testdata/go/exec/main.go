package main

import (
	"github.com/alessio/shellescape"
	"net/http"
	"os/exec"
	"strings"
)

func run(w http.ResponseWriter, r *http.Request) {
	input := r.FormValue("input")
	exec.Command("bash", "-c", "ping "+input) // want command-injection
	words := strings.Fields(input)
	exec.CommandContext(r.Context(), words[0], words[1:]...) // want command-injection
	exec.Command("git", "clone", input)                      // want argument-injection

	args := []string{"-c"}
	args = append(args, "ping "+input)
	exec.Command("/bin/sh", args...) // want command-injection

	exec.Command("git", "clone", "--", input)
	exec.Command("echo", input)
	exec.Command("bash", "-c", "cat -- "+shellescape.Quote(input))
}
