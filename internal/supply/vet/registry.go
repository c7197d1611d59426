package vet

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote"
)

const (
	depsDevVariable   = "SLUICE_DEPS_DEV_URL"
	packagistVariable = "SLUICE_PACKAGIST_URL"
)

// systems are deps.dev's names for the ecosystems. It has none for PHP.
var systems = map[supply.Ecosystem]string{
	supply.Go: "go", supply.NPM: "npm", supply.PyPI: "pypi", supply.Maven: "maven", supply.NuGet: "nuget", supply.RubyGems: "rubygems", supply.Cargo: "cargo",
}

// A listing is what a registry has published under one name.
type listing struct {
	name     string
	releases []release
}

// A release has the shape of a version in deps.dev's replies.
type release struct {
	Key struct {
		Version string `json:"version"`
	} `json:"versionKey"`
	Published  time.Time `json:"publishedAt"`
	IsDefault  bool      `json:"isDefault"`
	Deprecated bool      `json:"isDeprecated"`
	Reason     string    `json:"deprecatedReason"`
}

func (c Checker) registry(e supply.Ecosystem) remote.Service {
	if e == supply.Packagist {
		return remote.Service{Public: "https://repo.packagist.org", Mirror: c.PackagistURL, Variable: packagistVariable}
	}
	return remote.Service{Public: "https://api.deps.dev", Mirror: c.DepsDevURL, Variable: depsDevVariable}
}

// list asks for a package's releases. The error for an unknown package has the status 404.
func (c Checker) list(ctx context.Context, p supply.Package) (listing, error) {
	service := c.registry(p.Ecosystem)
	if p.Ecosystem == supply.Packagist {
		return listPackagist(ctx, service, p.Key().Name)
	}
	address := "/v3/systems/" + systems[p.Ecosystem] + "/packages/" + url.QueryEscape(p.Key().Name)
	var reply struct {
		Package *struct {
			Name string `json:"name"`
		} `json:"packageKey"`
		Versions []release `json:"versions"`
	}
	err := service.Ask(ctx, remote.Prompt, address, nil, &reply)
	if parent, ok := parentModule(p); ok && remote.HasStatus(err, http.StatusNotFound) {
		return c.list(ctx, parent)
	}
	switch {
	case err != nil:
		return listing{}, err
	case reply.Package == nil:
		return listing{}, fmt.Errorf("the reply of %s names no package", service)
	case p.Ecosystem == supply.Cargo && reply.Package.Name != "", p.Ecosystem == supply.NuGet && reply.Package.Name != strings.ToLower(reply.Package.Name):
		p.Name = reply.Package.Name // advisories have the registry's own hyphens and capitals
	case p.Ecosystem == supply.Go && module.IsPseudoVersion("v"+p.Version):
		var commit release // the list leaves out most commits
		if err = service.Ask(ctx, remote.Prompt, address+"/versions/"+url.QueryEscape("v"+p.Version), nil, &commit); err == nil {
			reply.Versions = append(reply.Versions, commit)
		} else if !remote.HasStatus(err, http.StatusNotFound) {
			return listing{}, err
		}
	}
	return listing{p.Name, reply.Versions}, nil
}

// parentModule returns the path above a Go package, since "go get" also takes a package inside a module.
func parentModule(p supply.Package) (supply.Package, bool) {
	_, major, _ := module.SplitPathVersion(p.Name)
	p.Name = path.Dir(p.Name)
	return p, p.Ecosystem == supply.Go && major == "" && strings.Contains(p.Name, "/")
}

// listPackagist reads Composer's metadata, which lists the newest version first, and for each other only what differs from the one before.
func listPackagist(ctx context.Context, service remote.Service, name string) (listing, error) {
	var reply struct {
		Packages map[string][]map[string]json.RawMessage `json:"packages"`
	}
	if err := service.Ask(ctx, remote.Prompt, "/p2/"+(&url.URL{Path: name}).EscapedPath()+".json", nil, &reply); err != nil {
		return listing{}, err
	}
	versions, ok := reply.Packages[name]
	if !ok {
		return listing{}, fmt.Errorf("the reply of %s names no package", service)
	}
	found, fields := listing{name: name}, map[string]json.RawMessage{}
	for _, changes := range versions {
		maps.Copy(fields, changes)
		// A field that is missing or "__unset" leaves its zero value.
		var r release
		var abandoned any
		_, _, _ = json.Unmarshal(fields["version"], &r.Key.Version), json.Unmarshal(fields["time"], &r.Published), json.Unmarshal(fields["abandoned"], &abandoned)
		if successor, ok := abandoned.(string); ok && successor != "__unset" {
			r.Deprecated, r.Reason = true, "use "+successor
		}
		r.Deprecated = r.Deprecated || abandoned == true
		found.releases = append(found.releases, r)
	}
	if i := slices.IndexFunc(found.releases, func(r release) bool { return strings.Trim(r.Key.Version, "v.0123456789") == "" }); i >= 0 {
		found.releases[i].IsDefault = true
	}
	return found, nil
}
