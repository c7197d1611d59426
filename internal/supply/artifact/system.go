package artifact

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	rpmdb "github.com/erikvarga/go-rpmdb/pkg"
	"github.com/google/osv-scalibr/extractor/filesystem/os/apk"
	apkdata "github.com/google/osv-scalibr/extractor/filesystem/os/apk/metadata"
	"github.com/google/osv-scalibr/extractor/filesystem/os/dpkg"
	dpkgdata "github.com/google/osv-scalibr/extractor/filesystem/os/dpkg/metadata"
	_ "modernc.org/sqlite" // for RPM's database

	"github.com/sluice/sluice/internal/supply"
)

func systemRecordReader(name string) func(record) error {
	switch folder, extension := path.Dir(name), path.Ext(name); {
	case name == "etc/os-release":
		return func(r record) error { r.release = string(r.data); return nil }
	case name == "usr/lib/os-release":
		return func(r record) error { r.vendorRelease = string(r.data); return nil }
	case folder == "var/lib/dpkg/info" && extension == ".list":
		return func(r record) error { r.systemFiles = []string{string(r.data)}; return nil }
	case name == "var/lib/dpkg/status", folder == "var/lib/dpkg/status.d" && extension != ".md5sums":
		return readDpkg
	case name == "lib/apk/db/installed", name == "usr/lib/apk/db/installed":
		return readApk
	}
	return nil
}

// addSystem records an OS package under the name of its source. Its ecosystem is known only once the whole file system is read.
func (f *found) addSystem(at place, installed, source, version string) *component {
	c := f.add(at, "", cmp.Or(source, installed), version)
	if c.Kind = supply.System; c.Name != installed {
		c.Installed = installed
	}
	return c
}

// setSystem gives an OS package its ecosystem, and the name that the advisories there use.
func (c *component) setSystem(system supply.Ecosystem) {
	c.Ecosystem = system
	if name, _, _ := strings.Cut(string(system), ":"); c.Installed != "" && (name == "Red Hat" || name == "AlmaLinux") {
		c.Name, c.Installed = c.Installed, ""
	}
}

func readDpkg(r record) error {
	packages, err := r.extract(dpkg.New)
	for _, p := range packages {
		details := p.Metadata.(*dpkgdata.Metadata)
		r.addSystem(r.at, p.Name, details.SourceName, cmp.Or(details.SourceVersion, p.Version))
	}
	return err
}

func readApk(r record) error {
	packages, err := r.extract(apk.New)
	for _, p := range packages {
		r.addSystem(r.at, p.Name, p.Metadata.(*apkdata.Metadata).OriginName, p.Version)
	}
	var files strings.Builder
	folder := ""
	for line := range strings.SplitSeq(string(r.data), "\n") {
		if name, ok := strings.CutPrefix(line, "F:"); ok && len(name) < 4096 {
			folder = name
		} else if name, ok := strings.CutPrefix(line, "R:"); ok && files.Len() < maxRecord {
			files.WriteString(folder + "/" + name + "\n")
		}
	}
	r.systemFiles = []string{files.String()}
	return err
}

func isRPMDatabase(name string) bool {
	folder, base := path.Split(name)
	return (folder == "var/lib/rpm/" || folder == "usr/lib/sysimage/rpm/" || folder == "usr/share/rpm/") &&
		(base == "rpmdb.sqlite" || base == "Packages" || base == "Packages.db")
}

// rpmDatabase reads a copy, because SQLite may write beside a database that it opens.
func (s *scanner) rpmDatabase(at place, stream io.Reader) (*found, error) {
	file, err := s.scratchFile()
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, stream)
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	if err := checkRPMTable(s, file.Name()); err != nil {
		return nil, err
	}
	database, err := rpmdb.Open(file.Name())
	if err != nil {
		return nil, fmt.Errorf("it is not an RPM database: %w", err)
	}
	defer database.Close()
	packages, err := database.ListPackagesWithContext(s.ctx)
	f := &found{}
	for _, p := range packages {
		if p.Name != "gpg-pubkey" {
			f.addSystem(at, p.Name, rpmSource(p.SourceRpm), fmt.Sprintf("%d:%s-%s", p.EpochNum(), p.Version, p.Release))
			files, _ := p.InstalledFileNames() // they only tell what is the system's
			f.systemFiles = append(f.systemFiles, strings.Join(files, "\n"))
		}
	}
	return f, err
}

// checkRPMTable refuses an SQLite database whose list of packages is a view, since reading that would run its query.
func checkRPMTable(s *scanner, name string) error {
	database, err := sql.Open("sqlite", name)
	if err != nil {
		return err
	}
	defer database.Close()
	var views int
	// An error means that it is in one of RPM's other formats.
	if database.QueryRowContext(s.ctx, "SELECT count(*) FROM sqlite_schema WHERE type = 'view'").Scan(&views) == nil && views > 0 {
		return errors.New("it is not an RPM database: it holds a view")
	}
	return nil
}

// rpmSource takes the name from NAME-VERSION-RELEASE.src.rpm.
func rpmSource(file string) string {
	parts := strings.Split(file, "-")
	return strings.Join(parts[:max(0, len(parts)-2)], "-")
}
