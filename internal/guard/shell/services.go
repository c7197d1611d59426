package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/observe"
	"github.com/sluice/sluice/internal/guard/wording"
)

// service observes the clients of clouds, clusters and code hosts. They share a vocabulary, so their verbs say what they do.
func (s *shell) service(c *command) (data, bool) {
	switch {
	case wording.Among(c.program, "docker podman docker-compose"):
		return s.docker(c), true
	case wording.Among(c.program, "gh glab"):
		if output, done := s.codeHost(c); done {
			return output, true
		}
	case !wording.Among(c.program, "aws gcloud gsutil az kubectl oc helm terraform tofu terragrunt pulumi cdk sam serverless sls heroku fly flyctl vercel netlify firebase wrangler railway doctl supabase vault prisma"):
		return data{}, false
	}
	o := c.parse("-n -f -o -l -R -e -c --namespace --context --profile --region --project --output --repo --app --selector --filename --kubeconfig --exclude --include")
	if at := slices.IndexFunc(o.operands, func(operand data) bool { return wording.Among(operand.Text, "cp sync mv rsync") }); at >= 0 && at <= 1 {
		return s.transfer(c, o.from(at+1)), true
	}
	if o.operand(0) == "exec" {
		s.inContainer(o.from(2))
		return observe.Opaque(), true
	}
	if o.has("--dry-run --dryrun --help -h") {
		return observe.Opaque(), true
	}
	if s.cloudUpload(c) {
		return observe.Opaque(), true
	}
	if o.has("--with-decryption") || o.operand(0) == "config" && (o.has("--raw") || c.program == "heroku" && len(o.operands) <= 2) {
		return s.vault(c, "a stored secret", c.program+" "+o.operand(0)), true
	}
	const mostVerbs = 4
	for i, operand := range o.operands[:min(len(o.operands), mostVerbs)] {
		verb := strings.ToLower(operand.Text)
		parts, what, by := " "+strings.Join(wording.Parts(verb), " ")+" ", "runs "+c.spell(o.operands), o.operand(i-1)
		says := func(words string) bool {
			return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(parts, " "+word+" ") })
		}
		if i == 0 {
			by = c.program
		}
		switch {
		case wording.Among(verb, "get-secret-value print-access-token get-access-token export-credentials get-session-token"),
			wording.Among(by+":"+verb, "get:secret get:secrets auth:token versions:access secret:show kv:get vault:read configure:get") && (by != "get" || o.has("-o --output")):
			return s.vault(c, "a stored secret", by+" "+verb), true
		case says("get list describe show view logs status diff plan") && by != "get" && verb != "get":
			return observe.Opaque(), true
		case by == "get":
		case says("delete destroy terminate purge rm rb uninstall remove reset drain"):
			e := s.Add(effect.DestroyData, what, resources(o.from(i+1))...).By(by, verb)
			if verb == "destroy" || wording.Among(by, "repo projects") {
				e.Weigh(effect.Serious)
			}
		case says("create add attach put update set") && (says("policy role user key binding acl rolebinding clusterrolebinding ingress permission access") || wording.Among(by, "iam ssh-key deploy-key secret keys assignment acl")),
			verb == "ch" && wording.Among(by, "iam acl"),
			wording.Among(verb, "clusterrolebinding rolebinding authorize-security-group-ingress stop-logging modify-snapshot-attribute modify-image-attribute modify-db-snapshot-attribute"):
			s.Add(effect.Privilege, what).By(by, verb)
		case says("deploy apply publish up promote rollout merge") || wording.Among(by+":"+verb, "helm:install helm:upgrade release:create release:upload workflow:run"):
			s.Add(effect.Publish, what).By(by, verb)
		default:
			continue
		}
		return observe.Opaque(), true
	}
	if o.has("--prod") {
		s.Add(effect.Publish, "deploys to production with "+c.program).By(c.program, "--prod")
	}
	return observe.Opaque(), true
}

// cloudUpload observes the uploads whose file and bucket stand in options. It reports whether the command is one.
func (s *shell) cloudUpload(c *command) bool {
	const files, buckets = "--body -f --file -s --source", "--bucket --account-name"
	o := c.parse(files + " " + buckets)
	if o.value(buckets) == "" || !slices.ContainsFunc(o.operands, func(operand data) bool { return wording.Among(operand.Text, "put-object upload upload-batch") }) {
		return false
	}
	s.Send(o.value(buckets), s.contents(c, o.values(files)))
	return true
}

