package taint

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	templates "github.com/sluice/sluice/internal/analysis/template"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

// A template is a table of outputs, each of which prints some paths from the template's context.
// Rendering reads those paths from the values that the code gives, and each output is a sink.

// pages is the solver's state for templates.
type pages struct {
	*templates.Views
	// modules stand for the templates in traces.
	modules map[string]*module
	// escapingOff holds true once the program turns escaping off for all templates.
	escapingOff *cell
	// named is the tag that holds the name of the template that an object stands for.
	named *name
	found map[[2]string]string
	// rendered lists the templates that code has named, and explained says of each output whether the code always made its value.
	rendered  []string
	explained map[Place]bool
}

var (
	pageSink      = &spec.Sink{Rule: rule.XSS}
	wholePageSink = &spec.Sink{Rule: rule.XSS, Form: "deep"}
	// A column that is matched by its name alone may be another table's, which is no ground for failing a build.
	columnSink = &spec.Sink{Rule: rule.XSS, Severity: finding.SeverityMedium}
)

func (s *solver) initPages(views *templates.Views) {
	views.Exposed = func(before string) bool { return htmlNeeds(before) == htmlScript }
	s.pages = pages{
		Views: views, modules: map[string]*module{}, found: map[[2]string]string{}, explained: map[Place]bool{},
		escapingOff: s.undeclared.cell(s.hiddenName("escaping off")), named: s.tagName("template"),
	}
}

// templateOperation gives no result for a page that is rendered, so that the specs' other entries still say what that is.
func (s *solver) templateOperation(op spec.Operation, with operands, c *call) *value {
	switch op {
	case "template":
		return s.namedTemplate(with, c)
	case "render":
		s.render(with.from(0), c.site)
	case "render-keywords":
		s.render(append(with.from(0), s.withKeywords(s.newDict(), c)), c.site)
	case "render-pair":
		variable := s.newDict()
		s.put(variable, with.at(1), with.at(2))
		s.render([]*value{with.at(0), variable}, c.site)
		return with.at(0)
	case "render-action":
		s.renderAction(with.from(0), c.site)
	case "escaping-off":
		// An operand of true says that escaping is on after all, and outweighs every other call.
		if off, wanted := s.pages.escapingOff, boolValue(!sameConstant(with.at(0), trueValue)); off.value != wanted && off.value != falseValue {
			off.value = wanted
			s.invalidate(off)
		}
	}
	return nil
}

// namedTemplate makes an object that stands for a template, and holds the variables that come with its name.
func (s *solver) namedTemplate(with operands, c *call) *value {
	made := s.newObject().value()
	if c.receiver != nil && len(c.receiver.objects) > 0 && !c.receiver.objects[0].isCode() {
		if copyTags(c.receiver.objects[0], made.objects[0]); with.at(0) == c.receiver {
			made, with = c.receiver, with[1:]
		}
	}
	s.set(made.objects[0], s.pages.named, with.at(0).withLabels(nil))
	if len(with) == 3 {
		s.put(made, with.at(1), with.at(2))
	} else if len(with) == 2 {
		s.copyFields(made, with.at(1))
	}
	return made
}

// splitView takes the first template's name out of some values, and leaves the contexts.
func (s *solver) splitView(values []*value) (view string, contexts []*value) {
	for _, v := range values {
		name := v
		if len(v.objects) > 0 {
			name = orUnknown(s.get(v.objects[0], s.pages.named))
		}
		if view == "" && name.hasText() && len(name.labels) == 0 {
			// Of a name that is built at run time, the fixed end will do.
			view = name.text[strings.LastIndex(name.text, hole)+1:]
		}
		if !v.constant() {
			contexts = append(contexts, v)
		}
	}
	return view, contexts
}

func (s *solver) render(values []*value, at site) {
	view, contexts := s.splitView(values)
	if view == "" || s.pages.Empty() {
		return
	}
	key := [2]string{view, at.module.Path}
	path, known := s.pages.found[key]
	if !known {
		path = s.pages.Find(view, at.module.Path)
		s.pages.found[key], s.pages.rendered = path, append(s.pages.rendered, path)
	}
	outputs := s.pages.Outputs(path, s.read(s.pages.escapingOff) == trueValue)
	for i := range outputs {
		out := &outputs[i]
		for _, printed := range out.Values {
			if printed.Input {
				continue
			}
			var v *value
			for _, context := range contexts {
				s.site = at
				if found := s.follow(context, printed.Path); found != unknown {
					v = s.join(v, found)
				}
			}
			v = orUnknown(v)
			labels := s.collect(v, printed.Whole)
			s.explain(out, len(labels) > 0 || v.constant())
			s.print(pageSink, out, printed, s.stepped(tainted(labels), finding.StepCall, at, view).labels)
		}
	}
	s.site = at
}

// renderAction renders a view in the folder of the running method's controller. Its name defaults to the method's.
func (s *solver) renderAction(values []*value, at site) {
	fn := s.frame.function
	if fn == nil || fn.owner == nil {
		return
	}
	view, contexts := s.splitView(values)
	if view == "" {
		view = strings.TrimSuffix(fn.name.text, "Async")
	}
	if own := strings.TrimSuffix(fn.owner.name.text, "Controller") + "/" + view; s.pages.Find(own, at.module.Path) != "" {
		view = own
	} else if !strings.Contains(view, "/") {
		view = "Shared/" + view
	}
	s.render(append([]*value{stringValue(view)}, contexts...), at)
}

