library: http-clients
language: php
types:
  'GuzzleHttp\Client': ['GuzzleHttp\ClientInterface']
  'Symfony\Contracts\HttpClient\HttpClientInterface': ['Symfony\Component\HttpClient\{HttpClient.create,CurlHttpClient,NativeHttpClient}']
  'Illuminate\Support\Facades\Http': [Http, 'Illuminate\Http\Client\PendingRequest', 'Illuminate\Support\Facades\Http.{with*,as*,accept*,timeout,connectTimeout,retry,attach,baseUrl}']
neutral: ["curl_{exec,getinfo,error,errno,setopt}", 'Illuminate\Support\Facades\Http.{with*,as*,accept*,timeout,attach}']
sinks:
  - {call: "{curl_init,get_headers,fsockopen,pfsockopen,stream_socket_client,SoapClient}", at: arg0, rule: ssrf}
  - {call: curl_setopt, at: arg2, rule: ssrf, when: {at: arg1, is: [CURLOPT_URL, CURLOPT_PROXY]}}
  - {call: curl_setopt_array, at: arg1.CURLOPT_URL, rule: ssrf}
  - {call: curl_setopt, rule: tls-verification-off, when: [{at: arg1, is: CURLOPT_SSL_VERIFYPEER}, {at: arg2, is: [false, 0]}]}
  - {call: curl_setopt_array, rule: tls-verification-off, when: {at: arg1.CURLOPT_SSL_VERIFYPEER, is: [false, 0]}}
  - {call: stream_context_create, rule: tls-verification-off, when: {at: arg0.ssl.verify_peer, is: false}}
  - {call: '{GuzzleHttp\Client,Illuminate\Support\Facades\Http}.{get,post,put,patch,delete,head}{,Async}', at: arg0, rule: ssrf}
  - {call: ['GuzzleHttp\{Client.request{,Async},Psr7\Request}', 'Symfony\Contracts\HttpClient\HttpClientInterface.request', 'Illuminate\Support\Facades\Http.send'], at: arg1, rule: ssrf}
  - {call: 'Illuminate\Support\Facades\Http.baseUrl', at: arg0, rule: ssrf}
  - {call: 'GuzzleHttp\Client', at: arg0.base_uri, rule: ssrf}
  - {call: ['GuzzleHttp\Client{,.request,.get,.post}', 'Symfony\Component\HttpClient\HttpClient.create', 'Illuminate\Support\Facades\Http.withOptions'], rule: tls-verification-off, when: {at: [last.verify, last.verify_peer], is: false}}
  - {call: 'Illuminate\Support\Facades\Http.withoutVerifying', rule: tls-verification-off}
constants: {CURLOPT_URL: CURLOPT_URL, CURLOPT_PROXY: CURLOPT_PROXY, CURLOPT_SSL_VERIFYPEER: CURLOPT_SSL_VERIFYPEER}
