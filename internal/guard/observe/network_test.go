package observe

import "testing"

func TestOnlyAWordOfItsOwnTiesATokenToAService(t *testing.T) {
	for service, want := range map[string]bool{"example": true, "api": false, "token": false} {
		if namesService("EXAMPLE_API_TOKEN", service) != want {
			t.Errorf("%s: want %v", service, want)
		}
	}
}
