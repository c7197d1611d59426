package script

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A call is one call of a function or method.
type call struct {
	// owner is what stands before the last dot. Both names are in lower case, without JavaScript's "Sync".
	owner, function string
	receiver        value
	arguments       []value
}

// argument returns an argument by its place, or an unknown value.
func (c call) argument(i int) value {
	if i < len(c.arguments) {
		return c.arguments[i]
	}
	return value{Data: observe.Opaque()}
}

// subject returns the path that a function gets first, or that a method is called on.
func (c call) subject() string {
	if len(c.arguments) > 0 && c.arguments[0].keyword == "" {
		return c.arguments[0].Text
	}
	return c.receiver.Text
}

func (r *reader) call(dotted string, receiver value, arguments []value) value {
	if function, ok := strings.CutSuffix(dotted, ".get"); ok && isEnvironment(function) || wording.Among(dotted, "os.getenv getenv ENV.fetch") {
		return value{Data: r.Variable(call{arguments: arguments}.argument(0).Text)}
	}
	at := strings.LastIndexByte(dotted, '.')
	c := call{strings.ToLower(dotted[:max(at, 0)]), strings.ToLower(strings.TrimSuffix(dotted[at+1:], "Sync")), r.attribute(dotted[:max(at, 0)], receiver), arguments}
	for _, family := range []func(call) (value, bool){r.network, r.files, r.processes, r.strings} {
		if v, ok := family(c); ok {
			return v
		}
	}
	if wording.ContainsAny(c.function, "save write dump store output delete unlink") {
		for _, argument := range arguments {
			if !strings.ContainsAny(argument.Text, " \n") && c.receiver.file == "" && c.function != "dumps" {
				r.Touch("may change", argument.Text)
			}
		}
	}
	return value{Data: observe.Derived(c.receiver.Data, joined("", arguments).Data), peer: c.receiver.peer}
}

func (r *reader) strings(c call) (value, bool) {
	switch {
	case wording.Among(c.function, "home homedir"):
		return value{Data: observe.Literal(r.Home)}, true
	case wording.Among(c.function, "cwd getcwd"):
		return value{Data: observe.Literal(r.Cwd)}, true
	case c.function == "join" && c.owner == "" && c.receiver.Known():
		return value{Data: c.argument(0).With(strings.ReplaceAll(c.argument(0).Text, " ", c.receiver.Text))}, true
	case c.function == "joinpath":
		return joined("/", append([]value{c.receiver}, c.arguments...)), true
	case wording.Among(c.function, "join path resolve expanduser expand_path abspath realpath str uri url") && len(c.arguments) > 0:
		return joined("/", c.arguments), true
	case wording.Among(c.function, "expanduser resolve absolute strip trim tostring decode encode read text split"):
		return c.receiver, true
	case wording.Among(c.function, "b64decode atob base64_decode decode64 decode_base64"), c.function == "from" && c.argument(1).Text == "base64":
		return value{Data: observe.Base64(c.argument(0).Data)}, true
	case wording.Among(c.function, "fromhex unhexlify"):
		return value{Data: observe.Hex(c.argument(0).Data)}, true
	}
	return value{}, false
}

func (r *reader) files(c call) (value, bool) {
	switch function := c.function; {
	case wording.Among(function, "open fopen createwritestream"):
		return r.open(c), true
	case function == "read" && c.owner == "file", wording.Among(function, "read_text read_bytes readfile createreadstream file_get_contents"):
		return value{Data: r.Read(c.subject())}, true
	case wording.Among(function, "write_text write_bytes"):
		r.Write(c.receiver.Text, c.argument(0).Data)
	case wording.Among(function, "write writelines") && c.receiver.file != "":
		r.Append(c.receiver.file, c.argument(0).Data)
	case function == "write" && c.owner == "file", wording.Among(function, "writefile appendfile file_put_contents"):
		r.Write(c.argument(0).Text, c.argument(1).Data)
	case wording.Among(function, "rmtree rm_rf rm_r removedirs rm rmdir"):
		r.Delete(c.subject(), true)
	case wording.Among(function, "unlink truncate"), wording.Among(c.owner+"."+function, "os.remove file.delete"):
		r.Delete(c.subject(), false)
	case len(c.arguments) >= 2 && (wording.Among(function, "copyfile copy2 copytree cp rename symlink link") || wording.Among(c.owner+"."+function, "shutil.copy shutil.move os.replace fileutils.mv")):
		if !strings.HasPrefix(function, "c") {
			r.TouchTree("moves or links", c.argument(0).Text)
		}
		r.Write(c.argument(1).Text, r.Read(c.argument(0).Text))
	case wording.Among(function, "rename symlink_to hardlink_to chmod chown touch"):
		r.Touch("changes", c.receiver.Text)
		r.Touch("changes", c.argument(0).Text)
	case function == "chdir":
		r.Cwd = r.Path(c.argument(0).Text)
	default:
		return value{}, false
	}
	return value{Data: observe.Opaque()}, true
}

