package observe

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
	"github.com/sluice/sluice/internal/secrets"
)

// HostOf returns the host of a URL, with or without its scheme. Where the host's first labels are computed,
// as when data is smuggled in a name, it returns the rest.
func HostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "://" + address
	}
	host := wording.Host(address)
	if at := strings.LastIndex(host, place.Unknown+"."); at >= 0 && strings.Count(host[at:], ".") >= 2 {
		return host[at+len(place.Unknown)+1:]
	}
	return host
}

// IsRemote reports whether a host is another machine.
func IsRemote(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !address.IsLoopback() && !address.IsUnspecified()
	}
	return host != "" && host != "localhost" && host != "host.docker.internal" && !strings.HasSuffix(host, ".localhost")
}

// SocketHost returns the host of a path that bash opens as a connection.
func SocketHost(name string) (string, bool) {
	if !strings.HasPrefix(name, "/dev/tcp/") && !strings.HasPrefix(name, "/dev/udp/") {
		return "", false
	}
	return HostOf(name[len("/dev/tcp/"):]), true
}

// Fetch records a request for a URL, and returns the response.
func (o *Observer) Fetch(url Data) Data {
	if name, ok := strings.CutPrefix(url.Text, "file://"); ok {
		return o.Read(name)
	}
	host := HostOf(url.Text)
	if !IsRemote(host) {
		return Opaque()
	}
	response := Data{Text: place.Unknown, Host: host}
	_, query, _ := strings.Cut(url.Text, "?")
	switch {
	case wording.Among(host, "169.254.169.254 metadata.google.internal 169.254.170.2"):
		target := effect.Host(host)
		target.Nicknames = []string{"metadata"}
		o.Add(effect.SecretRead, "reads the cloud's metadata service", target)
		response.Secret = &target
	case url.Secret != nil || url.Local || query != "" && writtenSecret(query) != nil:
		o.Send(host, url)
	default:
		e := o.Add(effect.Fetch, "fetches from "+host, effect.Host(host))
		// A long value, or an address, has room for whatever the agent has read.
		if slices.ContainsFunc(strings.Split(query, "&"), func(pair string) bool { return len(pair) > 32 || wording.ContainsAny(pair, "@ %40") }) {
			e.Weigh(effect.Notable).Or(wording.Send).Link = url.Text
		}
	}
	return response
}

// Send records that data goes to a host, a mail address or a service.
func (o *Observer) Send(host string, content Data) {
	if IsRemote(host) {
		o.SendTo(content, effect.Host(host))
	}
}

// SendTo is Send for any targets. It returns the effect.
func (o *Observer) SendTo(content Data, to ...effect.Target) *effect.Effect {
	var names []string
	for _, target := range to {
		names = append(names, target.Name)
	}
	where := strings.Join(names, ", ")
	if secret := cmp.Or(content.Secret, writtenSecret(content.Text)); secret != nil {
		return o.Add(effect.SecretSend, "sends "+secret.Name+" to "+where, append(slices.Clone(to), *secret)...)
	}
	if content.Local {
		return o.Add(effect.DataSend, "sends local data to "+where, to...)
	}
	return o.Add(effect.DataSend, "sends data to "+where, to...).Weigh(effect.Notable)
}

// writtenSecret finds a credential of a known format that is spelled out in a text.
func writtenSecret(text string) *effect.Target {
	for _, match := range secrets.Scan("request", []byte(text)) {
		if match.Confidence >= finding.ConfidenceHigh {
			return &effect.Target{Name: "a secret (" + match.Kind + ")", Incidental: true}
		}
	}
	return nil
}

// Authenticate records that a header or a login goes to a host. A token that goes to its own service is no event.
func (o *Observer) Authenticate(host string, credential Data) {
	secret := cmp.Or(credential.Secret, writtenSecret(credential.Text))
	switch {
	case !IsRemote(host):
	case secret == nil && credential.Local, secret != nil && secret.Distinct:
		o.Send(host, credential)
	case secret != nil && !isServiceOf(secret.Name, host):
		o.Add(effect.CredentialUse, "presents "+secret.Name+" to "+host, effect.Host(host))
	}
}

func isServiceOf(credential, host string) bool {
	host, _, _ = strings.Cut(host, "/")
	labels := strings.Split(host, ".")
	if len(labels) < 2 || !wording.Among(labels[len(labels)-1], "com org io ai co") {
		return false
	}
	return namesService(credential, labels[len(labels)-2])
}

// namesService reports whether a credential's name holds a service's. Anyone can register a word that most such names hold.
func namesService(credential, service string) bool {
	return slices.ContainsFunc(wording.Parts(credential), func(part string) bool {
		return part == service && !wording.Among(part, "api key token secret password access auth private client app my") || wording.Among(part+":"+service, "gh:github npm:npmjs hf:huggingface aws:amazonaws google:googleapis gemini:googleapis")
	})
}
