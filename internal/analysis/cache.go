package analysis

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"
)

// A cache keeps lowered files between scans, keyed by path, content and the build of Sluice.
// It is spread over a few shards, so that a scan opens few files and an edit rewrites one.
// Literals may be secrets, so each entry is encrypted with a key that only the file's text gives.
// Whatever goes wrong with it only costs time.
type cache struct {
	dir    string
	build  uint64
	shards [32]shard
}

// A shard's file is a checksum and then entries: an id, a length and the encrypted file.
type shard struct {
	once sync.Once

	mu      sync.Mutex
	stored  map[entryID][]byte
	used    []cacheEntry
	changed bool
}

type entryID [16]byte

// A cacheEntry's id and key are the halves of one hash. Only the id is stored.
type cacheEntry struct {
	id   entryID
	key  [16]byte
	data []byte
}

func (c *cache) entry(path string, text []byte) cacheEntry {
	hash := sha256.New()
	hash.Write(fmt.Appendf(nil, "%d %s\x00", c.build, path))
	hash.Write(text)
	sum := hash.Sum(nil)
	return cacheEntry{id: entryID(sum), key: [16]byte(sum[16:])}
}

// crypt encrypts or decrypts in place. A key only ever meets one content, so it needs no nonce.
func (e *cacheEntry) crypt(data []byte) {
	block, _ := aes.NewCipher(e.key[:]) // only a wrong length fails
	cipher.NewCTR(block, make([]byte, aes.BlockSize)).XORKeyStream(data, data)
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
	i := int(xxh3.HashString(path) % uint64(len(c.shards)))
	s, entry := &c.shards[i], c.entry(path, text)
	s.once.Do(func() { s.stored = c.read(i) })
	s.mu.Lock()
	data, cached = s.stored[entry.id]
	delete(s.stored, entry.id) // it can be decrypted only once
	s.mu.Unlock()
	if cached {
		entry.crypt(data)
	} else if data, err = lower(); err != nil {
		return nil, false, err
	}
	entry.data = data
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used, s.changed = append(s.used, entry), s.changed || !cached
	return data, cached, nil
}

func (c *cache) read(i int) map[entryID][]byte {
	data, err := os.ReadFile(c.shardPath(i))
	if err != nil || len(data) < checksumSize || binary.NativeEndian.Uint64(data) != xxh3.HashSeed(data[checksumSize:], c.build) {
		return nil
	}
	stored := map[entryID][]byte{}
	for data = data[checksumSize:]; len(data) > 0; {
		id := entryID(data)
		end := entryHeaderSize + binary.NativeEndian.Uint32(data[16:])
		stored[id], data = data[entryHeaderSize:end], data[end:]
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
			data = append(data, entry.id[:]...)
			data = append(binary.NativeEndian.AppendUint32(data, uint32(len(entry.data))), entry.data...)
			entry.crypt(data[len(data)-len(entry.data):])
		}
		binary.NativeEndian.PutUint64(data, xxh3.HashSeed(data[checksumSize:], c.build))
		// The checksum rejects a torn or interleaved write, so this needs neither a rename nor a sync.
		if os.WriteFile(c.shardPath(i), data, 0o600) != nil {
			return
		}
	}
}
