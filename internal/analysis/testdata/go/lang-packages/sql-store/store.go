package store

import (
	"database/sql"
)

type base struct{ *sql.DB }

type Store struct{ base }

func Open() *Store {
	db, _ := sql.Open("postgres", "")
	return &Store{base{db}}
}
