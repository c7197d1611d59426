package inventory

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/google/osv-scalibr/extractor/filesystem/language/dotnet/packageslockjson"
)

const testSDK = "microsoft.net.test.sdk"

func readNuGetLock(f *file) error {
	lock, err := f.json()
	if err != nil {
		return err
	}
	if !lock.Get("dependencies").IsObject() {
		return errors.New("it is not a NuGet lockfile")
	}
	forTests := false
	for _, framework := range lock.Get("dependencies").ForEach {
		for key, value := range framework.ForEach {
			p, err := f.extractOne(packageslockjson.New, `{"dependencies":{"":{`, key.Raw, ":", value.Raw, "}}}")
			if err != nil {
				return err
			}
			e := f.add(p.Name, p.Version, f.lineAt(key.Index))
			kind := value.Get("type").Str
			if e.Local = kind == "Project"; e.Local || kind == "Direct" {
				f.roots = append(f.roots, root{id: e.ids[0]})
			}
			forTests = forTests || kind == "Direct" && e.ids[0] == testSDK
			for _, name := range keysOf(value, "dependencies") {
				e.needs = append(e.needs, strings.ToLower(name))
			}
		}
	}
	for i := range f.roots {
		f.roots[i].development = forTests
	}
	return nil
}

// readPackagesConfig reads the older format, which lists every package but not who asks for it.
func readPackagesConfig(f *file) error {
	packages, err := f.source.document(f.path, "packages")
	if err != nil {
		return err
	}
	for _, p := range packages.all("package") {
		f.add(p.get("id"), exact(p.get("version")), p.line).Development = strings.EqualFold(p.get("developmentDependency"), "true")
	}
	return nil
}

// readMSBuild reads a project, or the settings that projects share. The extractor for projects is not used:
// it skips a reference whose version is a child element or is managed centrally.
func readMSBuild(f *file) error {
	project, err := f.source.document(f.path, "Project")
	if err != nil {
		return err
	}
	properties, central := map[string]string{}, map[string]string{}
	var documents []*element
	for _, folder := range slices.Backward(slices.Collect(upFrom(path.Dir(f.path)))) {
		for _, name := range []string{"Directory.Build.props", "Directory.Packages.props"} {
			if shared, err := f.source.document(path.Join(folder, name), "Project"); err == nil { // it reports its own failure
				documents = append(documents, shared)
			}
		}
	}
	for _, document := range append(documents, project) {
		for _, property := range document.all("PropertyGroup", "*") {
			properties[strings.ToLower(property.name)] = property.text
		}
		for _, version := range document.all("ItemGroup", "PackageVersion") {
			central[strings.ToLower(cmp.Or(version.get("Include"), version.get("Update")))] = version.get("Version")
		}
	}
	if base := path.Base(f.path); path.Ext(base) != ".props" {
		f.own = append(f.own, strings.TrimSuffix(base, path.Ext(base)), project.get("PropertyGroup", "AssemblyName"), project.get("PropertyGroup", "PackageId"))
	}
	references := slices.Concat(project.all("ItemGroup", "PackageReference"), project.all("ItemGroup", "GlobalPackageReference"),
		project.all("Choose", "*", "ItemGroup", "PackageReference"))
	forTests := strings.EqualFold(properties["istestproject"], "true") ||
		slices.ContainsFunc(references, func(e *element) bool { return strings.EqualFold(e.get("Include"), testSDK) })
	for _, reference := range references {
		name := reference.get("Include")
		if name == "" {
			continue
		}
		version := expand(cmp.Or(reference.get("VersionOverride"), reference.get("Version"), central[strings.ToLower(name)]), "$(", ")", func(name string) (string, bool) {
			value, ok := properties[strings.ToLower(name)]
			return value, ok
		})
		assets := strings.ToLower(cmp.Or(reference.get("IncludeAssets"), "all"))
		isTool := reference.name == "GlobalPackageReference" ||
			strings.EqualFold(reference.get("PrivateAssets"), "all") && assets != "all" && !strings.Contains(assets, "compile")
		f.declare(name, exactInBrackets(version), reference.line, forTests || isTool)
	}
	return nil
}
