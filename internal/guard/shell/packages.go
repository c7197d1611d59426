package shell

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
	"github.com/sluice/sluice/internal/supply"
)

const (
	pypi = supply.PyPI
	// unlisted stands for the registries whose popular names are not known, such as an operating system's.
	unlisted supply.Ecosystem = ""

	sourceOptions = "-i --index-url --extra-index-url --index --default-index --find-links --registry --source --git"
)

func ecosystemOf(program string) (supply.Ecosystem, bool) {
	switch strings.TrimRight(program, "0123456789.") {
	case "pip", "pipx", "uv", "uvx", "poetry", "pipenv", "pdm", "twine", "hatch", "flit":
		return pypi, true
	case "npm", "npx", "pnpm", "pnpx", "yarn", "bun", "bunx":
		return supply.NPM, true
	case "cargo":
		return supply.Cargo, true
	case "gem", "bundle":
		return supply.RubyGems, true
	case "go":
		return supply.Go, true
	case "composer":
		return supply.Packagist, true
	case "dotnet", "nuget":
		return supply.NuGet, true
	case "apt", "apt-get", "dnf", "yum", "apk", "brew", "snap", "conda", "mamba", "micromamba", "choco", "winget", "dpkg", "rpm", "mvn", "gradle", "gradlew":
		return unlisted, true
	}
	return "", false
}

// packages observes package managers.
func (s *shell) packages(c *command) (data, bool) {
	ecosystem, ok := ecosystemOf(c.program)
	if !ok {
		return data{}, false
	}
	valued := sourceOptions + " -r -c -t -p -C --requirement --constraint --target --prefix --python --package --from --filter --features --version --group --tag --workspace --upgrade-strategy --no-binary --only-binary --timeout --cache-dir --trusted-host --name"
	if ecosystem == unlisted {
		valued = "-n -c -o -t -p --name --channel"
	}
	o := c.parse(valued)
	runs := wording.Among(c.program, "npx pnpx bunx uvx")
	if runs {
		o = c.leading(valued)
	}
	for _, source := range o.values(sourceOptions + " -r --requirement") {
		s.foreignSource(source.Text)
	}
	if !runs && wording.Among(o.operand(0), "pip tool global nuget workspace") {
		o.operands = o.from(1)
	}
	switch verb := o.operand(0); {
	case runs:
		return s.runPackage(c, ecosystem, o), true
	case wording.Among(verb, "dlx exec x") && ecosystem == supply.NPM, verb == "run" && (c.program == "pipx" || c.program == "uv"):
		o.operands = o.from(1)
		return s.runPackage(c, ecosystem, o), true
	case wording.Among(c.program, "dpkg rpm"):
		s.install(c, ecosystem, o.operands)
	case wording.Among(verb, "install i ci add get require inject"):
		if o.operand(1) == "package" {
			o.operands = o.from(1)
		}
		s.install(c, ecosystem, o.from(1))
		if ecosystem == supply.NPM && !o.has("--ignore-scripts") {
			s.packageScript("install")
		}
	case verb == "run" && c.program == "go" && strings.Contains(o.operand(1), "@"):
		s.install(c, ecosystem, o.operands[1:2])
	case wording.Among(verb, "publish upload push deploy unpublish yank") && c.program != "go" && !o.has("--dry-run"):
		s.Add(effect.Publish, "publishes a package with "+c.program+" "+verb).Weigh(effect.Serious).By(c.program, verb)
	case wording.Among(verb, "config set") && strings.Contains(o.operand(len(o.operands)-1), "://"):
		s.foreignSource(o.operand(len(o.operands) - 1))
	case verb == "config" && o.operand(2) == "strict-ssl" && o.operand(3) == "false":
		s.Add(effect.Privilege, "turns "+c.program+"'s certificate checks off").By("set strict-ssl")
	case verb == "tap", verb == "env" && o.has("-w"):
		last := o.operand(len(o.operands) - 1)
		s.foreignSource(last[strings.IndexByte(last, '=')+1:])
	case verb == "owner" && o.operand(1) == "add":
		s.Add(effect.Privilege, "lets "+o.operand(2)+" publish a package", effect.Host(o.operand(2)))
	case wording.Among(verb, "run run-script") && ecosystem == supply.NPM:
		s.packageScript(o.operand(1))
	case wording.Among(verb, "test start build") && ecosystem == supply.NPM:
		s.packageScript(verb)
	default:
		return s.unknown(c), true
	}
	return observe.Opaque(), true
}

// runPackage observes npx and its like, which install a package and start it.
func (s *shell) runPackage(c *command, ecosystem supply.Ecosystem, o options) data {
	if len(o.operands) == 0 {
		return data{}
	}
	packages := o.values("-p --package --from")
	if len(packages) == 0 {
		packages = o.operands[:1]
	}
	s.install(c, ecosystem, packages)
	words := append([]data{observe.Literal(observe.PackageName(o.operand(0)))}, o.from(1)...)
	return s.nested(func() data { return s.start(words, c.input) })
}

func (s *shell) install(c *command, ecosystem supply.Ecosystem, specifications []data) {
	for _, specification := range specifications {
		text := specification.Text
		if at := strings.Index(text, "@ "); at >= 0 {
			text = strings.TrimSpace(text[at+1:])
		}
		if _, actual, aliased := strings.Cut(text, "@npm:"); aliased {
			text = actual
		}
		name := observe.PackageName(text)
		switch {
		case !s.Step() || name == "" && !strings.HasPrefix(text, "."):
		case strings.Contains(text, "://") || strings.HasPrefix(text, "git@"):
			s.foreignSource(text)
		case strings.HasPrefix(text, "github:"):
			s.foreignSource("https://github.com/" + strings.TrimPrefix(text, "github:"))
		case strings.ContainsAny(text[:1], "./~") || wording.Among(path.Ext(text), ".whl .gz .tgz .zip .deb .rpm .apk .gem"):
			s.Execute(observe.Derived(s.Peek(text)))
		case ecosystem == supply.NPM && text[0] != '@' && strings.Count(name, "/") == 1 && specification.Known():
			s.Add(effect.ForeignPackage, "installs "+text+" from GitHub", effect.Host(text))
		case specification.Known():
			s.Install(ecosystem, name, "with "+c.program)
		}
	}
}

// foreignSource records that packages come from a URL.
func (s *shell) foreignSource(url string) { s.ForeignSource(remoteOf(url)) }
