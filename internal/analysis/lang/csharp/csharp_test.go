package csharp

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

type lowering struct{ source, want string }

var declarations = []lowering{
	{`using System.IO; using static A.B; global using C = D.E; namespace F.G; class H {}`,
		`(decl C _ (load (import "D") "E"))
(decl H _ (class H))
(wildcards (import "F") (import ".") (import "System.IO") (load (import "A") "B"))`},
	{`[Route("a", Name = "b")] class A<T> : B<T>, I { T t; List<int?> l = new(); const int N = 0x10; }`,
		`(decl A _ (class A (call (free/1 "RouteAttribute") (string "a") (keyword (string "b") "Name")) (free/1 "B") (free/1 "I") (field t) (field l (generic (free/1 "List") (free/1 "Int32")) (func "" (result (generic (free/1 "List") (free/1 "Int32"))) (return (cast (call/1 (free/1 "List")) (generic (free/1 "List") (free/1 "Int32")))))) (field N (free/1 "Int32") (int 16))))`},
	{`class A { string P { get => p; set { p = value; } } static string Q => f(); int this[int i] => i; }`,
		`(decl A _ (class A (field P (free/1 "String") (func "" (result (free/1 "String")) (return (free "p")))) (field Q (free/1 "String") (call (func "" (result (free/1 "String")) (return (call (free "f")))))) (func "P=" (result (free/1 "String")) (param value (free/1 "String")) (assign (free "p") (local 1 "value"))) (func "Item" (result (free/1 "Int32")) (param i (free/1 "Int32")) (return (local 1 "i")))))`},
	{`record A(string B) : C(B);`,
		`(decl A _ (class A (free/1 "C") (field B (free/1 "String")) (func "<init>" (param B (free/1 "String")) (seq (assign (load (local 0 "this") "B") (local 1 "B")) (call (super (local 0 "this")) (local 1 "B"))))))`},
	{`public class A(int b) : C;
`,
		`(decl A _ (class A (free/1 "C") (field b (free/1 "Int32")) (func "<init>" (param b (free/1 "Int32")) (assign (load (local 0 "this") "b") (local 1 "b")))))`},
	{`class A { A() : this(1) {} Task<string> F(out int a, params IEnumerable<string> b) { a = 1; } }`,
		`(decl A _ (class A (func "<init>" (call (load (local 0 "this") "<init>") (int 1))) (func "F" (result (free/1 "String")) (param a) (param b (generic _ (free/1 "String"))) (assign (load (local 1 "a") "<ref>") (cast (int 1) (free/1 "Int32"))))))`},
	{`partial class A { [GeneratedRegex("a")] static partial Regex R(); }`,
		`(decl A _ (class A (func "R" (call (free/1 "GeneratedRegexAttribute") (string "a")) (result (free/1 "Regex")) (return (call/1 (free/1 "Regex") (string "a"))))))`},
	{`f(); void f() {}`,
		`(decl  _ (func "Main" (seq (assign (local 0 "f") (func "f")) (call (local 0 "f")))))`},
}

