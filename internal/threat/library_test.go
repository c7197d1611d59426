package threat

import "testing"

func TestLibrarySize(t *testing.T) {
	l := Builtin()
	t.Log(len(l.components.items), len(l.threats.items), len(l.countermeasures.items))
}
