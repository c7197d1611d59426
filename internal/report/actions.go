package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/phrase"
	"github.com/sluice/sluice/internal/run"
)

// maxAnnotations is how many of each level GitHub keeps for a step.
const maxAnnotations = 10

// Annotations writes GitHub Actions commands: an error for each finding that blocks, and a warning for each that needs a person.
func Annotations(w io.Writer, result *run.Result, language i18n.Language) error {
	voice := phrase.Voice{Language: language, Quote: inert.Line}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	written := map[string]int{}
	for i := range result.Findings {
		f, level := &result.Findings[i], "error"
		if f.NeedsPerson {
			level = "warning"
		}
		if !f.Blocks && !f.NeedsPerson || written[level] == maxAnnotations {
			continue
		}
		written[level]++
		place := ""
		if at := f.Location; f.Placed() {
			place = fmt.Sprintf("file=%s,line=%d,endLine=%d,", property.Replace(inert.Line(at.Path)), max(at.StartLine, 1), max(at.EndLine, 1))
		}
		fmt.Fprintf(&out, "::%s %stitle=%s::%s\n", level, place, property.Replace(voice.Title(f)),
			data.Replace(inert.Commands(voice.Message(f))+"\n"+voice.Standing(f)+": sluice show "+inert.Line(f.ID)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// StepSummary adds the Markdown report to a step's summary file, as far as it fits beside what is there.
func StepSummary(path string, result *run.Result, language i18n.Language) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return writeError(path, err)
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.Write(append(markdownWithin(result, language, markdownBudget-int(info.Size())), '\n'))
	}
	return errors.Join(err, file.Close())
}
