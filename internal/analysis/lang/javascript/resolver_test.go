package javascript

import (
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang"
)

func TestResolver(t *testing.T) {
	manifests := map[string][]byte{
		"tsconfig.base.json": []byte("\ufeff{ // shared\r\n" + `"compilerOptions": {"paths": {"@lib/*": ["libs/*"], "@lib/db/*": ["libs/db/src/*"],}}} // end`),
		"api/tsconfig.json":  []byte(`{"extends": "../tsconfig.base"}`),
		"api/package.json":   []byte(`{"imports": {"#util/*": {"node": "./src/util/*.js"}}}`),
		"web/jsconfig.json":  []byte(`{"extends": "./jsconfig.json", "compilerOptions": {"baseUrl": "src"}}`),
		"web/package.json":   []byte(`not JSON`),
		"core/package.json":  []byte(`{"name": "@shop/core", "exports": {".": {"import": "./dist/main.mjs"}, "./x/*": "./dist/extra/*.js"}}`),
		"old/package.json":   []byte(`{"name": "old", "main": "lib/old"}`),
	}
	for file := range manifests {
		if !isManifest(file) {
			t.Errorf("%s is not a manifest", file)
		}
	}
	resolve := newResolver([]string{
		"api/src/app.ts", "api/src/users.ts", "api/src/users/index.ts", "api/src/user.service.ts", "api/src/util/text.ts",
		"core/src/extra/a.ts", "core/src/main.ts", "libs/db/src/pool.ts", "libs/log/index.js", "old/lib/old.js",
		"web/src/lib/api.js", "web/src/page.jsx", "web/src/redis.js",
	}, manifests)
	const api, web = "api/src/app.ts", "web/src/page.jsx"
	for _, test := range []struct{ from, module, file, library string }{
		{api, "./users", "api/src/users.ts", ""},
		{api, "./users.js", "api/src/users.ts", ""},
		{api, "./users/", "api/src/users/index.ts", ""},
		{api, "./user.service", "api/src/user.service.ts", ""},
		{api, "../../old", "old/lib/old.js", ""},
		{api, "../../../outside", "", ""},
		{api, "node:fs/promises", "", "fs/promises"},
		{api, "express", "", "express"},
		{api, "@lib/log", "libs/log/index.js", "@lib/log"},
		{api, "@lib/db/pool", "libs/db/src/pool.ts", "@lib/db/pool"},
		{api, "#util/text", "api/src/util/text.ts", "#util/text"},
		{api, "@shop/core", "core/src/main.ts", "@shop/core"},
		{api, "@shop/core/x/a", "core/src/extra/a.ts", "@shop/core/x/a"},
		{api, "old", "old/lib/old.js", "old"},
		{api, "lib/api", "", "lib/api"},
		{api, fromRoot + "./src/users", "api/src/users.ts", ""},
		{web, "lib/api", "web/src/lib/api.js", "lib/api"},
		{web, "@/lib/api", "web/src/lib/api.js", "@/lib/api"},
		{web, "$lib/api", "web/src/lib/api.js", "$lib/api"},
		{"web/src/redis.js", "redis", "", "redis"},
	} {
		if got, want := resolve(test.from, test.module), (lang.Target{File: test.file, Library: test.library}); got != want {
			t.Errorf("%s from %s: got %+v, want %+v", test.module, test.from, got, want)
		}
	}
}
