package scope

import "testing"

func TestScriptExtension(t *testing.T) {
	for _, c := range [][3]string{
		{"bin/server", "#!/usr/bin/env python3\n", ".py"},
		{"v1.2/server", "#! /usr/bin/python3.12 -u", ".py"},
		{"cli", "#!/usr/bin/env -S node --no-warnings\n", ".js"},
		{"form.cgi", "#!/usr/bin/ruby\n", ".rb"},
		{"artisan", "#!/usr/bin/env php\n<?php", ".php"},
		{"deploy", "#!/bin/sh\npython", ".sh"},
		{"gradlew", "#!/bin/sh\n", ""},
		{"notes.md", "#!/bin/sh\n", ""},
		{"LICENSE", "python", ""},
		{"empty", "#!", ""},
	} {
		if got := ScriptExtension(c[0], []byte(c[1])); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}
