package main

import (
	sq "github.com/Masterminds/squirrel"
	"github.com/uptrace/bun"
	"net/http"
	"xorm.io/xorm"
)

var (
	engine *xorm.Engine
	db     *bun.DB
)

func list(w http.ResponseWriter, r *http.Request) {
	field := r.FormValue("field")
	engine.Table("users").And(field+" like ?", "a%") // want sql-injection
	engine.Table("users").Where("name like ?", field)

	sq.Select("id").From("users").OrderBy(field) // want sql-injection
	sq.Select("id").From("users").Where(sq.Eq{"name": field})

	db.NewSelect().Table("users").OrderExpr(field) // want sql-injection
	db.NewSelect().Table("users").Where("name = ?", field)
}
