library: .NET cryptography
language: csharp

imports:
  Microsoft.IdentityModel.Tokens: [global]
  System.Security.Cryptography: [global]

types:
  System.Security.Cryptography.SymmetricAlgorithm:
    - "System.Security.Cryptography.{Aes,Rijndael,DES,TripleDES,RC2}{,.Create,CryptoServiceProvider,Managed,Cng}"
  System.Security.Cryptography.HashAlgorithm: "System.Security.Cryptography.{MD5,SHA1,SHA256,SHA384,SHA512}{,.Create,CryptoServiceProvider,Managed}"
  System.Random: System.Random.Shared

sinks:
  - {call: "System.Security.Cryptography.{DES,TripleDES,RC2}{.Create,CryptoServiceProvider,Cng}", rule: weak-cipher}
  - {set: "{*,System.Security.Cryptography.SymmetricAlgorithm}.Mode", rule: weak-cipher, when: {at: value, isa: System.Security.Cryptography.CipherMode.ECB}}
  - {call: System.Security.Cryptography.SymmetricAlgorithm.EncryptEcb, rule: weak-cipher}
  - {call: "System.Security.Cryptography.{MD5,SHA1}{.Create,.HashData,.HashDataAsync,.TryHashData,CryptoServiceProvider,Managed,Cng}", rule: weak-hash}
  - {call: "System.Security.Cryptography.{HashAlgorithm.Create,CryptoConfig.CreateFromName}", rule: weak-hash, when: {at: arg0, is: [MD5, SHA, SHA1]}}
  - {call: "System.Random.{Next*,GetItems,GetString,GetHexString}", rule: weak-random}
  - rule: hard-coded-key
    at: arg0
    when: {at: arg0, literal: true}
    call:
      - Microsoft.IdentityModel.Tokens.SymmetricSecurityKey
      - "System.Security.Cryptography.{HMACSHA1,HMACSHA256,HMACSHA384,HMACSHA512,AesGcm,AesCcm,Rfc2898DeriveBytes,PasswordDeriveBytes}"
      - "System.Security.Cryptography.SymmetricAlgorithm.Create{En,De}cryptor"
  - {set: System.Security.Cryptography.SymmetricAlgorithm.Key, at: value, rule: hard-coded-key, when: {at: value, literal: true}}
  - {set: "{*,Microsoft.IdentityModel.Tokens.TokenValidationParameters}.RequireSignedTokens", rule: jwt-verification-off, when: {at: value, is: false}}
  # A validator of its own mostly just reads the token, and code often reads a claim before it verifies.
  - {set: Microsoft.IdentityModel.Tokens.TokenValidationParameters.SignatureValidator, rule: jwt-verification-off, confidence: medium}
  - {call: "System.IdentityModel.Tokens.Jwt.JwtSecurityTokenHandler.Read{,Jwt}Token", rule: jwt-verification-off, confidence: low}

neutral:
  - "System.Security.Cryptography.{HashAlgorithm.ComputeHash*,HashAlgorithm.HashData*,RandomNumberGenerator.*}"
  - "*.ComputeHash"
  - "System.IdentityModel.Tokens.Jwt.JwtSecurityTokenHandler.{ValidateToken*,WriteToken,CreateToken}"
