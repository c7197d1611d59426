package analysis

import (
	"path"
	"strings"
	"sync"

	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/lang/csharp"
	"github.com/sluice/sluice/internal/analysis/lang/golang"
	"github.com/sluice/sluice/internal/analysis/lang/java"
	"github.com/sluice/sluice/internal/analysis/lang/javascript"
	"github.com/sluice/sluice/internal/analysis/lang/php"
	"github.com/sluice/sluice/internal/analysis/lang/python"
	"github.com/sluice/sluice/internal/analysis/lang/ruby"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/analysis/template"
	"github.com/sluice/sluice/internal/analysis/workflow"
)

// A frontEnd is a language with its embedded specs, which are parsed when they are first needed.
type frontEnd struct {
	*lang.Language
	specs func() ([]*spec.File, error)
}

var frontEnds = sync.OnceValue(func() (all []*frontEnd) {
	for _, language := range []*lang.Language{python.Language(), javascript.Language(), golang.Language(), java.Language(), php.Language(), ruby.Language(), csharp.Language()} {
		all = append(all, &frontEnd{language, sync.OnceValues(func() ([]*spec.File, error) { return spec.Embedded(language.ID) })})
	}
	return all
})

func frontEndFor(file string) (end *frontEnd, name string) {
	extension := strings.ToLower(path.Ext(file))
	for _, end := range frontEnds() {
		if name := end.Extensions[extension]; name != "" {
			return end, name
		}
		if end.Claims != nil && end.Claims(file) != "" {
			return end, end.Claims(file)
		}
	}
	return nil, ""
}

// hostOf returns the front end that renders a template with an extension of its own, and the engine's name.
func hostOf(file string) (host *frontEnd, engine string) {
	engine, language := template.Engine(file)
	for _, end := range frontEnds() {
		if end.ID == language && end.Lower != nil {
			return end, engine
		}
	}
	return nil, ""
}

// Language names the supported language of a source file, such as "Python", or returns "".
func Language(path string) string {
	if workflow.Is(path) {
		return workflow.Language
	}
	if _, engine := hostOf(path); engine != "" {
		return engine
	}
	_, name := frontEndFor(path)
	return name
}

// Describes reports whether a file that is not source code tells the analyzer about
// the project, as go.mod, tsconfig.json and templates do. Pass such files to Add too.
func Describes(path string) bool {
	for _, end := range frontEnds() {
		if end.Manifest != nil && end.Manifest(path) {
			return true
		}
	}
	return isSettings(path) || isOpenAPI(path) || template.MayBe(path)
}
