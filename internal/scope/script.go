package scope

import (
	"bytes"
	"path"
	"strings"
)

// MayBeScript reports whether only a file's first line can tell its language.
func MayBeScript(file string) bool {
	switch path.Ext(file) {
	case "":
		// Build tools write these wrappers, which would outweigh a small project's own code.
		name := path.Base(file)
		return name != "gradlew" && name != "mvnw"
	case ".cgi", ".fcgi", ".wsgi":
		return true
	}
	return false
}

// ScriptExtension returns the usual extension for the language that a script's shebang line names, or "".
func ScriptExtension(file string, text []byte) string {
	if !bytes.HasPrefix(text, []byte("#!")) || !MayBeScript(file) {
		return ""
	}
	line, _, _ := bytes.Cut(text[2:min(len(text), headerSize)], []byte("\n"))
	// The interpreter may follow env, its options, or a launcher such as "bundle exec".
	for word := range strings.FieldsSeq(string(line)) {
		switch strings.TrimRight(path.Base(word), "0123456789.") {
		case "python", "pypy", "uv":
			return ".py"
		case "node", "nodejs", "zx":
			return ".js"
		case "ts-node", "tsx", "deno", "bun":
			return ".ts"
		case "ruby", "jruby":
			return ".rb"
		case "php", "php-cgi":
			return ".php"
		case "sh", "bash", "zsh", "dash", "ash", "ksh", "csh", "tcsh", "fish":
			return ".sh"
		case "perl":
			return ".pl"
		case "lua", "luajit":
			return ".lua"
		case "pwsh":
			return ".ps1"
		case "Rscript":
			return ".r"
		}
	}
	return ""
}
