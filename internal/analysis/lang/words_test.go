package lang

import "testing"

func TestAdmitsOnlyWords(t *testing.T) {
	for pattern, want := range map[string]bool{
		`^[a-z0-9_-]+$`: true, `^\w{1,8}$`: true, `^(asc|desc)$`: true, `^v\d+(?:-rc)?$`: true,
		``: false, `[a-z]+$`: false, `^[a-z]+`: false, `^asc|desc$`: false, `^.+$`: false, `^[^a]+$`: false,
		`^[A-z]+$`: false, `^[a-z.]+$`: false, `^[\w\s]+$`: false, `^\W$`: false, `^[0-z]$`: false,
	} {
		if got := AdmitsOnlyWords(pattern); got != want {
			t.Errorf("AdmitsOnlyWords(%q) = %v, want %v", pattern, got, want)
		}
	}
}
