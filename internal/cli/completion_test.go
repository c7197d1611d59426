package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestCompletionsAreValuesThatFlagsTakeAndName(t *testing.T) {
	checked := 0
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			for _, choice := range choicesOf(flag.Name) {
				checked++
				if err := flag.Value.Set(choice); err != nil || !strings.Contains(flag.Usage, choice) {
					t.Errorf("%s --%s %s: error %v, usage %q", cmd.CommandPath(), flag.Name, choice, err, flag.Usage)
				}
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	if visit(new(app).rootCommand()); checked == 0 {
		t.Error("no flag has choices")
	}
}