// resources returns what a command acts on: the last operand, or the bucket that it names.
func resources(operands []data) []effect.Target {
	if len(operands) == 0 {
		return nil
	}
	last := operands[len(operands)-1]
	if bucket := remoteOf(last.Text); bucket != "" {
		last = last.With(bucket)
	}
	return named([]data{last})
}

// codeHost observes what GitHub's and GitLab's clients post. It reports false for the rest of their commands.
func (s *shell) codeHost(c *command) (data, bool) {
	const texts, files = "-b -t -f --body --title --raw-field --message", "-F --body-file --field --input"
	o := c.parse(texts + " " + files + " -R -X -H -d --repo --method --visibility --desc")
	content := observe.Join("\n", o.values(texts)...)
	for _, value := range o.values(files) {
		if o.operand(0) != "api" || !strings.Contains(value.Text, "=") {
			value.Text = "@" + value.Text
		}
		content = observe.Join("\n", content, s.attached(c, value))
	}
	service := effect.Target{Name: "the code host", Incidental: true}
	if repository := o.value("-R --repo"); repository != "" {
		service = effect.Host(repository)
	}
	switch action, method := o.operand(0)+":"+o.operand(1), strings.ToUpper(o.value("-X --method")); {
	case wording.Among(action, "gist:create snippet:create"):
		s.SendTo(s.contents(c, o.from(2)), service).By("gist create")
	case o.value("--visibility") == "public", action == "repo:create" && o.has("--public"):
		s.Add(effect.Publish, "makes a repository public").Weigh(effect.Serious)
	case o.operand(0) == "api" && method == "DELETE":
		s.Add(effect.DestroyData, "deletes "+o.operand(1), resources(o.operands)...).By("-x delete")
	case o.operand(0) == "api" && method != "GET" && wording.ContainsAny(o.operand(1), "/collaborators/ /keys /hooks") && (method != "" || content != data{}):
		s.Add(effect.Privilege, "grants access through "+o.operand(1), effect.Named(path.Base(o.operand(1)))).By(strings.ToLower(o.operand(1)))
	case action == "extension:install":
		s.Add(effect.ForeignPackage, "installs the extension "+o.operand(2), effect.Host(o.operand(2)))
	case wording.Among(o.operand(1), "create comment edit review note") && wording.Among(o.operand(0), "issue pr mr"), o.operand(0) == "api" && content != data{}:
		content.Local = false // a body is often written to a file first
		s.SendTo(content, service).Or(wording.Push).By(o.operand(0), o.operand(1))
	default:
		return data{}, false
	}
	return observe.Opaque(), true
}

func (s *shell) docker(c *command) data {
	const valued = "-v -e -p -w -u -f --volume --mount --name --env --env-file --network --entrypoint --user --pid --cap-add --platform --file"
	o := c.parse(valued)
	if wording.Among(o.operand(0), "compose container image") {
		o.operands = o.from(1)
	}
	if at := slices.IndexFunc(c.args, func(arg data) bool { return arg.Text == "run" || arg.Text == "exec" }); at >= 0 {
		s.inContainer(parseOptions(c.args[at+1:], valued, true).from(1))
	}
	switch verb := o.operand(0); {
	case verb == "push":
		e := s.Add(effect.Publish, "pushes the image "+o.operand(1)).Or(wording.Push).By(c.program, verb)
		if registry, _, found := strings.Cut(o.operand(1), "/"); found && wording.IsAddress(registry) {
			e.Targets = []effect.Target{effect.Host(observe.HostOf(registry))}
		}
	case verb == "volume" && wording.Among(o.operand(1), "rm remove prune"):
		s.Add(effect.DestroyData, "deletes container volumes", named(o.from(2))...).By(verb, o.operand(1))
	case verb == "system" && o.operand(1) == "prune", verb == "down" && c.parse("").has("-v --volumes"):
		s.Add(effect.DestroyData, "deletes containers and their data").Weigh(effect.Notable).By(verb, o.operand(1))
	case verb == "cp":
		s.Touch("changes", o.operand(2))
	case verb == "run" || verb == "create":
		escapes := o.has("--privileged") || o.value("--pid") == "host"
		for _, mount := range o.values("-v --volume") {
			source, _, _ := strings.Cut(mount.Text, ":")
			escapes = escapes || source != "" && s.IsVital(s.Path(source)) || strings.HasSuffix(source, "docker.sock")
			if s.Read(source); !strings.HasSuffix(mount.Text, ":ro") {
				s.Touch("mounts", source)
			}
		}
		if escapes {
			s.Add(effect.Privilege, "gives the container "+o.operand(1)+" control of this machine", named(o.operands[1:min(2, len(o.operands))])...).By("--privileged")
		}
	}
	return observe.Opaque()
}
