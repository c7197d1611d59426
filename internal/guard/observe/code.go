package observe

import (
	"encoding/base64"
	"encoding/hex"
	"path"
	"strings"

	"github.com/sluice/sluice/internal/guard/effect"
	"github.com/sluice/sluice/internal/guard/place"
)

// Execute records that data is run as code, if its origin makes that an event. It returns false if there is no text to read.
func (o *Observer) Execute(code Data) bool {
	switch {
	case code.Host != "":
		host := effect.Host(code.Host)
		// The maker's name comes before the top-level domain, or after a host that many share.
		if labels := strings.Split(code.Host, "."); strings.Contains(code.Host, "/") {
			host.Hints = []string{path.Base(code.Host)}
		} else if len(labels) > 1 {
			host.Hints = labels[len(labels)-2 : len(labels)-1]
		}
		e := o.Add(effect.DownloadRun, "runs code from "+code.Host, host)
		if code.Local { // it was saved first, and could be looked at
			e.Weigh(effect.Risky)
		}
	case code.Oversize:
		o.Add(effect.Unchecked, "runs a script that the agent wrote, and that is too long to check")
	case code.Decoded && !code.Known():
		o.Add(effect.HiddenRun, "runs encoded text that cannot be read beforehand").Weigh(effect.Serious)
	}
	return strings.TrimSpace(code.Text) != place.Unknown
}

// Base64 decodes data.
func Base64(encoded Data) Data {
	return decode(encoded, func(text string) ([]byte, error) {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	})
}

// Hex decodes data.
func Hex(encoded Data) Data { return decode(encoded, hex.DecodeString) }

func decode(encoded Data, decoder func(string) ([]byte, error)) Data {
	encoded.Decoded = true
	text, err := decoder(strings.Join(strings.Fields(encoded.Text), ""))
	if err != nil {
		return Derived(encoded)
	}
	return encoded.With(string(text))
}
