package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/collector"
	"github.com/sluice/sluice/internal/gate"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/mcp"
	"github.com/sluice/sluice/internal/pipeline"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/run"
	"github.com/sluice/sluice/internal/suggest"
	"github.com/sluice/sluice/internal/supply/vet"
)

const (
	mcpTokenVariable = "SLUICE_MCP_TOKEN"
	shortestMCPToken = 16
	mcpAddress       = "127.0.0.1:7431"
)

type mcpFlags struct {
	mcp.Options
	http                         mcp.HTTP
	transport, listen, tokenFile string
	noCache                      bool
}

func (a *app) mcpCommand() *cobra.Command {
	f := mcpFlags{transport: "stdio"}
	f.Log, f.Scan.Review = say, &sluice.Review{}
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve coding agents over the Model Context Protocol",
		Long: "Give a coding agent Sluice's threats, package checks, scans and review tasks as MCP tools.\n\n" +
			"These flags fix what the tools may read, and which model and policy they use. No tool can change them.",
		Example: "  sluice mcp                                 serve the current folder over stdio\n" +
			"  sluice mcp --root ~/shop --root ~/api      serve two projects\n" +
			"  sluice mcp --profile local                 let scans use that model\n" +
			"  sluice mcp --transport streamable-http     serve http://" + mcpAddress + "/mcp, and print its token",
		Args: argumentCount(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.Scan.Review.Language = a.language
			return f.serve(cmd.Context(), cmd.Flags())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(paths(&f.Roots), "root", "let tools name what lies in `FOLDER` (repeatable; default: the current folder)")
	flags.Var(parsed(&f.transport, parseTransport), "transport", "how clients connect, by `NAME`: stdio (default), streamable-http or sse")
	flags.Var(parsed(&f.listen, parseMCPAddress), "listen", "serve HTTP at `HOST:PORT` (default: "+mcpAddress+")")
	flags.Var(parsed(&f.tokenFile, parsePath), "token-file", "read the clients' token from `FILE` (default: "+mcpTokenVariable+", or else a new one)")
	flags.Var(parsedList(&f.http.Hosts, parseAllowedHost), "allow-host", "answer to the host `NAME` too (repeatable)")
	flags.Var(parsedList(&f.http.Origins, parseAllowedOrigin), "allow-origin", "let the web pages of `ORIGIN` call the server (repeatable)")
	flags.Var(parsed(&f.Scan.FailOn, gate.ParseFailOn), "fail-on", "the least `SEVERITY` that blocks: critical, high (default), medium, low, info or none")
	minConfidenceFlag(flags, &f.Scan.MinConfidence, "the least `CONFIDENCE` shown: high, medium (default) or low")
	flags.Var(parsed(&f.Scan.PolicyFile, parsePath), "policy", "use this `FILE` in place of .sluice/config.yaml")
	flags.BoolVar(&f.Scan.NoConfig, "no-config", false, "disregard the repository's config, specs, ledger, baseline, ignore file and ignore comments")
	flags.BoolVar(&f.Scan.Approved, "yes", false, "approve them, also as the agent may change them")
	flags.BoolVar(&f.Scan.Offline, "offline", false, "make no connection, except to a model that you named")
	flags.BoolVar(&f.noCache, "no-cache", false, "parse every file anew")
	modelFlags(flags, f.Scan.Review)
	flags.Var(parsed(&f.Scan.Review.Depth, checked(pipeline.ParseDepth)), "depth", "how far the model goes, by `NAME`: quick, standard (default) or deep")
	return cmd
}

func parseTransport(name string) (string, error) {
	return suggest.Choose("transport", name, "stdio", "streamable-http", "sse")
}

// parseMCPAddress keeps a bare port on loopback: only a host that is named opens the server to others.
func parseMCPAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil || port == "" {
		return "", fmt.Errorf("expected a host and port, such as %s; got %q", mcpAddress, text)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

func parseAllowedHost(text string) (string, error) {
	if text == "" || strings.ContainsAny(text, "/*: ") {
		return "", fmt.Errorf("expected a name with no port, such as sluice.internal; got %q", text)
	}
	return text, nil
}

func parseAllowedOrigin(text string) (string, error) {
	origin := strings.TrimSuffix(text, "/")
	if u, err := url.Parse(origin); err != nil || u.Host == "" || strings.Contains(origin, "*") || !strings.EqualFold(origin, u.Scheme+"://"+u.Host) {
		return "", fmt.Errorf("expected a scheme and host, such as http://localhost:6274; got %q", text)
	}
	return origin, nil
}

func (f *mcpFlags) serve(ctx context.Context, flags *pflag.FlagSet) error {
	if f.transport == "stdio" && slices.ContainsFunc([]string{"listen", "token-file", "allow-host", "allow-origin"}, flags.Changed) {
		return errors.New("--listen, --token-file, --allow-host and --allow-origin are about HTTP; add --transport streamable-http")
	}
	if err := f.settle(); err != nil {
		return err
	}
	f.AfterCall = collector.BetweenCalls()
	server, err := mcp.New(ctx, f.Options)
	if err != nil {
		return err
	}
	if f.transport == "stdio" {
		if isTerminal(os.Stdin) {
			say("waiting for an MCP client on stdin; add `sluice mcp` to your coding agent's servers, or press Ctrl-C")
		}
		return server.ServeStdio(os.Stdin, os.Stdout)
	}
	f.http.SSE = f.transport == "sse"
	if f.http.Token, err = f.givenToken(); err != nil {
		return err
	}
	address := cmp.Or(f.listen, mcpAddress)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w; name another address with --listen", err)
	}
	host, _, _ := net.SplitHostPort(address) // it has been listened at
	f.http.Hosts = append(f.http.Hosts, host)
	if !mcp.IsLoopback(listener.Addr()) {
		say("warning: other machines can connect, and plain HTTP shows them the token and the code; put a TLS proxy in front")
	}
	if f.http.Token == "" {
		f.http.Token = rand.Text()
		say("clients must send this header: Authorization: Bearer " + f.http.Token)
	}
	say(fmt.Sprintf("serving MCP at http://%s%s", listener.Addr(), f.http.Path()))
	return server.Serve(listener, f.http)
}

// settle finds the user's folders, and shows the operator a mistake that the agent could not mend.
func (f *mcpFlags) settle() error {
	f.Scan.StateDir, f.Scan.CacheDir = userFoldersOrWarn(f.noCache, "stored scans or tasks")
	cache, _ := sluice.UserCacheDir() // with no home there is no local database
	f.Scan.Advisories, f.Packages = sluice.UserAdvisories(), vet.UserChecker(cache, f.Scan.Offline)
	if name := f.Scan.PolicyFile; name != "" {
		if _, err := repo.ReadOutside(name); err != nil {
			return fmt.Errorf("cannot read the policy %s: %w", name, err)
		}
	}
	if r := f.Scan.Review; r.Model != (llm.Choice{}) {
		_, err := llm.Resolve(r.Model, r.Env, string(run.StageCode), "")
		return err
	}
	return nil
}

// givenToken returns the operator's token, or "" if there is none.
func (f *mcpFlags) givenToken() (string, error) {
	token, given := os.LookupEnv(mcpTokenVariable)
	source := mcpTokenVariable
	if f.tokenFile != "" {
		text, err := repo.ReadDataOutside(f.tokenFile)
		if err != nil {
			return "", fmt.Errorf("cannot read the token in %s: %w", f.tokenFile, err)
		}
		token, given, source = string(text), true, f.tokenFile
	}
	token = strings.TrimSpace(token)
	if given && (len(token) < shortestMCPToken || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' })) {
		return "", fmt.Errorf("the token in %s must be one word of at least %d ASCII characters; make one with: openssl rand -hex 24", source, shortestMCPToken)
	}
	return token, nil
}
