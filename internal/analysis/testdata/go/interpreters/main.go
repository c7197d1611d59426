package main

import (
	"fmt"
	"github.com/antchfx/xmlquery"
	"github.com/dop251/goja"
	"github.com/expr-lang/expr"
	"github.com/go-ldap/ldap/v3"
	"github.com/lestrrat-go/libxml2"
	"github.com/lestrrat-go/libxml2/parser"
	"net/http"
)

func lookUp(w http.ResponseWriter, r *http.Request) {
	input := r.FormValue("input")
	ldap.NewSearchRequest("dc=shop", 2, 0, 0, 0, false, fmt.Sprintf("(uid=%s)", input), nil, nil) // want ldap-injection
	ldap.NewSearchRequest("dc=shop", 2, 0, 0, 0, false, fmt.Sprintf("(uid=%s)", ldap.EscapeFilter(input)), nil, nil)
	xmlquery.Find(nil, "//user[@name='"+input+"']") // want xpath-injection
	goja.New().RunString(input)                     // want code-injection
	expr.Eval(input, nil)                           // want expression-injection
	expr.Eval("price > 3", map[string]any{"price": input})
	libxml2.ParseString(input, parser.XMLParseNoEnt) // want xxe
	libxml2.ParseString(input)
}
