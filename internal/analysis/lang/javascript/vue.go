package javascript

import (
	"bytes"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/template"
)

// A component is a Vue single-file component.
type component struct {
	// script is the file with all but its scripts blanked, so that spans need no mapping.
	script []byte
	// extension says which language the scripts are in.
	extension string
	// setup: the template sees the script's own variables.
	setup   bool
	outputs []template.Output
}

func readComponent(path string, text []byte) *component {
	c := &component{script: bytes.Repeat([]byte{' '}, len(text)), extension: ".js", outputs: template.Unescaped(path, text)}
	at, inScript := 0, false
	for at < len(text) {
		line, _, _ := bytes.Cut(text[at:], []byte{'\n'})
		if !inScript && bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("<script")) {
			line, at = c.openScript(text, at)
			inScript = true
		}
		if inScript {
			code, _, closed := bytes.Cut(line, []byte("</script>"))
			copy(c.script[at:], code)
			inScript = !closed
		}
		if at += len(line); at < len(text) {
			c.script[at] = '\n'
		}
		at++
	}
	return c
}

// openScript reads the tag at an offset, and returns the rest of its last line and where that starts.
func (c *component) openScript(text []byte, at int) (rest []byte, start int) {
	quoted := false
	for start = at; start < len(text) && (quoted || text[start] != '>'); start++ {
		quoted = quoted != (text[start] == '"')
		if text[start] == '\n' {
			c.script[start] = '\n'
		}
	}
	for attribute := range bytes.FieldsSeq(text[at:start]) {
		c.setup = c.setup || string(attribute) == "setup"
		if language, ok := bytes.CutPrefix(attribute, []byte("lang=")); ok {
			c.extension = "." + string(bytes.Trim(language, `"'`))
		}
	}
	start = min(start+1, len(text))
	rest, _, _ = bytes.Cut(text[start:], []byte{'\n'})
	return rest, start
}

const instanceName = "#instance"

// lowerTemplate declares a function that sets the component up, and then stores each v-html value as innerHTML.
func (c *component) lowerTemplate(b *ir.Builder) {
	if len(c.outputs) == 0 {
		return
	}
	at := c.outputs[0].Span
	option := func(name string) ir.Ref { return b.Load(at, b.Load(at, b.Name(at, exportsName), "default"), name) }
	b.BeginFunc(ir.Def{Span: at, NameSpan: at})
	b.Declare(instanceName, ir.WholeBlock)
	// A missing option gives nothing this way, where a missing method would give all that its receiver holds.
	call := func(function ir.Ref, this ...ir.Ref) ir.Ref { return b.Call(at, b.Load(at, function, "call"), this...) }
	var members []ir.Ref
	for _, part := range [...]ir.Ref{option("methods"), call(option("data")), call(option("setup"))} {
		members = append(members, b.Spread(at, part, true))
	}
	steps := []ir.Ref{b.Assign(at, b.Name(at, instanceName), b.Object(at, 0, members...))}
	for _, hook := range [...]string{"created", "beforeMount", "mounted"} {
		steps = append(steps, call(option(hook), b.Name(at, instanceName)))
	}
	for _, out := range c.outputs {
		at = out.Span
		for _, v := range out.Values {
			if v.Input || v.Guessed || len(v.Path) == 0 {
				continue
			}
			roots := []ir.Ref{b.Name(at, v.Path[0])}
			if !c.setup {
				roots = []ir.Ref{b.Load(at, b.Name(at, instanceName), v.Path[0]), option(v.Path[0]), call(b.Load(at, option("computed"), v.Path[0]))}
			}
			for _, root := range roots {
				steps = append(steps, b.Assign(at, b.Load(at, b.Name(at, "#element"), "innerHTML"), follow(b, at, b.LoadOrSelf(at, root, "value"), v.Path[1:])))
			}
		}
	}
	b.Decl(ir.Def{Name: "#template", Flags: ir.Const, Span: at, Value: b.EndFunc(b.Seq(at, steps...))})
}

func follow(b *ir.Builder, at ir.Span, ref ir.Ref, path []string) ir.Ref {
	for _, step := range path {
		if step == template.Element {
			ref = b.Element(at, ref, ir.Values)
		} else {
			ref = b.Load(at, ref, step)
		}
	}
	return ref
}
