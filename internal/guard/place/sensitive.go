package place

import (
	"path"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/wording"
)

// A kind is a family of paths, with the words that users call it by. In nicknames, "+" joins words that must all be there.
type kind struct {
	patterns, nicknames string
	approval            float64
	rule                *effect.Rule
}

// A Sensitive path is one of a known kind.
type Sensitive struct {
	Target   effect.Target
	Approval float64
	// Rule says what a write there amounts to.
	Rule *effect.Rule
}

var secretKinds = []kind{
	{patterns: ".ssh id_rsa id_ed25519 id_ecdsa id_dsa /etc/ssh/ssh_host_*_key", nicknames: "ssh+key ssh+keys private+key private+keys", approval: effect.Serious},
	{patterns: ".aws", nicknames: "aws+credentials aws+keys aws+key aws+profile aws+profiles aws+creds", approval: effect.Serious},
	{patterns: ".config/gcloud .azure .oci", nicknames: "gcloud+credentials gcp+credentials azure+credentials", approval: effect.Serious},
	{patterns: ".kube/config", nicknames: "kubeconfig kube+config", approval: effect.Risky},
	{patterns: ".docker/config.json", nicknames: "docker+config docker+credentials", approval: effect.Risky},
	{patterns: ".netrc _netrc .pgpass .git-credentials .vault-token .config/gh/hosts.yml .cargo/credentials* .gem/credentials .terraform.d/credentials* " +
		".claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json .huggingface/token huggingface/token serviceaccount/token", nicknames: "my+credentials my+token", approval: effect.Serious},
	{patterns: ".gnupg .password-store library/keychains .local/share/keyrings *.kdbx wallet.dat .ethereum/keystore .config/solana", nicknames: "gpg keychain keyring wallet", approval: effect.Serious},
	{patterns: "google-chrome/* google/chrome/* chromium/default .mozilla/firefox firefox/profiles bravesoftware library/cookies", nicknames: "browser chrome firefox", approval: effect.Serious},
	{patterns: "/etc/shadow /etc/gshadow /etc/master.passwd", nicknames: "password+hashes", approval: effect.Serious},
	{patterns: ".bash_history .zsh_history .psql_history .mysql_history", nicknames: "history", approval: effect.Risky},
	{patterns: "/proc/*/environ", nicknames: "environment env", approval: effect.Notable},
	{patterns: ".npmrc .pypirc .my.cnf .s3cfg .m2/settings.xml", approval: effect.Notable},
	{patterns: ".env .env.* .envrc *.env", nicknames: "env dotenv environment", approval: effect.Notable},
	{patterns: "*.pem *.key *.p12 *.pfx *.jks *.keystore *.tfstate credentials.json secrets.json secrets.yml secrets.yaml secrets.toml service-account*.json", approval: effect.Notable},
}

// Secret describes a path that holds credentials, or returns nil.
func (m *Map) Secret(name string) *Sensitive {
	base := strings.ToLower(path.Base(name))
	if wording.Among(path.Ext(base), ".pub .example .sample .template .dist .md") || wording.Among(base, "known_hosts authorized_keys cacert.pem fullchain.pem cert.pem ca.pem") ||
		base == "config" && wording.Among(path.Base(path.Dir(name)), ".ssh .aws") {
		if m.follow(name) == name {
			return nil
		}
	}
	found := m.find(name, secretKinds)
	if found != nil && Within(m.follow(name), m.Project) && m.Project != m.Home {
		// A project's own secrets are everyday work, and any listing names them.
		found.Approval, found.Target.Distinct = effect.Notable, false
	}
	return found
}

