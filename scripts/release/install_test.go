//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// An installer is a script, and its names for the version, the folder and the address.
type installer struct {
	command                     []string
	version, dir, from, program string
}

func TestShellInstaller(t *testing.T) {
	testInstaller(t, installer{[]string{"sh", "../install.sh"}, "--version", "--dir", "--from", "sluice"})
}

// publish adds a release whose program prints its version. spoil may change it after the checksums are made.
func publish(t *testing.T, site fstest.MapFS, folder, version string, spoil func(name string, data []byte) []byte) {
	program := []byte("#!/bin/sh\necho sluice " + version + "\n")
	var sums []byte
	for _, target := range targets {
		name, inside, pack := target.assetName()+".tar.gz", "sluice", packTar
		if target.os == "windows" {
			name, inside, pack = target.assetName()+".zip", "sluice.exe", packZip
		}
		archive, err := pack([]file{{inside, program, 0o755}, {"LICENSE", []byte("terms"), 0o644}}, time.Unix(1e9, 0))
		if err != nil {
			t.Fatal(err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		site[folder+"/"+name] = &fstest.MapFile{Data: spoil(name, archive)}
	}
	site[folder+"/"+sumsName] = &fstest.MapFile{Data: spoil(sumsName, sums)}
}

func testInstaller(t *testing.T, script installer) {
	site, sound := fstest.MapFS{}, func(_ string, data []byte) []byte { return data }
	publish(t, site, "latest/download", "v1.1.0", sound)
	publish(t, site, "download/v1.0.0", "v1.0.0", sound)
	publish(t, site, "download/v1.0.1", "altered", func(name string, data []byte) []byte { return append(data, '\n') })
	publish(t, site, "download/v1.0.2", "unlisted", func(name string, data []byte) []byte {
		if name == sumsName {
			return nil
		}
		return data
	})
	server := httptest.NewServer(http.FileServerFS(site))
	defer server.Close()

	folder := filepath.Join(t.TempDir(), "my [own] bin")
	for _, step := range []struct{ version, from, failure, installed string }{
		{"1.0.0", server.URL, "", "v1.0.0"},
		{"v1.0.1", server.URL, "checksum", "v1.0.0"},
		{"v1.0.2", server.URL, "checksum", "v1.0.0"},
		{"v9.9.9", server.URL, "cannot download", "v1.0.0"},
		{"latest", strings.Replace(server.URL, "http", "ftp", 1), "https address", "v1.0.0"},
		{"latest", server.URL + "/", "", "v1.1.0"},
	} {
		cmd := exec.Command(script.command[0], append(script.command[1:], script.version, step.version, script.dir, folder, script.from, step.from)...)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "NO_COLOR=1"}
		log, err := cmd.CombinedOutput()
		if (err == nil) != (step.failure == "") || !strings.Contains(string(log), step.failure) {
			t.Fatalf("%+v: %v\n%s", step, err, log)
		}
		program, _ := os.ReadFile(filepath.Join(folder, script.program))
		if files, _ := os.ReadDir(folder); len(files) != 1 || !strings.Contains(string(program), step.installed) {
			t.Fatalf("%+v left %v, with the program %q", step, files, program)
		}
	}
}
