package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/ir"
)

// A public function that nothing in the project calls is called from elsewhere: by a library's
// users, or by a framework that no spec describes. Its parameters are a weak source.

// exportedHarms are what no function should let its parameters do by accident. Opening the path or URL that it is given is its job.
const exportedHarms = sqlBare | sqlQuoted | nosqlScript | command | code | template | expression | ldap | xpathBare | xpathQuoted | xmlEntity | deserialization

func (s *solver) runExported() {
	for _, m := range s.modules {
		for i := 1; i < len(m.functions) && s.ctx.Err() == nil; i++ {
			fn := &m.functions[i]
			isPublic := fn.Name != 0 && fn.Flags&ir.Private == 0 && !strings.HasPrefix(fn.name.text, "_") && (fn.Parent == 0 || fn.home != nil && fn.home.global)
			if isPublic && fn.seesSink && !fn.called && fn.entry == nil && !fn.sawRequest && len(fn.params) > 0 {
				s.schedule(fn, func() { s.callExported(fn) })
				s.drain()
			}
		}
	}
}

func (s *solver) callExported(fn *function) {
	c := &call{name: fn.name, rest: unknown}
	for i, p := range fn.params {
		l := s.newInput("text", rootIdentity(mix(uint64(fn.id), uint64(i))), site{module: fn.module, span: p.Span}, fn.module.String(p.Name))
		l.threats, l.marks = exportedHarms|^harms, exported
		c.args = append(c.args, argument{value: tainted([]label{l})})
	}
	s.enter(fn, s.bind(fn, fn.closure, c), c)
}

// asDesigned marks a parameter that goes to a sink whole: running it is then what the function is for.
func asDesigned(labels []label, v *value, harm threats) []label {
	if v.hasText() || harm == xmlEntity {
		return labels
	}
	return mapLabels(labels, func(l *label) { l.marks |= longShot * marks(boolToInt(l.marks&exported != 0)) })
}
