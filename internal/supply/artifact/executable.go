package artifact

import (
	"compress/zlib"
	"debug/buildinfo"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

const (
	elfMark = "\x7fELF"
	peMark  = "MZ"
	// universalMark also starts a Java class, whose version then stands where the high bytes of the count of architectures would.
	universalMark = "\xca\xfe\xba\xbe\x00\x00\x00"
)

func isExecutable(head []byte) bool {
	return startsWith(head, elfMark, peMark, "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xfe\xed\xfa\xcf", "\xfe\xed\xfa\xce") ||
		startsWith(head, universalMark) && len(head) > 7 && head[7] < 45
}

// executable reads the list of packages that Go, or cargo auditable, builds into a program.
func (s *scanner) executable(at place, content *io.SectionReader) (f *found, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is malformed: %v", cause)
		}
	}()
	f = &found{form: Binary}
	if info, err := buildinfo.Read(content); err == nil {
		f.addGoProgram(at, info)
	} else if section := rustSection(content); section != nil {
		if err := f.addRustProgram(at, section); err != nil {
			return nil, fmt.Errorf("its list of crates is malformed: %w", err)
		}
	}
	return f, s.count(len(f.components))
}

func (f *found) addGoProgram(at place, info *buildinfo.BuildInfo) {
	f.add(at, supply.Go, supply.GoLibrary, goRelease(info.GoVersion)).program = info.Main.Path
	if info.Main.Path != "" {
		main := f.add(at, supply.Go, info.Main.Path, moduleVersion(info.Main.Version))
		main.program, main.subject = info.Main.Path, at.depth == 0
	}
	for _, module := range info.Deps {
		name, version := module.Path, moduleVersion(module.Version)
		if replacement := module.Replace; replacement != nil {
			if version = moduleVersion(replacement.Version); version != "" {
				name = replacement.Path
			}
		}
		c := f.add(at, supply.Go, name, version)
		if c.program = info.Main.Path; version == "" { // it was built from a folder
			c.Kind = supply.Own
		}
	}
}

func moduleVersion(version string) string {
	if version == "(devel)" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimPrefix(version, "v"), "+dirty")
}

// goRelease writes a toolchain's name as OSV does: go1.20 is 1.20.0, and go1.22rc1 is 1.22.0-rc.1.
func goRelease(name string) string {
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go"), " ")
	name, _, _ = strings.Cut(name, "-")
	if name == "" || name[0] < '0' || name[0] > '9' {
		return ""
	}
	preview := ""
	for _, kind := range []string{"rc", "beta"} {
		if release, number, ok := strings.Cut(name, kind); ok {
			name, preview = release, "-"+kind+"."+number
		}
	}
	if strings.Count(name, ".") == 1 {
		name += ".0"
	}
	return name + preview
}

// rustSection returns the section that cargo auditable adds, or nil.
func rustSection(content *io.SectionReader) io.Reader {
	const name = ".dep-v0"
	switch head := headOf(content); {
	case startsWith(head, elfMark):
		if file, err := elf.NewFile(content); err == nil && file.Section(name) != nil {
			return file.Section(name).Open()
		}
	case startsWith(head, peMark):
		if file, err := pe.NewFile(content); err == nil && file.Section(name) != nil {
			return file.Section(name).Open()
		}
	default:
		if file, err := macho.NewFile(content); err == nil && file.Section(name) != nil {
			return file.Section(name).Open()
		}
	}
	return nil
}

// addRustProgram reads the section itself, as the extractor for it unpacks without a limit and drops each crate's source.
func (f *found) addRustProgram(at place, section io.Reader) error {
	stream, err := zlib.NewReader(section)
	if err != nil {
		return err
	}
	data, err := readRecord(stream)
	var list struct {
		Packages []struct {
			Name, Version, Source, Kind string
			Root                        bool
		}
	}
	if err = errors.Join(err, json.Unmarshal(data, &list)); err != nil {
		return err
	}
	for _, crate := range list.Packages {
		if crate.Kind != "build" {
			c := f.add(at, supply.Cargo, crate.Name, crate.Version)
			c.Private, c.subject = crate.Source != "crates.io", crate.Root && at.depth == 0
			if crate.Source == "local" {
				c.Kind = supply.Own
			}
		}
	}
	return nil
}
