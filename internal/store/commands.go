package store

import (
	"context"
	"encoding/json"
)

// A Command is a scan or triage as the user typed it, kept so that it can be continued. It holds no credential.
type Command struct {
	// Name is "scan" or "triage", and Folder is the working folder that its paths start from.
	Name, Folder string
	Flags        [][2]string
	Arguments    []string
}

// SaveCommand keeps a command that gave a model work in the repository at root.
func (s *Store) SaveCommand(ctx context.Context, root string, c Command) error {
	data, err := json.Marshal(c)
	if err == nil {
		_, err = s.db.ExecContext(ctx, "INSERT OR REPLACE INTO commands (folder, name, command, root) VALUES (?, ?, ?, ?)", c.Folder, c.Name, data, root)
	}
	return err
}

// CommandIn returns the last command of a name that was typed in a working folder, or nil.
func (s *Store) CommandIn(ctx context.Context, folder, name string) (*Command, error) {
	return s.command(ctx, "folder", folder, name)
}

// CommandFor returns the last command of a name for the repository at root, wherever it was typed, or nil.
func (s *Store) CommandFor(ctx context.Context, root, name string) (*Command, error) {
	return s.command(ctx, "root", root, name)
}

func (s *Store) command(ctx context.Context, column, value, name string) (*Command, error) {
	data, err := s.blob(ctx, "SELECT json_set(CAST(command AS TEXT), '$.Name', name, '$.Folder', folder) FROM commands WHERE "+
		column+" = ? AND name = ? ORDER BY rowid DESC LIMIT 1", value, name)
	if data == nil {
		return nil, err
	}
	var c Command
	return &c, json.Unmarshal(data, &c)
}
