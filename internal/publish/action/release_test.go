package action_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/sluice/sluice/internal/testkit"
)

func TestAPinnedReleaseIsDownloadedAndAnythingElseIsBuilt(t *testing.T) {
	site := t.TempDir()
	release := filepath.Join(site, "acme/sluice/releases/download/v1.2.3")
	write(filepath.Join(release, "sluice"), "#!/bin/sh\necho the release ran\n")
	shell(t, release, `for p in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64; do tar -czf sluice-$p.tar.gz sluice; done
		shasum -a 256 *.tar.gz >SHA256SUMS`)
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()

	j := withEcho(t, push("", server.URL), nil)
	testkit.Check(os.Symlink(filepath.Join(project, "scripts"), filepath.Join(j.actionPath, "scripts")))
	const built = "<scan>" // only the program in the cache prints this
	j.uses.repository, j.uses.ref = "acme/sluice", "v1.2.3"
	if o := j.run(t).want(t, 0, "the release ran", "!"+built); len(o.saved) != 1 {
		t.Errorf("saved %v, and not just the store", o.saved)
	}
	j.uses.ref = "v1.2.4"
	j.run(t).want(t, 0, "built from source", built)
	j.uses.ref = "main"
	j.run(t).want(t, 0, "!release", built)
	j.inputs = map[string]string{"version": "v1.2.3"}
	j.run(t).want(t, 0, "the release ran")

	shell(t, release, "for archive in *.tar.gz; do echo >>$archive; done")
	j.run(t).want(t, 2, "does not match its checksum", "!the release ran", "!"+built)
}
