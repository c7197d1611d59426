package cli

import (
	"errors"
	"io"

	"github.com/sluice/sluice/internal/repo"
)

var errTooLong = errors.New("it is too long")

// readText reads what a user pipes in or names, however it was saved. Past limit bytes, it stops with errTooLong.
func readText(in io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if len(data) > limit {
		return "", errTooLong
	}
	if err == nil {
		data, err = repo.Decode(data)
	}
	return string(data), err
}
