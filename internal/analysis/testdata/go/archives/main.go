package main

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

func unzip(reader *zip.Reader, folder string) {
	for _, file := range reader.File {
		os.Create(filepath.Join(folder, file.Name)) // want zip-slip
	}
}

func untar(input io.Reader, folder string) error {
	reader := tar.NewReader(input)
	for {
		header, err := reader.Next()
		if err != nil {
			return err
		}
		os.MkdirAll(filepath.Join(folder, header.Name), 0o700) // want zip-slip
	}
}

func inside(folder, name string) (string, error) {
	target := filepath.Join(folder, name)
	if !strings.HasPrefix(target, filepath.Clean(folder)+string(filepath.Separator)) {
		return "", errors.New("the entry leaves the folder")
	}
	return target, nil
}

func unzipInside(archive, folder string) error {
	reader, _ := zip.OpenReader(archive)
	for _, file := range reader.File {
		target, err := inside(folder, file.Name)
		if err != nil {
			return err
		}
		os.Create(target)
	}
	return nil
}
