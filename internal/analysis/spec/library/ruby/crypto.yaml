library: crypto
language: ruby
types:
  Digest: [OpenSSL.Digest]
neutral: ["{Digest.*.*,OpenSSL.HMAC.*,BCrypt.*.*,JWT.encode}"]
sinks:
  - {call: BCrypt.Password.create, at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: "Digest.SHA{256,512}.{hexdigest,digest,base64digest}", rule: weak-hash, form: secret-prefix}
  - {call: "Digest.{MD4,MD5,SHA1}{,.hexdigest,.digest,.base64digest}", rule: weak-hash}
  - {call: "OpenSSL.Digest.{hexdigest,digest}", rule: weak-hash, when: {at: arg0, matches: '(?i)^(md[245]|sha-?1)$'}}
  - {call: "OpenSSL.Cipher{,.Cipher}", rule: weak-cipher, when: {at: arg0, matches: '(?i)^(des|rc[24]|bf|blowfish|cast|idea)|ecb'}}
  - {call: "OpenSSL.Cipher.{DES,RC2,RC4,BF}", rule: weak-cipher}
  - {call: "{rand,Kernel.rand,Random.{rand,bytes,hex}}", rule: weak-random, unless: {at: arg0, matches: '^([1-9]|1[1-9]|[2-9]\d|1\d\d)$'}}
  - {set: "OpenSSL.Cipher{,.Cipher,.AES*}.key", rule: hard-coded-key, when: {at: value, literal: true}}
  - {call: "{OpenSSL.HMAC.{hexdigest,digest,base64digest},JWT.{encode,decode}}", at: arg1, rule: hard-coded-key, when: {at: arg1, literal: true}, unless: {at: arg1, matches: PUBLIC KEY}}
  - {call: "ActiveSupport.Message{Encryptor,Verifier}", at: arg0, rule: hard-coded-key, when: {at: arg0, literal: true}}
  - {set: "*.{,ENCRYPTION_,CIPHER_,AES_,HMAC_,SIGNING_}KEY", rule: hard-coded-key, when: [{at: value, literal: true}, {at: value, matches: '^[A-Za-z0-9+/=]{16,}$'}, {at: value, matches: '\d'}]}
  - {call: JWT.decode, rule: jwt-verification-off, when: {at: arg2, is: false}}
  - {call: JWT.decode, rule: jwt-verification-off, when: {at: ["kw:algorithm", arg3.algorithm], is: none}}
