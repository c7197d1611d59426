// Package rule is the catalogue of the kinds of bug that Sluice reports.
package rule

// Rule ids are permanent: people put them in baselines and ignore comments.
const (
	SQLInjection          = "sql-injection"
	NoSQLInjection        = "nosql-injection"
	CommandInjection      = "command-injection"
	ArgumentInjection     = "argument-injection"
	CodeInjection         = "code-injection"
	TemplateInjection     = "template-injection"
	ExpressionInjection   = "expression-injection"
	LDAPInjection         = "ldap-injection"
	XPathInjection        = "xpath-injection"
	HeaderInjection       = "header-injection"
	PathTraversal         = "path-traversal"
	ZipSlip               = "zip-slip"
	SSRF                  = "ssrf"
	XSS                   = "xss"
	OpenRedirect          = "open-redirect"
	UnsafeDeserialization = "unsafe-deserialization"
	XXE                   = "xxe"
	RegexInjection        = "regex-injection"
	PrototypePollution    = "prototype-pollution"
	TrustBoundary         = "trust-boundary"

	WeakCipher         = "weak-cipher"
	WeakHash           = "weak-hash"
	WeakRandom         = "weak-random"
	TLSVerificationOff = "tls-verification-off"
	JWTVerificationOff = "jwt-verification-off"
	HardCodedKey       = "hard-coded-key"
	InsecureCookie     = "insecure-cookie"
	DebugMode          = "debug-mode"
	CORSCredentials    = "cors-credentials"
	CSRFProtectionOff  = "csrf-protection-off"
	UnlimitedSignIn    = "unlimited-sign-in"

	Secret = "secret"
)
