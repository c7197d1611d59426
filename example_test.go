package sluice_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sluice/sluice"
)

func ExampleScan() {
	result, err := sluice.Scan(context.Background(), sluice.Options{
		Paths: []string{"testdata/greeter"},
		OnEvent: func(event sluice.Event) {
			if warning, ok := event.(sluice.Warning); ok {
				log.Print(warning.Message)
			}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s %s: input at line %d reaches line %d\n",
			f.Severity, f.Rule, f.Trace[0].Location.StartLine, f.Location.StartLine)
	}
	fmt.Println("blocked:", result.Summary.ExitCode == sluice.ExitBlocked)
	// Output:
	// critical command-injection: input at line 10 reaches line 11
	// blocked: true
}
