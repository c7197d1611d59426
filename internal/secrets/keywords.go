package secrets

import (
	"bytes"
	"encoding/binary"
	"strings"
	"sync"
)

// A detector examines the text around a keyword that starts at the offset at.
// It returns the offset before which it need not be called again.
type detector func(s *scanner, at int) (resume int)

type keyword struct {
	word     []byte
	anyCase  bool
	detector uint8 // an index into keywordIndex.detectors
}

// A keywordIndex finds keywords by a hash of their first three bytes. Unlike the steps of an
// automaton, the look-ups do not wait for each other, so the processor overlaps them.
type keywordIndex struct {
	slots     [1 << hashBits]uint8 // an index into buckets, or 0 for none
	buckets   [][]keyword
	detectors []detector
}

const (
	hashBits     = 15  // few collisions, and the table still fits the first-level cache
	maxDetectors = 256 // what a uint8 can index
)

var keywords = sync.OnceValue(func() *keywordIndex {
	x := &keywordIndex{buckets: make([][]keyword, 1)}
	x.add((*scanner).assignment, true, "pass", "pwd", "_pw", "rootpw", "bindpw", "secret", "token", "key", "auth", "credential")
	x.add((*scanner).bearer, false, "Bearer ", "Basic ")
	x.add((*scanner).sqlPassword, true, "fied by ")
	x.add((*scanner).url, false, "://", `:\/\/`)
	x.add((*scanner).mysqlAddress, false, "@tcp(")
	x.add((*scanner).oracleAddress, false, ":thin:")
	x.add((*scanner).curlUser, false, "curl ")
	x.add((*scanner).jwt, false, "eyJ")
	x.add((*scanner).privateKey, false, " KEY-----", " KEY BLOCK-----", " KEY ----")
	x.add((*scanner).encodedPrivateKey, false, "LS0tLS1CRUdJTi")
	x.add((*scanner).puttyKey, false, "-Lines: ")
	x.add((*scanner).passwordHash, false, ":$1$", ":$2", ":$5$", ":$6$", ":$y$", ":$apr1$", ":$argon2", ":{SHA}")
	for _, v := range vendors() {
		x.add(v.detector(), false, strings.Fields(v.keywords)...)
	}
	return x
})

func (x *keywordIndex) add(d detector, anyCase bool, words ...string) {
	for _, word := range words {
		slot := &x.slots[hash(binary.LittleEndian.Uint32([]byte(word+" ")))]
		if *slot == 0 {
			*slot = uint8(len(x.buckets))
			x.buckets = append(x.buckets, nil)
		}
		x.buckets[*slot] = append(x.buckets[*slot], keyword{[]byte(word), anyCase, uint8(len(x.detectors))})
	}
	x.detectors = append(x.detectors, d)
}

// hash mixes the low three bytes of gram, ignoring letter case.
func hash(gram uint32) uint32 {
	const multiplier = 0x9E3779B1 << 8 & (1<<32 - 1) // the shift drops the fourth byte
	return (gram | 0x202020) * multiplier >> (32 - hashBits)
}

func (x *keywordIndex) run(s *scanner) {
	var resume [maxDetectors]int
	for at := x.next(s.text, 0); at >= 0; at = x.next(s.text, at+1) {
		rest := s.text[at:]
		for _, k := range x.buckets[x.slots[hash(binary.LittleEndian.Uint32(rest))]] {
			if at < resume[k.detector] || len(rest) < len(k.word) {
				continue
			}
			if head := rest[:len(k.word)]; bytes.Equal(head, k.word) || k.anyCase && bytes.EqualFold(head, k.word) {
				resume[k.detector] = x.detectors[k.detector](s, at)
			}
		}
	}
}

// next returns the first offset from at on where a keyword may start, or -1.
func (x *keywordIndex) next(text []byte, at int) int {
	for ; at+8 <= len(text); at += 6 {
		w := binary.LittleEndian.Uint64(text[at : at+8])
		if x.slots[hash(uint32(w))]|x.slots[hash(uint32(w>>8))]|x.slots[hash(uint32(w>>16))]|
			x.slots[hash(uint32(w>>24))]|x.slots[hash(uint32(w>>32))]|x.slots[hash(uint32(w>>40))] != 0 {
			break
		}
	}
	for ; at+4 <= len(text); at++ {
		if x.slots[hash(binary.LittleEndian.Uint32(text[at:]))] != 0 {
			return at
		}
	}
	return -1
}
