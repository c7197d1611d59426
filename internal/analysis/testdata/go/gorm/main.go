package main

import (
	"encoding/json"
	"gorm.io/gorm"
	"net/http"
)

type User struct {
	ID   uint
	Name string
}

var db *gorm.DB

func list(w http.ResponseWriter, r *http.Request) {
	var users []User
	name := r.FormValue("name")
	db.Model(&User{}).Where("name = ?", name).Order(r.FormValue("sort")).Find(&users) // want sql-injection
	db.Where("name = '" + name + "'").Find(&users)                                    // want sql-injection
	db.First(&users, r.FormValue("id"))                                               // want sql-injection
	db.Transaction(func(tx *gorm.DB) error {
		return tx.Exec("DELETE FROM users WHERE name = '" + name + "'").Error // want sql-injection
	})

	db.Where("name = ?", name).Find(&users)
	db.Where(&User{Name: name}).Find(&users)
	db.Where(map[string]any{"name": name}).Find(&users)
	db.First(&users, "name = ?", name)

	var example User
	json.NewDecoder(r.Body).Decode(&example)
	db.Where(&example).Find(&users)
	db.Delete(&User{}, example.ID)
}
