library: crypto
language: php
neutral: ["{hash,hash_{hmac,file,pbkdf2},md5,sha1,md5_file,sha1_file,crc32,crypt,password_*,openssl_{encrypt,sign,verify,digest},random_{int,bytes},rand,mt_rand,uniqid}", 'Firebase\JWT\JWT.{encode,decode}']
sinks:
  - {call: password_hash, at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: hash, rule: weak-hash, form: secret-prefix, when: {at: arg0, is: [sha256, sha512]}}
  - {call: "{md5,sha1}", rule: weak-hash}
  - {call: hash, rule: weak-hash, when: {at: arg0, is: [md2, md4, md5, sha1]}}
  - {call: "{uniqid,lcg_value,str_shuffle}", rule: weak-random}
  # A small range is a delay or an index, unless it is one digit of a code.
  - {call: "{rand,mt_rand}", rule: weak-random, unless: {at: arg1, matches: '^([1-8]|1[1-9]|[2-9]\d|1\d\d|[3-6]00)$'}}
  - {call: "openssl_{en,de}crypt", rule: weak-cipher, when: {at: arg1, matches: '(?i)^(des|rc[24]|bf|cast5)|ecb'}}
  - {call: "mcrypt_{en,de}crypt", rule: weak-cipher, when: {at: [arg0, arg3], isa: "MCRYPT_{DES,3DES,TRIPLEDES,RC2,ARCFOUR,BLOWFISH,MODE_ECB}"}}
  - {call: "{openssl_{en,de}crypt,hash_hmac}", at: arg2, rule: hard-coded-key, when: {at: arg2, literal: true}}
  - {call: 'Firebase\JWT\JWT.{encode,decode}', at: arg1, rule: hard-coded-key, when: {at: arg1, literal: true}, unless: {at: arg1, matches: PUBLIC KEY}}
  - {call: 'Firebase\JWT\Key', at: arg0, rule: hard-coded-key, when: {at: arg0, literal: true}, unless: {at: arg0, matches: PUBLIC KEY}}
  - {call: 'Firebase\JWT\JWT.decode', rule: jwt-verification-off, when: {at: arg2.*, is: none}}
