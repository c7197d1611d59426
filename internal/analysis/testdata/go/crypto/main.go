package main

import (
	"crypto/aes"
	"crypto/des"
	"crypto/md5"
	"crypto/tls"
	"github.com/golang-jwt/jwt/v5"
	"math/rand"
	"os"
)

func hashPassword(password string) [16]byte {
	return md5.Sum([]byte(password)) // want weak-hash
}

func cacheKey(page string) [16]byte {
	return md5.Sum([]byte(page))
}

func resetToken() int {
	return rand.Intn(1000000) // want weak-random
}

func jitter() int { return rand.Intn(100) }

func ciphers(key []byte) {
	des.NewCipher(key)                        // want weak-cipher
	aes.NewCipher([]byte("0123456789abcdef")) // want hard-coded-key
	aes.NewCipher(key)
}

func clients(insecure bool) []*tls.Config {
	return []*tls.Config{
		{InsecureSkipVerify: true}, // want tls-verification-off
		{InsecureSkipVerify: insecure},
	}
}

var signingKey = []byte("correct-horse-battery")

func sign(claims jwt.Claims) {
	token := jwt.NewWithClaims(jwt.SigningMethodHS256, claims)
	token.SignedString(signingKey) // want hard-coded-key
	token.SignedString([]byte(os.Getenv("KEY")))
}
