package main

import (
	"log"
	"net/http"
	"runtime/debug"
)

func fail(w http.ResponseWriter, r *http.Request) {
	log.Print(string(debug.Stack()))
	http.Error(w, "something went wrong", 500)
	http.Error(w, string(debug.Stack()), 500) // want data-exposure
}
