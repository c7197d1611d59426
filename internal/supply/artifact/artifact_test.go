package artifact

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/zlib"
	"database/sql"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/testkit"
)

func TestGoProgram(t *testing.T) {
	a := read(t, testkit.Must(os.Executable()))
	if presence, _ := a.Holds(supply.Package{Ecosystem: supply.Go, Name: supply.GoLibrary, Version: goRelease(runtime.Version())}); presence != Confirmed || a.Form != Binary {
		t.Errorf("%s: %+v", presence, a)
	}

	f := &found{}
	f.addGoProgram(place{name: "app"}, &debug.BuildInfo{GoVersion: "go1.22rc1 X:boringcrypto", Main: debug.Module{Path: "example.com/app", Version: "(devel)"}, Deps: []*debug.Module{
		{Path: "example.com/forked", Version: "v1.0.0", Replace: &debug.Module{Path: "example.com/fork", Version: "v1.1.0"}},
		{Path: "example.com/near", Version: "v1.0.0", Replace: &debug.Module{Path: "../near", Version: "(devel)"}},
	}})
	expect(t, plain(f), "app library Go stdlib 1.22.0-rc.1", "app library Go example.com/app", "app library Go example.com/fork 1.1.0", "app own Go example.com/near")
}

func plain(f *found) *Artifact {
	a := &Artifact{}
	for _, c := range f.components {
		a.Components = append(a.Components, c.Component)
	}
	return a
}

func TestRustProgram(t *testing.T) {
	var section bytes.Buffer
	stream := zlib.NewWriter(&section)
	testkit.Must(io.WriteString(stream, `{"packages": [{"name": "app", "version": "0.1.0", "source": "local", "root": true},
		{"name": "cc", "version": "1.0.0", "source": "crates.io", "kind": "build"}, {"name": "time", "version": "0.1.44", "source": "crates.io"}]}`))
	testkit.Check(stream.Close())
	f := &found{}
	testkit.Check(f.addRustProgram(place{name: "app"}, &section))
	expect(t, plain(f), "app own crates.io app 0.1.0 private", "app library crates.io time 0.1.44")
}

func bootJar() string {
	return "#!/bin/sh\nexit 1\n" + zipOf(append(pom("com.shop", "shop", "1.0"),
		"BOOT-INF/lib/log4j-core-2.14.1.jar", zipOf(pom("org.apache.logging.log4j", "log4j-core", "2.14.1")...),
		"BOOT-INF/lib/spring-beans-5.3.17.jar", zipOf("org/springframework/beans/A.class", ""),
		"BOOT-INF/lib/odd-1.2-api-3.0-linux-x86_64.jar", zipOf(append(pom("com.merged", "inner", "2.0"), "com/odd/a/A.class", "", "com/odd/b/B.class", "")...),
		"WEB-INF/lib/h2.jar", zipOf(append(pom("com.merged", "inner", "2.0"), "META-INF/MANIFEST.MF", "Implementation-Version: 1.4.\r\n 199\r\n", "org/h2/A.class", "")...),
		"WEB-INF/lib/nameless.jar", zipOf("a/A.class", ""),
	)...)
}

func TestJar(t *testing.T) {
	expect(t, read(t, save(t, "app.jar", bootJar())),
		"BOOT-INF/lib/log4j-core-2.14.1.jar library Maven org.apache.logging.log4j:log4j-core 2.14.1",
		"BOOT-INF/lib/odd-1.2-api-3.0-linux-x86_64.jar library Maven com.merged:inner 2.0",
		"BOOT-INF/lib/odd-1.2-api-3.0-linux-x86_64.jar library Maven com.odd:odd-1.2-api 3.0",
		"BOOT-INF/lib/spring-beans-5.3.17.jar library Maven org.springframework:spring-beans 5.3.17",
		"WEB-INF/lib/h2.jar library Maven com.h2database:h2 1.4.199",
		"WEB-INF/lib/h2.jar library Maven com.merged:inner 2.0",
		"app.jar library Maven com.shop:shop 1.0",
		"unpinned BOOT-INF/lib/odd-1.2-api-3.0-linux-x86_64.jar: "+guessedGroup,
		"unpinned WEB-INF/lib/nameless.jar: it does not state its version")
}

