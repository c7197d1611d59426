package java

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang"
	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

type lowering struct{ source, want string }

var declarations = []lowering{
	{`import java.io.File;`,
		`(decl File _ (load (load (import "java") "io") "File"))`},
	{`import static a.B.*; import c.*;`,
		`(wildcards (load (import "a") "B") (import "c"))`},
	{`class A<T> extends B<T> implements C { T t; Map<String, int[]> m; static final int N = 0x10; }`,
		`(decl A _ (class A (free "B") (free "C") (field t) (field m (generic (free "Map") (generic _ (free "int")))) (field N (free "int") (int 16))))`},
	{`class A { List<B> items = make(); static { load(); } { check(); } }`,
		`(decl A _ (class A (field items (generic (free "List") (free "B")) (func "" (return (call (free "make"))))) (field <block> _ (func "" (return (call (free "check"))))) (func "<clinit>" (call (free "load")))))`},
	{`class A { A() { this(1); } A(int n) { super(n); } }`,
		`(decl A _ (class A (func "<init>" (call (load (local 0 "this") "<init>") (int 1))) (func "<init>" (param n (free "int")) (call (super (local 0 "this")) (local 1 "n")))))`},
	{`interface A { @Get(name = "n", value = "/a") String f(@Q final String... rest); }`,
		`(decl A _ (class A (func "f" (call (free "Get") (string "/a") (keyword (string "n") "name")) (result (free "String")) (param rest (call (free "Q")) (generic _ (free "String"))))))`},
	{`enum E { A("a"), B { int f() { return 1; } } }`,
		`(decl E _ (class E (load (load (import "java") "lang") "Enum") (field A _ (call/1 (global "E") (string "a"))) (field B _ (seq (assign (local 0 "<this>") (object (keyword (func "f" (result (free "int")) (return (int 1))) "f") (global "E"))) (local 0 "<this>")))))`},
	{`record R(String a) { R { a = a.trim(); } }`,
		`(decl R _ (class R (field a (free "String")) (func "<init>" (param a (free "String")) (seq (assign (local 1 "a") (cast (call (load (local 1 "a") "trim")) (free "String"))) (assign (load (local 0 "this") "a") (local 1 "a"))))))`},
	{`import static a.B.url; class A { static void f(String url, int n) { url(url); n(); } }`,
		`(decl url _ (load (load (import "a") "B") "url"))
(decl A _ (class A (func "f" (param url (free "String")) (param n (free "int")) (seq (call (load (load (import "a") "B") "url") (local 0 "url")) (call (load (global "A") "n"))))))`},
}

