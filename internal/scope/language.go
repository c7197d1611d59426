package scope

import (
	"path"
	"strings"
	"sync"
)

// OtherLanguage names the programming language of a file that the analyzer does not read.
// It returns "" for markup, data and anything unknown.
func OtherLanguage(file string) string { return otherLanguages()[strings.ToLower(path.Ext(file))] }

var otherLanguages = sync.OnceValue(func() map[string]string {
	byExtension := map[string]string{}
	for name, extensions := range map[string]string{
		"Apex": ".cls .trigger", "ASP.NET": ".asp .aspx .cshtml .razor", "Astro": ".astro", "C": ".c .h", "C#": ".cs",
		"C++": ".cc .cpp .cxx .hh .hpp", "Clojure": ".clj .cljs .cljc", "COBOL": ".cob .cbl", "CoffeeScript": ".coffee",
		"ColdFusion": ".cfm .cfc", "Crystal": ".cr", "Dart": ".dart", "Elixir": ".ex .exs", "Elm": ".elm", "Erlang": ".erl",
		"F#": ".fs", "Fortran": ".f90", "Groovy": ".groovy", "Haskell": ".hs", "JSP": ".jsp .jspx", "Julia": ".jl",
		"Kotlin": ".kt", "Lua": ".lua", "Nim": ".nim", "Objective-C": ".m .mm", "OCaml": ".ml", "Pascal": ".pas",
		"Perl": ".pl .pm", "PHP": ".php .phtml", "PowerShell": ".ps1 .psm1", "R": ".r", "Ruby": ".rb .erb .rake",
		"Rust": ".rs", "Scala": ".scala", "Shell": ".sh .bash .zsh", "Solidity": ".sol", "Svelte": ".svelte",
		"Swift": ".swift", "Visual Basic": ".vb", "Vue": ".vue", "Zig": ".zig",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			byExtension[extension] = name
		}
	}
	return byExtension
})
