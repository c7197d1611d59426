library: crypto
language: python
types:
  Crypto: [Cryptodome]
  random: [random.Random, numpy.random]
  jwt: [jose.jwt]
  cryptography.hazmat.primitives.ciphers.algorithms: [cryptography.hazmat.decrepit.ciphers.algorithms]
neutral: ["hashlib.*", "hmac.{new,digest}", "bcrypt.*", "random.SystemRandom.*", "uuid.uuid*", "jwt.encode"]
sinks:
  - {call: ["passlib.hash.*.{hash,encrypt}", "{werkzeug.security,flask_bcrypt.Bcrypt}.generate_password_hash", bcrypt.hashpw, django.contrib.auth.hashers.make_password, "*.set_password"], at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: "hashlib.sha{256,512}", rule: weak-hash, form: secret-prefix}
  - {call: "hashlib.{md5,sha1}", rule: weak-hash, unless: &harmless {at: "kw:usedforsecurity", is: false}}
  - {call: hashlib.new, rule: weak-hash, when: {at: [arg0, "kw:name"], matches: '(?i)^(md[245]|sha-?1?)$'}, unless: *harmless}
  - {call: "{Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1}.new,cryptography.hazmat.primitives.hashes.MD5,md5.new}", rule: weak-hash}
  - {call: cryptography.hazmat.primitives.hashes.Hash, rule: weak-hash, when: {at: arg0, isa: cryptography.hazmat.primitives.hashes.SHA1}}
  - {call: "random.{random,randbytes,getrandbits,choice,choices,sample,gauss,*variate}", rule: weak-random}
  # A small range is a delay or an index, unless it is one digit of a code.
  - {call: "random.{randint,randrange,uniform}", rule: weak-random, unless: {at: last, matches: '^([1-8]|1[1-9]|[2-9]\d|1\d\d|[3-6]00)$'}}
  - {call: "{Crypto.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,XOR}.new,cryptography.hazmat.primitives.ciphers.{algorithms.{TripleDES,ARC4,RC2,Blowfish,IDEA,CAST5},modes.ECB}}", rule: weak-cipher}
  - {call: Crypto.Cipher.AES.new, rule: weak-cipher, when: {at: [arg1, "kw:mode"], isa: Crypto.Cipher.AES.MODE_ECB}}
  - call: "{Crypto.Cipher.{AES,DES,DES3,ChaCha20}.new,cryptography.{fernet.Fernet,hazmat.primitives.ciphers.{algorithms.AES,aead.*}},hmac.new,itsdangerous.*{Serializer,Signer}}"
    at: &key [arg0, "kw:key", "kw:secret_key"]
    rule: hard-coded-key
    when: {at: *key, literal: true}
  - {call: "jwt.{encode,decode}", at: &secret [arg1, "kw:key"], rule: hard-coded-key, when: {at: *secret, literal: true}, unless: {at: *secret, matches: PUBLIC KEY}}
  - {call: jwt.decode, rule: jwt-verification-off, when: {at: ["kw:verify", "kw:options.verify_signature"], is: false}}
  - {call: jwt.decode, rule: jwt-verification-off, when: {at: "kw:algorithms.*", is: none}}
