package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/sarif"
	"github.com/sluice/sluice/internal/view"
)

func (v *visit) importPage() error { return v.page("import", "start", v.say("Import SARIF"), nil) }

// imported is where a project's last imported file is kept, so that its triage can be continued.
func (v *visit) imported(name string) string {
	safe := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	return filepath.Join(v.StateDir, "imports", v.project.id, cmp.Or(strings.Trim(safe, ". "), "import.sarif"))
}

func (v *visit) importSARIF() error {
	name, err := v.receive()
	if err != nil {
		v.show(http.StatusUnprocessableEntity, "import", view.Page{Tab: "start", Title: v.say("Import SARIF"), Data: explain(err)})
		return nil
	}
	return v.goTo(v.project.link + "/start" + settings{"sarif": name}.query())
}

// receive checks the form's file, and keeps it in place of the last.
func (v *visit) receive() (name string, err error) {
	if v.job().running() {
		return "", errors.New("a run is going on in this project; wait for it, or stop it")
	}
	tooLarge := fmt.Errorf("the file is larger than %d MB; have the scanner split it", repo.MaxDataSize>>20)
	if v.r.ContentLength > repo.MaxDataSize {
		return "", tooLarge
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, repo.MaxDataSize)
	file, header, err := v.r.FormFile("sarif")
	if err != nil {
		return "", fmt.Errorf("no file arrived: %w; choose it again", err)
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return "", err
	}
	if data, err = repo.Decode(data); err != nil {
		return "", fmt.Errorf("cannot read %s: %w; choose the SARIF file that the scanner wrote", header.Filename, err)
	}
	if _, err := sarif.Read(header.Filename, data); err != nil {
		return "", err
	}
	path := v.imported(header.Filename)
	return filepath.Base(path), errors.Join(os.RemoveAll(filepath.Dir(path)), os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
}
