package spec

import "github.com/sluice/sluice/internal/rule"

// Each missing method names what an entry lacks, or returns "".

func (f *File) missing() string {
	return needs(f.Library != "" && f.Language != "", "library and language")
}

func (c *Condition) missing() string { return needs(len(c.At) > 0, "at") }

func (s *Source) missing() string {
	return needs(len(s.At)+len(s.Annotation)+len(s.Param)+len(s.Call) > 0, "at, annotation, param or call") +
		needs((len(s.Call) > 0) == (len(s.Fills) > 0), "call and fills together; for a call's result, use at")
}

func (s *Sink) missing() string {
	onResult := len(s.At) > 0 && s.At[0].Kind == Return
	switch {
	case s.Rule == "" || s.Rule == "all":
		return "a rule"
	case len(s.Call)+len(s.Set) == 0 && !onResult:
		return "call or set"
	}
	return needs(len(s.At) > 0 || len(s.Call) == 0 || !s.Follows(), "at, the places where input does harm")
}

func (f *Flow) missing() string { return needs(len(f.Call) > 0, "call") }

func (g *Guard) missing() string {
	return needs(len(g.Call) > 0 && len(g.At) > 0 && len(g.Clears) > 0, "call, at and clears")
}

func (t *Tag) missing() string {
	return needs(len(t.Call)+len(t.Set) > 0 && t.Tag != "", "tag, and call or set")
}

func (e *Entry) missing() string {
	return needs(len(e.Call)+len(e.Annotation)+len(e.Extends)+len(e.File)+len(e.Named) > 0, "call, annotation, extends, file or named") +
		needs(len(e.Extends)+len(e.File) == 0 || len(e.Methods) > 0, "methods")
}

func (b *Builtin) missing() string { return needs(len(b.Call) > 0 && b.Does != "", "call and does") }

func needs(present bool, what string) string {
	if present {
		return ""
	}
	return what
}

// Follows is FollowsData, except for a call that exposes data of its own.
func (s *Sink) Follows() bool {
	return FollowsData(s.Rule) && (s.Rule != rule.DataExposure || len(s.Call) == 0 || len(s.At) > 0)
}

// FollowsData reports whether a rule needs input to reach its sink.
func FollowsData(id RuleID) bool {
	switch id {
	case rule.WeakCipher, rule.WeakHash, rule.WeakRandom, rule.TLSVerificationOff, rule.JWTVerificationOff, rule.HardCodedKey,
		rule.InsecureCookie, rule.DebugMode, rule.CORSCredentials, rule.CSRFProtectionOff, rule.Secret:
		return false
	}
	return true
}
