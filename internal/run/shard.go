package run

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// MaxShards bounds Shard.Count.
const MaxShards = 1000

// A Shard is share number Index of Count, from 1. The zero value is the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads a shard such as "2/5".
func ParseShard(text string) (Shard, error) {
	var s Shard
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index) // what is no number stays 0, which is refused
	s.Count, _ = strconv.Atoi(count)
	if !s.Valid() {
		return Shard{}, fmt.Errorf("expected I/N with I from 1 to N and N at most %d, such as 2/5; got %q", MaxShards, text)
	}
	return s, nil
}

// Valid reports whether s is one of a number of shards.
func (s Shard) Valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MaxShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Holds reports whether the piece of work with this key is the shard's. Exactly one of the shards holds each key.
func (s Shard) Holds(key string) bool {
	return s.Count == 0 || int(crc32.ChecksumIEEE([]byte(key))%uint32(s.Count)) == s.Index-1
}
