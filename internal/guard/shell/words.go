package shell

import (
	"path"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
)

// boundary marks where an expansion splits a word. No argument can hold it.
const boundary = "\x00"

// substituted starts the name that a process substitution stands under. Its output follows.
const substituted = "/dev/fd/63\n"

// fields expands words into arguments.
func (s *shell) fields(words []*syntax.Word) (fields []data) {
	for _, word := range words {
		for _, alternative := range s.braces(word) {
			value := s.parts(alternative.Parts, false)
			if !strings.Contains(value.Text, boundary) {
				fields = append(fields, value)
				continue
			}
			for field := range strings.SplitSeq(value.Text, boundary) {
				if field != "" && s.Step() {
					fields = append(fields, value.With(field))
				}
			}
		}
	}
	return fields
}

func (s *shell) braces(word *syntax.Word) (words []*syntax.Word) {
	const longestSequence = 64
	split := *word
	if !syntax.SplitBraces(&split) {
		return []*syntax.Word{word}
	}
	for alternative, err := range expand.BracesSeq(nil, &split) {
		if err != nil {
			s.Add(effect.Unchecked, "expands to too many words to check")
		}
		if err != nil || !s.Step() || len(words) == longestSequence && strings.Trim(alternative.Lit(), "0123456789") == "" {
			break
		}
		words = append(words, alternative)
	}
	return words
}

// word expands a word that is not split.
func (s *shell) word(word *syntax.Word) data {
	if word == nil {
		return data{}
	}
	value := s.parts(word.Parts, false)
	value.Text = strings.ReplaceAll(value.Text, boundary, " ")
	return value
}

func (s *shell) document(redirect *syntax.Redirect) data {
	if redirect.Hdoc == nil {
		return data{}
	}
	if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return observe.Literal(redirect.Hdoc.Lit())
	}
	return s.parts(redirect.Hdoc.Parts, true)
}

func (s *shell) parts(parts []syntax.WordPart, quoted bool) data {
	pieces := make([]data, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			pieces[i].Text = unescape(part.Value, quoted)
		case *syntax.SglQuoted:
			if pieces[i].Text = part.Value; part.Dollar {
				pieces[i].Text = escapes(part.Value)
			}
		case *syntax.DblQuoted:
			pieces[i] = s.parts(part.Parts, true)
		case *syntax.ParamExp:
			if value := s.parameter(part); s.StepOver(value.Text) {
				pieces[i] = splitUnless(quoted && part.Index == nil, value)
			}
		case *syntax.CmdSubst:
			output := s.apart(func() data { return s.statements(part.Stmts, data{}) })
			output.Text = strings.TrimRight(output.Text, "\n")
			pieces[i] = splitUnless(quoted, output)
		case *syntax.ProcSubst:
			pieces[i] = s.apart(func() data { return s.statements(part.Stmts, observe.Opaque()) })
			pieces[i].Text = substituted + pieces[i].Text
		default:
			pieces[i] = s.within(part, data{})
		}
	}
	return observe.Join("", pieces...)
}

func splitUnless(quoted bool, value data) data {
	if !quoted {
		value.Text = strings.Map(func(r rune) rune {
			if r == ' ' || r == '\t' || r == '\n' {
				return rune(boundary[0])
			}
			return r
		}, value.Text)
	}
	return value
}

// unescape removes the backslashes that quote.
func unescape(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// escapes reads \n, \x41 and the like.
func escapes(text string) string {
	read, _, err := expand.Format(nil, text, nil)
	if err != nil {
		return text
	}
	return read
}

func (s *shell) variable(name string) data {
	if value, ok := s.variables[name]; ok {
		return value
	}
	if (name == "@" || name == "*") && len(s.parameters) > 0 {
		return observe.Join(boundary, s.arguments()...)
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(s.parameters) {
		return s.parameters[i]
	}
	return s.Variable(name)
}

func (s *shell) parameter(p *syntax.ParamExp) data {
	if p.Param == nil || p.Length {
		return s.within(p, data{})
	}
	value := s.variable(p.Param.Value)
	if p.Excl {
		value = s.variable(value.Text)
	}
	switch {
	case p.Repl != nil:
		count := 1
		if p.Repl.All {
			count = -1
		}
		old, replacement := s.word(p.Repl.Orig).Text, s.word(p.Repl.With).Text
		if old == "" || len(value.Text)*len(replacement) > 1<<20 { // the result could be that long
			return observe.Derived(value)
		}
		return value.With(strings.Replace(value.Text, old, replacement, count))
	case p.Exp != nil:
		return modified(value, p.Exp.Op, s.word(p.Exp.Word))
	case p.Slice != nil:
		return observe.Derived(value, s.within(p, data{}))
	case p.Index != nil:
		s.within(p.Index, data{})
	}
	return value
}

func modified(value data, operator syntax.ParExpOperator, operand data) data {
	switch operator {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if value.Text == "" || value.Text == place.Unknown && operand.Text != "" {
			return observe.Join("", value.With(""), operand)
		}
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return operand
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return value
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		if operand.Text == "/*" {
			return value.With(path.Dir(value.Text))
		}
		return value.With(strings.TrimSuffix(value.Text, operand.Text))
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		if operand.Text == "*/" {
			return value.With(path.Base(value.Text))
		}
		return value.With(strings.TrimPrefix(value.Text, operand.Text))
	case syntax.LowerAll:
		return value.With(strings.ToLower(value.Text))
	}
	return observe.Derived(value)
}

// readOperand reads the file, or the process substitution, that an argument names.
func (s *shell) readOperand(operand data) data {
	if output, ok := strings.CutPrefix(operand.Text, substituted); ok {
		operand.Text = output
		return operand
	}
	content := s.Read(operand.Text)
	if content.Secret == nil {
		content.Secret = operand.Secret
	}
	return content
}
