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
}

const (
	low      = finding.SeverityLow
	medium   = finding.SeverityMedium
	high     = finding.SeverityHigh
	critical = finding.SeverityCritical
)

var catalogue = []Rule{
	{SQLInjection, []int{89}, high},
	{NoSQLInjection, []int{943}, high},
	{CommandInjection, []int{78, 77}, critical},
	{ArgumentInjection, []int{88}, medium},
	{CodeInjection, []int{94, 95}, critical},
	{TemplateInjection, []int{1336, 94}, critical},
	{ExpressionInjection, []int{917, 94}, critical},
	{LDAPInjection, []int{90}, high},
	{XPathInjection, []int{643}, high},
	{HeaderInjection, []int{113}, medium},
	{PathTraversal, []int{22, 73}, high},
	{ZipSlip, []int{22, 23}, high},
	{SSRF, []int{918}, high},
	{XSS, []int{79}, high},
	{OpenRedirect, []int{601}, medium},
	{UnsafeDeserialization, []int{502}, critical},
	{XXE, []int{611}, high},
	{RegexInjection, []int{1333, 400}, medium},
	{PrototypePollution, []int{1321}, high},
	{TrustBoundary, []int{501}, low},
	{WeakCipher, []int{327}, medium},
	{WeakHash, []int{328, 327}, medium},
	{WeakRandom, []int{338, 330}, medium},
	{TLSVerificationOff, []int{295}, medium},
	{JWTVerificationOff, []int{347}, high},
	{HardCodedKey, []int{321, 798}, high},
	{InsecureCookie, []int{614, 1004}, low},
	{DebugMode, []int{489}, medium},
	{CORSCredentials, []int{942}, medium},
	{CSRFProtectionOff, []int{352}, medium},
	{Secret, []int{798}, high},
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
