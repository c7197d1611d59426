package sarif

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	hashWindow = 100
	hashBase   = 37
	endOfFile  = 0xffff
)

// LineHashes returns GitHub's primaryLocationLineHash for each line of a file;
// index 0 is line 1. A hash covers the 100 UTF-16 units from the line's start,
// not counting spaces and tabs, and ends in its count so far in the file.
func LineHashes(text []byte) []string {
	units, starts := significantUnits(text)

	outgoing := uint64(1)
	for range hashWindow {
		outgoing *= hashBase
	}
	var hash uint64
	for _, unit := range units[:hashWindow] {
		hash = hash*hashBase + uint64(unit)
	}

	hashes := make([]string, len(starts))
	seen := make(map[uint64]int64, len(starts))
	var buffer [40]byte
	at := 0
	for line, start := range starts {
		for ; at < start; at++ {
			hash = hash*hashBase + uint64(units[at+hashWindow]) - outgoing*uint64(units[at])
		}
		seen[hash]++
		digits := append(strconv.AppendUint(buffer[:0], hash, 16), ':')
		hashes[line] = string(strconv.AppendInt(digits, seen[hash], 10))
	}
	return hashes
}

// significantUnits returns the units that are hashed, padded to a full window, and where each line starts in them.
func significantUnits(text []byte) (units []uint16, starts []int) {
	units = make([]uint16, 0, len(text)+hashWindow)
	starts = []int{0}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == ' ', c == '\t', c == '\n' && i > 0 && text[i-1] == '\r':
		case c == '\n', c == '\r':
			units = append(units, '\n')
			starts = append(starts, len(units))
		case c < utf8.RuneSelf:
			units = append(units, uint16(c))
		default:
			r, size := utf8.DecodeRune(text[i:])
			units = utf16.AppendRune(units, r)
			i += size - 1
		}
	}
	units = append(units, endOfFile)
	return append(units, make([]uint16, hashWindow-1)...), starts
}
