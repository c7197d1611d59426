package area

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/lookup"
)

// bannerLines is how far into a file a library's banner is looked for.
const bannerLines = 30

var (
	version = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(\bv|version:? |\w )\d+\.\d+\.\d+|\bv\d+\.\d+`) })
	licence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)licen[sc]e|\bMIT\b|\bBSD\b`) })
)

// isAsset reports whether a file is a script that is served to browsers as it is.
func isAsset(name string) bool {
	return path.Ext(name) == ".js" && slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool {
		return slices.Contains([]string{"static", "public", "assets", "wwwroot", "webapp", "htdocs"}, folder)
	})
}

// hasBanner reports whether a file opens with a release's number and its licence. A project's own header has no number.
func hasBanner(text *lookup.Text) bool {
	var header strings.Builder
	for i, code := range text.Code()[:min(len(text.Lines), bannerLines)] {
		if strings.TrimSpace(code) != "" {
			break
		}
		header.WriteString(text.Lines[i] + "\n")
	}
	return version().MatchString(header.String()) && licence().MatchString(header.String())
}

// WithoutLibraries drops copies of browser libraries: scripts among the assets that have a banner, and their
// plug-ins, such as "chart.pie.js" beside "chart.js". A file that keep accepts stays, as does one with a finding.
func WithoutLibraries(x *lookup.Index, code []Piece, found []finding.Finding, keep func(path string) bool) []Piece {
	family := func(name string) string { return path.Join(path.Dir(name), stem(name)) }
	copied, reported := map[string]bool{}, map[string]bool{}
	for _, p := range code {
		if text, err := x.Text(p.Path); err == nil && isAsset(p.Path) && hasBanner(text) {
			copied[family(p.Path)] = true
		}
	}
	for _, f := range found {
		reported[f.Location.Path] = reported[f.Location.Path] || f.Confidence >= finding.ConfidenceMedium
	}
	return slices.DeleteFunc(slices.Clone(code), func(p Piece) bool {
		return isAsset(p.Path) && copied[family(p.Path)] && !reported[p.Path] && !keep(p.Path)
	})
}
