package artifact

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/tidwall/gjson"

	"github.com/sluice/sluice/internal/repo"
)

var (
	errNoDaemon    = errors.New("no Docker daemon answers")
	errNotInDaemon = errors.New("the Docker daemon has no such image; check docker images")
)

const saveInstead = "run docker save -o FILE, and name the file"

// daemonAddress returns the daemon that the docker command would use.
func daemonAddress() string {
	if host := os.Getenv("DOCKER_HOST"); host != "" {
		return host
	}
	home, _ := os.UserHomeDir() // then there are no settings
	setting := func(key string, names ...string) string {
		folder := os.Getenv("DOCKER_CONFIG")
		if folder == "" && home == "" {
			return ""
		}
		data, _ := repo.ReadOutside(filepath.Join(cmp.Or(folder, filepath.Join(home, ".docker")), filepath.Join(names...)))
		return gjson.GetBytes(data, key).Str
	}
	current := cmp.Or(os.Getenv("DOCKER_CONTEXT"), setting("currentContext", "config.json"))
	return cmp.Or(setting("Endpoints.docker.Host", "contexts", "meta", fmt.Sprintf("%x", sha256.Sum256([]byte(current))), "meta.json"), "unix:///var/run/docker.sock")
}

// daemonImage asks the daemon for what docker save would write. That is one request, where Docker's client library
// would add its telemetry to every command's start-up.
func (s *scanner) daemonImage(reference string, options Options) (*found, error) {
	if _, err := name.ParseReference(reference); err != nil || strings.Contains(reference, "..") {
		return nil, errors.New("it is not an image's name")
	}
	isID := len(reference) >= 12 && strings.Trim(reference, "0123456789abcdef") == ""
	if !isID && !strings.Contains(reference[strings.LastIndexByte(reference, '/')+1:], ":") {
		reference += ":latest" // or it would save every tag
	}
	host := daemonAddress()
	network, address, _ := strings.Cut(host, "://")
	switch {
	case network == "tcp" && options.Offline:
		return nil, fmt.Errorf("--offline forbids asking the Docker daemon at %s; %s", host, saveInstead)
	case network != "unix" && (network != "tcp" || os.Getenv("DOCKER_TLS_VERIFY") != ""):
		return nil, fmt.Errorf("the Docker daemon at %s needs a connection that Sluice does not make; %s", host, saveInstead)
	}
	connections := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		// No limit on silence: the daemon says nothing until it has gathered the whole image.
		return (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
	}}
	target := url.URL{Scheme: "http", Host: "docker", Path: "/images/" + reference + "/get"}
	request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := connections.RoundTrip(request)
	if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("this user may not use the Docker daemon at %s; %s", host, saveInstead)
	}
	if err != nil {
		return nil, fmt.Errorf("%w at %s; start it, or %s", errNoDaemon, host, saveInstead)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, errNotInDaemon
	}
	if response.StatusCode != http.StatusOK {
		message, _ := io.ReadAll(io.LimitReader(response.Body, 1024)) // the status is enough without it
		return nil, fmt.Errorf("the Docker daemon answered %s: %s", response.Status, gjson.GetBytes(message, "message").Str)
	}
	return s.seekable(io.LimitReader(response.Body, maxUnpacked), func(content *io.SectionReader) (*found, error) {
		s.admit(content.Size())
		return s.plainTarball(place{}, content)
	})
}
