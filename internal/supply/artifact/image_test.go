package artifact

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/sluice/sluice/internal/testkit"
)

func baseLayer() string {
	return tarOf("./etc/os-release", "->../usr/lib/os-release", "usr/lib/os-release", "ID=debian\nVERSION_ID=\"12\"\n",
		"var/lib/dpkg/status", "Package: libssl3\nStatus: install ok installed\nSource: openssl\nVersion: 3.0.11-1\n\nPackage: gone\nStatus: deinstall ok config-files\nVersion: 1\n",
		"var/lib/dpkg/info/python3-six.list", "/usr/lib/python3/six.egg-info\n", "usr/lib/python3/six.egg-info", "Name: six\nVersion: 1.16.0\n",
		"usr/local/lib/node_modules/npm/node_modules/ms/package.json", npm("ms", "2.1.3"),
		"app/node_modules/deleted/package.json", npm("deleted", "1.0.0"),
		"app/node_modules/upgraded/package.json", npm("upgraded", "1.0.0"),
		"app/node_modules/linked/package.json", npm("linked", "1.0.0"),
		"emptied/node_modules/old/package.json", npm("old", "1.0.0"),
		"store/0123.txt", npm("stored", "1.0.0"), "app/node_modules/stored/package.json", "=>store/0123.txt")
}

func appLayer() string {
	return tarOf("app/", "", "app/node_modules/.wh.deleted", "", ".wh.store", "",
		"app/node_modules/upgraded/package.json", npm("upgraded", "2.0.0"),
		"app/node_modules/linked", "->/etc",
		"emptied/node_modules/new/package.json", npm("new", "1.0.0"), "emptied/.wh..wh..opq", "",
		"tmp/cached.tgz", "not opened")
}

func expectImage(t *testing.T, source string) {
	t.Helper()
	a := read(t, source)
	expect(t, a,
		"app/node_modules/stored/package.json library npm stored 1.0.0",
		"app/node_modules/upgraded/package.json library npm upgraded 2.0.0",
		"emptied/node_modules/new/package.json library npm new 1.0.0",
		"usr/lib/python3/six.egg-info system PyPI six 1.16.0",
		"usr/local/lib/node_modules/npm/node_modules/ms/package.json runtime npm ms 2.1.3",
		"var/lib/dpkg/status system Debian:12 openssl 3.0.11-1 libssl3")
	if id := testkit.Must(testImage().ConfigName()).String(); a.Form != Image || a.Digest != id {
		t.Errorf("got %s %s, want the image %s", a.Form, a.Digest, id)
	}
}

func testImage() v1.Image { return imageOf(baseLayer(), appLayer()) }

func testIndex() v1.ImageIndex {
	on := func(image v1.Image, system, architecture string) mutate.IndexAddendum {
		return mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: system, Architecture: architecture}}}
	}
	return mutate.AppendManifests(empty.Index, on(imageOf(), "unknown", "unknown"), on(imageOf(appLayer()), "linux", "arm64"), on(testImage(), "linux", "amd64"))
}

func savedTestImage() string {
	var data strings.Builder
	testkit.Check(tarball.Write(testkit.Must(name.NewTag("shop:1")), testImage(), &data))
	return data.String()
}

func TestSavedImages(t *testing.T) {
	expectImage(t, save(t, "image.tar", savedTestImage()))
	expectImage(t, save(t, "image.tar.gz", gzipOf(savedTestImage())))

	folder := t.TempDir()
	saved := testkit.Must(layout.Write(folder, testIndex()))
	expectImage(t, folder)
	var files []string
	for _, file := range append(testkit.Must(filepath.Glob(folder+"/blobs/*/*")), folder+"/index.json", folder+"/oci-layout") {
		files = append(files, filepath.ToSlash(file[len(folder):]), string(testkit.Must(os.ReadFile(file))))
	}
	expectImage(t, save(t, "oci.tar", tarOf(files...)))

	testkit.Check(os.Remove(filepath.Join(folder, "blobs", "sha256", testkit.Must(testkit.Must(testImage().Layers())[0].Digest()).Hex)))
	refused(t, folder, Options{}, "layer 1: no such file")
	testkit.Check(saved.AppendImage(imageOf(), layout.WithPlatform(v1.Platform{OS: "linux", Architecture: "amd64"})))
	refused(t, folder, Options{}, "it holds 2 images")
}

