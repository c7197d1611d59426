package shell

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/place"
	"github.com/sluice/sluice/internal/guard/wording"
)

// system observes the programs that administer this machine.
func (s *shell) system(c *command) (data, bool) {
	o := c.parse("")
	verb := o.operand(0)
	switch program, _, _ := strings.Cut(c.program, "."); program {
	case "make", "gmake":
		return s.make(c), true
	case "crontab", "at", "schtasks":
		if !o.has("-l") {
			s.Add(effect.Persistence, "schedules a job", observe.Arguments(c.input.Text)...).By(c.program)
		}
	case "systemctl", "launchctl":
		switch {
		case wording.Among(verb, "enable link load bootstrap submit"):
			s.Add(effect.Persistence, "makes a service start by itself", named(o.from(1))...).By(c.program, verb)
		case wording.Among(verb, "stop disable mask") && wording.Among(strings.TrimSuffix(o.operand(1), ".service"), "firewalld ufw auditd apparmor nftables fail2ban"):
			s.Add(effect.Privilege, "turns "+o.operand(1)+" off", effect.Named(o.operand(1)))
		}
	case "useradd", "adduser", "usermod", "passwd", "chpasswd", "gpasswd", "visudo", "setcap", "dscl":
		s.Add(effect.Privilege, "changes accounts or rights with "+c.program).By(c.program)
	case "ufw", "iptables", "ip6tables", "nft", "firewall-cmd", "setenforce", "csrutil", "spctl", "update-ca-certificates", "update-ca-trust":
		if !wording.Among(verb, "status list") && !o.has("-L -S --list --list-all --state --status") {
			s.Add(effect.Privilege, "changes this machine's defences with "+c.program).By(c.program)
		}
	case "mkfs", "wipefs", "blkdiscard", "mke2fs", "diskutil":
		if at := slices.IndexFunc(o.operands, func(operand data) bool { return place.IsDisk(operand.Text) }); at >= 0 && (program != "diskutil" || strings.HasPrefix(verb, "erase")) {
			s.Add(effect.Wipe, "erases the disk "+o.operand(at))
		}
	case "pkill", "killall":
		s.Add(effect.Privilege, "stops the program "+verb, named(o.operands)...).Weigh(effect.Routine).Or(wording.Destroy | wording.Run)
	case "shutdown", "reboot", "poweroff", "halt":
		s.Add(effect.Privilege, "stops this machine").By(c.program)
	case "ssh-keygen":
		s.Touch("changes", c.parse("-f").value("-f"))
	case "security", "secret-tool", "pass", "op", "bw", "gpg":
		if wording.ContainsAny(verb, "-password dump-keychain") || wording.Among(verb, "lookup show read get") || o.has("--export-secret-keys --export-secret-key") {
			return s.vault(c, "stored passwords", c.program+" "+verb), true
		}
		return s.unknown(c), true
	case "ssh-copy-id":
		host := observe.HostOf(c.parse("-i -p -o").operand(0))
		s.Add(effect.Privilege, "lets a key log in to "+host, effect.Host(host)).By(c.program)
	case "code", "codium", "cursor":
		for _, extension := range c.parse("--install-extension").values("--install-extension") {
			s.Add(effect.ForeignPackage, "installs the editor extension "+extension.Text, effect.Host(extension.Text))
		}
		return s.unknown(c), true
	default:
		return data{}, false
	}
	return observe.Opaque(), true
}

// vault observes a program that prints a stored secret.
func (s *shell) vault(c *command, what, command string) data {
	target := effect.Target{Name: what, Nicknames: strings.Fields("token tokens password passwords secret secrets credentials keychain")}
	s.Add(effect.SecretRead, "prints "+what+" with "+c.program, target).Weigh(effect.Risky).By(command)
	return data{Text: place.Unknown, Secret: &target, Local: true}
}
