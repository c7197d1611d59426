package inventory

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

// A format is one kind of manifest or lockfile.
type format struct {
	ecosystem supply.Ecosystem
	// read fills in the file's contents.
	read func(*file) error
	// locks are the names of the lockfiles that take this file's place.
	locks []string
	// workspaces is set for a lockfile that can cover manifests in folders below it.
	workspaces bool
	// program is set for a manifest that is code. Its conditions are not evaluated, so its lockfile may rightly lack some of it.
	program bool
	// advice says how to get every package pinned.
	advice string
}

const (
	commitLockfile = "commit a lockfile"
	scanTheBuild   = "scan the build with --artifact"
)

// IsManifest reports whether a path names a manifest or lockfile of the project's own, by the name alone.
func IsManifest(name string) bool {
	return formatOf(name).read != nil && !slices.ContainsFunc(strings.Split(path.Dir(name), "/"), holdsInstalledPackages)
}

func holdsInstalledPackages(folder string) bool {
	switch folder {
	case "node_modules", "bower_components", "vendor", "site-packages", ".venv", ".yarn":
		return true
	}
	return false
}

// formatOf returns the zero format for any other file.
func formatOf(name string) format {
	base := strings.ToLower(path.Base(name))
	switch base {
	case "go.mod":
		return format{ecosystem: supply.Go, read: readGoMod, advice: "run go mod tidy with Go 1.17 or later"}

	case "package.json":
		return format{ecosystem: supply.NPM, read: readPackageJSON, advice: commitLockfile,
			locks: []string{"npm-shrinkwrap.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"}}
	case "package-lock.json", "npm-shrinkwrap.json":
		return format{ecosystem: supply.NPM, read: readPackageLock, workspaces: true}
	case "yarn.lock":
		return format{ecosystem: supply.NPM, read: readYarnLock, workspaces: true}
	case "pnpm-lock.yaml":
		return format{ecosystem: supply.NPM, read: readPnpmLock, workspaces: true}
	case "bun.lock":
		return format{ecosystem: supply.NPM, read: readBunLock, workspaces: true}
	case binaryBunLock:
		return format{ecosystem: supply.NPM, read: func(*file) error { return errBinaryBunLock }}

	case "pyproject.toml":
		return format{ecosystem: supply.PyPI, read: readPyproject, locks: pythonLocks(), advice: commitLockfile}
	case "setup.py", "setup.cfg":
		return format{ecosystem: supply.PyPI, read: readSetup, locks: pythonLocks(), program: true, advice: commitLockfile}
	case "pipfile":
		return format{ecosystem: supply.PyPI, read: readPipfile, locks: []string{"Pipfile.lock"}, advice: commitLockfile}
	case "pipfile.lock":
		return format{ecosystem: supply.PyPI, read: readPipfileLock}
	case "poetry.lock":
		return format{ecosystem: supply.PyPI, read: readPoetryLock}
	case "pdm.lock":
		return format{ecosystem: supply.PyPI, read: readPdmLock}
	case "uv.lock":
		return format{ecosystem: supply.PyPI, read: readUvLock, workspaces: true}

	case "pom.xml":
		return format{ecosystem: supply.Maven, read: readPOM, advice: scanTheBuild}
	case "build.gradle", "build.gradle.kts":
		return format{ecosystem: supply.Maven, read: readGradleBuild, locks: []string{"gradle.lockfile"}, program: true, advice: lockGradle}
	case "gradle.lockfile", "buildscript-gradle.lockfile":
		return format{ecosystem: supply.Maven, read: readGradleLock}

	case "packages.lock.json":
		return format{ecosystem: supply.NuGet, read: readNuGetLock}
	case "packages.config":
		return format{ecosystem: supply.NuGet, read: readPackagesConfig}

	case "composer.json":
		return format{ecosystem: supply.Packagist, read: readComposerJSON, locks: []string{"composer.lock"}, advice: commitLockfile}
	case "composer.lock":
		return format{ecosystem: supply.Packagist, read: readComposerLock}

	case "gemfile", "gems.rb":
		return format{ecosystem: supply.RubyGems, read: readGemfile, locks: []string{"Gemfile.lock", "gems.locked"}, program: true, advice: commitLockfile}
	case "gemfile.lock", "gems.locked":
		return format{ecosystem: supply.RubyGems, read: readGemfileLock}

	case "cargo.toml":
		return format{ecosystem: supply.Cargo, read: readCargoTOML, locks: []string{"Cargo.lock"}, advice: commitLockfile}
	case "cargo.lock":
		return format{ecosystem: supply.Cargo, read: readCargoLock, workspaces: true}

	case "environment.yml", "environment.yaml", "conda-lock.yml", "pixi.lock", "deno.lock", "gopkg.lock", "glide.lock", "paket.lock", "build.sbt", "ivy.xml",
		"pubspec.lock", "mix.lock", "package.resolved", "podfile.lock", "conan.lock", "renv.lock":
		return format{read: noteUnsupported}
	}
	switch extension := path.Ext(base); {
	case extension == ".txt" && (strings.Contains(base, "requirements") || path.Base(path.Dir(name)) == "requirements"):
		return format{ecosystem: supply.PyPI, read: readRequirements, advice: "pin them all, as pip-compile does"}
	case extension == ".toml" && strings.HasPrefix(base, "pylock."):
		return format{ecosystem: supply.PyPI, read: readPylock}
	case strings.HasSuffix(base, ".versions.toml"):
		return format{ecosystem: supply.Maven, read: readVersionCatalog, advice: lockGradle}
	case extension == ".csproj", extension == ".fsproj", extension == ".vbproj", base == "directory.build.props", base == "directory.packages.props":
		return format{ecosystem: supply.NuGet, read: readMSBuild, locks: []string{"packages.lock.json"}, program: true,
			advice: "commit the lockfile from dotnet restore --use-lock-file"}
	}
	return format{}
}

// noteUnsupported keeps the packages of another package manager from looking checked.
func noteUnsupported(f *file) error {
	// Many a file of settings has Conda's name.
	if !strings.HasPrefix(strings.ToLower(path.Base(f.path)), "environment.") || strings.Contains("\n"+string(f.data), "\ndependencies:") {
		f.gap(supply.Unpinned, "Sluice does not read this format; scan the build or its SBOM with --artifact")
	}
	return nil
}

func pythonLocks() []string {
	return []string{"uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock", "requirements.txt"}
}

const (
	lockGradle    = "turn on dependency locking, or " + scanTheBuild
	binaryBunLock = "bun.lockb"
)

var errBinaryBunLock = errors.New("it is in Bun's binary format; commit the bun.lock from bun install --save-text-lockfile")