func serve(t *testing.T, handler http.HandlerFunc) (host string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://")
}

func TestRegistry(t *testing.T) {
	images := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	var requests, logins atomic.Int32
	var tamper atomic.Bool
	open := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.Header.Get("Authorization") != "" {
			logins.Add(1)
		}
		if tamper.Load() && strings.Contains(r.URL.Path, "/blobs/") {
			fmt.Fprint(w, gzipOf(tarOf("a", "b")))
			return
		}
		images.ServeHTTP(w, r)
	})
	// This one needs a login, and sends its clients to the other for layers, as registries do with a CDN.
	closed := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != "secret":
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
		case strings.Contains(r.URL.Path, "/blobs/"):
			http.Redirect(w, r, "http://"+open+r.URL.Path, http.StatusTemporaryRedirect)
		default:
			images.ServeHTTP(w, r)
		}
	})
	testkit.Check(remote.WriteIndex(testkit.Must(name.ParseReference(open+"/shop:1")), testIndex()))

	refused(t, closed+"/shop:1", Options{}, "run docker login "+closed)
	t.Setenv("DOCKER_CONFIG", folderOf(t, "config.json", fmt.Sprintf(`{"auths": {%q: {"username": "user", "password": "secret"}}}`, closed)))
	expectImage(t, closed+"/shop:1")
	expectImage(t, open+"/shop@"+testkit.Must(testImage().Digest()).String())
	if logins.Load() > 0 {
		t.Error("the login went to another host")
	}
	refused(t, open+"/shop:2", Options{}, "lacks the image")

	before := requests.Load()
	refused(t, open+"/shop:1", Options{Offline: true}, "--offline")
	if requests.Load() != before {
		t.Error("it connected while offline")
	}
	tamper.Store(true)
	refused(t, open+"/shop:1", Options{}, "checksum")
}

func TestPlainHTTPStaysOnThisMachine(t *testing.T) {
	// There is no transport behind it, so nothing can be sent.
	if _, err := (encrypted{}).RoundTrip(httptest.NewRequest(http.MethodGet, "http://registry.invalid/v2/", nil)); err == nil {
		t.Error("plain HTTP was allowed")
	}
}

func TestDaemon(t *testing.T) {
	refused(t, "docker:shop", Options{}, "no Docker daemon answers")
	socket := filepath.Join(os.Getenv("HOME"), "mock.sock") // a test's own folder has too long a name
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Skip(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.Path != "/images/team/shop:latest/get" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, savedTestImage())
	})}}
	server.Start()
	defer server.Close()
	t.Setenv("DOCKER_HOST", "unix://"+socket)
	expectImage(t, "docker:team/shop")
	if _, err := Read(t.Context(), "team/shop:latest", Options{Offline: true}); err != nil {
		t.Error(err)
	}
	refused(t, "docker:other", Options{}, "has no such image")
	refused(t, "other:1", Options{Offline: true}, "--offline")
}

func TestLocate(t *testing.T) {
	for source, want := range map[string]location{
		"dist/app": nowhere, "app.jar": nowhere, "build.out/app": nowhere, "./app:1": nowhere, "/app:1": nowhere, `c:\app`: nowhere, "c:app": nowhere,
		"registry.example/app:1": inRegistry, "localhost:5000/app:1": inRegistry, "registry:app": inRegistry, "docker://app": inRegistry,
		"docker:app": inDaemon, "app:1": inDaemonOrHub, "team/app:1": inDaemonOrHub,
	} {
		if _, got := locate(source); got != want {
			t.Errorf("%s: got %d, want %d", source, got, want)
		}
	}
}
