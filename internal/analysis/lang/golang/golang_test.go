package golang

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/ir"
	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

// brief lowers text and shortens the IR: a free name is bare, a global is @name, a local is name.slot.
func brief(t *testing.T, text string) string {
	t.Helper()
	printed := langtest.Lower(t, Language(), "app/a.go", "package app\n"+text)
	for _, rule := range [][2]string{
		{`\(free "([^"]*)"\)`, "$1"},
		{`\(global "([^"]*)"\)`, "@$1"},
		{`\((?:local|boxed) (\d+) "([^"]*)"\)`, "$2.$1"},
		{`\((?:string|int) ("[^"]*"|\d+)\)`, "$1"},
	} {
		printed = regexp.MustCompile(rule[0]).ReplaceAllString(printed, rule[1])
	}
	return strings.TrimSuffix(printed, "\n_")
}

var statementCases = []struct{ name, code, want string }{
	{"shadowing reads the outer name", `x := x`, `(assign x.0 x)`},
	{"results", `a, _, c := g()`, `(seq (assign .0 (call g)) (assign a.1 (index .0 0)) (assign c.2 (index .0 2)))`},
	{"swap", `a, b = b, a`, `(seq (assign .0 b) (assign .1 a) (assign a .0) (assign b .1))`},
	{"lookup", `v, ok := m[k]`, `(seq (assign ok.0 (binary/11 k m)) (assign v.1 (index m k)))`},
	{"set", `if !set[k] {}`, `(if (not (binary/11 k set)))`},
	{"assertion", `s, ok := x.(string)`, `(seq (assign ok.0 (typetest x string)) (assign s.1 (cast x string)))`},
	{"zero constant", `var n int`, `(assign n.0 (cast 0 int))`},
	{"addressed variable", `var n int; g(&n)`, `(seq (assign n.0 (cast _ int)) (call g n.0))`},
	{"addressed slice", `var s []T; g(&s)`, `(seq (assign s.0 (array (spread (cast _ (generic _ T))) (generic _ T))) (call g s.0))`},
	{"zero pointer", `var p *T`, `(assign p.0 (cast (null) T))`},
	{"new", `g(new(T), new("a"))`, `(call g (object T) "a")`},
	{"make", `g(make(map[string]T), make([]T, 0, n))`, `(call g (object (generic _ T)) (array (generic _ T)))`},
	{"append", `s = append(s, a, t...)`, `(assign s (array (spread s) a (spread t)))`},
	{"store through a pointer", `*p = v`, `(seq (assign .0 v) (call (load p "#store") .0) (assign p .0))`},
	{"conversions", `g([]byte(s), int64(n), string(b))`, `(call g s (cast n int64) (call string b))`},
	{"text", "g(a + `\\n` + b, a + b)", `(call g (concat a "\\n" b) (binary a b))`},
	{"slices", `g(s[:], s[:2])`, `(call g s (call (load s "#slice") 0 2))`},
	{"elided types", `g([]*T{{A: 1}}, map[K]V{k: {2}})`, `(call g (array (object (keyword 1 "A") T) (generic _ T)) (object (entry (object 2 V) k) (generic _ V)))`},
	{"elided elements mean a slice", `g(p.D{{"a", x}})`, `(call g (array (object "a" x) (load p "D")))`},
	{"instantiation", `k := 1; g[p.T](x); g[k](x)`, `(seq (assign k.0 1) (call g x) (call (index g k.0) x))`},
	{"channels", `c <- <-d`, `(call (load c "#send") (element d))`},
	{"go and defer", `go g(); defer h()`, `(seq (if _ (call g)) (if _ (call h)))`},
	{"panic", `panic(x)`, `(throw x)`},
	{"if scope", `if e := g(); e != nil { h(e) }; h(e)`, `(seq (assign e.0 (call g)) (if (binary/6 e.0 (null)) (call h e.0)) (call h e))`},
	{"endless loop", `for { break }`, `(loop (bool 1) (break ""))`},
	{"range", `for k, v := range m {}`, `(loop _ (seq (assign k.0 (element/1 m)) (assign v.1 (element m))))`},
	{"range over items", `for line := range g() {}`, `(seq (assign .0 (call g)) (loop _ (assign line.1 (element/2 .0))))`},
	{"switch", `switch x { case 1, 2: fallthrough; default: g() }`, `(switch x (case/1 1 2) (case (call g)))`},
	{"type switch", `switch v := x.(type) { case T: g(v) }`, `(switch _ (case (typetest x T) (seq (assign v.0 (cast x T)) (call g v.0))))`},
	{"select", `select { case v := <-c: g(v) }`, `(switch _ (case _ (seq (assign v.0 (element c)) (call g v.0))))`},
	{"goto", `if x { goto end }; g(); end: h()`, `(seq (label (seq (if x (break "goto end")) (call g)) "goto end") (label (call h) "end"))`},
}

