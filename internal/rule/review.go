package rule

import (
	"slices"

	"github.com/sluice/sluice/internal/finding"
)

// The rules for bugs that no single flow of data shows. A model's hunt reports all of them.
const (
	BrokenAccessControl  = "broken-access-control"
	BrokenAuthentication = "broken-authentication"
	MassAssignment       = "mass-assignment"
	DataExposure         = "data-exposure"
	CredentialStorage    = "unprotected-credentials"
	UnsafeUpload         = "unrestricted-upload"
	ResourceExhaustion   = "resource-exhaustion"
	PromptInjection      = "prompt-injection"
	LogicFlaw            = "logic-flaw"
	OtherWeakness        = "other-weakness"
)

// kin lists the further weaknesses that people file a rule's bugs under.
var kin = []struct {
	id   string
	cwes []int
}{
	{BrokenAccessControl, []int{266, 269, 276, 284, 285, 425, 566, 732, 863}},
	{BrokenAuthentication, []int{203, 204, 208, 287, 288, 290, 294, 302, 304, 305, 307, 308, 384, 521, 565, 613, 620, 640, 784, 807, 1390}},
	{DataExposure, []int{200, 209, 213, 359, 497, 524, 525, 532, 538, 548, 552, 598}},
	{CredentialStorage, []int{257, 261, 311, 312, 313, 315, 522}},
	{ResourceExhaustion, []int{400, 409, 674, 789, 834, 835}},
	{PromptInjection, []int{1426}},
	{LogicFlaw, []int{362, 367, 472, 602, 837, 840, 1284}},
	{SQLInjection, []int{564}},
	{PathTraversal, []int{23, 35, 36}},
	{CodeInjection, []int{96, 98}},
	{XSS, []int{80, 83, 87}},
	{HeaderInjection, []int{93}},
	{XXE, []int{776, 827}},
	{WeakHash, []int{759, 760, 916}},
	{WeakCipher, []int{326, 329, 1204}},
	{WeakRandom, []int{331, 335, 337, 340}},
	{TLSVerificationOff, []int{297}},
	{Secret, []int{259, 1392, 1393}},
}

// ForCWE returns the rule that a weakness belongs to, or OtherWeakness.
func ForCWE(cwe int) string {
	for _, k := range kin {
		if slices.Contains(k.cwes, cwe) {
			return k.id
		}
	}
	for _, r := range catalogue {
		if r.CWEs[0] == cwe && !IsAboutPackages(r.ID) {
			return r.ID
		}
	}
	for _, r := range catalogue {
		if slices.Contains(r.CWEs, cwe) && !IsAboutPackages(r.ID) {
			return r.ID
		}
	}
	return OtherWeakness
}

// OnlyHunted reports whether a rule is beyond the analyzer, which finds at most its plainest bugs.
func OnlyHunted(id string) bool {
	return slices.Contains([]string{BrokenAuthentication, UnsafeUpload, PromptInjection, LogicFlaw, OtherWeakness}, id)
}

// Variant tells apart the hunted findings of a rule so broad that one function may break it in several ways,
// as a sign-in can both allow guessing and keep its session. It is 0 for any other finding.
func Variant(f *finding.Finding) int {
	if f.Origin == finding.OriginModel && (f.Rule == BrokenAuthentication || f.Rule == OtherWeakness) {
		return f.Description.CWEs[0]
	}
	return 0
}
