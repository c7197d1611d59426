library: Java HTTP clients
language: java

types:
  java.net.URI: ["java.net.URI.{create,resolve,normalize}", java.net.URL.toURI]
  java.net.URL: java.net.URI.toURL
  java.net.InetAddress: java.net.InetAddress.getByName
  java.net.http.HttpRequest.Builder: [java.net.http.HttpRequest.newBuilder, "java.net.http.HttpRequest.Builder.*"]
  okhttp3.Request.Builder: "okhttp3.Request.Builder.*"
  okhttp3.HttpUrl: "okhttp3.HttpUrl.{parse,get}"
  org.springframework.web.client.RestOperations: [org.springframework.web.client.RestTemplate, org.springframework.boot.web.client.RestTemplateBuilder.build]
  org.springframework.web.client.RestClient:
    - "org.springframework.web.{client.RestClient.Builder,reactive.function.client.WebClient,reactive.function.client.WebClient.Builder}"
    - "org.springframework.web.client.RestClient.{create,builder,build,mutate,baseUrl,default*,get,post,put,patch,delete,head,method}"
  org.springframework.web.util.UriComponentsBuilder: "org.springframework.web.util.UriComponentsBuilder.*"
  okhttp3.HttpUrl.Builder: [okhttp3.HttpUrl.newBuilder, "okhttp3.HttpUrl.Builder.*"]
  org.apache.http.client.utils.URIBuilder: [org.apache.hc.core5.net.URIBuilder, "org.apache.http.client.utils.URIBuilder.{set,add,append}*"]
  org.eclipse.jgit.api.CloneCommand: ["org.eclipse.jgit.api.Git.{clone,lsRemote}Repository", "org.eclipse.jgit.api.CloneCommand.set*"]
  org.openqa.selenium.WebDriver: ["org.openqa.selenium.{chrome.Chrome,firefox.Firefox,remote.RemoteWeb}Driver", org.openqa.selenium.WebDriver.navigate]

builtins:
  - {call: "java.net.{URL,URI,URI.create}", does: text, with: arg0, unless: {at: arg1}}
  - {call: java.net.URL, does: url-resolve, with: [arg0, arg1], when: {at: arg1}, unless: {at: arg2}}
  - {call: java.net.URI.resolve, does: url-resolve}

flows:
  - {call: "java.net.{URL,URI}", from: arg1, when: {at: arg2}}
  - {call: java.net.URI, from: arg2, when: {at: arg6}}
  - {call: "java.net.{URL,URI}", from: arg2.., when: {at: arg2}, clears: [ssrf, open-redirect]}
  - {call: ["java.net.{URL,URI}.getHost", okhttp3.HttpUrl.host, org.springframework.web.util.UriComponentsBuilder.getHost], from: receiver, as: host}
  - {call: "java.net.{URL,URI}.{toURI,toURL,toExternalForm,toASCIIString,normalize}", from: receiver, as: same}
  - {call: "java.net.URI.get{Path,Query,Fragment}", from: receiver, as: decoded}
  - {call: ["okhttp3.HttpUrl.{parse,get}", "org.springframework.web.util.UriComponentsBuilder.from{HttpUrl,UriString,Uri}"], from: arg0, as: same}
  - {call: "org.springframework.web.util.UriComponentsBuilder.{query*,replaceQuery*,path*,fragment,scheme,port,build*,encode,expand,toUri*}", from: receiver, as: same}
  - {call: org.springframework.web.util.UriComponentsBuilder.host}
  - {call: "java.net.InetAddress.get{,All}ByName", from: arg0, as: same}
  - {call: [java.net.InetSocketAddress, "org.apache.{http.client.utils,hc.core5.net}.URIBuilder"], from: arg0, as: same}
  - {call: ["okhttp3.HttpUrl.{newBuilder,Builder.{add*,set*,port,scheme,build}}", "org.apache.http.client.utils.URIBuilder.{add*,append*,setP*,setScheme,setFragment,setCustomQuery,build}"], from: receiver, as: same}
  - {call: [okhttp3.HttpUrl.Builder.host, org.apache.http.client.utils.URIBuilder.setHost], from: arg0}
  - {call: org.springframework.http.RequestEntity, from: last}
  - {call: org.jsoup.Jsoup.parse, from: arg0, unless: {at: arg0, isa: java.net.URL}}

guards:
  - {call: "{java.net.InetAddress,*}.is{SiteLocal,Loopback}Address", at: receiver, clears: ssrf, accepts: false}

sinks:
  - {call: "java.net.URL.{openConnection,openStream,getContent}", at: receiver, rule: ssrf}
  - rule: ssrf
    at: arg0
    call:
      - "java.net.http.HttpRequest.{newBuilder,Builder.uri}"
      - "java.net.Socket{,.connect}"
      - okhttp3.Request.Builder.url
      - retrofit2.Retrofit.Builder.baseUrl
      - "org.apache.{http.client.methods,hc.client5.http.classic.methods}.Http{Get,Post,Put,Patch,Delete,Head,Options}{,.setURI,.setUri}"
      - "org.apache.{http.client,hc.client5.http}.fluent.Request.{Get,Post,Put,Delete,get,post,put,delete}"
      - "org.apache.{http.client.methods.RequestBuilder,hc.core5.http.io.support.ClassicRequestBuilder}.{get,post,put,delete,setUri}"
      - "org.apache.commons.httpclient.methods.{Get,Post,Put,Delete,Head}Method"
      - "org.springframework.web.client.RestOperations.{*ForObject,*ForEntity,*ForLocation,exchange,execute,put,delete,headForHeaders}"
      - "org.springframework.web.client.RestClient.{create,baseUrl,uri}"
      - "org.springframework.http.RequestEntity.{get,post,put,patch,delete}"
      - "org.eclipse.jetty.client.HttpClient.{GET,POST,newRequest}"
      - "{kong.unirest,kong.unirest.core,com.mashape.unirest.http}.Unirest.{get,post,put,patch,delete}"
      - "cn.hutool.http.{HttpUtil.{get,post,createGet,createPost,download*},HttpRequest.{get,post,put,delete,of}}"
      - "org.asynchttpclient.AsyncHttpClient.prepare{Get,Post,Put,Delete}"
      - org.jsoup.Jsoup.connect
      - "io.vertx.ext.web.client.WebClient.{get,post,put,patch,delete,head}Abs"
      - "{org.eclipse.jgit.api.CloneCommand.setURI,org.openqa.selenium.WebDriver.{get,to},com.microsoft.playwright.Page.navigate}"
  - {call: [javax.imageio.ImageIO.read, org.jsoup.Jsoup.parse, "org.apache.commons.io.{IOUtils.toString,IOUtils.toByteArray,FileUtils.copyURLToFile}"], at: arg0, rule: ssrf, when: {at: arg0, isa: "java.net.{URL,URI}"}}

neutral: ["java.net.{URL,URI}.{getPort,getScheme,getProtocol,isAbsolute}", "{java.net.http.HttpRequest,okhttp3.Request}.Builder.*"]
