package llm

import "path/filepath"

// ConfigFolder returns Sluice's folder in the user's config folder, or "" if there is none.
func ConfigFolder(env Env) string {
	if file := usualConfig(env); file != "" {
		return filepath.Dir(file)
	}
	return ""
}
