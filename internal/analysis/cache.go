package analysis

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"
)

// A cache keeps lowered files between scans, keyed by path, content and the build of Sluice.
// It is spread over a few shards, so that a scan opens few files and an edit rewrites one.
// Whatever goes wrong with it only costs time.
type cache struct {
	dir    string
	build  uint64
	shards [32]shard
}

// A shard's file is a checksum and then entries: a key, a length and the encoded file.
type shard struct {
	once   sync.Once
	stored map[xxh3.Uint128][]byte

	mu      sync.Mutex
	used    []cacheEntry
	changed bool
}

type cacheEntry struct {
	key  xxh3.Uint128
	data []byte
}

const checksumSize, entryHeaderSize = 8, 20

// openCache returns nil, which caches nothing, if dir is empty.
func openCache(dir string) *cache {
	if dir == "" {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil
	}
	info, err := os.Stat(self)
	if err != nil {
		return nil
	}
	return &cache{dir: dir, build: xxh3.HashString(fmt.Sprint(info.Size(), info.ModTime().UnixNano()))}
}

func (c *cache) shardPath(i int) string { return filepath.Join(c.dir, fmt.Sprintf("ir-%02d", i)) }

// load returns a file's encoding, from the cache or else from lower.
func (c *cache) load(path string, text []byte, lower func() ([]byte, error)) (data []byte, cached bool, err error) {
	if c == nil {
		data, err = lower()
		return data, false, err
	}
	name := xxh3.HashString(path)
	i := int(name % uint64(len(c.shards)))
	s, key := &c.shards[i], xxh3.Hash128Seed(text, name)
	s.once.Do(func() { s.stored = c.read(i) })
	if data, cached = s.stored[key]; !cached {
		if data, err = lower(); err != nil {
			return nil, false, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used, s.changed = append(s.used, cacheEntry{key, data}), s.changed || !cached
	return data, cached, nil
}

func (c *cache) read(i int) map[xxh3.Uint128][]byte {
	data, err := os.ReadFile(c.shardPath(i))
	if err != nil || len(data) < checksumSize || binary.NativeEndian.Uint64(data) != xxh3.HashSeed(data[checksumSize:], c.build) {
		return nil
	}
	stored := map[xxh3.Uint128][]byte{}
	for data = data[checksumSize:]; len(data) > 0; {
		key := xxh3.Uint128{Hi: binary.NativeEndian.Uint64(data), Lo: binary.NativeEndian.Uint64(data[8:])}
		end := entryHeaderSize + binary.NativeEndian.Uint32(data[16:])
		stored[key], data = data[entryHeaderSize:end], data[end:]
	}
	return stored
}

// save rewrites the shards that gained a file. They keep only what this scan used.
func (c *cache) save() {
	if c == nil || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	var data []byte
	for i := range c.shards {
		if !c.shards[i].changed {
			continue
		}
		data = append(data[:0], make([]byte, checksumSize)...)
		for _, entry := range c.shards[i].used {
			data = binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(data, entry.key.Hi), entry.key.Lo)
			data = append(binary.NativeEndian.AppendUint32(data, uint32(len(entry.data))), entry.data...)
		}
		binary.NativeEndian.PutUint64(data, xxh3.HashSeed(data[checksumSize:], c.build))
		// The checksum rejects a torn or interleaved write, so this needs neither a rename nor a sync.
		if os.WriteFile(c.shardPath(i), data, 0o600) != nil {
			return
		}
	}
}