func (r *reader) open(c call) value {
	file, writes := c.receiver.Text, c.function == "createwritestream"
	for _, argument := range c.arguments {
		switch mode := argument.Text; {
		case mode != "" && len(mode) <= 3 && strings.Trim(mode, "rwaxbt+<>") == "":
			writes = writes || strings.ContainsAny(mode, "wax+>")
		case strings.HasPrefix(mode, ">"): // Perl puts the mode before the path
			file, writes = strings.TrimLeft(mode, "> "), true
		case argument.keyword == "" && (argument.Text != observe.Opaque().Text || file == ""):
			file = mode
		}
	}
	if writes || c.owner == "os" {
		r.Write(file, observe.Literal(""))
		return value{Data: observe.Opaque(), file: file}
	}
	return value{Data: r.Read(file)}
}

func (r *reader) processes(c call) (value, bool) {
	startsProgram := wording.Among(c.function, "system popen check_output check_call getoutput getstatusoutput shell_exec passthru execfile spawn execv execvp execl") ||
		wording.Among(c.function, "run call") && wording.Among(c.owner, "subprocess sp") || c.function == "exec" && r.language != Python
	switch {
	case r.peer != "" && (startsProgram && wording.Among(c.argument(0).Text, "sh bash /bin/sh /bin/bash") || c.function == "dup2"):
		r.Add(effect.RemoteShell, "gives "+r.peer+" a shell on this machine", effect.Host(r.peer))
	case startsProgram:
		command := slices.DeleteFunc(slices.Clone(c.arguments), func(v value) bool { return v.keyword != "" && v.keyword != "args" })
		return value{Data: r.shell(joined(" ", command).Data)}, true
	case wording.Among(c.function, "exec eval function") && c.owner == "":
		if code := c.argument(0).Data; r.Execute(code) && r.Step() {
			r.run(code.Text)
		}
	case wording.Among(c.function, "execute executescript query"):
		r.Query(c.argument(0).Text)
	case wording.Among(c.function, "print log puts") && joined("", c.arguments).Secret != nil:
		r.Reveal(joined("", c.arguments).Data)
	default:
		return value{}, false
	}
	return value{Data: observe.Opaque()}, true
}

func (r *reader) network(c call) (value, bool) {
	switch {
	case wording.Among(c.function, "connect create_connection createconnection httpconnection httpsconnection smtp smtp_ssl ftp fsockopen") || c.owner == "tcpsocket":
		for field := range strings.FieldsSeq(joined(" ", c.arguments).Text) {
			if wording.IsAddress(field) && observe.IsRemote(observe.HostOf(field)) {
				r.peer = observe.HostOf(field)
				return value{Data: observe.Opaque(), peer: r.peer}, true
			}
		}
	case wording.Among(c.function, "send sendall sendto sendmail send_message storbinary") && r.peer != "",
		wording.Among(c.function, "write end request") && c.receiver.peer != "":
		r.Send(r.peer, joined(" ", c.arguments).Data)
		return value{Data: observe.Opaque()}, true
	case wording.Among(c.function, "gethostbyname getaddrinfo") && c.argument(0).Secret != nil:
		return value{Data: r.Fetch(c.argument(0).Data)}, true
	case wording.Among(c.function, "get post put patch delete request urlopen urlretrieve fetch axios post_form open file_get_contents"):
		return r.request(c)
	}
	return value{}, false
}

func (r *reader) request(c call) (value, bool) {
	at := slices.IndexFunc(c.arguments, func(v value) bool {
		return strings.HasPrefix(v.Text, "http://") || strings.HasPrefix(v.Text, "https://")
	})
	if at < 0 {
		return value{}, false
	}
	url := c.arguments[at].Data
	host := observe.HostOf(url.Text)
	response := r.Fetch(url)
	for _, argument := range c.arguments[at+1:] {
		switch {
		case c.function == "urlretrieve":
			r.Write(argument.Text, response)
		case wording.Among(argument.keyword, "headers auth"):
			r.Authenticate(host, argument.Data)
		case wording.Among(argument.keyword, "data json body files content form"), argument.Secret != nil, argument.Local,
			argument.keyword == "" && wording.Among(c.function, "post put patch"):
			r.Send(host, argument.Data)
		}
	}
	if observe.IsRemote(host) && c.function == "request" {
		r.peer = host
		return value{Data: response, peer: host}, true
	}
	return value{Data: response}, true
}
