package main

import (
	"github.com/gorilla/mux"
	"github.com/gorilla/sessions"
	"github.com/gorilla/websocket"
	"net/http"
	"os"
	"os/exec"
)

var store = sessions.NewCookieStore([]byte("correct-horse-battery")) // want hard-coded-key
var loaded = sessions.NewCookieStore([]byte(os.Getenv("SESSION_KEY")))

var upgrader = websocket.Upgrader{}

func main() {
	store.Options = &sessions.Options{HttpOnly: false} // want insecure-cookie
	loaded.Options = &sessions.Options{HttpOnly: true}
	r := mux.NewRouter()
	api := r.PathPrefix("/api").Subrouter()
	api.Use(auth)
	api.HandleFunc("/ping/{host}", ping)
}

func auth(next http.Handler) http.Handler { return next }

func ping(w http.ResponseWriter, r *http.Request) { // route ANY /api/ping/{host} auth
	exec.Command("sh", "-c", "ping "+mux.Vars(r)["host"]) // want command-injection
}

func console(w http.ResponseWriter, r *http.Request) {
	conn, _ := upgrader.Upgrade(w, r, nil)
	for {
		_, message, err := conn.ReadMessage()
		if err != nil {
			return
		}
		exec.Command("sh", "-c", string(message)) // want command-injection
	}
}
