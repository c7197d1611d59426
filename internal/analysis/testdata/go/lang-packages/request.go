package main

import (
	"net/http"
)

func parameter(r *http.Request, name string) string { return r.URL.Query().Get(name) }
