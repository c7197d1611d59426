<?php
$curl = curl_init();
curl_setopt($curl, CURLOPT_URL, $_GET['url']); // want ssrf
curl_setopt($curl, CURLOPT_URL, 'https://api.example.com/?q=' . $_GET['q']);
curl_setopt($curl, CURLOPT_POSTFIELDS, $_GET['q']);
curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false); // want tls-verification-off
curl_setopt_array($curl, [CURLOPT_URL => $_GET['url']]); // want ssrf
$client = new GuzzleHttp\Client();
$client->request('GET', $_GET['url']); // want ssrf
