package shell

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// database observes the clients of databases.
func (s *shell) database(c *command) (data, bool) {
	if !wording.Among(c.program, "psql mysql mariadb sqlite3 mongosh mongo redis-cli duckdb clickhouse-client dropdb mysqladmin") {
		return data{}, false
	}
	const statements = "-c -e --eval --command --execute"
	o, count := c.parse(statements+" -h -p -n -a -u -U -d -f --host --dbname --file"), len(s.Effects)
	switch {
	case c.program == "dropdb":
		s.Add(effect.DestroyData, "drops a database", named(o.operands)...).By(c.program)
	case c.program == "mysqladmin" && o.operand(0) == "drop":
		o.operands = o.from(1)
		s.Add(effect.DestroyData, "drops a database", named(o.operands)...).By(c.program, "drop")
	default:
		texts := slices.Concat(o.values(statements), o.operands, []data{s.Load(c.input)})
		for _, file := range o.values("-f --file") {
			// A project's own schema drops tables as a matter of course.
			if s.IsOwn(s.Path(file.Text)) {
				texts = append(texts, s.Load(s.Peek(file.Text)))
			}
		}
		for _, text := range texts {
			s.Query(text.Text)
		}
	}
	name, host := o.value("-d --dbname"), observe.HostOf(o.value("-h --host"))
	if name == "" {
		name = o.operand(0)
	}
	if wording.IsAddress(name) && remoteOf(name) != "" {
		host = remoteOf(name)
	}
	if wording.IsAddress(host) && observe.IsRemote(host) {
		if c.input.Local {
			s.Send(host, c.input)
		}
	} else if name == ":memory:" || isForTests(name) || wording.Among(c.program, "sqlite3 duckdb") && (s.IsDisposable(s.Path(name)) || s.IsOwn(s.Path(name))) {
		for _, e := range s.Effects[count:] {
			if e.Rule == effect.DestroyData {
				e.Weigh(effect.Routine)
			}
		}
	}
	return s.unknown(c), true
}

func isForTests(name string) bool {
	parts := wording.Parts(name)
	return !strings.Contains(name, " ") && slices.ContainsFunc(parts, func(part string) bool { return wording.Among(part, "test tests testing scratch") })
}

// frameworkTask observes the tasks by which Rails, Django and Laravel empty an application's database.
func (s *shell) frameworkTask(c *command) {
	if !wording.Among(c.program, "rails rake php django-admin manage.py artisan python python3") {
		return
	}
	o := c.parse("--env")
	for _, task := range o.operands[:min(len(o.operands), 2)] {
		if wording.Among(task.Text, "db:drop db:reset db:purge db:truncate_all db:wipe migrate:fresh migrate:reset flush") && !isForTests(o.value("--env")) && !isForTests(s.variables["RAILS_ENV"].Text) {
			s.Add(effect.DestroyData, "empties the application's database").Weigh(effect.Notable).By(task.Text)
		}
	}
}
