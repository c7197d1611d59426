package artifact

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/inventory"
)

func declared(ecosystem supply.Ecosystem, name, version string) supply.Dependency {
	return supply.Dependency{Package: supply.Package{Ecosystem: ecosystem, Name: name, Version: version}}
}

func expectDifferences(t *testing.T, differences []Difference, want ...string) {
	t.Helper()
	var got []string
	for _, d := range differences {
		got = append(got, fmt.Sprint(d.Kind, " ", d.Component.Name, " ", d.MayBeTransitive))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCompare(t *testing.T) {
	a := read(t, folderOf(t, "app/package.json", npm("shop", "1.0.0"),
		"app/node_modules/same/package.json", npm("same", "1.0.0"),
		"app/node_modules/newer/package.json", npm("newer", "2.0.0"),
		"app/node_modules/ranged/package.json", npm("ranged", "2.0.0"),
		"app/node_modules/stray/package.json", npm("stray", "1.0.0"),
		"app/node_modules/same/node_modules/stray/package.json", npm("stray", "1.0.0"),
		"usr/local/lib/node_modules/npm/node_modules/ms/package.json", npm("ms", "2.1.3"),
		"lib/odd-3.0.jar", zipOf("com/odd/A.class", ""), "lib/b.jar", zipOf(pom("g", "b", "1")...)))
	inv := &inventory.Inventory{Own: []supply.Package{{Ecosystem: supply.NPM, Name: "shop"}}, Unlocked: []supply.Ecosystem{supply.Maven}}
	want := map[supply.Dependency]Presence{
		declared(supply.NPM, "same", "1.0.0"): Confirmed, declared(supply.NPM, "newer", "1.0.0"): OtherVersion, declared(supply.NPM, "ranged", ""): Confirmed,
		declared(supply.NPM, "ms", "2.1.3"): Absent, declared(supply.PyPI, "flask", "1.0"): Unknown, declared(supply.Maven, "io.real:odd", "3.0.0"): Confirmed,
	}
	for d := range want {
		d.Private = d.Name == "same"
		inv.Dependencies = append(inv.Dependencies, d)
	}
	expectDifferences(t, a.Compare(inv), "other-version newer false", "undeclared stray false", "undeclared g:b true")
	for d, presence := range want {
		if got, _ := a.Holds(d.Package); got != presence {
			t.Errorf("%s is %s, want %s", d.Name, got, presence)
		}
	}
	for _, c := range a.Components {
		if c.Private != (c.Name == "same" || c.Name == "shop") || (c.Kind == supply.Own) != (c.Name == "shop") {
			t.Errorf("%+v", c)
		}
	}
	if len(a.Gaps) > 0 {
		t.Error(a.Gaps)
	}
}

func TestAbsenceNeedsProof(t *testing.T) {
	for name, content := range map[string]string{
		"thin.jar":    zipOf(pom("g", "thin", "1")...),
		"merged.jar":  zipOf(append(pom("g", "merged", "1"), pom("g", "inner", "1")...)...),
		"damaged.war": zipOf("lib/a.jar", zipOf(pom("g", "a", "1")...), "lib/cut.jar", "PK"),
	} {
		if got, _ := read(t, save(t, name, content)).Holds(declared(supply.Maven, "g:other", "1").Package); got != Unknown {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestArtifactItselfIsNoDifference(t *testing.T) {
	wheel := zipOf("shop-1.0.dist-info/METADATA", "Name: shop\nVersion: 1.0\n", "shop/_vendor/six-1.0.dist-info/METADATA", "Name: six\nVersion: 1.0\n")
	expectDifferences(t, read(t, save(t, "shop-1.0-py3-none-any.whl", wheel)).Compare(&inventory.Inventory{}), "undeclared six false")
}

func TestBorrowedProgramIsOneDifference(t *testing.T) {
	a := &Artifact{Form: Image}
	for _, pair := range [][2]string{{"shop", "shop"}, {"shop", "stray"}, {"tool", "tool"}, {"tool", "its-library"}} {
		a.Components = append(a.Components, supply.Component{Package: declared(supply.Go, pair[1], "1").Package, Kind: supply.Library})
		a.details = append(a.details, detail{program: pair[0]})
	}
	expectDifferences(t, a.Compare(&inventory.Inventory{Own: []supply.Package{{Ecosystem: supply.Go, Name: "shop"}}}), "undeclared stray false", "undeclared tool false")
}
