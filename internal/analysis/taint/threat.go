package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
	"github.com/sluice/sluice/internal/rule"
)

// threats is what an input can still do. The low half holds kinds of harm, and the high half
// the special characters that it may hold. A harm ends when the characters it needs are gone.
type threats uint64

const (
	sqlBare   threats = 1 << iota // it may stand outside quotes
	sqlQuoted                     // it may close a quote
	nosqlScript
	command
	option // it may start with "-"
	code
	template
	expression
	ldap
	xpathBare
	xpathQuoted
	header
	pathClimb
	pathAbsolute
	requestHost
	requestPath
	redirect
	htmlTag
	htmlContext // it sits where it needs no "<"
	htmlQuote   // harmless until it sits in an attribute
	htmlScript  // harmless until it sits in a script or starts a link
	deserialization
	xmlEntity
	regexSyntax
	prototypeKey
	untrusted
	shaped       // it may be an object of the attacker's design
	internals    // it is not input, but something that clients should not see
	prototypeRef // it was read with an attacker's key, so it may be a prototype

	// Two ways of starting stand beside the characters.
	startsWithHost    threats = 1 << 32 // with anything but "/"
	startsWithSlashes threats = 1 << 33

	harms     = threats(1)<<32 - 1
	anyText   = ^(shaped | internals | prototypeRef | htmlContext | (harms &^ (prototypeRef<<1 - 1)))
	anything  = ^threats(0)
	anyPath   = pathClimb | pathAbsolute
	anyHost   = requestHost | requestPath | redirect
	escapable = htmlTag | htmlContext | htmlQuote
)

const special = " \n'\"`;|&$<>(){}[]*+/\\.:@-_="

// characters returns the bits of the special characters in text.
func characters(text string) (bits threats) {
	for i := range len(text) {
		if at := strings.IndexByte(special, text[i]); at >= 0 {
			bits |= 1 << (34 + at)
		}
	}
	return bits
}

// needs lists, for each harm, the characters of which it needs at least one.
var needs = [...]struct{ harm, anyOf threats }{
	{sqlBare, characters(" \n('\";/")},
	{sqlQuoted | xpathQuoted, characters("'")},
	{nosqlScript | code | template | expression, characters("(`{$'\"=")},
	{command, characters(";|&$`\n><(")},
	{option, characters("-")},
	{ldap, characters("*()")},
	{xpathBare, characters(" (['|/")},
	{header, characters("\n")},
	{pathClimb, characters(".")},
	{anyPath | requestPath, characters("/")},
	{requestHost | redirect, characters("/:.@")},
	{requestHost | redirect, startsWithHost | startsWithSlashes},
	{htmlTag | xmlEntity, characters("<")},
	{htmlQuote, characters(`"`)},
	{htmlScript | htmlContext, characters("(`:=")},
	{regexSyntax, characters("(*+{|")},
	{prototypeKey, characters("_")},
	{deserialization, characters("\n<{:/+=")},
}

// without removes bits, and the harms that needed them.
func (t threats) without(bits threats) threats {
	t &^= bits
	if bits&^harms != 0 {
		for _, need := range needs {
			if t&need.anyOf == 0 {
				t &^= need.harm
			}
		}
	}
	return t
}

// harmOf returns the threats that set off a rule's sinks.
func harmOf(id spec.RuleID) threats {
	switch id {
	case rule.SQLInjection:
		return sqlBare | sqlQuoted
	case rule.NoSQLInjection:
		return nosqlScript
	case rule.CommandInjection:
		return command
	case rule.ArgumentInjection:
		return option
	case rule.CodeInjection:
		return code
	case rule.TemplateInjection:
		return template
	case rule.ExpressionInjection:
		return expression
	case rule.LDAPInjection:
		return ldap
	case rule.XPathInjection:
		return xpathBare | xpathQuoted
	case rule.HeaderInjection:
		return header
	case rule.PathTraversal, rule.ZipSlip:
		return anyPath
	case rule.SSRF:
		return requestHost
	case rule.XSS:
		return htmlTag | htmlContext
	case rule.OpenRedirect:
		return redirect
	case rule.UnsafeDeserialization:
		return deserialization
	case rule.XXE:
		return xmlEntity
	case rule.RegexInjection:
		return regexSyntax
	case rule.PrototypePollution:
		return prototypeKey
	case rule.TrustBoundary, rule.ResourceExhaustion, rule.CredentialStorage, rule.UnsafeUpload:
		return untrusted
	case rule.MassAssignment:
		return shaped
	case rule.DataExposure:
		return internals
	}
	return 0
}

// clearedBy returns what a sanitizer or guard for the rules removes.
func clearedBy(ids []spec.RuleID) (bits threats) {
	for _, id := range ids {
		switch bits |= harmOf(id); id {
		case "all":
			return anything
		case rule.XSS:
			bits |= htmlQuote | htmlScript
		case rule.NoSQLInjection:
			bits |= shaped
		case rule.SSRF:
			bits |= requestPath
		}
	}
	return bits
}

func escapedBy(escape spec.Escape) threats {
	switch escape {
	case "html":
		return escapable
	case "entities":
		return escapable | sqlQuoted | xpathQuoted
	case "tags":
		return htmlTag
	case "quotes":
		return sqlQuoted | xpathQuoted
	case "shell", "operators":
		return command
	case "all":
		return anything
	case "url":
		// Several encoders leave "/" and "'" alone.
		return escapable | htmlScript | header | anyHost | command | xmlEntity | characters(" \n\"<>{}`|;")
	}
	return 0
}