func TestStatements(t *testing.T) {
	for _, c := range statementCases {
		t.Run(c.name, func(t *testing.T) {
			if got, want := brief(t, "func f() {"+c.code+"}"), `(decl f _ (func "f" `+c.want+"))"; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

var declarationCases = []struct{ name, code, want string }{
	{"parameter named as a package", `import "net/url"; func f(url *url.URL) { g(url) }`,
		`(decl f _ (func "f" (param url (load @url "URL")) (call g url.0)))` + "\n" + `(decl url _ (import "net/url"))`},
	{"named results", `func f() (s string, _ error) { return }`,
		`(decl f _ (func "f" (result (tuple string error)) (seq (assign s.0 (cast "" string)) (cast (null) error) (return (tuple s.0)))))`},
	{"generic method", `func (s *S[T]) M(v T) {}`, `(decl  _ (func "M" (param v)))`},
	{"struct", `type S struct { *p.Base; A, B int }`, `(decl S _ (class S (load p "Base") (field Base (load p "Base")) (field A int) (field B int)))`},
	{"validated field", "type S struct { A string `binding:\"oneof=a b\"`; B string `validate:\"oneof=a|url\"` }", `(decl S _ (class S (field A #validated) (field B string)))`},
	{"interface", `type I interface { p.J; M(string) }`, `(decl I _ (class I (load p "J") (func "M" (param _ string))))`},
	{"named type and alias", `type ID int; type A = ID`, "(decl ID _ (class ID int))\n(decl A _ @ID)"},
	{"local type", `func f() { type T struct{}; g(T{}) }`, `(decl f _ (func "f" (call g (object @T#28))))` + "\n(decl T#28 _ (class T))"},
	{"anonymous struct", `var v struct{ A int }`, "(decl v @struct#18 (object @struct#18))\n(decl struct#18 _ (class  (field A int)))"},
	{"constants", `const ( A Kind = iota; B )`, "(decl A Kind (number))\n(decl B _ (number))"},
	{"package results", `var a, b = g()`, "(decl results#16 _ (call g))\n(decl a _ (index @results#16 0))\n(decl b _ (index @results#16 1))"},
	{"init", `func init() { g() }`, `(call (func "init" (call g)))`},
	{"dot import", `import . "strings"`, `(wildcards (import "strings"))`},
}

func TestDeclarations(t *testing.T) {
	for _, c := range declarationCases {
		t.Run(c.name, func(t *testing.T) {
			if got := brief(t, c.code); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestImportNames(t *testing.T) {
	for module, name := range map[string]string{
		"github.com/labstack/echo/v4":     "echo",
		"github.com/mattn/go-sqlite3":     "sqlite3",
		"github.com/nats-io/nats.go":      "nats",
		"gopkg.in/yaml.v3":                "yaml",
		"k8s.io/api/core/v1":              "v1",
		"example.com/app/gen/user/v1":     "userv1",
		"example.com/app/link-preview":    "preview",
		"example.com/app/http/controller": "controllers",
	} {
		got := brief(t, `import "`+module+`"; var x = g(other.A, `+name+`.B)`)
		if !strings.Contains(got, `(call g (load other "A") (load @`+name+` "B"))`) {
			t.Errorf("%s is not named %s:\n%s", module, name, got)
		}
	}
}

func TestDamage(t *testing.T) {
	for text, want := range map[string]string{
		"package a\nfunc f() { g() }\nfunc h( {":                                            "syntax error at line 3",
		"package a\nvar x = " + strings.Repeat("(", 2000) + "1" + strings.Repeat(")", 2000): "nesting deeper than 1000 at line 2",
		"package a\nvar x = a" + strings.Repeat(" + a", 5000):                               "",
	} {
		var b ir.Builder
		b.Reset("a.go")
		body, err := lower(&b, lang.Source{Path: "a.go", Text: []byte(text)})
		if file := b.Finish(body); err != nil || file.String(file.Damage) != want || len(file.Decls) == 0 {
			t.Errorf("error %v, damage %q, %d declarations; want damage %q", err, file.String(file.Damage), len(file.Decls), want)
		}
	}
	var b ir.Builder
	b.Reset("a.go")
	if _, err := lower(&b, lang.Source{Path: "a.go", Text: []byte("{{ template }}")}); err == nil {
		t.Error("text that is not Go gave no error")
	}
}

func FuzzLower(f *testing.F) {
	var seeds []string
	for _, c := range statementCases {
		seeds = append(seeds, "package a\nfunc f() {"+c.code+"}")
	}
	for _, c := range declarationCases {
		seeds = append(seeds, "package a\n"+c.code)
	}
	langtest.Fuzz(f, Language(), "a.go", seeds...)
}
