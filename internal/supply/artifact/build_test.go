package artifact

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/sluice/sluice/internal/testkit"
)

// TestMain keeps every test away from the machine's own daemon, logins and Go settings.
func TestMain(m *testing.M) {
	home := testkit.Must(os.MkdirTemp("", "home"))
	for _, variable := range []string{"HOME", "USERPROFILE", "DOCKER_CONFIG", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"} {
		os.Setenv(variable, home)
	}
	os.Setenv("DOCKER_HOST", "unix://"+filepath.Join(home, "none.sock"))
	for _, variable := range []string{"REGISTRY_AUTH_FILE", "DOCKER_AUTH_CONFIG", "GOPRIVATE", "GONOPROXY", "GONOSUMDB", "GOENV"} {
		os.Unsetenv(variable)
	}
	code := m.Run()
	os.RemoveAll(home)
	os.Exit(code)
}

// zipOf and tarOf take each name and then its content.
func zipOf(files ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		header := &zip.FileHeader{Name: files[i], Method: zip.Deflate}
		if strings.HasPrefix(files[i], "BOOT-INF") {
			header.Method = zip.Store
		}
		testkit.Must(io.WriteString(testkit.Must(archive.CreateHeader(header)), files[i+1]))
	}
	testkit.Check(archive.Close())
	return data.String()
}

// In tarOf, content that starts with "->" makes a symbolic link, and with "=>" a hard one.
func tarOf(files ...string) string {
	var data bytes.Buffer
	archive := tar.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		header, content := &tar.Header{Name: files[i], Mode: 0o644}, files[i+1]
		for mark, kind := range map[string]byte{"->": tar.TypeSymlink, "=>": tar.TypeLink} {
			if target, ok := strings.CutPrefix(files[i+1], mark); ok {
				header.Typeflag, header.Linkname, content = kind, target, ""
			}
		}
		header.Size = int64(len(content))
		testkit.Check(archive.WriteHeader(header))
		testkit.Must(io.WriteString(archive, content))
	}
	testkit.Check(archive.Close())
	return data.String()
}

func gzipOf(content string) string {
	var data bytes.Buffer
	stream := testkit.Must(gzip.NewWriterLevel(&data, gzip.BestSpeed))
	testkit.Must(io.WriteString(stream, content))
	testkit.Check(stream.Close())
	return data.String()
}

func imageOf(layers ...string) v1.Image {
	image := empty.Image
	for _, content := range layers {
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
		image = testkit.Must(mutate.AppendLayers(image, testkit.Must(tarball.LayerFromOpener(open))))
	}
	return image
}

func pom(group, artifact, version string) []string {
	return []string{"META-INF/maven/" + group + "/" + artifact + "/pom.properties", fmt.Sprintf("groupId=%s\r\nartifactId=%s\r\nversion=%s\r\n", group, artifact, version)}
}

func npm(name, version string) string {
	return fmt.Sprintf(`{"name": %q, "version": %q}`, name, version)
}

func save(t testing.TB, name, content string) string {
	name = filepath.Join(t.TempDir(), name)
	testkit.Check(os.WriteFile(name, []byte(content), 0o666))
	return name
}

func folderOf(t testing.TB, files ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(folder, files[i])
		testkit.Check(os.MkdirAll(filepath.Dir(name), 0o777))
		testkit.Check(os.WriteFile(name, []byte(files[i+1]), 0o666))
	}
	return folder
}

func read(t testing.TB, source string) *Artifact {
	t.Helper()
	a, err := Read(t.Context(), source, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func expect(t *testing.T, a *Artifact, want ...string) {
	t.Helper()
	var got []string
	for _, c := range a.Components {
		line := fmt.Sprint(c.Path, " ", c.Kind, " ", c.Ecosystem, " ", c.Name, " ", c.Version, " ", c.Installed, map[bool]string{true: " private"}[c.Private])
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	for _, g := range a.Gaps {
		got = append(got, fmt.Sprint(g.Kind, " ", g.Path, ": ", g.Reason))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func refused(t *testing.T, source string, options Options, want string) {
	t.Helper()
	if _, err := Read(t.Context(), source, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", source, err, want)
	}
}
