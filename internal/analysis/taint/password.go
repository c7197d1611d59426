package taint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/rule"
)

var (
	plainPasswordSink = &spec.Sink{Rule: rule.CredentialStorage}
	fixedPasswordSink = &spec.Sink{Rule: rule.HardCodedKey, Severity: finding.SeverityMedium, Confidence: finding.ConfidenceMedium}
)

func isPassword(name string) bool {
	return strings.EqualFold(name, "password") || strings.EqualFold(name, "passwd") || strings.EqualFold(name, "pwd")
}

// checkPassword reports input that meets a password column just as it was typed.
func (s *solver) checkPassword(column *name, labels []label, c *call) {
	if !isPassword(strings.TrimPrefix(column.text, s.traits.Sigil)) || len(labels) == 0 || s.hashesPasswords() {
		return
	}
	asTyped := slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.id.kind == madeFrom || l.marks&stored != 0 })
	s.report(plainPasswordSink, rule.CredentialStorage, c, argument{}, asTyped, untrusted, 0)
}

// checkPasswordTest reports a comparison of input with the password of a record, which must then be stored as it is.
func (s *solver) checkPasswordTest(n *ir.Node, left, right *value) {
	if op := ir.Operator(n.Flag); op != ir.Equal && op != ir.NotEqual {
		return
	}
	for _, side := range [...]struct {
		ref          int32
		own, against *value
	}{{n.A, left, right}, {n.B, right, left}} {
		field := s.node(side.ref)
		if field.Op != ir.OpLoad || !isPassword(s.nameAt(field.B).text) || len(side.against.labels) == 0 ||
			slices.ContainsFunc(side.own.labels, func(l label) bool { return l.marks&stored == 0 }) {
			continue
		}
		switch password, table := s.nameAt(field.B), s.table(s.lastName(s.frame.module, ir.Ref(field.A))); {
		case table == nil:
		case password.column != nil:
			s.checkPassword(password, side.against.labels, &call{site: s.siteOf(n.Span), name: password, nameAt: n.Start})
		default:
			s.read(table.cell(s.names.columns)) // run again once it is written
		}
	}
}

func mayBePassword(text string) bool {
	return len(text) >= 4 && strings.ContainsFunc(text, unicode.IsLetter)
}

// checkDefaultPassword reports a parameter that falls back on a password written in the source.
func (s *solver) checkDefaultPassword(fn *function, p *ir.Param) {
	m := fn.module
	if n := m.Nodes[p.Default]; n.Op == ir.OpString && mayBePassword(m.String(ir.Str(n.A))) {
		c := &call{site: site{m, n.Span, fn}, name: s.nameIn(m, p.Name), nameAt: n.Start}
		s.hitAt(hitKey{m, n.Span, rule.HardCodedKey, false}, c, fixedPasswordSink, argument{}).offer(label{})
	}
}

// checkFixedPassword reports an account whose password is written in the source.
func (s *solver) checkFixedPassword(password *value, c *call) {
	if password == nil || password.kind != stringKind || !mayBePassword(password.text) {
		return
	}
	// Where a parameter only passes it on, it is reported at the call that wrote it.
	for _, arg := range slices.Backward(c.args) {
		if arg.value.text == password.text && c.module == s.frame.module && s.node(int32(arg.ref)).Op == ir.OpString {
			s.hitAt(hitKey{c.module, c.span, rule.HardCodedKey, false}, c, fixedPasswordSink, arg).offer(label{})
			return
		}
	}
}

// signsByPrefix reports whether a function that is named for signing puts a secret in front of other text.
// Anyone can extend such a message and work out its new hash.
func (s *solver) signsByPrefix(fn *function) bool {
	if fn == nil || !strings.Contains(strings.ToLower(fn.name.text), "sign") {
		return false
	}
	m := fn.module
	return slices.ContainsFunc(fn.nodes(), func(n ir.Node) bool {
		first := ir.Ref(n.A)
		if n.Op == ir.OpConcat && len(m.List(ir.List(n.A))) > 1 {
			first = m.List(ir.List(n.A))[0]
		} else if n.Op != ir.OpBinary || ir.Operator(n.Flag) != ir.Add {
			return false
		}
		return strings.Contains(strings.ToLower(s.lastName(m, first).text), "secret")
	})
}

// hashesPasswords reports whether the project names any way to hash a password, which a model may then do out of sight.
func (s *solver) hashesPasswords() bool {
	if s.hashing == 0 {
		s.hashing = truthOf(s.project.Mentions([]string{"pass", "crypt", "2"}, passwordHasher()))
	}
	return s.hashing == truthy
}

var passwordHasher = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[bs]crypt|argon2|pbkdf2|passlib|(hash|make|encrypt|encode|secure)_?password|set_password|password_?(hash|encoder|digest)`)
})