var statements = []lowering{
	{`String s; s = f(); var t = s; t += "x";`,
		`(seq (assign (local 1 "s") (cast (call (free "f")) (free "String"))) (assign (local 2 "t") (local 1 "s")) (assign (local 2 "t") (binary (local 2 "t") (string "x"))))`},
	{`int f = 1; f(f);`,
		`(seq (assign (local 1 "f") (cast (int 1) (free "int"))) (call (load (local 0 "this") "f") (local 1 "f")))`},
	{`f("a\n\u0041\101\\", '\'', 1_0L, 017, 1.5, null, -x, !y);`,
		`(call (free "f") (string "a\nAA\\") (string "'") (int 10) (int 15) (number) (null) (binary/1 (int 0) (free "x")) (not (free "y")))`},
	{"f(\"\"\"\n    a \\\n    b\n      c\n    \"\"\");",
		`(call (free "f") (string "a b\n  c\n"))`},
	{`f(STR."a\{b}");`,
		`(call (free "f") (concat (string "a") (free "b")))`},
	{`a[i++] = --j;`,
		`(assign (index (free "a") (binary/1 (assign (free "i") (binary (free "i") (int 1))) (int 1))) (assign (free "j") (binary/1 (free "j") (int 1))))`},
	{`for (String s : all()) use(s);`,
		`(seq (assign (local 1 "") (call (free "all"))) (loop _ (seq (assign (local 2 "s") (cast (element (local 1 "")) (free "String"))) (call (free "use") (local 2 "s")))))`},
	{`outer: for (int i = 0;; i++) { do { continue outer; } while (a && b); }`,
		`(label (seq (assign (local 1 "i") (cast (int 0) (free "int"))) (loop (bool 1) (loop/1 (and (free "a") (free "b")) (continue "outer")) (binary/1 (assign (local 1 "i") (binary (local 1 "i") (int 1))) (int 1)))) "outer")`},
	{`switch (c) { case 1: case 2: f(); break; default: g(); }`,
		`(switch (free "c") (case/1 (int 1)) (case/1 (int 2) (seq (call (free "f")) (break ""))) (case/1 (call (free "g"))))`},
	{`return switch (c) { case 1, 2 -> a; default -> { yield b; } };`,
		`(return (seq (label (switch (free "c") (case (int 1) (int 2) (assign (local 1 "") (free "a"))) (case (seq (assign (local 1 "") (free "b")) (break "<switch>")))) "<switch>") (local 1 "")))`},
	{`switch (o) { case String s when s.isEmpty() -> f(s); case null, default -> g(); }`,
		`(seq (assign (local 1 "") (free "o")) (switch _ (case (and (seq (assign (local 2 "s") (cast (local 1 "") (free "String"))) (typetest (local 1 "") (free "String"))) (call (load (local 2 "s") "isEmpty"))) (call (free "f") (local 2 "s"))) (case (seq (binary/5 (local 1 "") (null)) (binary/5 (local 1 "") (free "default")) (call (free "g"))))))`},
	{`if (o instanceof P(var x)) f(x);`,
		`(if (seq (assign (local 1 "") (free "o")) (seq (assign (local 2 "") (element (local 1 ""))) (seq (assign (local 3 "x") (local 2 "")) (typetest (local 2 ""))) (typetest (local 1 "") (free "P")))) (call (free "f") (local 3 "x")))`},
	{`try (In in = open()) { f(in); } catch (A | B e) { throw e; } finally { g(); }`,
		`(try (seq (assign (local 1 "in") (cast (call (free "open")) (free "In"))) (call (free "f") (local 1 "in"))) (catch (local 2 "e") (throw (local 2 "e"))) (call (free "g")))`},
	{`f(x -> g(x), this::h, File::new, A.class);`,
		`(call (free "f") (func "" (param x) (seq (boxed 1 "this") (return (call (free "g") (local 0 "x"))))) (load (boxed 0 "this") "h") (func "" (param <arguments>) (seq (boxed 1 "this") (return (call/1 (free "File") (spread (local 0 "<arguments>")))))) (global "A"))`},
	{`f(names::add);`,
		`(call (free "f") (func "" (param <arguments>) (seq (boxed 1 "this") (return (call (load (free "names") "add") (spread (local 0 "<arguments>")))))))`},
	{`f(new int[g()][], new String[] {a});`,
		`(call (free "f") (seq (call (free "g")) (array (generic _ (generic _ (free "int"))))) (array (free "a") (generic _ (free "String"))))`},
	{`f(new R(a) { int n = 1; void run() { step(this.n); } void step(int i) { super.step(i); } });`,
		`(call (free "f") (seq (assign (boxed 2 "n") (cast (int 1) (free "int"))) (assign (boxed 1 "<this>") (object (spread/1 (call/1 (free "R") (free "a"))) (keyword (func "run" (seq (boxed 0 "this") (call (load (boxed 1 "<this>") "step") (boxed 2 "n")))) "run") (keyword (func "step" (param i (free "int")) (seq (boxed 1 "this") (call (load (cast _ (free "R")) "step") (local 0 "i")))) "step") (free "R"))) (boxed 1 "<this>")))`},
	{`f(new HashMap<>() {{ put(k, v); }});`,
		`(call (free "f") (seq (assign (local 1 "<this>") (call/1 (free "HashMap"))) (call (load (local 1 "<this>") "put") (free "k") (free "v")) (local 1 "<this>")))`},
	{`synchronized (lock()) { assert ok() : why(); }`,
		`(seq (call (free "lock")) (seq (call (free "ok")) (call (free "why"))))`},
}

