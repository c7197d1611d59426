library: crypto
language: javascript
imports:
  CryptoJS: [crypto-js]
  jwt: [jsonwebtoken, jwt-simple]
  weakHash: [md5, sha1, js-md5, blueimp-md5, crypto-js/md5, crypto-js/sha1]
types:
  crypto.Hash: ["crypto.create{Hash,Hmac}", crypto.Hash.update]
neutral: ["crypto.Hash.*", "crypto.{random*,pbkdf2*,scrypt*,timingSafeEqual}", "{bcrypt,bcryptjs,argon2}.*", "CryptoJS.{SHA*,Hmac*}", "uuid.v*"]
sinks:
  - {call: ["{bcrypt,bcryptjs}.hash{,Sync}", argon2.hash], at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: "crypto.{createHash,hash}", rule: weak-hash, form: secret-prefix, when: {at: arg0, is: [sha256, sha512]}}
  - {call: "crypto.{createHash,hash}", rule: weak-hash, when: {at: arg0, matches: "(?i)^(md[245]|sha-?1|ripemd)$"}}
  - {call: [weakHash, "CryptoJS.{MD5,SHA1}"], rule: weak-hash}
  - {call: "crypto.create{Cipher,Decipher}iv", rule: weak-cipher, when: {at: arg0, matches: "(?i)^(des|rc[24]|bf|blowfish|cast)|ecb"}}
  - {call: ["crypto.create{Cipher,Decipher}", "CryptoJS.{DES,TripleDES,RC4,Rabbit}.{encrypt,decrypt}"], rule: weak-cipher}
  - {call: "CryptoJS.AES.{encrypt,decrypt}", rule: weak-cipher, when: {at: arg2.mode, isa: CryptoJS.mode.ECB}}
  - {call: crypto.pseudoRandomBytes, rule: weak-random}
  - {call: ["crypto.create{Hmac,Cipher,Decipher,Cipheriv,Decipheriv}", "jwt.{sign,verify,encode}", "CryptoJS.{AES,DES,TripleDES}.{encrypt,decrypt}", "CryptoJS.Hmac*"], at: arg1, rule: hard-coded-key, when: {at: arg1, literal: true}, unless: {at: arg1, matches: "PUBLIC KEY|CERTIFICATE"}}
  - {call: ["express-jwt{,.expressjwt}", koa-jwt, passport-jwt.Strategy], at: &secret [arg0.secret, arg0.secretOrKey], rule: hard-coded-key, when: {at: *secret, literal: true}, unless: {at: *secret, matches: "PUBLIC KEY|CERTIFICATE"}}
  - {call: jwt.verify, rule: jwt-verification-off, when: {at: [arg2.algorithms.0, arg2.algorithms.1, arg2.algorithms.2], is: none}}
  - {call: jwt.decode, rule: jwt-verification-off, when: {at: arg2, is: true}}
  # Reading a token without checking it is often harmless, as when it was checked before.
  - {call: [jwt.decode, jose.decodeJwt], rule: jwt-verification-off, confidence: low, when: {at: arg0, tainted: true}, unless: {at: arg2}}
flows:
  - {call: [jwt.decode, jose.decodeJwt], from: arg0, as: parsed}
