library: Java cryptography
language: java

types:
  java.util.concurrent.ThreadLocalRandom: [java.util.SplittableRandom, java.util.concurrent.ThreadLocalRandom.current]
  java.security.SecureRandom: "java.security.SecureRandom.getInstance{,Strong}"
  java.security.MessageDigest: java.security.MessageDigest.getInstance
  javax.crypto.Mac: javax.crypto.Mac.getInstance
  io.jsonwebtoken.JwtParser: ["io.jsonwebtoken.Jwts.parser{,Builder}", "io.jsonwebtoken.JwtParser.{set*,verifyWith,require*,build}"]
  io.jsonwebtoken.JwtBuilder: [io.jsonwebtoken.Jwts.builder, "io.jsonwebtoken.JwtBuilder.*"]

tags:
  - {call: java.util.Random, on: return, tag: predictable}

flows:
  - {call: "javax.crypto.Cipher.{doFinal,update}", from: arg0, as: decoded}

sinks:
  - {call: java.security.MessageDigest.getInstance, rule: weak-hash, form: secret-prefix, when: {at: arg0, is: [SHA-256, SHA-512]}}
  - {call: "javax.crypto.{Cipher,KeyGenerator}.getInstance", at: arg0, rule: weak-cipher, when: {at: arg0, matches: '(?i)^(DES|DESede|TripleDES|RC2|RC4|ARCFOUR|Blowfish|PBEWithMD5AndDES)(/|$)'}}
  # With no mode, AES runs in ECB.
  - {call: javax.crypto.Cipher.getInstance, at: arg0, rule: weak-cipher, when: {at: arg0, matches: '(?i)^AES(_\d+)?(/ECB/|$)'}}
  - {call: javax.crypto.NullCipher, rule: weak-cipher}
  - {call: java.security.MessageDigest.getInstance, at: arg0, rule: weak-hash, when: {at: arg0, is: [MD2, MD4, MD5, SHA, SHA1, SHA-1]}}
  - rule: weak-hash
    call:
      - "org.apache.commons.codec.digest.DigestUtils.{md2,md5,sha,sha1}{,Hex}"
      - "com.google.common.hash.Hashing.{md5,sha1}"
      - "cn.hutool.crypto.{SecureUtil,digest.DigestUtil}.{md5,sha1}*"
  # A variable of type Random may hold a SecureRandom.
  - {call: &draws "java.util.Random.{next*,ints,longs,doubles}", rule: weak-random, when: &predictable {at: receiver, tagged: predictable}}
  - {call: *draws, rule: weak-random, unless: *predictable, confidence: low}
  - rule: weak-random
    call:
      - "java.util.concurrent.ThreadLocalRandom.{next*,ints,longs,doubles}"
      - "java.lang.{Math,StrictMath}.random"
      - "org.apache.commons.lang{,3}.{RandomStringUtils.random*,RandomUtils.next*}"
  - rule: hard-coded-key
    at: arg0
    when: {at: arg0, literal: true}
    call:
      - "javax.crypto.spec.{SecretKey,DESKey,DESedeKey,PBEKey}Spec"
      - "com.auth0.jwt.algorithms.Algorithm.HMAC{256,384,512}"
      - "io.jsonwebtoken.{JwtParser.setSigningKey,security.Keys.hmacShaKeyFor}"
      - "com.nimbusds.jose.crypto.MAC{Signer,Verifier}"
  - {call: io.jsonwebtoken.JwtBuilder.signWith, at: arg1, rule: hard-coded-key, when: {at: arg1, literal: true}}
  - {call: ["io.jsonwebtoken.JwtParser.{parseClaimsJwt,parsePlaintextJwt,parseUnsecured*}", com.auth0.jwt.algorithms.Algorithm.none], rule: jwt-verification-off}
  # Code often reads a claim first, to choose the key that it then verifies with.
  - {call: [com.auth0.jwt.JWT.decode, io.jsonwebtoken.JwtParser.parse], rule: jwt-verification-off, confidence: low}
  - {call: &verifiers "*.{setHostnameVerifier,setDefaultHostnameVerifier,setSSLHostnameVerifier,hostnameVerifier}", rule: tls-verification-off, when: {at: arg0, returns: true}}
  - {call: &connections "javax.net.ssl.HttpsURLConnection.set{,Default}HostnameVerifier", rule: tls-verification-off, when: {at: arg0, returns: true}}
  - call: [*verifiers, *connections, "org.apache.{http.conn.ssl,hc.client5.http.ssl}.SSLConnectionSocketFactory", "*.{loadTrustMaterial,trustManager}"]
    rule: tls-verification-off
    when:
      at: args
      isa:
        - "org.apache.{http.conn.ssl,hc.client5.http.ssl}.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy}{,.INSTANCE}"
        - "org.apache.http.conn.ssl.SSL{,Connection}SocketFactory.ALLOW_ALL_HOSTNAME_VERIFIER"
        - io.netty.handler.ssl.util.InsecureTrustManagerFactory.INSTANCE
  - {call: "*.loadTrustMaterial", rule: tls-verification-off, when: {at: last, returns: true}}
  - {call: "javax.net.ssl.SSLContext{,.getInstance}.init", rule: tls-verification-off, when: {at: "arg1.*.checkServerTrusted", returns: null}}

neutral:
  - "java.security.{SecureRandom.next*,MessageDigest.digest,MessageDigest.update,MessageDigest.isEqual}"
  - "{javax.crypto.Mac.doFinal,org.apache.commons.codec.digest.DigestUtils.*}"
  - "io.jsonwebtoken.{JwtParser.parse*,JwtBuilder.*}"
