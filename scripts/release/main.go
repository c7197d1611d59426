// Release builds Sluice's release archives, each with an SBOM, and their checksums. Run it at the top of a clone:
//
//	go run ./scripts/release [-o FOLDER] [OS/ARCH...]
//	go run ./scripts/release -notices
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func main() {
	folder := flag.String("o", "dist", "the `folder` for the archives")
	noticesOnly := flag.Bool("notices", false, "only rewrite "+noticesName)
	flag.Parse()
	var err error
	if *noticesOnly {
		err = writeNotices()
	} else {
		err = release(*folder, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(folder string, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "sluice-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	r := builder{folder: folder, work: work, built: map[target]string{}}
	if err := r.prepare(); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, t := range chosen {
		files, err := r.assets(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		for _, f := range files {
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(f.data), f.name)
			if err := r.write(f.name, f.data); err != nil {
				return err
			}
		}
	}
	return r.write(sumsName, sums.Bytes())
}

const sumsName = "SHA256SUMS"

// A builder makes one release.
type builder struct {
	folder, work string
	// documents go in every archive, and committed is the time of every file in it.
	documents []file
	committed time.Time
	built     map[target]string
}

func (r *builder) prepare() error {
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return fmt.Errorf("%w; run this at the top of a clone", err)
		}
		r.documents = append(r.documents, file{name, data, 0o644})
	}
	text, err := notices(".")
	if err != nil {
		return err
	}
	r.documents = append(r.documents, file{noticesName, text, 0o644})

	stamp, err := output(exec.Command("git", "log", "-1", "--no-show-signature", "--format=%ct"))
	if err != nil {
		return err
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(stamp)), 10, 64)
	if err != nil {
		return err
	}
	r.committed = time.Unix(seconds, 0).UTC()

	// The checksums come last, so a failed release has none.
	if err := os.MkdirAll(r.folder, 0o777); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(r.folder, sumsName)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// assets returns a target's archive and SBOM.
func (r *builder) assets(t target) ([]file, error) {
	program, err := r.program(t)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	files := append([]file{{filepath.Base(program), data, 0o755}}, r.documents...)
	if t.runtimeLicense != "" {
		text, err := os.ReadFile(t.runtimeLicense)
		if err != nil {
			return nil, fmt.Errorf("the C library's license must go with it: %w; build on Debian or Ubuntu", err)
		}
		files = append(files, file{"LICENSE.libc", text, 0o644})
	}
	name, pack := t.assetName(), packTar
	archive := file{name: name + ".tar.gz"}
	if t.os == "windows" {
		archive.name, pack = name+".zip", packZip
	}
	if archive.data, err = pack(files, r.committed); err != nil {
		return nil, err
	}
	sbom, err := r.sbom(program)
	return []file{archive, {name: name + ".cdx.json", data: sbom}}, err
}

// program builds a target, once.
func (r *builder) program(t target) (string, error) {
	if r.built[t] == "" {
		path := filepath.Join(r.work, t.assetName(), "sluice") // the SBOM takes the folder's name
		if t.os == "windows" {
			path += ".exe"
		}
		fmt.Fprintln(os.Stderr, "building", t)
		if _, err := output(t.build(path)); err != nil {
			return "", err
		}
		r.built[t] = path
	}
	return r.built[t], nil
}

// sbom has the Sluice of this release, built for this machine, list what is in a program.
func (r *builder) sbom(program string) ([]byte, error) {
	own, err := choose([]string{host})
	if err != nil {
		return nil, err
	}
	sluice, err := r.program(own[0])
	if err != nil {
		return nil, err
	}
	// No advisories are matched, so the scan is incomplete.
	sbom := program + ".cdx.json"
	cmd := exec.Command(sluice, "scan", "--stage", "artifact", "--artifact", filepath.Base(program), "--sbom", sbom,
		"--offline", "--no-model", "--allow-incomplete", "--fail-on", "none")
	cmd.Dir = filepath.Dir(program)
	cmd.Env = append(os.Environ(), "SLUICE_STATE_DIR="+r.work, "SLUICE_CACHE_DIR="+r.work)
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(sbom)
}

func (r *builder) write(name string, data []byte) error {
	path := filepath.Join(r.folder, name)
	fmt.Println(path)
	return os.WriteFile(path, data, 0o666)
}

// output runs a command, and puts its complaints in the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), cmd.Args[1], err, complaints.Bytes())
	}
	return out, nil
}