func TestFolder(t *testing.T) {
	folder := folderOf(t,
		"node_modules/@s/a/package.json", "\uFEFF"+npm("@s/a", "1.0.0"),
		"node_modules/@s/a/test/package.json", npm("fixture", "1.0.0"),
		"node_modules/cut/package.json", "{",
		"dist/a-1.0-py3-none-any.whl", zipOf("a-1.0.dist-info/METADATA", "Name: A_b\r\nVersion: 1.0\r\n\r\nName: other"),
		"dist/app.tar.gz", gzipOf(tarOf("../../lib/a.jar", zipOf(pom("g", "a", "1")...))),
		"gems/specifications/rack-2.2.3.gemspec", "Gem::Specification.new do |s|\n  s.name = \"rack\".freeze\n  s.version = \"2.2.3\"\nend\n",
		"shop.deps.json", `{"libraries": {"Shop/1.0.0": {"type": "project"}, "Dapper/2.0.4": {"type": "package"}}}`,
		"vendor/composer/installed.json", `{"packages": [{"name": "twig/twig", "version": "v3.0.0", "notification-url": "https://packagist.org/downloads/"}]}`,
		"package-lock.json", `{"packages": {"node_modules/unshipped": {"version": "1.0.0"}}}`)
	if err := os.Symlink(save(t, "outside.jar", zipOf(pom("g", "outside", "1")...)), filepath.Join(folder, "linked.jar")); err != nil {
		t.Skip(err)
	}
	expect(t, read(t, folder),
		"dist/a-1.0-py3-none-any.whl!/a-1.0.dist-info/METADATA library PyPI a-b 1.0",
		"dist/app.tar.gz!/lib/a.jar library Maven g:a 1",
		"gems/specifications/rack-2.2.3.gemspec library RubyGems rack 2.2.3",
		"node_modules/@s/a/package.json library npm @s/a 1.0.0",
		"shop.deps.json library NuGet Dapper 2.0.4",
		"shop.deps.json own NuGet Shop 1.0.0 private",
		"vendor/composer/installed.json library Packagist twig/twig v3.0.0",
		"unreadable linked.jar: it is a link to nothing inside the folder",
		"unreadable node_modules/cut/package.json: it is not valid JSON: unexpected end of JSON input")
}

func TestAlpine(t *testing.T) {
	expect(t, read(t, folderOf(t, "etc/os-release", "ID=alpine\nVERSION_ID=3.19.1\n",
		"lib/apk/db/installed", "P:py3-six\nV:1.16.0-r1\no:six\nF:usr/lib/six.dist-info\nR:METADATA\n\n",
		"usr/lib/six.dist-info/METADATA", "Name: six\nVersion: 1.16.0\n")),
		"lib/apk/db/installed system Alpine:v3.19 six 1.16.0-r1 py3-six", "usr/lib/six.dist-info/METADATA system PyPI six 1.16.0")
}