func inMethod(body string) string { return "class A { void m() { " + body + " } }" }

func TestDeclarations(t *testing.T) {
	for _, test := range declarations {
		if got := langtest.Lower(t, Language(), "A.java", test.source); strings.TrimSuffix(got, "\n_") != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, strings.TrimSuffix(got, "\n_"), test.want)
		}
	}
}

func TestStatements(t *testing.T) {
	for _, test := range statements {
		got := langtest.Lower(t, Language(), "A.java", inMethod(test.source))
		got = strings.TrimSuffix(strings.TrimPrefix(got, `(decl A _ (class A (func "m" `), ")))\n_")
		if got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestAModuleIsAPackageOrALibrary(t *testing.T) {
	got := Language().NewResolver(nil, nil)("src/A.java", "com.shop")
	if want := (lang.Target{Package: "com.shop", Library: "com.shop", Prefix: "com.shop."}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

const mapper = `<?xml version="1.0" encoding="GBK"?>
<mapper namespace="shop.ItemMapper">
  <sql id="order">order by ${page.sort}</sql>
  <select id="list">select <!-- ${old} --> #{safe}<foreach collection="ids" item="id">${id}</foreach><include refid="order"/></select>
</mapper>`

func TestAMapperFileImplementsItsInterface(t *testing.T) {
	got := langtest.Lower(t, Language(), "ItemMapper.xml", mapper)
	for _, want := range []string{
		`(class ItemMapper (load (import "shop") "ItemMapper")`,
		`(concat (string "order by ") (load (load (local 0 "_parameter") "page") "sort"))`,
		`(assign (local 3 "id") (element (load (local 2 "_parameter") "ids")))`,
		`(call (free "<sql>order") (local 2 "_parameter"))`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is missing from\n%s", want, got)
		}
	}
	if strings.Contains(got, `"old"`) || strings.Contains(got, `"safe"`) {
		t.Errorf("a comment or a bound parameter is read in\n%s", got)
	}
}

func TestOnlyLikelyMappersAreClaimed(t *testing.T) {
	for path, want := range map[string]bool{"res/mapper/Item.xml": true, "ItemDao.XML": true, "shop-dao/pom.xml": false, "web.xml": false, "mapper/a.txt": false} {
		if got := claims(path) != ""; got != want {
			t.Errorf("%s: claimed is %v", path, got)
		}
	}
}

func FuzzMapper(f *testing.F) { langtest.Fuzz(f, Language(), "ItemMapper.xml", mapper) }

const jsp = `<%@ page import="java.io.File, java.util.*" %><%-- <%= hidden() %> --%>
<%! int one() { return 1; } %><% if (ok) { // why %><b><%= f() %></b><% } %>
<c:out value="${param.safe}"/><a href="${param.raw}">${param.n == 1}</a>`

func TestAPageIsAFunction(t *testing.T) {
	got := langtest.Lower(t, Language(), "a.jsp", jsp)
	for _, want := range []string{
		`(decl File _ (load (load (import "java") "io") "File"))`,
		`(decl one _ (func "one"`,
		`(if (free "ok") (call (load (local 3 "out") "print") (call (free "f"))))`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is missing from\n%s", want, got)
		}
	}
}

func FuzzPage(f *testing.F) { langtest.Fuzz(f, Language(), "a.jsp", jsp) }

func FuzzLower(f *testing.F) {
	var seeds []string
	for _, test := range declarations {
		seeds = append(seeds, test.source)
	}
	for _, test := range statements {
		seeds = append(seeds, inMethod(test.source))
	}
	langtest.Fuzz(f, Language(), "A.java", seeds...)
}
