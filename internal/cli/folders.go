package cli

import (
	"context"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/store"
)

// userFolders returns the state and cache folders. One that the user lacks is empty, which turns off what it keeps.
func userFolders(noCache bool) (state, cache string) {
	state, _ = sluice.UserStateDir()
	if !noCache {
		cache, _ = sluice.UserCacheDir()
	}
	return state, cache
}

// userFoldersOrWarn is userFolders, with a warning for each that is lacking. kept is what the command keeps in the state folder.
func userFoldersOrWarn(noCache bool, kept string) (state, cache string) {
	state, err := sluice.UserStateDir()
	if err != nil {
		say("warning: going on without " + kept + ": " + err.Error())
	}
	if !noCache {
		if cache, err = sluice.UserCacheDir(); err != nil {
			say("warning: going on without a cache: " + err.Error())
		}
	}
	return state, cache
}

func userStore(ctx context.Context) (*store.Store, error) {
	state, err := sluice.UserStateDir()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, state)
}