func TestRPM(t *testing.T) {
	// A header is a count of tags, the size of their data, the tags, and the data.
	var tags, data []byte
	for i, value := range []string{"openssl-libs", "3.0.7", "24.el9", "openssl-3.0.7-24.el9.src.rpm"} {
		for _, number := range []uint32{[]uint32{1000, 1001, 1002, 1044}[i], 6, uint32(len(data)), 1} {
			tags = binary.BigEndian.AppendUint32(tags, number)
		}
		data = append(data, value+"\x00"...)
	}
	header := slices.Concat(binary.BigEndian.AppendUint32([]byte{0, 0, 0, 4}, uint32(len(data))), tags, data)
	for statement, want := range map[string]string{
		"CREATE TABLE Packages AS SELECT ? AS blob":                                      "var/lib/rpm/rpmdb.sqlite system Rocky Linux:9 openssl 0:3.0.7-24.el9 openssl-libs",
		"CREATE TABLE t AS SELECT ? AS blob; CREATE VIEW Packages AS SELECT blob FROM t": "unreadable var/lib/rpm/rpmdb.sqlite: it is not an RPM database: it holds a view",
	} {
		folder := folderOf(t, "etc/os-release", "ID=\"rocky\"\nVERSION_ID=\"9.3\"\n", "var/lib/rpm/rpmdb.sqlite", "")
		database := testkit.Must(sql.Open("sqlite", filepath.Join(folder, "var/lib/rpm/rpmdb.sqlite")))
		testkit.Must(database.Exec(statement, header))
		testkit.Check(database.Close())
		expect(t, read(t, folder), want)
	}
}

func TestBadInput(t *testing.T) {
	jar, archive := bootJar(), gzipOf(tarOf("a.jar", bootJar()))
	for content, want := range map[string]string{
		"":                       "it is not a program",
		"hello":                  "it is not a program",
		`{"a": 1}`:               "it is not a program",
		`{"bomFormat": "Cyc`:     "it is not a valid SBOM",
		jar[17 : len(jar)-30]:    "damaged or cut short",
		archive[:len(archive)/2]: "damaged or cut short",
		gzipOf(jar):              "is no tar file",
	} {
		refused(t, save(t, "file", content), Options{}, want)
	}
	refused(t, filepath.Join(t.TempDir(), "app.jar"), Options{}, "there is no such file")
	expect(t, read(t, save(t, "stripped", elfMark+"junk")), "unreadable stripped: it holds no record of any package; scan an SBOM from its build")
}

func TestLimits(t *testing.T) {
	scratch := t.TempDir()
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	testkit.Must(archive.CreateRaw(&zip.FileHeader{Name: "a.jar", Method: zip.Deflate, UncompressedSize64: 3 << 30}))
	testkit.Check(archive.Close())
	var huge bytes.Buffer
	testkit.Check(tar.NewWriter(&huge).WriteHeader(&tar.Header{Name: "zeros", Size: 5 << 30}))
	nested := zipOf(pom("g", "a", "1")...)
	for range maxDepth {
		nested = zipOf("a.jar", nested)
	}
	files := []string{save(t, "bomb.zip", bomb.String()), save(t, "bomb.tgz", gzipOf(huge.String())), save(t, "nested.zip", nested),
		save(t, "large.tgz", gzipOf(tarOf("padding.txt", strings.Repeat(" ", inMemory), "../../a.jar", zipOf(pom("g", "a", "1")...))))}
	t.Setenv("TMPDIR", scratch)

	refused(t, files[0], Options{}, errBomb.Error())
	refused(t, files[1], Options{}, errBomb.Error())
	if a := read(t, files[2]); len(a.Components) > 0 || !slices.ContainsFunc(a.Gaps, func(g supply.Gap) bool { return g.Reason == errTooDeep.Error() }) {
		t.Errorf("%+v", a)
	}
	expect(t, read(t, files[3]), "a.jar library Maven g:a 1")
	if left := testkit.Must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("left %v", left)
	}

	s := newScanner(t.Context())
	defer s.close()
	s.entries.Store(maxEntries - 1)
	if err := s.walkTar(strings.NewReader(tarOf("a", "", "b", "")), func(*tar.Header, io.Reader) {}); err == nil {
		t.Error("too many entries were accepted")
	}
}

