package sarif

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/internal/textual"
)

// hardCodedCredential is the CWE that has a result's code masked. Secret scanners seldom state it.
const hardCodedCredential = 798

var (
	secretScanners = []string{"leaks", "trufflehog", "secret", "ggshield", "gitguardian", "nosey", "kingfisher", "talisman", "whispers", "credscan", "credsweeper"}
	credentialIDs  = []string{"apikey", "apitoken", "accesskey", "accesstoken", "authtoken", "bottoken", "privatekey", "secretkey", "clientsecret", "genericsecret"}
)

func statesCredential(cwes []int) bool {
	return slices.ContainsFunc(cwes, func(cwe int) bool { return cwe == 259 || cwe == 321 || cwe == hardCodedCredential })
}

// findsCredential tells a secret scanner's result by its tool, its tags or its rule's id.
func (r *inputRun) findsCredential(in *inputResult, described *inputRule, out *Result) bool {
	if textual.HoldsAny(strings.ToLower(r.Tool.Driver.Name), secretScanners...) {
		return true
	}
	id := strings.ToLower(out.Rule)
	if strings.Contains("."+id, ".secrets.") || strings.HasPrefix(id, "ckv_secret_") || strings.HasPrefix(id, "secrets:") {
		return true
	}
	for _, tag := range slices.Concat(texts(in.Properties["tags"]), texts(described.Properties["tags"])) {
		if strings.EqualFold(tag, "secret") || strings.EqualFold(tag, "secrets") {
			return true
		}
	}
	letters := strings.Join(strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	if strings.Contains(letters, "hardcoded") && textual.HoldsAny(letters, "secret", "password", "credential", "token", "key") {
		return true
	}
	// With a CWE, an id such as weak-private-key is about something else.
	return len(out.CWEs) == 0 && textual.HasAnySuffix(letters, credentialIDs...)
}

// withoutSnippet masks a credential's snippet in other text, since the snippet is often the bare secret.
func withoutSnippet(text, snippet string) string {
	const shortest = 6 // anything shorter is part of other words too
	if snippet = strings.TrimSpace(snippet); len(snippet) < shortest {
		return text
	}
	return strings.ReplaceAll(text, snippet, strings.Repeat("*", len([]rune(snippet))))
}
