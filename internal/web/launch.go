package web

import (
	"crypto/rand"
	"os"
	"os/exec"
	"runtime"
)

// Launch opens the app in the user's browser. Where there is no desktop, it does nothing.
func (s *Server) Launch() error {
	token := rand.Text()
	var opener []string
	switch {
	case runtime.GOOS == "darwin":
		opener = []string{"open"}
	case runtime.GOOS == "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		opener = []string{"xdg-open"}
	default:
		return nil
	}
	s.launch.Store(&token)
	return exec.Command(opener[0], append(opener[1:], s.address(token))...).Run()
}
