//go:build syft

package artifact

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/sluice/sluice/internal/testkit"
)

// samples returns a Go program, a jar, and an image that holds both on a base with deleted files.
func samples(t testing.TB) []string {
	program := string(testkit.Must(os.ReadFile(testkit.Must(os.Executable()))))
	jar := zipOf(append(pom("com.shop", "shop", "1.0"), "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n",
		"BOOT-INF/lib/spring-beans-5.3.17.jar", zipOf("META-INF/MANIFEST.MF", "Implementation-Version: 5.3.17\r\n", "org/springframework/beans/A.class", ""))...)
	image := filepath.Join(t.TempDir(), "image.tar")
	testkit.Check(tarball.WriteToFile(image, testkit.Must(name.NewTag("shop:1")), imageOf(
		tarOf("app/node_modules/a/package.json", npm("a", "1.0.0"), "app/node_modules/b/package.json", npm("b", "1.0.0")),
		tarOf("app/node_modules/.wh.a", "", "app/shop-1.0.jar", jar, "app/program", program))))
	return []string{save(t, "program", program), save(t, "shop-1.0.jar", jar), image}
}

func syft(t testing.TB, source string) string {
	command := exec.Command("syft", "scan", "--quiet", "--output", "syft-json", testkit.Must(filepath.Abs(source)))
	command.Env = append(os.Environ(), "SYFT_CHECK_FOR_APP_UPDATE=false")
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestSamePackagesAsSyft(t *testing.T) {
	list := func(source string) (packages []string) {
		for _, c := range read(t, source).Components {
			packages = append(packages, c.URL())
		}
		slices.Sort(packages)
		return slices.Compact(packages)
	}
	for _, source := range samples(t) {
		ours := list(source)
		if diff := cmp.Diff(list(save(t, "syft.json", syft(t, source))), ours); diff != "" || len(ours) == 0 {
			t.Errorf("%s:\n%s", source, diff)
		}
	}
}

// BenchmarkAgainstSyft times both on the samples, or on the paths in ARTIFACTS, which are separated by spaces.
func BenchmarkAgainstSyft(b *testing.B) {
	sources := strings.Fields(os.Getenv("ARTIFACTS"))
	if len(sources) == 0 {
		sources = samples(b)
	}
	for _, source := range sources {
		b.Run(filepath.Base(source)+"/sluice", func(b *testing.B) {
			for b.Loop() {
				read(b, source)
			}
		})
		b.Run(filepath.Base(source)+"/syft", func(b *testing.B) {
			for b.Loop() {
				syft(b, source)
			}
		})
	}
}
