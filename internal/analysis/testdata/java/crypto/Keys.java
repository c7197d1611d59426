package shop;

import java.security.*;
import java.security.cert.X509Certificate;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.*;

class Keys {
    private static final String KEY = "0123456789abcdef";

    void ciphers(byte[] key) throws Exception {
        Cipher.getInstance("DES/CBC/PKCS5Padding"); // want weak-cipher
        Cipher.getInstance("AES"); // want weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding");
        Cipher.getInstance("RSA/ECB/OAEPPadding");
        new SecretKeySpec(KEY.getBytes(), "AES"); // want hard-coded-key
        new SecretKeySpec(key, "AES");
    }

    byte[] hashPassword(byte[] password) throws Exception {
        MessageDigest.getInstance("SHA-256").digest(password);
        return MessageDigest.getInstance("MD5").digest(password); // want weak-hash
    }

    long resetToken() {
        Random strong = new SecureRandom();
        long token = strong.nextLong();
        return token + new Random().nextLong(); // want weak-random
    }

    long sessionToken(Random source) {
        return source.nextLong();
    }

    void trust(HttpsURLConnection connection) throws Exception {
        connection.setHostnameVerifier((host, session) -> true); // want tls-verification-off
        connection.setHostnameVerifier((host, session) -> host.equals(session.getPeerHost()));
        TrustManager all = new X509TrustManager() {
            public void checkServerTrusted(X509Certificate[] chain, String type) {}
        };
        SSLContext.getInstance("TLS").init(null, new TrustManager[] {all}, null); // want tls-verification-off
    }
}
