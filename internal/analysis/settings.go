package analysis

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/magiconair/properties"
)

// isSettings reports whether a file holds configuration. A name with "_" is a translation, as messages_ja.properties is.
func isSettings(file string) bool {
	name := path.Base(file)
	return strings.EqualFold(path.Ext(name), ".properties") && !strings.Contains(name, "_")
}

// readSettings returns the keys that have one value throughout the project's configuration.
func readSettings(files map[string][]byte) map[string]string {
	settings, disputed := map[string]string{}, map[string]bool{}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if !isSettings(file) {
			continue
		}
		loaded, err := loader.LoadBytes(files[file])
		if err != nil {
			continue // its keys stay unknown, which hides nothing
		}
		for key, value := range loaded.Map() {
			known, seen := settings[key]
			disputed[key] = disputed[key] || seen && known != value || strings.Contains(value, "${")
			settings[key] = value
		}
	}
	maps.DeleteFunc(settings, func(key, _ string) bool { return disputed[key] })
	return settings
}
