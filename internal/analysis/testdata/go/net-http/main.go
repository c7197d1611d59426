package main

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/smtp"
	"net/url"
	"os/exec"
)

func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("/greet", greet)
	mux.HandleFunc("POST /fetch", fetch)
	mux.Handle("/leave", http.HandlerFunc(leave))
	mux.Handle("/files", &files{})
	http.ListenAndServe(":8080", mux)
}

func greet(w http.ResponseWriter, r *http.Request) { // route ANY /greet
	name := r.URL.Query().Get("name")
	fmt.Fprintf(w, "<h1>%s</h1>", name) // want xss
	io.WriteString(w, "<p>"+name)       // want xss
	w.Write([]byte("<p>" + name))       // want xss
	fmt.Fprintf(w, "<h1>%s</h1>", html.EscapeString(name))
	http.Error(w, name, http.StatusBadRequest)
}

func plain(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain")
	w.Write([]byte(r.FormValue("name")))
	fmt.Fprintln(w, r.FormValue("name"))
}

func sniffed(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "Rule %s was saved.", r.FormValue("name"))
}

func page(w http.ResponseWriter, r *http.Request) {
	io.WriteString(w, "<html>")
	fmt.Fprintf(w, "Rule %s was saved.", r.FormValue("name")) // want xss
}

func declared(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	w.Write([]byte("Hello " + r.FormValue("name"))) // want xss
}

func fetch(w http.ResponseWriter, r *http.Request) { // route POST /fetch
	target := r.FormValue("url")
	http.Get(target)                                            // want ssrf
	http.NewRequestWithContext(r.Context(), "GET", target, nil) // want ssrf
	client := &http.Client{}
	client.Post("https://"+target+"/hook", "text/plain", nil) // want ssrf
	http.Get("https://api.example.com/search?q=" + url.QueryEscape(target))

	built := url.URL{Scheme: "https", Host: target}
	http.Get(built.String()) // want ssrf
	fixed := url.URL{Scheme: "https", Host: "api.example.com", Path: target}
	http.Get(fixed.String())

	parsed, err := url.Parse(target)
	if err != nil {
		return
	}
	http.Get(parsed.String()) // want ssrf
	if parsed.Hostname() != "api.example.com" {
		return
	}
	http.Get(target)
	http.Get(parsed.String())
}

func leave(w http.ResponseWriter, r *http.Request) { // route ANY /leave
	next := r.FormValue("next")
	http.Redirect(w, r, next, http.StatusFound) // want open-redirect
	w.Header().Set("Location", next)            // want open-redirect
	http.Redirect(w, r, "/login?next="+next, http.StatusFound)
	http.Redirect(w, r, "https://"+r.Host+r.URL.String(), http.StatusFound)
}

type files struct{}

func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) { // route ANY /files
	http.ServeFile(w, r, "/srv/"+r.FormValue("name")) // want path-traversal
	http.Dir("/srv").Open(r.FormValue("name"))
}

func upload(w http.ResponseWriter, r *http.Request) {
	_, header, _ := r.FormFile("image")
	exec.Command("sh", "-c", "convert "+header.Filename) // want command-injection
	cookie, _ := r.Cookie("theme")
	exec.Command("sh", "-c", "theme "+cookie.Value) // want command-injection
}

func mail(w http.ResponseWriter, r *http.Request) {
	smtp.SendMail("mail:25", nil, "shop", nil, []byte("Subject: "+r.FormValue("s")+"\r\n\r\nHello")) // want header-injection
	smtp.SendMail("mail:25", nil, "shop", nil, []byte("Subject: Hello\r\n\r\n"+r.FormValue("s")))
}

func login(w http.ResponseWriter, id string) {
	http.SetCookie(w, &http.Cookie{Name: "session", Value: id}) // want insecure-cookie
	http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true, Secure: true})
	http.SetCookie(w, &http.Cookie{Name: "session", Value: "", MaxAge: -1})
	http.SetCookie(w, &http.Cookie{Name: "theme", Value: id})
}

func cors(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	w.Header().Set("Access-Control-Allow-Credentials", "true") // want cors-credentials
}

func fixedOrigin(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "https://shop.example.com")
	w.Header().Set("Access-Control-Allow-Credentials", "true")
}