var statements = []lowering{
	{`string s; s = f(); s ??= "a"; s += b?.C;`,
		`(seq (assign (local 0 "s") (cast (call (free "f")) (free/1 "String"))) (assign (local 0 "s") (or (local 0 "s") (string "a"))) (assign (local 0 "s") (binary (local 0 "s") (load (free "b") "C"))))`},
	{`f("a\n\x41\\", @"a""\", '\'', 1_0L, 010, 1.5, null, -x, !y!, nameof(a.b), "[] ?.");`,
		`(call (free "f") (string "a\nA\\") (string "a\"\\") (string "'") (int 10) (int 10) (number) (null) (binary/1 (int 0) (free "x")) (not (free "y")) (string "b") (string "[] ?."))`},
	{`f($"a{b,2:x}{{", $@"{c}\", """
  d
   e
  """);`,
		`(call (free "f") (concat (string "a") (free "b") (string "{")) (concat (free "c") (string "\\")) (string "d\n e"))`},
	{`f([], [a, .. b], [type], new[] { '/', (char)0 });`,
		`(call (free "f") (array) (array (free "a") (spread (free "b"))) (array (free "type")) (string "/"))`},
	{`f(out var a, ref b, name: c);`,
		`(seq (assign (local 3 "") (call (free "f") (assign (local 0 "") (object (keyword _ "<ref>"))) (assign (local 2 "") (object (keyword (free "b") "<ref>"))) (keyword (free "c") "name"))) (assign (local 1 "a") (load (local 0 "") "<ref>")) (assign (free "b") (load (local 2 "") "<ref>")) (local 3 ""))`},
	{`d.TryGetValue(k, out var v);`,
		`(seq (assign (local 0 "") (free "d")) (assign (local 1 "") (free "k")) (assign (local 2 "v") (index (local 0 "") (local 1 ""))) (call (load (local 0 "") "ContainsKey") (local 1 "")))`},
	{`f(new B(1) { C = 2, [3] = 4 }, new List<B> { new() }, new { a.D, E = 5 });`,
		`(call (free "f") (seq (assign (local 0 "") (call/1 (free/1 "B") (int 1))) (assign (load (local 0 "") "C") (int 2)) (assign (index (local 0 "") (int 3)) (int 4)) (local 0 "")) (seq (assign (local 1 "") (cast (call/1 (free/1 "List")) (generic (free/1 "List") (free/1 "B")))) (call (load (local 1 "") "Add") (call/1 (free/1 "B"))) (local 1 "")) (object (keyword (load (free "a") "D") "D") (keyword (int 5) "E")))`},
	{`var (a, b) = (c, D: 1);`,
		`(seq (assign (local 2 "") (seq (assign (local 0 "") (free "c")) (assign (local 1 "") (int 1)) (object (entry (local 0 "") (int 0)) (keyword (local 0 "") "c") (entry (local 1 "") (int 1)) (keyword (local 1 "") "D")))) (assign (local 3 "a") (index (local 2 "") (int 0))) (assign (local 4 "b") (index (local 2 "") (int 1))))`},
	{`foreach (var a in b) using (var c = await d.E().ConfigureAwait(false)) yield return c;`,
		`(seq (assign (local 0 "") (free "b")) (loop _ (seq (assign (local 1 "a") (element (local 0 ""))) (seq (assign (local 2 "c") (call (load (free "d") "E"))) (yield (local 2 "c"))))))`},
	{`f(a is not null, a is B.C, a is D { E: > 1 } d);`,
		`(call (free "f") (not (binary/5 (free "a") (null))) (seq (assign (local 0 "") (free "a")) (binary/5 (local 0 "") (load (free "B") "C"))) (seq (assign (local 1 "") (free "a")) (seq (assign (local 2 "d") (cast (local 1 "") (free/1 "D"))) (and (typetest (local 1 "") (free/1 "D")) (seq (assign (local 3 "") (load (local 1 "") "E")) (binary/9 (local 3 "") (int 1)))))))`},
	{`f(a switch { (1, _) => b, [.. var c] when d => c });`,
		`(call (free "f") (seq (assign (local 0 "") (free "a")) (switch _ (case (and (and (bool 1) (seq (assign (local 1 "") (index (local 0 "") (int 0))) (binary/5 (local 1 "") (int 1)))) (seq (assign (local 2 "") (index (local 0 "") (int 1))) (bool 1))) (free "b")) (case (and (seq (seq (assign (local 3 "") (element (local 0 ""))) (seq (assign (local 4 "c") (local 3 "")) (typetest (local 3 ""))))) (free "d")) (local 4 "c")) (case (throw)))))`},
	{`switch (a) { case 1: case B b: break; default: return; }`,
		`(seq (assign (local 0 "") (free "a")) (switch _ (case/1 (binary/5 (local 0 "") (int 1))) (case/1 (seq (assign (local 1 "b") (cast (local 0 "") (free/1 "B"))) (typetest (local 0 "") (free/1 "B"))) (break "")) (case/1 (return))))`},
	{`f(from a in b where a.C select a.D);`,
		`(call (free "f") (seq (assign (local 0 "") (array)) (loop _ (seq (assign (local 2 "a") (element (free "b"))) (if (load (local 2 "a") "C") _ (continue "")) (assign (local 1 "") (load (local 2 "a") "D")) (call (load (local 0 "") "Add") (local 1 "")))) (local 0 "")))`},
	{`try { f(); } catch (E e) when (e.F) { throw; } finally { g(); }`,
		`(try (call (free "f")) (catch (local 0 "e") (seq (load (local 0 "e") "F") (throw))) (call (free "g")))`},
	{`#if A
f();
#else
g();
#endif`,
		`(if _ (call (free "f")) (call (free "g")))`},
	{`f(
#if A
a,
#endif
c);`,
		`(call (free "f") (free "a") (free "c"))`},
}

func inMethod(code string) string { return "class A { static void F() {\n" + code + "\n} }" }

func TestDeclarations(t *testing.T) {
	for _, test := range declarations {
		if got := strings.TrimSuffix(langtest.Lower(t, Language(), "A.cs", test.source), "\n_"); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestStatements(t *testing.T) {
	for _, test := range statements {
		got := langtest.Lower(t, Language(), "A.cs", inMethod(test.source))
		if got = strings.TrimSuffix(strings.TrimPrefix(got, `(decl A _ (class A (func "F" `), ")))\n_"); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestALostBranchIsNamed(t *testing.T) {
	text, lost := simplify([]byte("#if A\na,\n#else\nb,\n#endif\nc"), true)
	if got := strings.Join(strings.Fields(string(text)), ""); got != "a,c" || !strings.HasSuffix(lost, "line 3") {
		t.Errorf("kept %q, lost %q", got, lost)
	}
}

func TestResolve(t *testing.T) {
	resolver := Language().NewResolver(nil, nil)
	for module, want := range map[string]lang.Target{
		"Shop.Web":      {Package: "Shop.Web", Library: "Shop.Web", Prefix: "Shop.Web."},
		globalNamespace: {Package: globalNamespace},
	} {
		if got := resolver("A.cs", module); got != want {
			t.Errorf("%s leads to %+v, want %+v", module, got, want)
		}
	}
}

func FuzzLower(f *testing.F) {
	var seeds []string
	for _, test := range declarations {
		seeds = append(seeds, test.source)
	}
	for _, test := range statements {
		seeds = append(seeds, inMethod(test.source))
	}
	langtest.Fuzz(f, Language(), "A.cs", seeds...)
}
