package main

import (
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"net/http"
)

func preview(w http.ResponseWriter, r *http.Request) {
	target := r.FormValue("url")
	resty.New().R().SetHeader("Accept", "text/html").Get(target) // want ssrf
	resty.New().R().SetQueryParam("q", target).Get("https://search.example.com/")
	retryablehttp.NewClient().Get(target) // want ssrf
}
