package store

func (s *Store) Sorted(column string) (err error) {
	_, err = s.Query("SELECT * FROM users ORDER BY " + column) // want sql-injection
	return
}

func (s *Store) All(table string) error {
	_, err := s.Query("SELECT * FROM " + table)
	return err
}

func (s *Store) Named(name string) error {
	_, err := s.Query("SELECT count(*) FROM users WHERE name = $1", name)
	return err
}
