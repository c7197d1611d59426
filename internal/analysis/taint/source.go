package taint

import (
	"strings"

	"github.com/sluice/sluice/internal/analysis/spec"
)

// fromSourceField is fromSource for a field. Those that one wildcard matches are different inputs, so a check of one says nothing of the next.
func (s *solver) fromSourceField(v *value, node *spec.Node, owner *value, n *name) *value {
	if v = s.fromSource(v, node, owner, s.site.span); strings.HasSuffix(node.Name, "*") {
		return s.settled(v.withLabels(derive(v.labels, fieldOf, n.hash)))
	}
	return v
}
