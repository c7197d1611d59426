package endpoint

import "testing"

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.com/api": "confidential", "http://localhost:80": "confidential", "http://[::1]": "confidential",
		"http://example.com": "plain", "http://localhost.example.com": "plain", "http://192.0.2.1": "plain",
		"ftp://localhost": "refused", "example.com": "refused", "https://": "refused", "https://a b": "refused",
	} {
		got := "refused"
		if address, ok := Parse(text); ok && IsConfidential(address) {
			got = "confidential"
		} else if ok {
			got = "plain"
		}
		if got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
