library: crypto
language: go
imports:
  md5: [crypto/md5, golang.org/x/crypto/md4]
  sha1: [crypto/sha1]
  sha256: [crypto/sha256, crypto/sha512, crypto/sha3, golang.org/x/crypto/sha3]
  hmac: [crypto/hmac]
  aes: [crypto/aes]
  des: [crypto/des]
  rc4: [crypto/rc4, golang.org/x/crypto/blowfish]
  rsa: [crypto/rsa]
  tls: [crypto/tls]
  subtle: [crypto/subtle]
  bcrypt: [golang.org/x/crypto/bcrypt]
  chacha: [golang.org/x/crypto/chacha20poly1305]
  mathrand: [math/rand, golang.org/x/exp/rand]
  jwt: [github.com/golang-jwt/jwt, github.com/dgrijalva/jwt-go, github.com/form3tech-oss/jwt-go]
  oidc: [github.com/coreos/go-oidc, github.com/coreos/go-oidc/oidc]
types:
  mathrand.Rand: [mathrand.New]
  jwt.Token: ["jwt.New{,WithClaims}"]
  jwt.Parser: [jwt.NewParser]
sinks:
  - {call: bcrypt.GenerateFromPassword, at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: sha256.Sum256, rule: weak-hash, form: secret-prefix}
  - {call: "{md5,sha1}.{New,Sum}", rule: weak-hash}
  - {call: ["des.New{,TripleDES}Cipher", rc4.NewCipher], rule: weak-cipher}
  - {call: rsa.GenerateKey, rule: weak-cipher, when: {at: arg1, is: [512, 768, 1024]}}
  - {call: "mathrand.{,Rand.}{Int*,Uint*,Float*,Read,N}", rule: weak-random}
  - {set: tls.Config.InsecureSkipVerify, rule: tls-verification-off, when: {at: value, is: true}, unless: {at: [receiver.VerifyPeerCertificate, receiver.VerifyConnection]}}
  - {set: oidc.Config.InsecureSkipSignatureCheck, rule: jwt-verification-off, when: {at: value, is: true}}
  - {call: [aes.NewCipher, "chacha.New{,X}", jwt.Token.SignedString], at: arg0, rule: hard-coded-key, when: {at: arg0, literal: true}}
  - {call: hmac.New, at: arg1, rule: hard-coded-key, when: {at: arg1, literal: true}}
  # Reading a token before checking it is common, as when its issuer picks the key.
  - {call: jwt.Parser.ParseUnverified, rule: jwt-verification-off, confidence: medium, when: {at: arg0, tainted: true}}
  - {call: jwt.Token.SignedString, rule: jwt-verification-off, when: {at: arg0, isa: jwt.UnsafeAllowNoneSignatureType}}
neutral: ["{sha256,bcrypt,subtle}.*", hmac.Equal, "jwt.{,Parser.}Parse{,WithClaims}"]
