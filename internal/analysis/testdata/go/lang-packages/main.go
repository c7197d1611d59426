package main

import (
	"example.com/shop/service"
	"example.com/shop/sql-store"
	"net/http"
)

type handler struct{ users service.Users }

func main() {
	h := &handler{users: service.New(store.Open())}
	http.HandleFunc("/users", h.list)
}

func (h *handler) list(w http.ResponseWriter, r *http.Request) { // route ANY /users
	h.users.List(service.Options{Sort: parameter(r, "sort"), Table: "users"})
	h.users.Count(parameter(r, "name"))
}