// renderResult renders what an entry says that its handler's result stands for.
func (s *solver) renderResult(fn *function, result *value, at site) {
	c := &call{site: at, result: result, receiver: s.frame.this}
	for _, p := range fn.params {
		v := orUnknown(s.frame.slots[p.Slot].value)
		if p.Flags&ir.Boxed != 0 && len(v.objects) > 0 {
			v = orUnknown(v.objects[0].peek(s.names.boxed))
		}
		switch {
		case v.class != nil && v.class.name.text != "":
			holder, name := s.newDict(), v.class.name.text
			s.store(holder, s.name(strings.ToLower(name[:1])+name[1:]), v)
			c.args = append(c.args, argument{value: holder})
		case len(v.objects) > 0:
			c.args = append(c.args, argument{value: v.withLabels(nil)})
		}
	}
	var values []*value
	for _, place := range fn.entry.Renders {
		for _, arg := range s.at(c, []spec.Place{{Kind: place.Kind, Index: place.Index}}) {
			values = append(values, s.follow(arg.value, place.Fields))
		}
	}
	s.render(values, at)
}

// follow reads a path as a template does.
func (s *solver) follow(v *value, path []string) *value {
	for _, step := range path {
		s.steps++
		switch {
		case v == unknown:
			return v
		case step == templates.Element:
			v = s.element(v, ir.Values)
		case slices.ContainsFunc(v.objects, func(o *object) bool { return o.peek(s.name("$"+step)) != nil }):
			v = s.load(v, s.name("$"+step)) // a property that keeps its sign
		case s.traits.Messages && v.class != nil && len(s.member(v.class, s.name(step)).methods) > 0:
			owner := v
			v = s.maybe(func() *value {
				return s.callMethod(&call{site: s.site, name: s.name(step), receiver: owner, rest: unknown})
			})
		default:
			v = s.load(v, s.name(step))
		}
	}
	return v
}

func (s *solver) explain(out *templates.Output, known bool) {
	place := Place{out.Path, out.Span}
	if always, seen := s.pages.explained[place]; !seen || always {
		s.pages.explained[place] = known
	}
}

func (s *solver) siteInPage(out *templates.Output) site {
	if s.pages.modules[out.Path] == nil {
		s.pages.modules[out.Path] = &module{File: &ir.File{Path: out.Path}}
	}
	return site{module: s.pages.modules[out.Path], span: out.Span}
}

// print reports the input that is still dangerous where an output puts it.
func (s *solver) print(sink *spec.Sink, out *templates.Output, printed templates.Value, labels []label) {
	if len(labels) == 0 {
		return
	}
	labels = mapLabels(labels, func(l *label) {
		// Outside a script, escaped text does harm as the start of a link, which it then must be free to choose.
		if l.threats&htmlTag == 0 || printed.Escaped {
			if !out.InScript() && l.threats&redirect == 0 {
				l.clear(htmlScript)
			}
			l.escape(escapable * threats(boolToInt(printed.Escaped)))
		}
		placeAfter(l, out.Before, hole, false)
		if printed.Guessed {
			l.marks |= unknownCall
		}
		if l.marks&unknownCall != 0 {
			l.marks |= longShot // the function may well escape
		}
		// An escaped value outside quotes is most often a number, so only a plain path counts.
		if printed.Escaped && (l.marks.weight() > 1 || l.marks&stored != 0) {
			l.clear(anything)
		}
	})
	if printed.Whole && sink == pageSink {
		sink = wholePageSink
	}
	c := &call{site: s.siteInPage(out), name: s.name(printed.Name())}
	s.report(sink, rule.XSS, c, argument{}, labels, harmOf(rule.XSS), 0)
}

// checkPages reports what needs no handler: a template's own reads of the request, and raw output of
// values that the code did not make, which probably come from a database.
func (s *solver) checkPages() {
	s.flow = flow{frame: &frame{}}
	done := map[string]bool{}
	for _, path := range append(s.pages.rendered, s.pages.Marked()...) {
		if done[path] || s.ctx.Err() != nil {
			continue
		}
		done[path] = true
		outputs := s.pages.Outputs(path, s.pages.escapingOff.value == trueValue)
		for i := range outputs {
			out := &outputs[i]
			for _, printed := range out.Values {
				if !printed.Input && (printed.Escaped || s.pages.explained[Place{out.Path, out.Span}]) {
					continue
				}
				if column := s.columnAt(printed); column != nil {
					s.print(columnSink, out, printed, s.stepped(tainted(column), finding.StepShared, s.siteInPage(out), printed.Name()).labels)
				}
				l := s.newInput("text", rootIdentity(0), s.siteInPage(out), printed.Name())
				if !printed.Input {
					l.marks |= stored | weakSource | sharedState
				}
				s.print(pageSink, out, printed, []label{l})
			}
		}
	}
}

// columnAt returns the input in the columns that are named as a printed attribute is.
func (s *solver) columnAt(printed templates.Value) []label {
	if printed.Input || len(printed.Path) < 2 {
		return nil
	}
	return s.name(printed.Path[len(printed.Path)-1]).column
}
