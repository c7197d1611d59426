<?php
function store($password) { return md5($password); } // want weak-hash
function cacheKey($url) { return md5($url); }
function resetToken() { return mt_rand(); } // want weak-random
function seal($text, $key) { return openssl_encrypt($text, 'aes-128-ecb', $key); } // want weak-cipher
function mac($text) { return hash_hmac('sha256', $text, 'written in the source'); } // want hard-coded-key
