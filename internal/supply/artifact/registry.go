package artifact

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/sluice/sluice/internal/endpoint"
)

// A location is where to look for a named image.
type location int

const (
	nowhere location = iota
	inRegistry
	inDaemon
	inDaemonOrHub
)

// locate tells an image's name from a mistyped path, which must not be sent anywhere.
func locate(source string) (reference string, where location) {
	for _, prefix := range []string{"registry:", "docker://"} {
		if reference, ok := strings.CutPrefix(source, prefix); ok {
			return reference, inRegistry
		}
	}
	if reference, ok := strings.CutPrefix(source, "docker:"); ok {
		return reference, inDaemon
	}
	host, _, hasFolder := strings.Cut(source, "/")
	last := source[strings.LastIndexByte(source, '/')+1:]
	switch _, err := name.ParseReference(source); {
	case err != nil, host == "", host[0] == '.', !strings.Contains(last, ":"), strings.IndexByte(host, ':') == 1: // the last is a drive on Windows
		return "", nowhere
	case hasFolder && (strings.ContainsAny(host, ".:") || host == "localhost"):
		return source, inRegistry
	}
	return source, inDaemonOrHub
}

func (s *scanner) namedImage(reference string, where location, options Options) (*found, error) {
	if where != inRegistry {
		f, err := s.daemonImage(reference, options)
		if where == inDaemon || !errors.Is(err, errNoDaemon) && !errors.Is(err, errNotInDaemon) {
			return f, err
		}
	}
	if options.Offline {
		return nil, errors.New("--offline forbids asking a registry; save the image to a file, and name that")
	}
	parsed, err := name.ParseReference(reference)
	if err != nil {
		return nil, err
	}
	f, err := s.registryImage(parsed)
	if refusal, ok := errors.AsType[*transport.Error](err); ok {
		switch host := parsed.Context().RegistryStr(); refusal.StatusCode {
		case http.StatusUnauthorized, http.StatusForbidden:
			return nil, fmt.Errorf("%s refused access; check the name, and run docker login %[1]s", host)
		case http.StatusNotFound:
			return nil, fmt.Errorf("%s lacks the image or a part of it; for one that is not pushed, write docker:%s", host, reference)
		}
	}
	return f, err
}

// registryImage streams an image's layers. The library looks up the user's login for this registry alone, and sends it
// only there and to the token service that the registry names. Layers are asked for by digest, so URLs in a manifest are ignored.
func (s *scanner) registryImage(reference name.Reference) (*found, error) {
	connections := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dial, ForceAttemptHTTP2: true, TLSHandshakeTimeout: connectTimeout}
	defer connections.CloseIdleConnections()
	puller, err := remote.NewPuller(remote.WithAuthFromKeychain(authn.DefaultKeychain), remote.WithTransport(encrypted{connections}), remote.WithUserAgent("sluice"))
	if err != nil {
		return nil, err
	}
	top, err := puller.Get(s.ctx, reference)
	if err != nil {
		return nil, err
	}
	byDigest := func(digest v1.Hash) name.Digest { return reference.Context().Digest(digest.String()) }
	return s.manifest(place{}, top.Manifest, store{
		manifest: func(digest v1.Hash) ([]byte, error) {
			child, err := puller.Get(s.ctx, byDigest(digest))
			if err != nil {
				return nil, err
			}
			return child.Manifest, nil
		},
		layer: func(descriptor v1.Descriptor) opener {
			s.admit(descriptor.Size)
			if s.size.Load() >= maxUnpacked {
				s.refuse(errTooLarge)
			}
			return func() (io.Reader, func(), error) {
				layer, err := puller.Layer(s.ctx, byDigest(descriptor.Digest))
				if err != nil {
					return nil, nil, err
				}
				stream, err := layer.Compressed()
				return stream, func() { stream.Close() }, err
			}
		},
	})
}

// encrypted refuses plain HTTP beyond this machine. The library would fall back to it, login and all, for a private address.
type encrypted struct{ http.RoundTripper }

func (e encrypted) RoundTrip(request *http.Request) (*http.Response, error) {
	if !endpoint.IsConfidential(request.URL) {
		return nil, fmt.Errorf("%s would be asked without HTTPS; save the image to a file, and name that", request.URL.Host)
	}
	return e.RoundTripper.RoundTrip(request)
}

const (
	connectTimeout = 10 * time.Second
	// silenceTimeout ends a transfer that has stalled, however long a healthy one takes.
	silenceTimeout = time.Minute
)

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	connection, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatient{connection}, nil
}

type impatient struct{ net.Conn }

func (c impatient) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(silenceTimeout)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}
