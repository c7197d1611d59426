package ruby

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

// Each want is a part of the printed IR.
var lowerings = []struct{ name, source, want string }{
	{"a bare name is a call until it is assigned", "a\na = 1\na", "(call (load/2 _ \"a\"))\n(assign (global \"a\") (int 1))\n(global \"a\")"},
	{"a method sees no outer variable", "a = 1\ndef f = a", `(return (call (load/2 (local 0 "self") "a")))`},
	{"strings", `f("a\n#{1}" 'b\'\n', :c)`, `(concat (string "a\n") (int 1) (string "b'\\n")) (string "c")`},
	{"heredocs", "f(<<A, <<~B)\none\nA\n  two #{2}\nB\n", `(string "\none\n") (concat (string "\n  two ") (int 2) (string "\n"))`},
	{"backticks", "`ls #{1}`", "(call (free \"`\") (concat (string \"ls \") (int 1)))"},
	{"line anchors", `/^\h+$/m`, `(call (free "<regex>") (string "(?ms)^\\w+$"))`},
	{"spaced regex", "/\\A a # first\n b\\z/x", `(string "(?m)\\Aab\\z")`},
	{"keywords", `f(1, a: 2, "b" => 3, &:c)`, `(int 1) (keyword (int 2) "a") (keyword (int 3) "b") (keyword (func "" (param item)`},
	{"computed keys", `f(1 => 2, a: 3)`, `(object (entry (int 2) (int 1)) (keyword (int 3) "a"))`},
	{"yield", "def f(a) = yield(a)", `(param a) (param <block>) (return (call (local 2 "<block>") (local 1 "a")))`},
	{"a lone block argument", "def f(&)\n  g(\n    &\n  )\nend", `(keyword (local 1 "<block>") "<block>")`},
	{"send with a symbol", "A.send(:b, 1)", `(call (load (free "A") "b") (int 1))`},
	{"a chain of appends", "A << 1 << 2", `(call (load (free "A") "<<") (int 1) (int 2))`},
	{"a method that changes its text", "a = 1\na.strip!", `(assign (global "a") (call (load (global "a") "strip")))`},
	{"a compact class", "class A::B < ::C; include D; end", `(decl A _ (class A (field B _ (class B (free "D") (load/2 _ "C")`},
	{"super", "class A; def f(a, b: 1) = super; end", `(call (load (super (local 0 "self")) "f") (local 1 "a") (keyword (local 2 "b") "b"))`},
	{"accessors", "class A; attr_reader :b; end", `(func "b" (return (load (local 0 "self") "@b")))`},
	{"case", "case 1\nwhen 2, A then 3\nelse 4\nend", `(int 3) (int 4))`},
	{"patterns", "case 1\nin [a, {b:}] if a then b\nend", `(assign (global "b") (local 3 ""))`},
	{"rescue", "begin\n1\nrescue A => e\n2\nensure\n3\nend", `(catch (global "e") (assign (local 0 "") (int 2)))`},
	{"loops", "for a, b in C do next end\nbegin break end while 1", `(loop/1 (int 1) (seq (null) (break "")))`},
	{"an action's view", "class Admin::UsersController; def show; end; end", `(call (free "<render>") (string "admin/users/show") (local 0 "self"))`},
	{"a layout", "class UsersController; layout 'wide'; end", `(call (free "<render>") (string "layouts/wide") (local 0 "self"))`},
	{"a partial", "class UsersController; def show = render(partial: 'row', locals: {a: 1}); end", `(string "users/_row") (local 0 "self") (object (keyword (int 1) "a"))`},
	{
		"nested routes", "App.routes.draw { scope '/v1', module: :api do resources(:people, only: []) { resource :photo, only: :show } end }",
		`(string "GET") (string "/v1/people/:person_id/photo") (load (load (free "Api") "PhotosController") "show")`,
	},
	{
		"an engine's routes", "Shop::Engine.routes.draw { match 'cart/add', via: %i[get post] }",
		`(string "GET,POST") (string "/cart/add") (load (load (free "Shop") "CartController") "add")`,
	},
}

func TestLower(t *testing.T) {
	for _, test := range lowerings {
		t.Run(test.name, func(t *testing.T) {
			if got := langtest.Lower(t, Language(), "a.rb", test.source); !strings.Contains(got, test.want) {
				t.Errorf("got\n%s\nwant it to hold\n%s", got, test.want)
			}
		})
	}
}

func TestResolver(t *testing.T) {
	resolve := newResolver([]string{"app/models/line_item.rb", "engine/app/models/line_item.rb", "lib/shop/cart.rb", "lib/shop/tax.rb"}, nil)
	for _, test := range []struct{ from, module, want string }{
		{"app/jobs/a.rb", underscore("LineItem"), "app/models/line_item.rb"},
		{"engine/app/jobs/a.rb", "line_item", "engine/app/models/line_item.rb"},
		{"config.ru", "shop/cart", "lib/shop/cart.rb"},
		{"config.ru", "hop/cart", ""},
		{"lib/shop/cart.rb", "./tax", "lib/shop/tax.rb"},
		{"lib/shop/cart.rb", "json", ""},
	} {
		if got := resolve(test.from, test.module).File; got != test.want {
			t.Errorf("%s in %s: got %q, want %q", test.module, test.from, got, test.want)
		}
	}
}

func FuzzLower(f *testing.F) {
	var seeds []string
	for _, test := range lowerings {
		seeds = append(seeds, test.source)
	}
	langtest.Fuzz(f, Language(), "config/routes/a.rb", seeds...)
}
