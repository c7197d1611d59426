package python

import (
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang"
)

func TestResolver(t *testing.T) {
	resolve := newResolver([]string{
		"app/__init__.py", "app/celery.py", "app/utils/__init__.py", "app/utils/json.py", "app/utils/jwt.py", "app/views.py",
		"helpers/db.py", "main.py", "mcp/tools.py", "one/core/__init__.py", "one/run.py", "scripts/common.py", "scripts/job.py", "scripts/redis.py",
		"site/__init__.py", "site/blog/__init__.py", "site/blog/views.py", "site/manage.py", "src/tool/cli.py",
		"two/core/__init__.py", "two/web/__init__.py",
	}, nil)
	for _, c := range []struct {
		from, module string
		want         lang.Target
	}{
		{"main.py", "app.views", lang.Target{File: "app/views.py"}},
		{"main.py", "app", lang.Target{File: "app/__init__.py", Prefix: "/app/"}},
		{"scripts/job.py", "/app/utils", lang.Target{File: "app/utils/__init__.py", Prefix: "/app/utils/"}},
		{"app/utils/jwt.py", "..views", lang.Target{File: "app/views.py"}},
		{"app/views.py", ".", lang.Target{File: "app/__init__.py", Prefix: "/app/"}},
		{"main.py", ".", lang.Target{Prefix: "/"}},
		{"main.py", ".missing", lang.Target{}},
		{"app/utils/jwt.py", "json", lang.Target{Library: "json"}},
		{"app/utils/json.py", "jwt", lang.Target{Library: "jwt"}},
		{"app/views.py", "celery", lang.Target{Library: "celery"}},
		{"scripts/job.py", "common", lang.Target{File: "scripts/common.py"}},
		{"scripts/redis.py", "redis", lang.Target{Library: "redis"}},
		{"main.py", "common", lang.Target{Library: "common"}},
		{"main.py", "helpers", lang.Target{Prefix: "/helpers/"}},
		{"main.py", "mcp", lang.Target{Library: "mcp"}},
		{"main.py", "tool.cli", lang.Target{File: "src/tool/cli.py"}},
		{"two/web/__init__.py", "core", lang.Target{File: "two/core/__init__.py", Prefix: "/two/core/"}},
		{"one/run.py", "web", lang.Target{File: "two/web/__init__.py", Prefix: "/two/web/"}},
		{"site/blog/views.py", "blog", lang.Target{File: "site/blog/__init__.py", Prefix: "/site/blog/"}},
	} {
		if got := resolve(c.from, c.module); got != c.want {
			t.Errorf("%s imports %s: got %+v, want %+v", c.from, c.module, got, c.want)
		}
	}
}
