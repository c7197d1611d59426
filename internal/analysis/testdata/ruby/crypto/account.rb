SIGNING_KEY = "9f86d081884c7d659a2feaa0c55ad015" # want hard-coded-key
KEY = "accounts"

class Account
  def hash_password(password)
    Digest::MD5.hexdigest(password) # want weak-hash
  end

  def checksum(body) = Digest::SHA256.hexdigest(body)

  def seal(text)
    OpenSSL::Cipher.new("des-ede3-cbc") # want weak-cipher
    cipher = OpenSSL::Cipher.new("aes-256-gcm")
    cipher.key = "0123456789abcdef0123456789abcdef" # want hard-coded-key
  end

  def reset_token
    rand(1_000_000) # want weak-random
  end

  def claims(token)
    JWT.decode(token, nil, false) # want jwt-verification-off
    JWT.decode(token, ENV["KEY"], true, algorithm: "HS256")
  end
end
