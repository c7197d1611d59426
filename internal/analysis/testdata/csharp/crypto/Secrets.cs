public class Secrets
{
    byte[] HashPassword(string password) => MD5.Create().ComputeHash(Encoding.UTF8.GetBytes(password)); // want weak-hash

    string NewResetToken() => new Random().Next().ToString(); // want weak-random

    void Encrypt(byte[] key)
    {
        using var old = TripleDES.Create(); // want weak-cipher
        using var aes = Aes.Create();
        aes.Mode = CipherMode.ECB; // want weak-cipher
        aes.Mode = CipherMode.CBC;
        aes.Key = key;
        _ = new TokenValidationParameters
        {
            IssuerSigningKey = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("written in the source")), // want hard-coded-key
            RequireSignedTokens = false, // want jwt-verification-off
        };
    }
}
