library: http-clients
language: go
imports:
  resty: [github.com/go-resty/resty, gopkg.in/resty, resty.dev, github.com/imroc/req]
  retryablehttp: [github.com/hashicorp/go-retryablehttp]
  gorequest: [github.com/parnurzeal/gorequest]
  ctxhttp: [golang.org/x/net/context/ctxhttp]
  colly: [github.com/gocolly/colly]
  chromedp: [github.com/chromedp/chromedp]
  git: [github.com/go-git/go-git, gopkg.in/src-d/go-git]
  getter: [github.com/hashicorp/go-getter]
  rod: [github.com/go-rod/rod]
types:
  resty.Client: ["resty.{New,NewWithClient,C,R,Request}", "resty.Client.{R,NewRequest,Set*,Enable*,Force*}"]
  http.Client: ["retryablehttp.{Client,NewClient}", retryablehttp.NewClient.StandardClient]
  rod.Browser: [rod.New, "rod.Browser.{MustConnect,ControlURL,Timeout,Context,MustIncognito}"]
  rod.Page: [rod.Browser.MustPage]
sinks:
  - call: ["{resty.Client,gorequest.New}.{Get,Post,Put,Patch,Delete,Head,Options}", "resty.Client.Set{Base,Host}URL", "retryablehttp.{Get,Head,Post,PostForm}", "colly.{NewCollector,Collector}.Visit", chromedp.Navigate]
    at: arg0
    rule: ssrf
  - {call: [resty.Client.Execute, retryablehttp.NewRequest], at: arg1, rule: ssrf}
  - {call: [retryablehttp.NewRequestWithContext, "ctxhttp.{Get,Head,Post,PostForm}"], at: arg2, rule: ssrf}
  - {set: git.CloneOptions.URL, rule: ssrf, confidence: medium}
  - {call: "resty.Client.SetOutput{,File}", at: arg0, rule: path-traversal}
  - {call: resty.Client.EnableInsecureSkipVerify, rule: tls-verification-off}
  - {call: [rod.Browser.MustPage, "rod.Page.{,Must}Navigate"], at: arg0, rule: ssrf}
  - {call: "getter.Get{,Any,File}", at: arg1, rule: ssrf}
neutral: ["resty.Client.*"]
