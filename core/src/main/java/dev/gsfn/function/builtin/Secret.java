package dev.gsfn.function.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A key that signs, and that nothing can read back or print. */
public final class Secret {
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;
    private final Queue<Mac> idle = new ConcurrentLinkedQueue<>();

    public Secret(String text) {
        key = new SecretKeySpec(text.getBytes(UTF_8), ALGORITHM);
    }

    byte[] sign(byte[] message) {
        // Setting a Mac up costs more than signing a short value, and one serves one thread at a time.
        Mac mac = idle.poll();
        if (mac == null) {
            mac = newMac();
        }
        byte[] signature = mac.doFinal(message);
        idle.add(mac);
        return signature;
    }

    private Mac newMac() {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return mac;
        } catch (GeneralSecurityException missingFromTheJdk) {
            throw new IllegalStateException(missingFromTheJdk);
        }
    }
}
