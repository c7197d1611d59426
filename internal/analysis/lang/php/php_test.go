package php

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

// Each want is a part of the printed IR.
var lowerings = []struct{ source, want string }{
	{`$a = $b . "x$c[d]\n";`,
		`(assign (local 2 "$a") (concat (local 0 "$b") (string "x") (index (local 1 "$c") (string "d")) (string "\n")))`},
	{`$a[] = 'i\'\n';`,
		`(call (free "<append>") (local 0 "$a") (string "i'\\n"))`},
	{`[, $b] = f();`,
		`(assign (local 1 "$b") (index (local 0 "") (int 1)))`},
	{"`ls $a`;",
		`(call (free "shell_exec") (concat (string "ls ") (local 0 "$a")))`},
	{`namespace A; use B\{C, D as E, function f}; new c; new E\F; f(); namespace\g(); \h(); G::class;`,
		`(call/1 (free "B\\C")) (call/1 (free "B\\D\\F")) (call (free "B\\f")) (call (free "A\\g")) (call (free "h")) (free "A\\G")`},
	{`while ($a) { switch ($b) { case 1: continue 2; default: continue; } }`,
		`(label (loop (local 0 "$a") (switch (local 1 "$b") (case/1 (int 1) (continue "0")) (case/1 (break "")))) "0")`},
	{`function f(int $a) { global $b; $GLOBALS['c'] = $b; }`,
		`(seq (assign (local 0 "$a") (call (free "intval") (local 0 "$a"))) (assign (free "$c") (free "$b")))`},
	{`function f($a) { include 'b.php'; }`,
		`(call (free "include") (string "b.php") (keyword (local 0 "$a") "$a"))`},
	{`if (!function_exists('f')) { function f() {} define('G', 1); }`,
		`(decl f _ (func "f" (return)))` + "\n" + `(decl G _ (int 1))`},
	{`class A extends B { use T; function __construct(private C $c) { parent::__construct(); } }`,
		`(class A (free "B") (free "T") (field $c (free "C"))`},
	{`class A { function f() { g([$this, 'h']); } }`,
		`(call (free "g") (load (local 0 "$this") "h"))`},
	{`use A\R; /** @R("/a", methods={"GET"}) */ function f() {}`,
		`(call (free "A\\R") (array (string "/a")) (keyword (array (string "GET")) "$methods"))`},
	{`?><p>a</p><a href="<?= $a ?>">`,
		`(call (free "echo") (concat (string "<a href=\"") (local 0 "$a")))`},
	{"?><script>\nvar a = 1;\nvar b = <?= $a ?>;</script><?= $a ?>",
		`(concat (string "<script>var b = ") (local 0 "$a"))) (call (free "echo") (concat (local 0 "$a")))`},
	{"?>\n<?xml version=\"1.0\"?><?php f($a{0}, \"$a{$b}\");",
		`(index (local 0 "$a") (int 0)) (concat (local 0 "$a") (local 1 "$b"))`},
	{"\nenum A {\n  case B;\n  public const int C = 1;\n}",
		`(field B (global "A")) (field C (global "A"))`},
}

func TestLowering(t *testing.T) {
	for _, test := range lowerings {
		if got := langtest.Lower(t, Language(), "a.php", "<?php "+test.source); !strings.Contains(got, test.want) {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestResolver(t *testing.T) {
	resolve := newResolver([]string{"app/Http/User.php", "app/Models/User.php", "lib/db.php", "web/db.php"}, nil)
	for module, want := range map[string]string{
		`App\Models\User`: "app/Models/User.php", "/../lib/db.php": "lib/db.php", "db.php": "web/db.php", `Other\Missing`: "",
	} {
		if got := resolve("web/index.php", module).File; got != want {
			t.Errorf("%s: got %q, want %q", module, got, want)
		}
	}
}

func FuzzLower(f *testing.F) {
	seeds := []string{"<?php '\x00\x00@ = 'i\\\xe8\xe8\xe8\xe8\xe8'\\"}
	for _, test := range lowerings {
		seeds = append(seeds, "<?php "+test.source)
	}
	langtest.Fuzz(f, Language(), "a.php", seeds...)
}
