package sluice

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sluice/sluice/internal/supply/advisory"
)

// UserStateDir returns the state folder of the sluice command: SLUICE_STATE_DIR, or else the platform's usual place.
// Set Options.StateDir to it to share history and approvals with the command.
func UserStateDir() (string, error) {
	return userFolder("SLUICE_STATE_DIR", "state", func() (string, error) {
		if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
			return folder, nil
		}
		switch runtime.GOOS {
		case "windows":
			return os.UserCacheDir() // %LocalAppData%
		case "darwin":
			return os.UserConfigDir() // ~/Library/Application Support
		}
		home, err := os.UserHomeDir()
		return filepath.Join(home, ".local", "state"), err
	})
}

// UserCacheDir returns the cache folder of the sluice command: SLUICE_CACHE_DIR, or else the platform's usual place.
func UserCacheDir() (string, error) { return userFolder("SLUICE_CACHE_DIR", "cache", os.UserCacheDir) }

// UserAdvisories returns the advisory sources of the sluice command: its local database, and SLUICE_OSV_URL.
func UserAdvisories() Advisories {
	cache, _ := UserCacheDir() // with no home folder there is no database
	source := advisory.UserSource(cache)
	return Advisories{Dir: source.Dir, URL: source.URL}
}

func userFolder(variable, purpose string, usual func() (string, error)) (string, error) {
	if folder := os.Getenv(variable); folder != "" {
		return folder, nil
	}
	base, err := usual()
	if err != nil {
		return "", errors.New("there is no home folder; set " + variable)
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(base, "sluice", purpose), nil // both share one base there
	}
	return filepath.Join(base, "sluice"), nil
}
