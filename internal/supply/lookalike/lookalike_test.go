package lookalike

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/supply"
)

func TestPopular(t *testing.T) {
	for ecosystem, cases := range map[supply.Ecosystem]map[string]string{
		supply.NPM: {
			"lodahs": "lodash", "expres": "express", "exxpress": "express", "crossenv": "cross-env", "l0dash": "lodash", "rnongoose": "mongoose",
			"lodash-js": "lodash", "dom-react": "react-dom", "types-node": "@types/node", "@typse/node": "@types/node", "Express": "express",
			"jset": "jest", "jestt": "jest", "j\u0435st": "jest",
			"lodash": "", "preact": "", "jsdoc": "", "mysql2": "", "best": "", "@types/nodes": "", "left-pad": "", "": "", strings.Repeat("a", 1<<20): "",
		},
		supply.PyPI: {
			"reqeusts": "requests", "python3-requests": "requests", "dateutil-python": "python-dateutil", "colourama": "colorama", "urlib3": "urllib3",
			"Python_Dateutil": "", "PyYAML": "", "scapy": "", "requests-mock": "",
		},
		supply.Go: {
			"github.com/siruspen/logrus": "github.com/sirupsen/logrus", "github.com/go-chii/chi/v5": "github.com/go-chi/chi", "golang.orq/x/net": "golang.org/x/net",
			"github.com/go-chi/chi/v5": "", "github.com/Sirupsen/logrus": "", "github.com/spf13/cobras": "", "gopkg.in/yaml.v1": "",
		},
		supply.Maven:     {"com.gogle.guava:guava": "com.google.guava:guava", "org.apache.commons:commons-lang4": ""},
		supply.Packagist: {"symfont/process": "symfony/process", "Symfony/Process": ""},
		supply.NuGet:     {"Newtonsoft.Jsom": "Newtonsoft.Json", "newtonsoft.json": ""},
		supply.Cargo:     {"rustdecimal": "rust_decimal", "serde-json": ""},
		supply.RubyGems:  {"rest_client": "rest-client", "rake": ""},
		"Hex":            {"lodahs": ""},
	} {
		for name, want := range cases {
			if got, found := Popular(ecosystem, name); got != want || found != (want != "") {
				t.Errorf("%s %.40q: got %q, want %q", ecosystem, name, got, want)
			}
		}
	}
}

func TestAmong(t *testing.T) {
	project := []string{"acme-billing", "acme-billings", "acme-ledger", "reacts"}
	for name, want := range map[string]string{"acme-legder": "acme-ledger", "acme-billings": "", "react": "", "acme-audit": ""} {
		if got, _ := Among(supply.NPM, name, project); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func BenchmarkPopular(b *testing.B) {
	for b.Loop() {
		Popular(supply.PyPI, "some-other-package")
	}
}
