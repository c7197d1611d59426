package inventory

import (
	"cmp"
	"errors"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/php/composerlock"
)

func readComposerJSON(f *file) error {
	manifest, err := f.json()
	if err != nil {
		return err
	}
	f.own = append(f.own, manifest.Get("name").Str)
	for _, repository := range manifest.Get("repositories").ForEach {
		// Composer asks these before Packagist, and only the lockfile tells which packages they hold.
		if kind := repository.Get("type").Str; kind != "" && kind != "path" && !isPublic(repository.Get("url").Str) {
			f.privateIndex = true
		}
	}
	replaced := map[string]bool{}
	for _, name := range keysOf(manifest, "replace", "provide") {
		replaced[name] = true
	}
	for _, section := range []string{"require", "require-dev"} {
		for key, value := range manifest.Get(section).ForEach {
			if strings.Contains(key.Str, "/") && !replaced[key.Str] { // the others are PHP and its extensions
				f.declare(strings.ToLower(key.Str), exact(strings.TrimLeft(value.Str, "=")), f.lineAt(key.Index), section == "require-dev")
			}
		}
	}
	return nil
}

func readComposerLock(f *file) error {
	lock, err := f.json()
	if err != nil {
		return err
	}
	if !lock.Get("packages").IsArray() {
		return errors.New("it is not a Composer lockfile")
	}
	for _, section := range []string{"packages", "packages-dev"} {
		for _, value := range lock.Get(section).ForEach {
			name := value.Get("name")
			if name.Str == "" {
				continue
			}
			p, err := f.extractOne(composerlock.New, `{"packages":[{"name":`, name.Raw, `,"version":`, cmp.Or(value.Get("version").Raw, `""`), "}]}")
			if err != nil {
				return err
			}
			e := f.add(strings.ToLower(p.Name), exact(p.Version), f.lineAt(name.Index))
			e.stated, e.Development = true, section == "packages-dev"
			// Composer reports each install to the repository that the package came from.
			e.Local, e.Private = value.Get("dist.type").Str == "path", !isPublic(value.Get("notification-url").Str)
			e.ids, e.needs = append(e.ids, keysOf(value, "replace", "provide")...), keysOf(value, "require")
		}
	}
	f.rootAt(f.neighbour("composer.json"))
	return nil
}
