package template

import (
	"slices"
	"strings"
)

// maxNesting bounds the brackets around an expression. What lies deeper holds nothing.
const maxNesting = 32

// A parser works out what an expression may hold. One loose grammar serves every engine, and skips what it does not know.
type parser struct {
	*scope
	engine *engine
	tokens []token
	depth  int
	// inArguments: it is reading the arguments of a call with no brackets.
	inArguments bool
	// pairs are the name=value items met, at any depth, in order.
	pairs []pair
	// literal is the latest operand's text, if that was a string or a symbol.
	literal string
}

type pair struct {
	name   string
	values values
}

// Evaluate returns what an expression in the named engine's syntax may hold.
func Evaluate(engineName, source string) []Value {
	e := engines()[slices.IndexFunc(engines(), func(e *engine) bool { return e.Name == engineName })]
	held, _ := e.parse(source, &scope{}, 0)
	return held
}

func (e *engine) parse(source string, in *scope, depth int) (values, []pair) {
	alsoInNames := ""
	if e.has("bare-methods") {
		alsoInNames = "?"
	} else if e.has("hyphens") {
		alsoInNames = "-"
	}
	p := parser{scope: in, engine: e, tokens: tokenize(source, alsoInNames), depth: depth}
	var all values
	for len(p.tokens) > 0 {
		all = all.or(p.list())
	}
	return all, p.pairs
}

