// Package extract runs one of OSV-SCALIBR's extractors on one file, without its walk of the file system.
package extract

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/google/osv-scalibr/binary/proto/config_go_proto"
	"github.com/google/osv-scalibr/extractor"
	"github.com/google/osv-scalibr/extractor/filesystem"
	"github.com/google/osv-scalibr/log"
)

// A Kind is the function that makes an extractor.
type Kind func(*config_go_proto.PluginConfig) (filesystem.Extractor, error)

var silence sync.Once

// Run returns the packages in a file. The extractor can open no other file. Some extractors need info; for the rest it may be nil.
func Run(ctx context.Context, kind Kind, name string, content io.Reader, info fs.FileInfo) (packages []*extractor.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is malformed: %v", cause)
		}
	}()
	silence.Do(func() { log.SetLogger(silent{}) })
	e, err := kind(&config_go_proto.PluginConfig{})
	if err != nil {
		return nil, err
	}
	found, err := e.Extract(ctx, &filesystem.ScanInput{FS: empty{}, Path: name, Reader: content, Info: info})
	return found.Packages, err
}

type empty struct{}

func (empty) Open(string) (fs.File, error)          { return nil, fs.ErrNotExist }
func (empty) Stat(string) (fs.FileInfo, error)      { return nil, fs.ErrNotExist }
func (empty) ReadDir(string) ([]fs.DirEntry, error) { return nil, fs.ErrNotExist }

// silent keeps the extractors from printing a file's text on the terminal.
type silent struct{}

func (silent) Errorf(string, ...any) {}
func (silent) Warnf(string, ...any)  {}
func (silent) Infof(string, ...any)  {}
func (silent) Debugf(string, ...any) {}
func (silent) Error(...any)          {}
func (silent) Warn(...any)           {}
func (silent) Info(...any)           {}
func (silent) Debug(...any)          {}
