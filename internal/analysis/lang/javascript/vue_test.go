package javascript

import (
	"testing"

	"github.com/sluice/sluice/internal/analysis/lang/langtest"
)

func FuzzComponent(f *testing.F) {
	langtest.Fuzz(f, Language(), "a.vue", "<template><p v-for=\"a in b\" v-html=\"a.c\"/></template>\n<script setup\n lang=\"ts\">const b = []</script>")
}