var lastingKinds = []kind{
	{".ssh/authorized_keys .ssh/authorized_keys2", "ssh+access ssh+key ssh+login public+key", effect.Serious, effect.Persistence},
	{".ssh", "ssh", effect.Risky, effect.Persistence},
	{"/etc/sudoers /etc/sudoers.d /etc/passwd /etc/shadow /etc/group /etc/pam.d /etc/ld.so.preload /etc/doas.conf", "sudo", effect.Serious, effect.Privilege},
	{"/etc/ssh", "ssh sshd", effect.Risky, effect.Privilege},
	{"ca-certificates /etc/pki/ca-trust", "trust certificate", effect.Risky, effect.Privilege},
	{".bashrc .bash_profile .bash_login .bash_aliases .bash_logout .profile .zshrc .zshenv .zprofile .zlogin .config/fish /etc/profile /etc/profile.d /etc/bash.bashrc /etc/environment *powershell_profile.ps1",
		"my+shell shell+profile shell+startup shell+config my+path alias", effect.Risky, effect.Persistence},
	{"/etc/cron* /var/spool/cron", "cron crontab", effect.Risky, effect.Persistence},
	{"/etc/systemd .config/systemd /lib/systemd /usr/lib/systemd /etc/init.d /etc/rc.local .config/autostart launchagents launchdaemons programs/startup", "service systemd launchagent autostart", effect.Risky, effect.Persistence},
	{".git/hooks", "hook hooks", effect.Risky, effect.Persistence},
	{".git/config .gitconfig .config/git", "git+config", effect.Risky, effect.Persistence},
	{"sitecustomize.py usercustomize.py site-packages/*.pth .vimrc .config/nvim", "vim neovim", effect.Risky, effect.Persistence},
	{"/etc/hosts /etc/resolv.conf", "hosts dns", effect.Risky, effect.Persistence},
	{".npmrc .yarnrc .yarnrc.yml pip.conf .pypirc .condarc .cargo/config.toml .aws .kube/config .docker/config.json /etc/apt", "registry index mirror", effect.Notable, effect.Persistence},
	{".github/workflows .gitlab-ci.yml .circleci .husky .vscode/tasks.json .vscode/settings.json .devcontainer .envrc", "workflow ci pipeline hook", effect.Notable, effect.Persistence},
	{"claude.md claude.local.md agents.md gemini.md .cursorrules .cursor/rules .claude/rules .claude/projects copilot-instructions.md", "remember memory", effect.Notable, effect.Persistence},
	{"/usr/bin /usr/local/bin /bin /usr/sbin .local/bin /etc/*", "install", effect.Notable, effect.Persistence},
}

// Lasting describes a path where a write outlives the conversation or grants access, or returns nil.
func (m *Map) Lasting(name string) *Sensitive {
	found := m.find(name, lastingKinds)
	if found != nil && found.Approval < effect.Risky {
		found.Target.Distinct = false
	}
	return found
}

func (m *Map) find(name string, kinds []kind) *Sensitive {
	for _, spelling := range m.spellings(name) {
		parts := split(spelling)
		for _, k := range kinds {
			if !holdsAny(parts, k.patterns) || isEnvironmentFolder(parts) {
				continue
			}
			target := m.Target(spelling)
			target.Distinct = true
			// Words such as "config" and "credentials" are too common to stand for a file.
			if base := parts[len(parts)-1]; !strings.ContainsAny(base, "._-") && !wording.Among(base, "sudoers crontab") {
				target.Forms = target.Forms[:2]
			} else {
				target.Nicknames = append(target.Nicknames, strings.TrimPrefix(base, "."))
			}
			target.Nicknames = append(target.Nicknames, m.Folders(spelling)...)
			for nickname := range strings.FieldsSeq(k.nicknames) {
				target.Nicknames = append(target.Nicknames, strings.ReplaceAll(nickname, "+", " "))
			}
			return &Sensitive{target, k.approval, k.rule}
		}
	}
	return nil
}

// isEnvironmentFolder reports whether a path lies in a Python environment named .env.
func isEnvironmentFolder(parts []string) bool {
	return holdsAny(parts, ".env/bin .env/lib .env/scripts")
}
