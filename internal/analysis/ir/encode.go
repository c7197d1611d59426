package ir

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// The encoding is the slices' own memory, so it suits only the build that wrote it.
// Every element type is free of pointers and aligned to at most four bytes.

// Encode returns the file's bytes, whose length is a multiple of four.
func (f *File) Encode() []byte {
	sections := [][]byte{
		bytesOf([]Header{f.Header}), bytesOf(f.Nodes), bytesOf(f.Lists), bytesOf(f.Funcs), bytesOf(f.Params),
		bytesOf(f.Classes), bytesOf(f.Fields), bytesOf(f.Decls), bytesOf(f.ends), f.text,
	}
	size := 3
	for _, section := range sections {
		size += 4 + len(section)
	}
	data := make([]byte, 0, size)
	for _, section := range sections {
		data = append(binary.NativeEndian.AppendUint32(data, uint32(len(section))), section...)
	}
	return data[:size&^3]
}

// Decode returns a file that shares memory with data, which must be the intact
// result of Encode and start at a multiple of four.
func Decode(path string, data []byte) *File {
	return &File{
		Path: path, Header: take[Header](&data)[0], Nodes: take[Node](&data), Lists: take[Ref](&data),
		Funcs: take[Func](&data), Params: take[Param](&data), Classes: take[Class](&data),
		Fields: take[Field](&data), Decls: take[Field](&data), ends: take[uint32](&data), text: take[byte](&data),
	}
}

func take[T any](data *[]byte) []T {
	size := binary.NativeEndian.Uint32(*data)
	section := slices.Clip((*data)[4 : 4+size])
	*data = (*data)[4+size:]
	if size == 0 {
		return nil
	}
	var value T
	return unsafe.Slice((*T)(unsafe.Pointer(&section[0])), uintptr(size)/unsafe.Sizeof(value))
}

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
