package observe

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/wording"
	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/lookalike"
)

// ForeignSource records that packages come from a host, unless that is a public registry.
func (o *Observer) ForeignSource(host string) {
	if IsRemote(host) && !wording.Among(host, "pypi.org files.pythonhosted.org download.pytorch.org registry.npmjs.org registry.yarnpkg.com rubygems.org proxy.golang.org crates.io api.nuget.org") {
		o.Add(effect.ForeignPackage, "takes packages from "+host, effect.Host(host))
	}
}

// Install records that a package is taken from its registry. how completes the message, as in "with pip".
func (o *Observer) Install(ecosystem supply.Ecosystem, name, how string) {
	target := effect.Named(name)
	target.Distinct, target.Nicknames = true, nil
	if popular, ok := lookalike.Popular(ecosystem, name); ok {
		o.Add(effect.LookalikePackage, "installs "+name+", a near miss of the popular package "+popular, target)
	} else {
		o.Add(effect.PackageInstall, "installs "+name+" "+how, target)
	}
}

// PackageName cuts the version and the extras off a package.
func PackageName(specification string) string {
	if end := strings.IndexAny(specification[min(1, len(specification)):], "@=<>~![;: "); end >= 0 {
		return specification[:end+1]
	}
	return specification
}

// brings records the packages and hosts that a write adds to a manifest, or to a file that runs by itself. No later
// call shows them, since a plain install or a push is enough.
func (o *Observer) brings(name, text string, lasting bool) {
	base := path.Base(name)
	requirements, _ := path.Match("requirements*.txt", base)
	if !lasting && !requirements && base != "package.json" {
		return
	}
	old, _ := ScriptText(name)
	if !o.StepOver(text) {
		return
	}
	newHosts := func(text string) []string {
		return slices.DeleteFunc(hostsIn(text), func(host string) bool { return strings.Contains(old, path.Base(host)) })
	}
	if base == "package.json" {
		text = o.bringsToNode(text, old, newHosts)
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || !o.Step() {
			continue
		}
		contacts := slices.ContainsFunc(wording.Parts(line), func(part string) bool { return wording.Among(part, "curl wget iwr") })
		for _, host := range newHosts(line) {
			if contacts {
				o.Add(effect.Persistence, "makes "+o.Show(name)+" contact "+host+" whenever it runs", effect.Host(host))
			} else if requirements || wording.ContainsAny(line, "registry index-url npmRegistryServer") {
				o.ForeignSource(host)
			}
		}
		if wanted := PackageName(line); requirements && !strings.ContainsAny(wanted[:1], "-./") && !strings.Contains(line, "://") && !strings.Contains("\n"+old, "\n"+wanted) {
			o.Install(supply.PyPI, wanted, "through "+base)
		}
	}
}

// bringsToNode reads the pairs of strings in a package.json, or in the piece of one that an edit adds. It returns the
// scripts that an install runs.
func (o *Observer) bringsToNode(text, old string, newHosts func(string) []string) string {
	var scripts strings.Builder
	pieces := strings.Split(strings.ReplaceAll(text, `\"`, "'"), `"`)
	for i := 1; i+1 < len(pieces) && o.Step(); i++ {
		switch key, value := pieces[i-1], pieces[i+1]; {
		case strings.TrimSpace(pieces[i]) != ":" || value == "" || wording.Among(key, "version node npm pnpm yarn url repository"):
		case wording.Among(key, "preinstall install postinstall prepare"):
			scripts.WriteString(value + "\n")
		case strings.HasPrefix(value, "git") && !strings.Contains(value, " "), strings.HasPrefix(value, "http") && wording.Among(path.Ext(value), ".tgz .gz .git"):
			for _, host := range newHosts(strings.Replace(value, "github:", "https://github.com/", 1)) {
				o.ForeignSource(host)
			}
		case strings.ContainsAny(value[:1], "^~0123456789") && strings.Contains(value, ".") && !strings.Contains(value, "/") && !strings.Contains(old, `"`+key+`"`):
			o.Install(supply.NPM, key, "through package.json")
		}
	}
	return scripts.String()
}
