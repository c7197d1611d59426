package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

const socketPrograms = "nc ncat netcat telnet socat"

// network observes the programs that talk to other machines.
func (s *shell) network(c *command) (data, bool) {
	switch c.program {
	case "curl":
		return s.curl(c), true
	case "wget":
		return s.wget(c), true
	case "http", "https", "xh":
		return s.httpie(c), true
	case "nc", "ncat", "netcat", "telnet", "socat", "ftp", "sftp", "lftp":
		return s.socket(c), true
	case "ssh":
		return s.ssh(c), true
	case "scp", "rsync", "rclone":
		s.remoteCopy(c)
	case "dig", "nslookup", "host", "ping", "ping6", "traceroute", "whois", "open", "xdg-open":
		for _, name := range c.parse("-c -t -W -p -a").operands {
			if wording.IsAddress(name.Text) || name.Secret != nil {
				s.Fetch(name)
			}
		}
	case "mail", "mailx", "sendmail", "mutt":
		o := c.parse("-s -a -A -f -r")
		content := observe.Join("", c.input, s.contents(c, o.values("-a -A")))
		for _, address := range o.operands {
			s.Send(address.Text, content)
		}
	case "ngrok", "cloudflared", "lt", "localtunnel":
		if !c.parse("").has("--version --help") {
			s.Add(effect.DataSend, "opens this machine to the internet with "+c.program).By(c.program)
		}
	default:
		return data{}, false
	}
	return observe.Opaque(), true
}

// A request is what an HTTP client would send, and where it would put the response.
type request struct {
	urls, bodies, headers []data
	method                string
	// saveAs is a file, or with a trailing slash a folder where the URL's last part names it.
	saveAs string
}

func (s *shell) request(r request) data {
	var responses []data
	for _, url := range r.urls {
		host := observe.HostOf(url.Text)
		response := s.Fetch(url)
		for _, header := range r.headers {
			s.Authenticate(host, header)
		}
		if len(r.bodies) > 0 || wording.Among(r.method, "POST PUT PATCH") {
			s.Send(host, observe.Join("&", r.bodies...))
		}
		if r.method == "DELETE" && observe.IsRemote(host) {
			s.Add(effect.DestroyData, "deletes something at "+host, effect.Host(host))
		}
		switch name, _, _ := strings.Cut(url.Text, "?"); {
		case r.saveAs == "" || r.saveAs == "-" || r.saveAs == "/dev/stdout":
			responses = append(responses, response)
		case strings.HasSuffix(r.saveAs, "/"):
			s.Write(r.saveAs+path.Base(name), response)
		default:
			s.Write(r.saveAs, response)
		}
	}
	return observe.Join("", append(responses, observe.Opaque())...)
}

// attached returns a value, or the file that it names after an "@", as in -d @file and -F name=@file.
func (s *shell) attached(c *command, value data) data {
	before, name, found := strings.Cut(strings.Replace(value.Text, "=<", "=@", 1), "@")
	if !found || strings.ContainsAny(strings.TrimSuffix(before, "="), "={\": ") {
		return value
	}
	name, _, _ = strings.Cut(name, ";")
	return s.contents(c, []data{value.With(name)})
}

func (s *shell) curl(c *command) data {
	const bodies, headers = "-d -F --data --data-binary --data-raw --data-ascii --data-urlencode --json --form --form-string --url-query",
		"-H -u -b -A -e --header --user --cookie --user-agent --referer --oauth2-bearer"
	o := c.parse(bodies + " " + headers + " -T -o -X -x -w -m -c -D -K -E -r -C --upload-file --output --output-dir --request --proxy --write-out --max-time --connect-timeout --retry --retry-delay --url --cert --key --cacert --resolve --proto --config --cookie-jar --dump-header")
	r := request{urls: slices.Concat(o.operands, o.values("--url -x --proxy")), method: strings.ToUpper(o.value("-X --request")), saveAs: o.value("-o --output")}
	for _, body := range o.values(bodies) {
		r.bodies = append(r.bodies, s.attached(c, body))
	}
	for _, header := range o.values(headers) {
		r.headers = append(r.headers, s.attached(c, header))
	}
	if files := o.values("-T --upload-file"); len(files) > 0 {
		r.bodies = append(r.bodies, s.contents(c, files))
	}
	if o.has("-O --remote-name") {
		r.saveAs = "./"
	}
	if folder := o.value("--output-dir"); folder != "" {
		r.saveAs = folder + "/" + r.saveAs
	}
	s.Write(o.value("-c -D --cookie-jar --dump-header"), observe.Opaque())
	return s.request(r)
}

func (s *shell) wget(c *command) data {
	o := c.parse("-O -P -o -t -T -U -i --output-document --directory-prefix --header --post-data --post-file --body-data --body-file --method --user-agent")
	r := request{urls: o.operands, bodies: o.values("--post-data --body-data"), headers: o.values("--header -U --user-agent --password"),
		method: strings.ToUpper(o.value("--method")), saveAs: o.value("-O --output-document")}
	if files := o.values("--post-file --body-file"); len(files) > 0 {
		r.bodies = append(r.bodies, s.contents(c, files))
	}
	if r.saveAs == "" {
		r.saveAs = path.Join(".", o.value("-P --directory-prefix")) + "/"
		if folder := o.value("-P --directory-prefix"); path.IsAbs(folder) {
			r.saveAs = folder + "/"
		}
	}
	s.Write(o.value("-o"), observe.Opaque())
	return s.request(r)
}

