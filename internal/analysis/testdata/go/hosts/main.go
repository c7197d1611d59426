package main

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os/exec"
)

func checkPublic(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return err
	}
	ips, err := net.LookupIP(u.Hostname())
	if err != nil {
		return err
	}
	for _, ip := range ips {
		if ip.IsPrivate() || ip.IsLoopback() {
			return errors.New("private address")
		}
	}
	return nil
}

func resolved(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	if err := checkPublic(address); err != nil {
		return
	}
	http.Get(address)
}

func declared(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	u, _ := url.Parse(address)
	found, _ := net.DefaultResolver.LookupIPAddr(r.Context(), u.Hostname())
	for _, one := range found {
		var ip net.IP = one.IP
		if ip.IsPrivate() {
			return
		}
	}
	http.Get(address)
}

func parsed(w http.ResponseWriter, r *http.Request) {
	host := r.FormValue("host")
	if ip, err := netip.ParseAddr(host); err != nil || ip.IsPrivate() || ip.IsLoopback() {
		return
	}
	http.Get("http://" + host + "/status")
}

func asText(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	u, _ := url.Parse(address)
	found, _ := net.LookupHost(u.Hostname())
	for _, one := range found {
		if net.ParseIP(one).IsPrivate() {
			return
		}
	}
	http.Get(address)
}

func untested(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	u, _ := url.Parse(address)
	ips, err := net.LookupIP(u.Hostname())
	if err != nil {
		return
	}
	exec.Command("sh", "-c", "ping "+ips[0].String()).Run()
	http.Get(address) // want ssrf
}

func main() {
	http.HandleFunc("/resolved", resolved)
	http.HandleFunc("/declared", declared)
	http.HandleFunc("/parsed", parsed)
	http.HandleFunc("/text", asText)
	http.HandleFunc("/untested", untested)
}
