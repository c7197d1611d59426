package rule

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
)

// A Rule is a kind of bug.
type Rule struct {
	ID string
	// CWEs lists the weakness ids, the closest first.
	CWEs []int
	// Severity is the default; a finding may rank higher or lower by its use.
	Severity finding.Severity
	*Text
}

const (
	low      = finding.SeverityLow
	medium   = finding.SeverityMedium
	high     = finding.SeverityHigh
	critical = finding.SeverityCritical
)

var catalogue = []Rule{
	{SQLInjection, []int{89}, high, &unknownRule},
	{NoSQLInjection, []int{943}, high, &unknownRule},
	{CommandInjection, []int{78, 77}, critical, &unknownRule},
	{ArgumentInjection, []int{88}, medium, &unknownRule},
	{CodeInjection, []int{94, 95}, critical, &unknownRule},
	{TemplateInjection, []int{1336, 94}, critical, &unknownRule},
	{ExpressionInjection, []int{917, 94}, critical, &unknownRule},
	{LDAPInjection, []int{90}, high, &unknownRule},
	{XPathInjection, []int{643}, high, &unknownRule},
	{HeaderInjection, []int{113}, medium, &unknownRule},
	{PathTraversal, []int{22, 73}, high, &unknownRule},
	{ZipSlip, []int{22, 23}, high, &unknownRule},
	{SSRF, []int{918}, high, &unknownRule},
	{XSS, []int{79}, high, &unknownRule},
	{OpenRedirect, []int{601}, medium, &unknownRule},
	{UnsafeDeserialization, []int{502}, critical, &unknownRule},
	{XXE, []int{611}, high, &unknownRule},
	{RegexInjection, []int{1333, 400}, medium, &unknownRule},
	{PrototypePollution, []int{1321}, high, &unknownRule},
	{TrustBoundary, []int{501}, low, &unknownRule},
	{WeakCipher, []int{327}, medium, &unknownRule},
	{WeakHash, []int{328, 327}, medium, &unknownRule},
	{WeakRandom, []int{338, 330}, medium, &unknownRule},
	{TLSVerificationOff, []int{295}, medium, &unknownRule},
	{JWTVerificationOff, []int{347}, high, &unknownRule},
	{HardCodedKey, []int{321, 798}, high, &unknownRule},
	{InsecureCookie, []int{614, 1004}, low, &unknownRule},
	{DebugMode, []int{489}, medium, &unknownRule},
	{CORSCredentials, []int{942}, medium, &unknownRule},
	{CSRFProtectionOff, []int{352}, medium, &unknownRule},
	{Secret, []int{798}, high, &unknownRule},
}

// All returns every rule, in the order that the manual lists them.
func All() []Rule { return slices.Clone(catalogue) }

// Lookup finds a rule by its id.
func Lookup(id string) (Rule, bool) {
	i := slices.IndexFunc(catalogue, func(r Rule) bool { return r.ID == id })
	if i < 0 {
		return Rule{}, false
	}
	return catalogue[i], true
}