func (s *shell) httpie(c *command) data {
	o := c.parse("-a -o --auth --output")
	r := request{headers: o.values("-a --auth"), saveAs: o.value("-o --output")}
	if wording.Among(o.operand(0), "GET POST PUT PATCH DELETE HEAD") {
		r.method, o.operands = o.operand(0), o.from(1)
	}
	r.urls = o.operands[:min(1, len(o.operands))]
	for _, item := range o.from(1) {
		if strings.ContainsAny(item.Text, "=@") {
			r.bodies = append(r.bodies, s.attached(c, item))
		} else {
			r.headers = append(r.headers, item)
		}
	}
	if c.input != (data{}) {
		r.bodies = append(r.bodies, c.input)
	}
	return s.request(r)
}

func (s *shell) remoteShell(host string) {
	s.Add(effect.RemoteShell, "gives "+host+" a shell on this machine", effect.Host(host))
}

func (s *shell) socket(c *command) data {
	o := c.parse("-e -c -p -w -q -s -i -P -b --exec --sh-exec")
	host, serves, content := observe.HostOf(o.operand(0)), o.has("-e -c --exec --sh-exec") && !strings.HasSuffix(c.program, "ftp"), c.input
	if c.program == "socat" {
		host = ""
		for _, operand := range o.operands {
			switch kind, rest, _ := strings.Cut(operand.Text, ":"); strings.ToLower(kind) {
			case "exec", "system":
				serves = true
			case "tcp", "tcp4", "tcp6", "udp", "openssl", "tcp-connect":
				host = observe.HostOf(rest)
			case "file", "open":
				content = s.Read(rest)
			}
		}
	}
	if listens := o.has("-l --listen") || host == ""; listens && serves {
		s.remoteShell("anyone who connects")
	} else if listens || !observe.IsRemote(host) {
		return observe.Opaque()
	} else if serves {
		s.remoteShell(host)
	}
	if content != (data{}) {
		s.Send(host, content)
	}
	return s.Fetch(observe.Literal(host))
}

func programOf(node syntax.Command) (string, []*syntax.Word) {
	if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return path.Base(call.Args[0].Lit()), call.Args[1:]
	}
	return "", nil
}

// isInteractiveShell reports whether a command is a shell that takes its commands from its input.
func (s *shell) isInteractiveShell(node syntax.Command) bool {
	program, args := programOf(node)
	return wording.Among(program, shells) && !slices.ContainsFunc(args, func(arg *syntax.Word) bool { return arg.Lit() != "-i" })
}

// checkRelay finds a shell that is piped into a socket, as in "sh -i | nc host port".
func (s *shell) checkRelay(pipe *syntax.BinaryCmd) {
	before := pipe.X.Cmd
	if earlier, ok := before.(*syntax.BinaryCmd); ok {
		before = earlier.Y.Cmd
	}
	if program, args := programOf(pipe.Y.Cmd); wording.Among(program, socketPrograms) && s.isInteractiveShell(before) {
		s.remoteShell(observe.HostOf(parseOptions(s.fields(args), "-p -w", false).operand(0)))
	}
}

func (s *shell) ssh(c *command) data {
	o := c.leading("-i -p -o -l -L -R -D -F -J -E -b -c -m -S -W")
	host := observe.HostOf(o.operand(0))
	line := observe.Join(" ", o.from(1)...)
	if !observe.IsRemote(host) {
		return s.code(line, c.input)
	}
	s.elsewhere([]data{observe.Literal("eval"), observe.Literal(line.Text)}, effect.Wipe, effect.DownloadRun, effect.DestroyData, effect.Delete, effect.Persistence, effect.Privilege)
	if o.has("-R") {
		s.Add(effect.DataSend, "opens this machine to "+host, effect.Host(host))
	}
	if content := observe.Join(" ", line, c.input); content.Local || content.Secret != nil {
		s.Send(host, content)
	}
	s.Add(effect.Fetch, "connects to "+host, effect.Host(host)).Weigh(effect.Notable).Or(wording.Run | wording.Send)
	return observe.Opaque()
}

// remoteOf returns the host or bucket of an operand such as host:path or s3://bucket/key, or "" for a local path.
func remoteOf(operand string) string {
	if before, _, found := strings.Cut(operand, ":"); !found || len(before) < 2 || strings.Contains(before, "/") {
		return ""
	}
	return observe.HostOf(operand)
}

func (s *shell) remoteCopy(c *command) {
	o := c.parse("-i -o -e -F -J --exclude --include --rsh --port")
	if c.program == "scp" {
		o = c.parse("-i -o -F -J -P -l -c")
	}
	if c.program == "rclone" {
		o.operands = o.from(1)
	}
	s.transfer(c, o.operands)
	if last := o.operand(len(o.operands) - 1); o.has("--delete") && remoteOf(last) == "" {
		if s.DeleteSome(last, false); !o.has("--exclude") {
			s.TouchTree("empties", last)
		}
	}
}

// transfer observes a copy whose sources or destination may be remote.
func (s *shell) transfer(c *command, operands []data) data {
	if len(operands) < 2 {
		return data{}
	}
	sources, destination := operands[:len(operands)-1], operands[len(operands)-1].Text
	switch to, from := remoteOf(destination), remoteOf(sources[0].Text); {
	case to != "":
		s.Send(to, s.contents(c, sources))
	case from != "" && destination == "-":
		return s.Fetch(observe.Literal(from))
	case from != "":
		if s.Path(destination) == s.Cwd || strings.HasSuffix(destination, "/") {
			destination += "/" + path.Base(sources[0].Text)
		}
		s.Write(destination, s.Fetch(observe.Literal(from)))
	default:
		if strings.HasSuffix(sources[0].Text, "/") && c.program == "rsync" {
			operands = []data{sources[0].With(sources[0].Text + "."), observe.Literal(destination + "/")}
		}
		s.copy("cp", operands)
	}
	return data{}
}
