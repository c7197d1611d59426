package ir

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// shapes gives each op's name, and a letter for each operand: r a ref, l a list, s a
// string, n a number, v a slot, f a function, c a class, - nothing.
var shapes = [opCount]struct{ name, operands string }{
	OpNone: {"none", ""}, OpUnknown: {"unknown", "ls"}, OpString: {"string", "s"}, OpInt: {"int", "n"},
	OpNumber: {"number", ""}, OpBool: {"bool", "n"}, OpNull: {"null", ""}, OpLocal: {"local", "vs"},
	OpBoxed: {"boxed", "vs"}, OpGlobal: {"global", "-s"}, OpFree: {"free", "-s"}, OpImport: {"import", "s"},
	OpSuper: {"super", "r"}, OpLoad: {"load", "rs"}, OpIndex: {"index", "rr"}, OpElement: {"element", "r"},
	OpAssign: {"assign", "rr"}, OpCall: {"call", "rl"}, OpKeyword: {"keyword", "rs"}, OpEntry: {"entry", "rr"},
	OpSpread: {"spread", "r"}, OpConcat: {"concat", "l"}, OpBinary: {"binary", "rr"}, OpAnd: {"and", "rr"},
	OpOr: {"or", "rr"}, OpNot: {"not", "r"}, OpObject: {"object", "lr"}, OpArray: {"array", "lr"},
	OpTuple: {"tuple", "l"}, OpFunc: {"func", "f"}, OpClass: {"class", "c"}, OpCast: {"cast", "rr"},
	OpGeneric: {"generic", "rr"}, OpTypeTest: {"typetest", "rr"}, OpSeq: {"seq", "l"}, OpIf: {"if", "rrr"},
	OpSwitch: {"switch", "rl"}, OpCase: {"case", "lr"}, OpLoop: {"loop", "rrr"}, OpLabel: {"label", "rs"},
	OpBreak: {"break", "-s"}, OpContinue: {"continue", "-s"}, OpReturn: {"return", "r"}, OpYield: {"yield", "r"},
	OpThrow: {"throw", "r"}, OpTry: {"try", "rlr"}, OpCatch: {"catch", "rr"},
}

// Print returns the file as S-expressions, and an error if it is not valid: if a variable
// is used outside its function, or a function or class is built but cannot be reached.
func (f *File) Print() (string, error) {
	p := printer{file: f, funcs: map[int32]bool{0: true}, classes: map[int32]bool{0: true}}
	lines := p.fields("decl", f.Decls)
	if f.Wildcards != 0 {
		lines = append(lines, p.group("wildcards", p.list(f.Wildcards)...))
	}
	if body := f.Nodes[f.Funcs[0].Body]; body.Op == OpSeq {
		lines = append(lines, p.list(List(body.A))...)
	} else {
		lines = append(lines, p.ref(f.Funcs[0].Body))
	}
	if lost := len(f.Funcs) - len(p.funcs) + len(f.Classes) - len(p.classes); lost > 0 {
		p.err = fmt.Errorf("%d functions or classes cannot be reached", lost)
	}
	return strings.Join(lines, "\n"), p.err
}

type printer struct {
	file           *File
	function       int32
	funcs, classes map[int32]bool
	err            error
}

func (p *printer) group(head string, parts ...string) string {
	for len(parts) > 0 && parts[len(parts)-1] == "_" {
		parts = parts[:len(parts)-1]
	}
	return "(" + strings.Join(append([]string{head}, parts...), " ") + ")"
}

func (p *printer) list(l List) (parts []string) {
	for _, ref := range p.file.List(l) {
		parts = append(parts, p.ref(ref))
	}
	return parts
}

func (p *printer) ref(ref Ref) string {
	if ref == 0 {
		return "_"
	}
	n := p.file.Nodes[ref]
	head := shapes[n.Op].name
	if n.Flag != 0 && n.Op != OpGlobal {
		head += "/" + strconv.Itoa(int(n.Flag))
	}
	var parts []string
	for i, letter := range shapes[n.Op].operands {
		switch operand := [...]int32{n.A, n.B, n.C}[i]; letter {
		case 'r':
			parts = append(parts, p.ref(Ref(operand)))
		case 'l':
			parts = append(parts, p.list(List(operand))...)
		case 's':
			parts = append(parts, strconv.Quote(p.file.String(Str(operand))))
		case 'v':
			if operand >= p.file.Funcs[p.function].Slots {
				p.err = errors.New("a variable is used outside its function")
			}
			fallthrough
		case 'n':
			parts = append(parts, strconv.Itoa(int(operand)))
		case 'f':
			return p.definedFunc(operand)
		case 'c':
			return p.definedClass(operand)
		}
	}
	return p.group(head, parts...)
}

func (p *printer) definedFunc(index int32) string {
	fn := p.file.Funcs[index]
	if fn.Parent != p.function {
		p.err = fmt.Errorf("function %q is used outside the function that it was built in", p.file.String(fn.Name))
	}
	parts := append([]string{strconv.Quote(p.file.String(fn.Name))}, p.list(fn.Annotations)...)
	if fn.Result != 0 {
		parts = append(parts, p.group("result", p.ref(fn.Result)))
	}
	outer := p.function
	p.function, p.funcs[index] = index, true
	for _, param := range p.file.Params[fn.Params.From:fn.Params.To] {
		parts = append(parts, p.group("param "+p.file.String(param.Name), append(p.list(param.Annotations), p.ref(param.Type), p.ref(param.Default))...))
	}
	parts = append(parts, p.ref(fn.Body))
	p.function = outer
	return p.group("func", parts...)
}

func (p *printer) definedClass(index int32) string {
	class := p.file.Classes[index]
	p.classes[index] = true
	parts := append(p.list(class.Annotations), p.list(class.Bases)...)
	parts = append(parts, p.fields("field", p.file.Fields[class.Fields.From:class.Fields.To])...)
	return p.group("class "+p.file.String(class.Name), append(parts, p.list(class.Methods)...)...)
}

func (p *printer) fields(head string, fields []Field) (parts []string) {
	for _, field := range fields {
		parts = append(parts, p.group(head+" "+p.file.String(field.Name), append(p.list(field.Annotations), p.ref(field.Type), p.ref(field.Value))...))
	}
	return parts
}