func TestSBOMs(t *testing.T) {
	const toml, libc = "pkg:golang/github.com/burntsushi/toml@v1.2.0", "pkg:deb/debian/libc6@2.36-9%2Bb1?distro=debian-12.5&upstream=glibc%402.36-9"
	fill := strings.NewReplacer("TOML", toml, "LIBC", libc, "XMLC", strings.ReplaceAll(libc, "&", "&amp;"), "NAME", "github.com/BurntSushi/toml", "\n", "\r\n")
	cyclone := `{"bomFormat": "CycloneDX", "components": [{"type": "file", "name": "a"}, {"scope": "excluded", "purl": "pkg:npm/mocha@1.0.0"},
		{"name": "NAME", "purl": "TOML", "components": [{"purl": "LIBC"}]}, {"type": "library", "name": "odd"}]}`
	for _, text := range []string{
		cyclone, `{"predicate": ` + cyclone + "}",
		`<?xml version="1.0"?><bom xmlns="http://cyclonedx.org/schema/bom/1.5"><components><component><name>NAME</name><purl>TOML</purl></component>
			<component><purl>XMLC</purl></component><component type="library"><name>odd</name></component></components></bom>`,
		`{"spdxVersion": "SPDX-2.3", "documentDescribes": ["top"], "packages": [{"SPDXID": "top", "name": "image"}, {"name": "odd"},
			{"name": "NAME", "externalRefs": [{"referenceLocator": "TOML"}]}, {"externalRefs": [{"referenceLocator": "LIBC"}]}]}`,
		"SPDXVersion: SPDX-2.3\nPackageName: NAME\nExternalRef: PACKAGE-MANAGER purl TOML\nPackageName: libc6\nExternalRef: PACKAGE-MANAGER purl LIBC\nPackageName: odd\n",
		`{"@graph": [{"type": "software_Package", "name": "NAME", "software_packageUrl": "TOML"}, {"type": "software_Package", "software_packageUrl": "LIBC"}, {"type": "software_Package", "name": "odd"}]}`,
		`{"descriptor": {"name": "syft"}, "artifacts": [{"name": "NAME", "purl": "TOML"}, {"purl": "LIBC"}, {"name": "odd", "purl": "pkg:generic/odd@1"}]}`,
	} {
		expect(t, read(t, save(t, "sbom", "\uFEFF"+fill.Replace(text))), "system Debian:12 glibc 2.36-9 libc6", "library Go github.com/BurntSushi/toml 1.2.0",
			"unpinned sbom: it gives no package URL with a version and a known ecosystem for 1 of its packages, such as odd")
	}
}

func TestSBOMKeepsTheBaseImageApart(t *testing.T) {
	expect(t, read(t, save(t, "sbom.json", `{"descriptor": {"name": "syft"}, "artifacts": [
		{"purl": "pkg:pypi/six@1.16.0", "locations": [{"path": "/usr/lib/python3/dist-packages/six.egg-info"}]},
		{"purl": "pkg:npm/ms@2.1.3", "locations": [{"path": "/usr/local/lib/node_modules/npm/node_modules/ms/package.json"}]}]}`)),
		"usr/lib/python3/dist-packages/six.egg-info system PyPI six 1.16.0", "usr/local/lib/node_modules/npm/node_modules/ms/package.json runtime npm ms 2.1.3")
}

func FuzzFile(f *testing.F) {
	for _, seed := range []string{bootJar(), baseLayer(), tarOf("manifest.json", `[{"Config": "c", "Layers": ["l"]}]`, "c", "{}", "l", appLayer()),
		`{"bomFormat": "CycloneDX", "components": [{"purl": "pkg:rpm/a/b@1?upstream=c"}]}`, "SPDXVersion: 2\nPackageName: a\nExternalRef: a b pkg:npm/a@1"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := newScanner(t.Context())
		defer s.close()
		if result, err := s.file(place{name: "file"}, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))); err == nil {
			result.settle()
			for _, c := range result.components {
				if slices.Contains(strings.Split(c.Path, "/"), "..") || c.Ecosystem == "" {
					t.Errorf("%+v", c)
				}
			}
		}
	})
}
