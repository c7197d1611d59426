package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/osv-scalibr/extractor/filesystem/language/ruby/gemfilelock"

	"github.com/sluice/sluice/internal/supply"
)

var (
	gemLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^gem[ (]+["']([\w.-]+)["'](?:\s*,\s*["']=? *([^"']+)["'])?`)
	})
	gemGroups = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^group[ (]+((?:[:"']\w+["']?[, ]*)+)|\bgroups?(?::| *=>) *(?:%[iw])?(\[[^\]]*\]|[:"']\w+)`)
	})
	gemDefaultSource = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^source[ (]+["']([^"']+)["'][ )]*$`) })
	gemSource        = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(git|github|path|source)\b.* do$|\b(git|github|path|source)(?::| *=>)`)
	})
)

// readGemfile reads the gems that a Gemfile names, by its indentation. The file is never run.
func readGemfile(f *file) error {
	var visit func(block *item, development bool, source string)
	visit = func(block *item, inDevelopment bool, inSource string) {
		for _, line := range block.children {
			text, _, _ := strings.Cut(line.text, " #")
			development, source := inDevelopment, inSource
			if match := gemGroups().FindStringSubmatch(text); match != nil {
				development = all(strings.FieldsFunc(match[1]+match[2], isNotInName), forDevelopment)
			}
			if match := gemSource().FindStringSubmatch(text); match != nil && !strings.Contains(text, "//rubygems.org") {
				source = match[1] + match[2]
			}
			if match := gemLine().FindStringSubmatch(text); match != nil {
				e := f.declare(match[1], exact(match[2]), line.line, development)
				e.Local, e.Private = source == "path", source != ""
			} else if match := gemDefaultSource().FindStringSubmatch(text); match != nil {
				f.privateIndex = f.privateIndex || !isPublic(match[1])
			} else if requirementName(text) == "gemspec" {
				f.gap(supply.Unpinned, computed)
			}
			visit(line, development, source)
		}
	}
	visit(outline(f.data), false, "")
	return nil
}

func readGemfileLock(f *file) error {
	packages, err := f.extractByLine(gemfilelock.New)
	if err != nil {
		return err
	}
	lock := outline(f.data)
	if !slices.ContainsFunc(lock.children, func(section *item) bool { return section.text == "DEPENDENCIES" || section.text == "GEM" }) {
		return errors.New("it is not a Bundler lockfile")
	}
	gemName := func(line *item) string { return requirementName(line.text) }
	for _, section := range lock.children {
		private := section.text != "GEM" || slices.ContainsFunc(section.children, func(line *item) bool {
			key, address := line.pair()
			return key == "remote" && !isPublic(address)
		})
		for _, spec := range section.under("specs") {
			p := packages[spec.line]
			if p == nil {
				return fmt.Errorf("line %d is not a gem and its version", spec.line)
			}
			e := f.add(p.Name, p.Version, spec.line)
			e.Local, e.Private = section.text == "PATH", private
			for _, need := range spec.children {
				e.needs = append(e.needs, gemName(need))
			}
		}
	}
	development := map[string]bool{}
	if gemfile := cmp.Or(f.neighbour("Gemfile"), f.neighbour("gems.rb")); gemfile != nil {
		development = gemfile.developmentOnly()
	}
	for _, line := range lock.under("DEPENDENCIES") {
		f.roots = append(f.roots, root{gemName(line), development[gemName(line)]})
	}
	return nil
}
