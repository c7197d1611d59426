package vet

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/advisory"
)

// longestSpec is above every registry's limit on a name and version.
const longestSpec = 400

// Parse reads NAME or NAME@VERSION. It also takes pip's NAME==VERSION, Maven's GROUP:ARTIFACT:VERSION and Composer's NAME:VERSION.
func Parse(ecosystem, spec string) (supply.Package, error) {
	e, err := advisory.ParseEcosystem(strings.TrimSpace(ecosystem))
	if _, served := systems[e]; err != nil || !served && e != supply.Packagist {
		return supply.Package{}, fmt.Errorf("cannot check packages of %q; name one of npm, pypi, go, maven, nuget, packagist, rubygems or cargo first", ecosystem)
	}
	if len(spec) > longestSpec {
		return supply.Package{}, fmt.Errorf("%.40q... is longer than any package's name", spec)
	}
	name, version, versioned := cutVersion(e, strings.TrimSpace(spec))
	if e == supply.PyPI && strings.HasSuffix(name, "]") {
		name, _, _ = strings.Cut(name, "[") // extras
	}
	switch {
	case strings.ContainsAny(name, "<>=") || versioned && version != "latest" && !isExact(e, version):
		return supply.Package{}, fmt.Errorf("%q names no single version; write NAME@VERSION with an exact one, or NAME alone for the latest", spec)
	case !isName(e, name):
		return supply.Package{}, fmt.Errorf("%q is not the name of a package in %s; write one like %s", spec, e, example(e))
	case version == "latest":
		version = ""
	case e != supply.Maven:
		version = strings.TrimPrefix(version, "v")
	}
	return supply.Package{Ecosystem: e, Name: name, Version: version}, nil
}

func cutVersion(e supply.Ecosystem, spec string) (name, version string, found bool) {
	if i := strings.LastIndexByte(spec, '@'); i > 0 {
		return spec[:i], spec[i+1:], true
	}
	if i := strings.LastIndexByte(spec, ':'); e == supply.Packagist && i > 0 || e == supply.Maven && strings.Count(spec, ":") == 2 {
		return spec[:i], spec[i+1:], true
	}
	return strings.Cut(spec, "==")
}

func isExact(e supply.Ecosystem, version string) bool {
	release, _, _ := strings.Cut(version, "-")
	isRange := strings.HasSuffix(release, ".x") || (e == supply.NPM || e == supply.Go || e == supply.Cargo) && strings.Count(release, ".") < 2
	return !isRange && consistsOf(version, ".-+_!") && advisory.IsVersion(e, version)
}

// isName takes letters of any script, so that a name with a lookalike letter is explained and not merely refused.
func isName(e supply.Ecosystem, name string) bool {
	separator, parts := "/", 1
	switch {
	case e == supply.Go:
		if host, _, _ := strings.Cut(name, "/"); !strings.Contains(host, ".") {
			return name == supply.GoLibrary
		}
		parts = strings.Count(name, "/") + 1
	case e == supply.Maven:
		separator, parts = ":", 2
	case e == supply.Packagist:
		parts = 2
	case e == supply.NPM && strings.HasPrefix(name, "@"):
		name, parts = name[1:], 2
	}
	for part := range strings.SplitSeq(name, separator) {
		if parts--; !consistsOf(part, ".-_~") || strings.Trim(part, ".") == "" {
			return false
		}
	}
	return parts == 0
}

func consistsOf(text, punctuation string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
	})
}

func example(e supply.Ecosystem) string {
	switch e {
	case supply.Go:
		return "example.com/module@v1.2.3"
	case supply.Maven:
		return "group:artifact@1.2.3"
	case supply.Packagist:
		return "vendor/name@1.2.3"
	}
	return "name@1.2.3"
}
