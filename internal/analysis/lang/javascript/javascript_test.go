package javascript

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

var lowerings = []struct{ name, path, source, want string }{
	{"default import", "a.js", `import x, {y as z} from "m"`,
		`(decl x _ (load/1 (import "m") "default")) (decl z _ (load (import "m") "y")) _`},
	{"required names", "a.js", `const {a, b: c} = require("m"); let d = require.main.require("./d")`,
		`(decl a _ (load (import "m") "a")) (decl c _ (load (import "m") "b")) (assign (global "d") (import "main:./d"))`},
	{"computed import", "a.js", `import(name)`,
		`(call (free "require") (free "name"))`},
	{"CommonJS exports", "a.js", `module.exports = exports = function () {}`,
		`(assign (global "#exports") (assign (global "#exports") (func "exports")))`},
	{"ES exports", "a.js", `export const a = 1; export * from "m"; export {default as b} from "n"`,
		`(seq (assign (global "a") (int 1)) (assign (load (global "#exports") "a") (global "a"))) (call (load (free "Object") "assign") (global "#exports") (import "m")) (assign (load (global "#exports") "b") (load/1 (import "n") "default"))`},
	{"live export", "a.js", `export let db; db = open()`,
		`(seq (assign (global "db") (null)) (assign (load (global "#exports") "db") (global "db"))) (assign (load (global "#exports") "db") (assign (global "db") (call (free "open"))))`},
	{"hoisting", "a.js", `{ f(); function f() {} }`,
		`(assign (local 0 "f") (func "f")) (call (local 0 "f"))`},
	{"object pattern", "a.js", `({a = 1, b: {c}, ...d} = x)`,
		`(assign (local 0 "") (free "x")) (assign (local 1 "") (local 0 "")) (assign (free "a") (or (load (local 1 "") "a") (int 1))) (assign (free "c") (load (load (local 1 "") "b") "c")) (assign (free "d") (object (spread/1 (local 1 "")))) (local 0 "")`},
	{"array holes", "a.js", `let [, a, , b] = x`,
		`(assign (local 0 "") (free "x")) (assign (global "a") (index (local 0 "") (int 1))) (assign (global "b") (index (local 0 "") (int 3)))`},
	{"pattern parameter", "a.js", `f(({a}, b = 1) => a)`,
		`(call (free "f") (func "" (param #0) (param b _ (int 1)) (seq (assign (local 1 "a") (load (local 0 "#0") "a")) (return (local 1 "a")))))`},
	{"arguments", "a.js", `function f(a) { return arguments }`,
		`(decl f _ (func "f" (param a) (param #rest) (seq (assign (local 2 "arguments") (array (local 0 "a") (spread (local 1 "#rest")))) (return (local 2 "arguments"))))) _`},
	{"arrow captures this", "a.js", `function f() { return () => this }`,
		`(decl f _ (func "f" (return (func "" (return (boxed 0 "this")))))) _`},
	{"recursive expression", "a.js", `g(function f() { f() })`,
		`(call (free "g") (assign (boxed 0 "f") (func "f" (call (boxed 0 "f")))))`},
	{"escapes", "a.js", "f(\"a\\n\\x41\\u{42}\\'\", ``, /a\\./g)",
		`(call (free "f") (string "a\nAB'") (string "") (call (free "RegExp") (string "a\\.") (string "g")))`},
	{"template", "a.js", "x = `a${b}${c}\\t`",
		`(assign (free "x") (concat (string "a") (free "b") (free "c") (string "\t")))`},
	{"tagged template", "a.js", "sql`a${b}`",
		`(call (free "sql") (array (string "a") (string "")) (free "b"))`},
	{"typeof", "a.js", `typeof a !== "string" || "undefined" == typeof b`,
		`(or (not (typetest (free "a") (free "String"))) (binary/5 (free "b") (null)))`},
	{"switch on typeof", "a.js", `switch (typeof a) { case "number": f(); default: }`,
		`(switch _ (case/1 (typetest (free "a") (free "Number")) (call (free "f"))) (case/1))`},
	{"counting", "a.js", `a[i++] ??= -n % 2`,
		`(assign (index (free "a") (binary/1 (assign (free "i") (binary/1 (free "i") (int -1))) (int 1))) (or (index (free "a") (binary/1 (assign (free "i") (binary/1 (free "i") (int -1))) (int 1))) (binary/4 (binary/1 (int 0) (free "n")) (int 2))))`},
	{"loops", "a.js", `x: for (const k in o) for (;;) continue x`,
		`(label (loop _ (seq (assign (local 0 "k") (element/1 (free "o"))) (loop (bool 1) (continue "x")))) "x")`},
	{"try", "a.js", `try { f() } catch ({message}) { throw message } finally { g() }`,
		`(try (call (free "f")) (catch (local 1 "") (seq (assign (local 0 "message") (load (local 1 "") "message")) (throw (local 0 "message")))) (call (free "g")))`},
	{"JSX", "a.jsx", `<a href={u} {...p}>text<B c />{d}</a>`,
		`(call (load (import "react") "createElement") (string "a") (object (keyword (free "u") "href") (spread/1 (free "p"))) (call (load (import "react") "createElement") (free "B") (object (keyword (bool 1) "c"))) (free "d"))`},
	{"class", "a.js", `class A extends B { n = 1; f = () => this.n; static s = this.t; set v(x) {} constructor() { super() } }`,
		`(decl A _ (class A (free "B") (field n _ (int 1)) (field f _ (func "" (return (func "f" (return (load (boxed 0 "this") "n")))))) (field s _ (load (global "A") "t")) (func "#set v" (param x)) (func "constructor" (call (super (local 0 "this")))))) _`},
	{"static block", "a.js", `class A { static { this.n = f() } }`,
		`(decl A _ (class A)) (assign (load (global "A") "n") (call (free "f")))`},
	{"parameter property", "a.ts", `@C() export class A { constructor(@I() private db: Pool) {} @Get("/") m(): Promise<T[]> {} }`,
		`(decl A _ (class A (call (free "C")) (field db (free "Pool")) (func "constructor" (param db (call (free "I")) (free "Pool")) (assign (load (local 1 "this") "db") (local 0 "db"))) (func "m" (call (free "Get") (string "/")) (result (generic _ (free "T")))))) (assign (load (global "#exports") "A") (global "A"))`},
	{"casts", "a.ts", `let a: e.Request | null = <any>b! as string`,
		`(assign (global "a") (cast (cast (free "b") (free "String")) (load (free "e") "Request")))`},
	{"interfaces", "a.ts", `interface D { a: string } interface R extends Request { run(q: string): void }`,
		`(decl R _ (class R (free "Request") (func "run" (param q (free "String"))))) _`},
	{"alias", "a.ts", `export type R = Request & {a: 1}; const S = 1; type S = Other`,
		`(decl R _ (free "Request")) (assign (global "S") (int 1)) (assign (load (global "#exports") "R") (global "R"))`},
	{"server directive", "a.js", `"use server"; export function f() {} function g() {}`,
		`(decl f _ (func "f" (free "use-server"))) (decl g _ (func "g")) (assign (load (global "#exports") "f") (global "f")) (string "use server")`},
	{"enum", "a.ts", `enum E { A, B = "b" }`,
		`(decl E _ (class E (field A _ (number)) (field B _ (string "b")))) _`},
	{"namespace", "a.ts", `namespace N { export const a = 1 }`,
		`(assign (local 0 "#namespace") (assign (global "N") (or (global "N") (object)))) (seq (assign (local 1 "a") (int 1)) (assign (load (local 0 "#namespace") "a") (local 1 "a")))`},
}

func TestLowering(t *testing.T) {
	language := Language()
	for _, test := range lowerings {
		t.Run(test.name, func(t *testing.T) {
			got, hasExports := strings.CutPrefix(langtest.Lower(t, language, test.path, test.source), "(decl #exports _ (object))\n")
			if got = strings.ReplaceAll(got, "\n", " "); got != test.want || !hasExports {
				t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
			}
		})
	}
}

func TestDeclarationFilesLowerToNothing(t *testing.T) {
	if got := langtest.Lower(t, Language(), "types/A.D.TS", "export class A { m(): void }"); got != "_" {
		t.Errorf("got %s", got)
	}
}

func seeds() (sources []string) {
	for _, test := range lowerings {
		sources = append(sources, test.source)
	}
	return sources
}

func FuzzJavaScript(f *testing.F) { langtest.Fuzz(f, Language(), "a.js", seeds()...) }

func FuzzTypeScript(f *testing.F) { langtest.Fuzz(f, Language(), "a.tsx", seeds()...) }
