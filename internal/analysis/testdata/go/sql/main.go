package main

import (
	"database/sql"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"net/http"
	"os"
)

type Querier interface {
	QueryContext(ctx any, query string, args ...any) (*sql.Rows, error)
}

type Store struct {
	db   *sql.DB
	x    *sqlx.DB
	pool *pgxpool.Pool
	any  Querier
}

func (s *Store) search(w http.ResponseWriter, r *http.Request) {
	name, ctx := r.FormValue("name"), r.Context()
	query := "SELECT * FROM users WHERE name = '" + name + "'"
	s.db.QueryContext(ctx, query) // want sql-injection
	tx, _ := s.db.Begin()
	tx.Exec(query) // want sql-injection
	var users []string
	s.x.Select(&users, s.x.Rebind(query)) // want sql-injection
	s.pool.Query(ctx, query)              // want sql-injection
	s.any.QueryContext(ctx, query)        // want sql-injection

	s.db.QueryContext(ctx, "SELECT * FROM users WHERE name = $1", name)
	s.x.Get(&users, "SELECT * FROM users WHERE name = $1", name)
	s.pool.Exec(ctx, "DROP TABLE "+pq.QuoteIdentifier(name))

	var avatar string
	s.db.QueryRow("SELECT avatar FROM users WHERE name = $1", name).Scan(&avatar)
	os.Open(avatar)
}
