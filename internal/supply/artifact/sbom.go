package artifact

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/package-url/packageurl-go"

	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/supply"
)

var errUnknownForm = errors.New("it is not a program, a zip or tar file, an image, or a CycloneDX, SPDX or Syft SBOM")

// A listed is a package as any SBOM gives it.
type listed struct {
	name, url, path string
	subject         bool
}

type cycloneComponent struct {
	Type       string             `xml:"type,attr"`
	Name       string             `xml:"name"`
	Scope      string             `xml:"scope"`
	PURL       string             `xml:"purl"`
	Components []cycloneComponent `xml:"components>component"`
	Properties []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:",chardata"`
	} `xml:"properties>property"`
}

// An sbomDocument has the fields of all the formats. None means two things.
type sbomDocument struct {
	// Predicate holds the document in an in-toto attestation.
	Predicate *sbomDocument `xml:"-"`

	XMLName   xml.Name `json:"-"`
	BOMFormat string
	Metadata  struct {
		Component cycloneComponent `xml:"component"`
	} `xml:"metadata"`
	Components []cycloneComponent `xml:"components>component"`

	SPDXVersion       string
	DocumentDescribes []string
	Relationships     []struct{ RelationshipType, RelatedSPDXElement string }
	Packages          []spdxPackage
	Graph             []struct {
		Type, Name string
		URL        string `json:"software_packageUrl"`
	} `json:"@graph"`

	Descriptor struct{ Name string }
	Artifacts  []struct {
		Name, PURL string
		Locations  []struct{ Path string }
	}
}

type spdxPackage struct {
	SPDXID, Name, SourceInfo string
	ExternalRefs             []struct{ ReferenceLocator string }
}

func readSBOM(at place, content *io.SectionReader) (*found, error) {
	if _, err := repo.Decode(headOf(content)); err != nil {
		return nil, errUnknownForm
	}
	if content.Size() > repo.MaxDataSize {
		return nil, fmt.Errorf("it is larger than an SBOM may be, %d MB", repo.MaxDataSize>>20)
	}
	data, err := io.ReadAll(whole(content))
	if err != nil {
		return nil, err
	}
	if data, err = repo.Decode(data); err != nil {
		return nil, errUnknownForm
	}
	document := &sbomDocument{}
	switch data = bytes.TrimSpace(data); {
	case startsWith(data, "{"):
		err = json.Unmarshal(data, document)
	case startsWith(data, "<"):
		decoder := xml.NewDecoder(bytes.NewReader(data))
		decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is UTF-8 by now
		err = decoder.Decode(document)
	default:
		document.readTagValue(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("it is not a valid SBOM: %w", err)
	}
	packages, ok := cmp.Or(document.Predicate, document).packages()
	if !ok {
		return nil, errUnknownForm
	}
	f := &found{form: SBOM}
	var unknown []string
	for _, p := range packages {
		if !f.addListed(p) && !p.subject {
			unknown = append(unknown, p.name)
		}
	}
	if len(unknown) > 0 {
		f.gap(at.path(), supply.Unpinned, fmt.Sprintf("it gives no package URL with a version and a known ecosystem for %d of its packages, such as %s", len(unknown), unknown[0]))
	}
	return f, nil
}

func (d *sbomDocument) readTagValue(text string) {
	for line := range strings.Lines(text) {
		tag, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		words := strings.Fields(value)
		switch last := len(d.Packages) - 1; {
		case tag == "SPDXVersion":
			d.SPDXVersion = value
		case tag == "PackageName":
			d.Packages = append(d.Packages, spdxPackage{Name: value})
		case tag == "Relationship" && len(words) == 3 && words[1] == "DESCRIBES":
			d.DocumentDescribes = append(d.DocumentDescribes, words[2])
		case last < 0:
		case tag == "SPDXID":
			d.Packages[last].SPDXID = cmp.Or(d.Packages[last].SPDXID, value)
		case tag == "PackageSourceInfo":
			d.Packages[last].SourceInfo = value
		case tag == "ExternalRef" && len(words) == 3:
			d.Packages[last].ExternalRefs = append(d.Packages[last].ExternalRefs, struct{ ReferenceLocator string }{words[2]})
		}
	}
}

func (d *sbomDocument) packages() (packages []listed, isSBOM bool) {
	switch {
	case d.BOMFormat == "CycloneDX" || d.XMLName.Local == "bom":
		packages = append(packages, listed{name: d.Metadata.Component.Name, url: d.Metadata.Component.PURL, subject: true})
		return cyclonePackages(cyclonePackages(packages, d.Metadata.Component.Components), d.Components), true
	case d.SPDXVersion != "":
		described := map[string]bool{}
		for _, id := range d.DocumentDescribes {
			described[id] = true
		}
		for _, r := range d.Relationships {
			described[r.RelatedSPDXElement] = described[r.RelatedSPDXElement] || r.RelationshipType == "DESCRIBES"
		}
		for _, p := range d.Packages {
			_, path, _ := strings.Cut(p.SourceInfo, ": ")
			next := listed{name: p.Name, path: path, subject: described[p.SPDXID]}
			for _, reference := range p.ExternalRefs {
				if strings.HasPrefix(reference.ReferenceLocator, "pkg:") {
					next.url = reference.ReferenceLocator
				}
			}
			packages = append(packages, next)
		}
		return packages, true
	case d.Graph != nil: // SPDX 3
		for _, element := range d.Graph {
			if element.Type == "software_Package" {
				packages = append(packages, listed{name: element.Name, url: element.URL})
			}
		}
		return packages, true
	}
	for _, a := range d.Artifacts {
		next := listed{name: a.Name, url: a.PURL}
		if len(a.Locations) > 0 {
			next.path = a.Locations[0].Path
		}
		packages = append(packages, next)
	}
	return packages, d.Artifacts != nil && d.Descriptor.Name != ""
}

func cyclonePackages(packages []listed, components []cycloneComponent) []listed {
	for _, c := range components {
		// Files, the OS as a whole and groupings are no packages, and what is excluded does not ship.
		if c.Scope != "excluded" && (c.PURL != "" || c.Type == "library" || c.Type == "framework") {
			next := listed{name: c.Name, url: c.PURL}
			for _, property := range c.Properties {
				if strings.HasSuffix(property.Name, ":location:0:path") || strings.HasSuffix(property.Name, ":FilePath") {
					next.path = property.Value
				}
			}
			packages = append(packages, next)
		}
		packages = cyclonePackages(packages, c.Components)
	}
	return packages
}

// addListed reports whether the package could be identified.
func (f *found) addListed(p listed) bool {
	u, err := packageurl.FromString(p.url)
	if err != nil {
		return false
	}
	at := place{name: cleanName(p.path)}
	if u.Version == "UNKNOWN" {
		u.Version = ""
	}
	if u.Type == "deb" || u.Type == "apk" || u.Type == "rpm" {
		f.addListedSystem(at, u)
		return u.Version != ""
	}
	ecosystem, separator := supply.EcosystemOfURLType(u.Type), "/"
	if ecosystem == "" {
		return false
	}
	if ecosystem == supply.Maven {
		separator = ":"
	}
	name := strings.TrimPrefix(u.Namespace+separator+u.Name, separator)
	// A package URL lowers the case of some names, and some tools move the end of a module's path into its subpath.
	if strings.EqualFold(p.name, name) || strings.EqualFold(p.name, name+"/"+u.Subpath) {
		name = p.name
	}
	switch {
	case ecosystem == supply.Go && name == supply.GoLibrary:
		u.Version = goRelease(strings.TrimPrefix(u.Version, "v"))
	case ecosystem == supply.Go:
		u.Version = moduleVersion(u.Version)
	}
	c := f.add(at, ecosystem, name, u.Version)
	c.subject = p.subject
	switch {
	case ecosystem == supply.Go && u.Version == "": // it was built from a folder
		c.Kind = supply.Own
	case startsWith([]byte(at.name), "usr/lib/python3/dist-packages/", "usr/share/java/", "usr/share/nodejs/", "usr/lib/ruby/"):
		c.Kind = supply.System // an SBOM has no lists of files, but these folders are the distribution's
	}
	return u.Version != "" || c.Kind != supply.Library
}

func (f *found) addListedSystem(at place, u packageurl.PackageURL) {
	qualifiers := u.Qualifiers.Map()
	source, sourceVersion, _ := strings.Cut(qualifiers["upstream"], "@")
	version := cmp.Or(sourceVersion, u.Version)
	if u.Type == "rpm" {
		source = rpmSource(source)
	}
	if epoch := qualifiers["epoch"]; version != "" && !strings.Contains(version, ":") && (epoch != "" || u.Type == "rpm") {
		version = cmp.Or(epoch, "0") + ":" + version
	}
	release := qualifiers["distro"] // debian-12, 3.19.1 or bookworm
	release = release[strings.LastIndexByte(release, '-')+1:]
	numbers := map[string]string{"buster": "10", "bullseye": "11", "bookworm": "12", "trixie": "13", "bionic": "18.04", "focal": "20.04", "jammy": "22.04", "noble": "24.04"}
	f.addSystem(at, u.Name, source, version).setSystem(supply.Distribution(cmp.Or(u.Namespace, "linux"), cmp.Or(numbers[release], release)))
}
