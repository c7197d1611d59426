package python

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

var lowerings = []struct{ name, source, want string }{
	{
		"strings", `f("a\n\x41" 'b', r"\d", f"{{x}} {y!r:>{w}} {n:d}")`,
		`(call (free "f") (string "a\nAb") (string "\\d") (concat (string "{x} ") (seq (free "w") (free "y")) (string " ") (binary/13 (free "n") (int 0))))`,
	},
	{
		"slices", `f(s[1:-1], s[:n], s[2:], s[::-1])`,
		`(call (free "f") (call (load (free "s") "__getslice__") (int 1) (int -1)) (call (load (free "s") "__getslice__") (int 0) (free "n")) (call (load (free "s") "__getslice__") (int 2)) (call (load (free "s") "__getslice__") (seq _ _ (int -1) (number)) (number)))`,
	},
	{
		"comparisons", `f(a < b <= c, x not in y, x is not None, type(x) is int)`,
		`(call (free "f") (and (binary/7 (free "a") (assign (local 0 "") (free "b"))) (binary/8 (local 0 "") (free "c"))) (not (binary/11 (free "x") (free "y"))) (binary/6 (free "x") (null)) (typetest (free "x") (free "int")))`,
	},
	{
		"unpacking", `a, (b, c), *d = f(*x, k=1, **y)`,
		`(assign (local 0 "") (call (free "f") (spread (free "x")) (keyword (int 1) "k") (spread/1 (free "y"))))
		(assign (global "a") (index (local 0 "") (int 0)))
		(seq (assign (local 1 "") (index (local 0 "") (int 1))) (assign (global "b") (index (local 1 "") (int 0))) (assign (global "c") (index (local 1 "") (int 1))) (local 1 ""))
		(assign (global "d") (call (load (local 0 "") "__getslice__") (int 2)))
		(local 0 "")`,
	},
	{
		"continuation", "x = a + \\\n  b",
		`(assign (global "x") (binary (free "a") (free "b")))`,
	},
	{
		"elif", "if a: f()\nelif b: g()\nelse: h()",
		`(if (free "a") (call (free "f")) (if (free "b") (call (free "g")) (call (free "h"))))`,
	},
	{
		"for else", "for x in f():\n  if x: break\nelse:\n  g()",
		`(label (seq (assign (local 0 "") (call (free "f"))) (loop _ (seq (assign (global "x") (element/2 (local 0 ""))) (if (global "x") (break "loop")))) (call (free "g"))) "loop")`,
	},
	{
		"try", "try:\n  f()\nexcept E as e:\n  raise\nelse:\n  g()\nfinally:\n  h()",
		`(try (seq (call (free "f")) (call (free "g"))) (catch (global "e") (throw)) (call (free "h")))`,
	},
	{
		"with", "with f() as a, g():\n  assert a",
		`(seq (assign (global "a") (call (free "f"))) (call (free "g")))
		(if (global "a") _ (throw))`,
	},
	{
		"comprehension", `r = {k: v for k, v in d.items() if v}`,
		`(assign (global "r") (seq (assign (local 0 "") (object)) (seq (assign (local 1 "") (call (load (free "d") "items"))) (loop _ (seq (seq (assign (local 2 "") (element/2 (local 1 ""))) (assign (local 3 "k") (index (local 2 "") (int 0))) (assign (local 4 "v") (index (local 2 "") (int 1))) (local 2 "")) (if (local 4 "v") (assign (index (local 0 "") (local 3 "k")) (local 4 "v")))))) (local 0 "")))`,
	},
	{
		"any", `any(c in s for c in bad)`,
		`(call (free "any") (free "bad") (func "" (param c) (return (binary/11 (local 0 "c") (free "s")))))`,
	},
	{
		"match values", "while x:\n  match x:\n    case 'a' | K.B: break\n    case _: f()",
		`(label (loop (free "x") (switch (free "x") (case (string "a") (load (free "K") "B") (break "loop")) (case (call (free "f"))))) "loop")`,
	},
	{
		"match patterns", "match x:\n  case {'k': v} if v: f(v)\n  case P(name=n): g(n)",
		`(assign (local 0 "") (free "x"))
		(switch _ (case (and (and (number) (seq (assign (local 1 "") (index (local 0 "") (string "k"))) (seq (assign (global "v") (local 1 "")) (bool 1)))) (global "v")) (call (free "f") (global "v"))) (case (and (typetest (local 0 "") (free "P")) (seq (assign (local 2 "") (load (local 0 "") "name")) (seq (assign (global "n") (local 2 "")) (bool 1)))) (call (free "g") (global "n"))))`,
	},
	{
		"imports", "import a.b, a.c\nimport d.e as f\nfrom ..g import h as i\nfrom j import *\ntry:\n  import k\nexcept E: pass",
		`(decl a _ (import "a"))
		(decl f _ (import "d.e"))
		(decl i _ (load (import "..g") "h"))
		(wildcards (import "j"))
		(seq (import "a.b") (import "a.c"))
		(try (assign (global "k") (import "k")) (catch))`,
	},
	{
		"scopes", "def f():\n  global g\n  g = x = 1\n  def h():\n    nonlocal x\n    x = 2",
		`(decl f _ (func "f" (seq (assign (global "g") (assign (boxed 0 "x") (int 1))) (assign (local 1 "h") (func "h" (assign (boxed 0 "x") (int 2)))))))`,
	},
	{
		"signature", "@app.get('/')\ndef f(date: date, q: Annotated[str | None, Q()] = None, *r: int) -> 'list': pass",
		`(decl f _ (func "f" (call (load (free "app") "get") (string "/")) (result (free "list")) (param date (free "date")) (param q (call (free "Q")) (free "str") (null)) (param r (generic _ (free "int")))))`,
	},
	{
		"class", "class A(B):\n  x = 1\n  y = x\n  def __init__(self, v):\n    super().__init__(v)\n  @staticmethod\n  def s(v): pass",
		`(decl A _ (class A (free "B") (field x _ (int 1)) (field y _ (load (global "A") "x")) (func "__init__" (param v) (call (super (local 0 "self")) (local 1 "v"))) (func "s" (free "staticmethod") (param v))))`,
	},
	{
		"record", "@dataclass\nclass A:\n  x: list[int] = field()\n  y: Optional[str] = None",
		`(decl A _ (class A (free "dataclass") (field x (generic _ (free "int")) (func "" (return (call (free "field"))))) (field y (free "str") (null))))`,
	},
	{
		"context manager", "@contextmanager\ndef f():\n  yield g()",
		`(decl f _ (func "f" (free "contextmanager") (seq (assign (local 0 "") (call (free "g"))) (return (local 0 "")))))`,
	},
	{
		"python 2", "print x\nexec code",
		`(call (free "print") (free "x"))
		(call (free "exec") (free "code"))`,
	},
}

func TestLowering(t *testing.T) {
	for _, c := range lowerings {
		t.Run(c.name, func(t *testing.T) {
			if got := langtest.Lower(t, Language(), "a.py", c.source+"\n"); got != strings.ReplaceAll(c.want, "\t", "") {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

func TestPackageImportsItsOwnSubmodule(t *testing.T) {
	got := langtest.Lower(t, Language(), "src/shop/__init__.py", "from . import a\nfrom shop import b\n")
	if want := "(decl a _ (import \".a\"))\n(decl b _ (import \"shop.b\"))"; got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func FuzzLower(f *testing.F) {
	seeds := []string{
		"for i, (a, b) in enumerate(zip(x, y)): f(a)",
		`any(c in s.startswith(("a", b)) for c in "x\n") or all(f(lambda: c) for c in ["a", "b"])`,
		"A = Annotated[int, Depends(lambda: [x for x in y])]",
	}
	for _, c := range lowerings {
		seeds = append(seeds, c.source)
	}
	langtest.Fuzz(f, Language(), "a.py", seeds...)
}
