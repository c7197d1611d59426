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
	{SQLInjection, []int{89}, high, &sqlInjection},
	{NoSQLInjection, []int{943}, high, &noSQLInjection},
	{CommandInjection, []int{78, 77}, critical, &commandInjection},
	{ArgumentInjection, []int{88}, medium, &argumentInjection},
	{CodeInjection, []int{94, 95, 470}, critical, &codeInjection},
	{TemplateInjection, []int{1336, 94}, critical, &templateInjection},
	{ExpressionInjection, []int{917, 94}, critical, &expressionInjection},
	{LDAPInjection, []int{90}, high, &ldapInjection},
	{XPathInjection, []int{643}, high, &xpathInjection},
	{HeaderInjection, []int{113}, medium, &headerInjection},
	{PathTraversal, []int{22, 73}, high, &pathTraversal},
	{ZipSlip, []int{22, 23}, high, &zipSlip},
	{SSRF, []int{918}, high, &ssrf},
	{XSS, []int{79}, high, &xss},
	{OpenRedirect, []int{601}, medium, &openRedirect},
	{UnsafeDeserialization, []int{502}, critical, &unsafeDeserialization},
	{XXE, []int{611}, high, &xxe},
	{RegexInjection, []int{1333, 400}, medium, &regexInjection},
	{PrototypePollution, []int{1321}, high, &prototypePollution},
	{TrustBoundary, []int{501}, low, &trustBoundary},
	{WeakCipher, []int{327}, medium, &weakCipher},
	{WeakHash, []int{328, 327}, medium, &weakHash},
	{WeakRandom, []int{338, 330}, medium, &weakRandom},
	{TLSVerificationOff, []int{295}, medium, &tlsVerificationOff},
	{JWTVerificationOff, []int{347}, high, &jwtVerificationOff},
	{HardCodedKey, []int{321, 798}, high, &hardCodedKey},
	{InsecureCookie, []int{614, 1004}, low, &insecureCookie},
	{DebugMode, []int{489, 215}, medium, &debugMode},
	{CORSCredentials, []int{942}, medium, &corsCredentials},
	{CSRFProtectionOff, []int{352}, medium, &csrfProtectionOff},
	{UnlimitedSignIn, []int{307}, low, &unlimitedSignIn},
	{WorkflowInjection, []int{78, 94}, critical, &workflowInjection},
	{UntrustedCheckout, []int{829}, critical, &untrustedCheckout},
	{Secret, []int{798}, high, &secret},
	{VulnerableDependency, []int{1395}, high, &vulnerableDependency},
	{MaliciousPackage, []int{506}, critical, &maliciousPackage},
	{VulnerableBase, []int{1395}, low, &vulnerableBase},
	{UndeclaredComponent, []int{1357}, medium, &undeclaredComponent},
	{VersionMismatch, []int{1357}, medium, &versionMismatch},
	{BrokenAccessControl, []int{862, 306, 639}, high, &brokenAccessControl},
	{BrokenAuthentication, []int{306}, high, &brokenAuthentication},
	{MassAssignment, []int{915}, high, &massAssignment},
	{DataExposure, []int{201, 200, 209}, medium, &dataExposure},
	{CredentialStorage, []int{256, 522}, medium, &credentialStorage},
	{UnsafeUpload, []int{434}, high, &unsafeUpload},
	{ResourceExhaustion, []int{770, 400, 1333}, medium, &resourceExhaustion},
	{PromptInjection, []int{1427}, high, &promptInjection},
	{LogicFlaw, []int{841}, medium, &logicFlaw},
	{OtherWeakness, []int{1188}, low, &otherWeakness},
}

// All returns every rule, in the order that the manual lists them.
func All() []Rule { return slices.Clone(catalogue) }

// IDs returns the ids of All.
func IDs() []string {
	ids := make([]string, len(catalogue))
	for i := range catalogue {
		ids[i] = catalogue[i].ID
	}
	return ids
}

// Lookup finds a rule by its id.
func Lookup(id string) (Rule, bool) {
	i := slices.IndexFunc(catalogue, func(r Rule) bool { return r.ID == id })
	if i < 0 {
		return Rule{}, false
	}
	return catalogue[i], true
}

// ByCWE returns the analyzer's rules for any of the weaknesses, those of the first weakness first.
func ByCWE(cwes []int) []Rule {
	var rules []Rule
	for _, cwe := range cwes {
		for _, r := range catalogue {
			if slices.Contains(r.CWEs, cwe) && !OnlyHunted(r.ID) && !IsAboutPackages(r.ID) && !slices.ContainsFunc(rules, func(seen Rule) bool { return seen.ID == r.ID }) {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// QuotesSecret reports whether a finding's own code is a credential.
func QuotesSecret(f *finding.Finding) bool {
	if f.Scanner == nil {
		return f.Rule == Secret || f.Rule == HardCodedKey
	}
	return slices.ContainsFunc(f.Description.CWEs, func(cwe int) bool { return cwe == 259 || cwe == 321 || cwe == 798 })
}
