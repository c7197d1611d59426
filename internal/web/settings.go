package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/store"
	"github.com/sluice/sluice/internal/view"
)

// The values of the setting "model", besides the empty one, which takes what the flags, variables and config name.
const (
	noModel       = "none"
	profilePrefix = "profile:"
)

// limitFlags are the settings that are flags of the same name, and that mean something only with a model.
var limitFlags = []string{"depth", "budget-usd", "minutes", "max-tokens"}

// settings are the fields of the form before a run.
type settings map[string]string

func (v *visit) settings() settings {
	form := settings{}
	for _, key := range append([]string{"model", "folder", "deps", "sarif", "continue"}, limitFlags...) {
		form[key] = strings.TrimSpace(v.r.FormValue(key))
	}
	form["folder"] = cmp.Or(form["folder"], v.project.Folder)
	return form
}

func (form settings) query() string {
	query := url.Values{}
	for key, value := range form {
		if value != "" {
			query.Set(key, value)
		}
	}
	return "?" + query.Encode()
}

// earlier returns the command that fills in what the settings leave out.
func (v *visit) earlier(continued string) (store.Command, error) {
	if continued == "" {
		return v.Defaults, nil
	}
	last, err := v.store.CommandFor(v.ctx, v.project.Root, continued)
	if last == nil {
		return v.Defaults, cmp.Or(err, errors.New("no command is kept for that run; start a new scan, which uses the paid answers again"))
	}
	return *last, nil
}

// A plan is a request with the models that it names.
type plan struct {
	*Request
	form settings
	// model judges the code. It is nil if there is none.
	model *llm.Settings
	// notices say where the code goes, for every stage.
	notices []string
}

// prepare turns settings into a request, which it checks as far as it can without reading the code.
func (v *visit) prepare(form settings) (*plan, error) {
	earlier, err := v.earlier(form["continue"])
	if err != nil {
		return nil, err
	}
	now := store.Command{Name: cmp.Or(form["continue"], "scan"), Folder: v.project.Root}
	if form["continue"] == "" {
		if err := v.aim(&now, form); err != nil {
			return nil, err
		}
	}
	now.Flags = append(now.Flags, modelFlags(form["model"])...)
	p, err := v.resolve(now, earlier)
	if err != nil || p.model == nil {
		return p, err
	}
	for _, name := range limitFlags {
		if form[name] != "" {
			now.Flags = append(now.Flags, [2]string{name, form[name]})
		}
	}
	return v.resolve(now, earlier)
}

func modelFlags(choice string) [][2]string {
	if choice == noModel {
		return [][2]string{{"no-model", "true"}}
	}
	if choice != "" {
		return [][2]string{{"profile", strings.TrimPrefix(choice, profilePrefix)}}
	}
	return nil
}

// aim says what a new command looks at, which must be in the project.
func (v *visit) aim(c *store.Command, form settings) error {
	folder := filepath.Join(v.project.Root, filepath.FromSlash(form["folder"]))
	r, err := repo.Open(v.ctx, []string{folder})
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Root != v.project.Root {
		return fmt.Errorf("%s would be a project of its own; open it with \"Add a folder\"", folder)
	}
	if form["sarif"] != "" {
		c.Name, c.Flags, c.Arguments = "triage", [][2]string{{"repo", folder}}, []string{v.imported(form["sarif"])}
		_, err := os.Stat(c.Arguments[0])
		if err != nil {
			return errors.New("that SARIF file is no longer kept; import it again")
		}
		return nil
	}
	c.Arguments = []string{folder}
	if stages := map[string]string{"yes": "code,deps", "no": "code"}[form["deps"]]; stages != "" {
		c.Flags = [][2]string{{"stage", stages}}
	}
	return nil
}

func (v *visit) resolve(now, earlier store.Command) (*plan, error) {
	request, err := v.Read(now, earlier)
	if err != nil {
		return nil, err
	}
	p, review := &plan{Request: request}, request.Options.Review
	if review == nil {
		return p, nil
	}
	for _, stage := range p.stages() {
		model, err := llm.Resolve(review.Model, review.Env, string(stage), v.project.Root)
		if err != nil {
			return nil, err
		}
		if model == nil {
			continue
		}
		p.model = cmp.Or(p.model, model)
		for _, notice := range model.Notices() {
			if !slices.Contains(p.notices, notice) {
				p.notices = append(p.notices, notice)
			}
		}
	}
	return p, nil
}

func (p *plan) stages() []run.Stage {
	if p.SARIF != nil {
		return []run.Stage{run.StageCode}
	}
	return pipeline.StagesOf(pipeline.Options(p.Options))
}

// models lists what the setting "model" can be. The first is what the earlier command, the variables or the config name, if they name one.
func (v *visit) models(earlier store.Command) (models []view.Model) {
	values := []string{""}
	if config, err := llm.LoadConfig("", os.Getenv); err == nil { // resolving any choice reports the error
		for _, name := range config.Profiles() {
			values = append(values, profilePrefix+name)
		}
	}
	named := ""
	for _, value := range values {
		if value != "" && value == named {
			continue
		}
		m := view.Model{Choice: view.Choice{Value: value, Label: strings.TrimPrefix(value, profilePrefix)}}
		switch p, err := v.resolve(store.Command{Name: cmp.Or(earlier.Name, "scan"), Folder: v.project.Root, Flags: modelFlags(value)}, earlier); {
		case err != nil:
			m.Label, m.Notices = cmp.Or(m.Label, v.say("As configured")), []string{explain(err)}
		case p.model == nil:
			continue
		default:
			name := cmp.Or(p.model.Model, string(p.model.Provider))
			if m.Label, m.Notices = name, p.notices; p.model.Profile != "" {
				m.Label = p.model.Profile + " (" + name + ")"
			}
			if value == "" {
				named = profilePrefix + p.model.Profile
			}
		}
		models = append(models, m)
	}
	return models
}