func (p *parser) peek(i int) token {
	if i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) take(marks ...string) bool {
	found := p.peek(0).is(marks...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) atEnd() bool { return len(p.tokens) == 0 || p.peek(0).is(")", "]", "}") }

// list reads items up to and including a closing bracket.
func (p *parser) list() (all values) {
	if p.depth >= maxNesting {
		p.tokens = nil
		return nil
	}
	outer := p.inArguments
	p.depth, p.inArguments = p.depth+1, false
	for !p.atEnd() {
		if !p.take(",", ";") {
			all = all.or(p.item())
		}
	}
	p.next()
	p.depth, p.inArguments = p.depth-1, outer
	return all
}

func (p *parser) item() values {
	if p.peek(0).is(":") && p.peek(2).is("=>") {
		p.next()
	}
	key, sign := p.peek(0), p.peek(1)
	named := (key.kind == nameToken || key.kind == textToken) && sign.is("=", ":", "=>")
	if named {
		p.tokens = p.tokens[2:]
	}
	held := p.expression()
	if named || key.kind == nameToken && sign.is(",", "}") {
		p.pairs = append(p.pairs, pair{p.engine.variable(key.text), held})
	}
	return held
}

// expression keeps the operands that can be the result: not those of a comparison, nor a condition.
func (p *parser) expression() values {
	var settled, choices, current values
	compared, inCondition := false, false
	for {
		current = current.or(p.operand())
		operator := p.peek(0)
		switch {
		case operator.is("+", "~", ".", "%"):
		case operator.is("==", "!=", "===", "!==", "<", ">", "<=", ">=", "=~", "-", "*", "/", "in", "is", "not", "eq", "ne", "instanceof"):
			compared = true
		case operator.is("&&", "and"):
			current, compared = nil, false
		case operator.is("?"):
			choices, current, compared = nil, nil, false
		default:
			if !compared && !inCondition {
				choices = choices.or(current)
			}
			current, compared = nil, false
			if operator.is(":", "if", "unless", "else") {
				settled, choices, inCondition = settled.or(choices), nil, operator.is("if", "unless")
			} else if !operator.is("||", "or", "??", "?:") {
				return settled.or(choices)
			}
		}
		p.next()
	}
}

func (p *parser) operand() values {
	negated := false
	for p.take("!", "not", "empty", "typeof") {
		negated = true
	}
	if p.atEnd() {
		return nil
	}
	held := p.postfix(p.primary())
	if negated {
		return nil
	}
	return held
}

func (p *parser) primary() values {
	t := p.next()
	p.literal = ""
	switch {
	case t.kind == textToken:
		p.literal = t.text
		return p.interpolated(t)
	case t.is(":") && p.peek(0).kind == nameToken:
		p.literal = p.next().text
	case t.is("(", "[", "{", "${"):
		return p.list()
	case t.is("*{") && p.peek(0).kind == nameToken:
		p.tokens[0].text = "*" + p.tokens[0].text
		return p.list()
	case t.is("#{"):
		return p.list().guessed()
	case t.is("@{"):
		p.list() // a link, whose parameters are encoded
	case t.is(".") && p.peek(0).kind == nameToken && !p.peek(0).spaced:
		return p.member(p.context, p.next().text)
	case t.is(".."):
		for p.take("..") {
		}
		return wholeContext().field(p.next().text)
	case t.is("true", "false", "null", "nil", "none", "None", "True", "False", "undefined", "new", "await"):
	case t.kind == nameToken || t.is("."):
		return p.name(t.text)
	}
	return nil
}

// interpolated returns what the ${...} and #{...} in a string hold.
func (p *parser) interpolated(t token) (all values) {
	for rest := t.text; t.interpolates; {
		before, after, found := strings.Cut(rest, "{")
		if !found {
			break
		}
		var inner string
		if inner, rest, _ = strings.Cut(after, "}"); strings.HasSuffix(before, "$") || strings.HasSuffix(before, "#") || strings.HasPrefix(inner, "$") {
			held, _ := p.engine.parse(inner, p.scope, p.depth)
			all = all.or(held)
		}
	}
	return all
}

func (p *parser) name(name string) values {
	name = p.engine.variable(name)
	args, called := p.arguments()
	switch {
	case !called:
		return p.lookUp(p.engine, name)
	case p.literal != "" && slices.Contains(p.engine.Inputs, name+"()"):
		return wholeContext().field(name+"()", p.literal)
	case args == nil && p.literal == "" && p.engine.effectOf(name) == "":
		return p.lookUp(p.engine, name)
	}
	return p.apply(name, nil, args)
}

// arguments reads a call's arguments, if they come next.
func (p *parser) arguments() (args values, called bool) {
	prefix := p.engine.has("prefix-calls")
	p.literal = ""
	if next := p.peek(0); next.is("(") && (!prefix || !next.spaced) {
		p.next()
		return p.list(), true
	}
	if !prefix || p.inArguments {
		return nil, false
	}
	p.inArguments = true
	for p.startsArgument() {
		args, called = args.or(p.item()), true
		p.take(",")
	}
	p.inArguments = false
	return args, called
}

func (p *parser) startsArgument() bool {
	t := p.peek(0)
	isSymbol := t.is(":") && !p.peek(1).spaced
	return t.spaced && (t.kind != markToken || t.is("(", ".") || isSymbol) && !t.is("if", "unless", "and", "or", "do")
}

func (p *parser) postfix(held values) values {
	for {
		t, after := p.peek(0), p.peek(1)
		isDot := t.is(".") && !p.engine.has("php") && (!t.spaced || !p.engine.has("prefix-calls"))
		switch {
		case (isDot || t.is("?.", "&.", "->", "?->", "::")) && after.kind == nameToken:
			p.tokens = p.tokens[2:]
			held = p.member(held, after.text)
		case isDot && (after.kind == numberToken || after.is("*")):
			p.tokens = p.tokens[2:]
			held = held.field(Element)
		case t.is("[") && !t.spaced:
			p.next()
			key := Element
			if isLiteral := after.kind == textToken && p.peek(1).is("]") || after.is(":"); isLiteral {
				p.primary()
				key = p.literal
			}
			p.list()
			held = held.field(key)
		case t.is("|") && after.kind == nameToken && !p.inArguments:
			p.tokens = p.tokens[2:]
			held = p.filter(held, after.text)
		default:
			return held
		}
	}
}

func (p *parser) filter(held values, name string) values {
	args, _ := p.arguments()
	if p.peek(0).is(":") && !p.peek(0).spaced {
		p.next()
		p.inArguments = true
		args, p.inArguments = p.operand(), false
	}
	if p.engine.effectOf(name) == escapes && p.literal != "" && p.literal != "html" {
		return nil // it escapes for the place that it names
	}
	return p.apply(name, held, args)
}

func (p *parser) member(owner values, name string) values {
	args, called := p.arguments()
	known := p.engine.effectOf(name)
	if len(owner) == 1 && len(owner[0].Path) == 1 && args != nil && strings.ToLower(owner[0].Path[0]) != owner[0].Path[0] {
		owner = nil // a class, as in JSON.stringify(x)
	}
	switch {
	case name == "length":
		return nil
	case !called && (!p.engine.has("bare-methods") || known == "" || name == "title"):
		if name == "items" || name == "values" {
			return owner.or(owner.field(name))
		}
		return owner.field(name)
	case (name == "get" || name == "fetch") && p.literal != "":
		return owner.field(p.literal)
	case known != "":
		return p.apply(name, owner, args)
	case len(name) > len("get") && strings.HasPrefix(name, "get") && isLetter(name[3]) && args == nil:
		name = strings.ToLower(name[3:4]) + name[4:]
	}
	return owner.field(name).or(args.guessed())
}

// apply calls a function on its subject, which a filter or a method has, and its arguments.
func (p *parser) apply(function string, subject, args values) values {
	all := subject.or(args)
	switch p.engine.effectOf(function) {
	case marksRaw:
		return all.with(func(v *Value) { v.raw = true })
	case keeps:
		return all
	case picks:
		return all.field(Element)
	case serializes:
		return all.with(func(v *Value) { v.Whole = true })
	case escapes:
		return all.with(func(v *Value) { v.Escaped = true })
	case clears:
		return nil
	}
	return all.guessed()
}

func (e *engine) variable(name string) string {
	if e.has("php") {
		return strings.TrimPrefix(name, "$")
	}
	return name
}
