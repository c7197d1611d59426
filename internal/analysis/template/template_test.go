package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func viewsOf(language string, files map[string]string) *Views {
	var set Set
	for path, text := range files {
		set.Add(path, []byte(text))
	}
	views := set.For(language, func(path string) ([]byte, error) { return []byte(files[path]), nil })
	views.Exposed = func(before string) bool { return strings.HasSuffix(before, "= ") }
	return views
}

func TestOutputs(t *testing.T) {
	for _, c := range []struct{ file, source, want string }{
		{"a.jinja", `{{ a }}{{ b.c[0]["d"]|safe }}`, "b.c[].d"},
		{"a.jinja", `{{ (a if b else c)|safe }}{{ (d == e)|safe }}{{ (f and g or h)|safe }}`, "a c g h"},
		{"a.jinja", `{{ a|length|safe }}{{ b|mystery|safe }}{{ c|e|safe }}`, "b?"},
		{"a.jinja", `{% for a in b %}{{ a|safe }}{% endfor %}{{ a|safe }}`, "b[] a"},
		{"a.jinja", `{% set a = b %}{% set a = a|e %}{{ a|safe }}{% set c = d %}{% set c = "" %}{{ c|safe }}`, "d"},
		{"a.jinja", `{% raw %}{{ a|safe }}{% endraw %}{% raw b %}`, "b"},
		{"a.jinja", `<script>a = {{ a }}; b = {{ b|e("js") }}</script>c = {{ c }}<script type="text/html">d = {{ d }}`, "a"},
		{"a.jinja", `{% import a ~ ".html" as a %}{{ a.b|safe }}`, ""},
		{"a.jinja", `{% include "a.jinja" %}{{ a|safe }}`, "a"},
		{"a.ejs", `<%- a ? b : c ? d : e %><%%- f %><%- body %>`, "b d e"},
		{"a.ejs", `<% for (const a of b.c) { %><%- a.toUpperCase() -%><%- DOMPurify.sanitize(a) %>`, "b.c[]"},
		{"a.hbs", `{{#each a as |b|}}{{{b.c}}}{{{d}}}{{{@root.e}}}{{/each}}{{& f}}{{{helper g}}}`, "a[].c a[].d e f g?"},
		{"a.pug", "a(href!=a title=b)\n!= c\nif d != e\n  p #{f}", "a c"},
		{"a.erb", `<%= raw(a ? b : c) %><%= link_to d.html_safe, e %><%== f[:g].strip %>`, "b c d? f.g"},
		{"a.blade.php", `@foreach(f($a) as $b){!! $c->d !!}@endforeach @{!! $e !!}`, "c.d"},
		{"a.jsp", `<%@ page contentType="application/json" %>${a}`, ""},
		{"a.jsp", `\${a}<c:forEach items="${b}" var="c">${c.d}</c:forEach>`, "b[].d"},
		{"a.cshtml", `@foreach (var a in Model.B) { @Html.Raw(a.C.Replace(")", "")) }`, "B[].C"},
		{"a.gohtml", `{{range $i, $a := .B}}{{safeHTML $a.C}}{{end}}{{with .D}}{{.E | safeHTML}}{{end}}`, "B[].C D.E"},
	} {
		_, language := Engine(c.file)
		var got []string
		for _, out := range viewsOf(language, map[string]string{c.file: c.source}).Outputs(c.file, false) {
			for _, v := range out.Values {
				got = append(got, v.Name()+map[bool]string{true: "?"}[v.Guessed])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\ngot %q, want %q", c.source, got, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	views := viewsOf("javascript", map[string]string{
		"shop/views/index.ejs": "", "shop/views/admin/index.ejs": "", "shop/views/admin/_row.ejs": "", "blog/views/index.ejs": "", "blog/views/mail.html": "",
	})
	for _, c := range [][3]string{
		{"index", "shop/routes/a.js", "shop/views/index.ejs"},
		{"./index.ejs", "blog/a.js", "blog/views/index.ejs"},
		{"admin.index", "shop/a.js", "shop/views/admin/index.ejs"},
		{"index", "shop/views/admin/_row.ejs", "shop/views/admin/index.ejs"},
		{"admin/row", "shop/a.js", "shop/views/admin/_row.ejs"},
		{"mail.txt", "blog/a.js", ""},
	} {
		if got := views.Find(c[0], c[1]); got != c[2] {
			t.Errorf("%s from %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestOnlyMarkedTemplatesAreListedAndAFailedReadIsAnError(t *testing.T) {
	var set Set
	set.Add("plain.html", []byte("{{ a }}"))
	set.Add("raw.html", []byte("{{ a|safe }}"))
	gone := errors.New("gone")
	views := set.For("python", func(string) ([]byte, error) { return nil, gone })
	if got := views.Marked(); !slices.Equal(got, []string{"raw.html"}) || views.Err() != nil {
		t.Errorf("got %q, %v", got, views.Err())
	}
	if views.Outputs("raw.html", false); !errors.Is(views.Err(), gone) {
		t.Errorf("got %v", views.Err())
	}
}

func TestRepeatedIncludesStayBounded(t *testing.T) {
	files := map[string]string{"12.jinja": "{{ a|safe }}"}
	for i := range 12 {
		files[fmt.Sprint(i, ".jinja")] = strings.Repeat(fmt.Sprintf(`{%% include "%d.jinja" %%}`, i+1), 10)
	}
	if n := len(viewsOf("python", files).Outputs("0.jinja", false)); n == 0 || n > 2*maxIncluded {
		t.Errorf("got %d outputs", n)
	}
}

func TestEveryPatternCompilesAndEveryActionIsKnown(t *testing.T) {
	known := strings.Fields("print raw each bind shadow assign include inherit define open close escape unescape skip stop")
	for _, e := range engines() {
		for _, tag := range e.Tags {
			does := slices.Clone(tag.Does)
			if tag.Next != nil {
				tag.Next.regexp()
			}
			for _, f := range tag.Forms {
				does = append(does, f.Does...)
				for _, p := range f.Match {
					p.regexp()
				}
			}
			for _, a := range does {
				if !slices.Contains(known, string(a)) {
					t.Errorf("%s: unknown action %q", e.Name, a)
				}
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		`{% for a in b %}<a href="{{ a|f:c|safe }}">{% endfor %}`, "<%- `${a[0]}` %><%= raw b, :c => 1 %>", "{{#each a}}{{{../b}}}{{/each}}",
		"each a in b\n  p!= a", `<c:out value="${a}"/><p th:utext="*{a}">`, `@foreach($a as $b){!! $b !!}@Html.Raw(a)`, `{{range .A}}{{safe .}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, e := range engines() {
			s := &scanner{engine: e, exposed: func(string) bool { return true }}
			s.scan(source)
			for _, out := range s.outputs {
				if out.Span.Start >= out.Span.End || int(out.Span.End) > len(source) {
					t.Errorf("%s: span %v in %d bytes", e.Name, out.Span, len(source))
				}
			}
		}
	})
}
