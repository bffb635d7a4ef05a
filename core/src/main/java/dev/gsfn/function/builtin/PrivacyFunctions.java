package dev.gsfn.function.builtin;

import dev.gsfn.function.Expression;
import dev.gsfn.function.argument.Argument;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.ColumnType;
import dev.gsfn.row.value.Kind;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Built-ins that mask or hash a value. */
public final class PrivacyFunctions {
    private static final String STARS = "***";
    private static final int LONGEST_LABEL = 63;
    private static final int LONGEST_HOST_NAME = 253;
    private static final Map<String, String> NAMESPACES = Map.of(
            "dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
            "url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8",
            "oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8",
            "x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8");

    private PrivacyFunctions() {}

    @BuiltIn(
            description = "The first character, three stars, then the last @ and the host name after it. Text that"
                    + " does not end in those gives only the stars.",
            example = "mask_email('ada@example.com')",
            gives = "a***@example.com")
    public static String maskEmail(String email) {
        int at = email.lastIndexOf('@');
        int end = email.length();
        // A char(n) column pads its text with spaces.
        while (at > 0 && Character.isWhitespace(email.charAt(end - 1))) {
            end--;
        }
        if (at <= 0 || !isHostName(email, at + 1, end)) {
            return STARS;
        }
        // Joining with + would copy each part twice.
        return email.substring(0, Character.charCount(email.codePointAt(0)))
                .concat(STARS)
                .concat(email.substring(at, end));
    }

    /**
     * Whether a span of the text is labels with dots between them, the last of which starts with a letter. That rules out a phone
     * number or an IP address.
     */
    private static boolean isHostName(String text, int start, int end) {
        int label = start;
        for (int i = start; i < end; i++) {
            char next = text.charAt(i);
            if (next == '.' && i > label) {
                label = i + 1;
            } else if (i - label >= LONGEST_LABEL
                    || !(isLetter(next) || Character.isDigit(next) || (i > label && continuesLabel(next)))) {
                return false;
            }
        }
        return label < end && end - start <= LONGEST_HOST_NAME && isLetter(text.charAt(label));
    }

    /** Nearly every character of a host's name is a small ASCII letter, for which the JDK's test is slower. */
    private static boolean isLetter(char next) {
        return (next >= 'a' && next <= 'z') || Character.isLetter(next);
    }

    /** Scripts such as Devanagari write their vowels as marks. */
    private static boolean continuesLabel(char next) {
        int type = Character.getType(next);
        return next == '-' || type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    public static String mask(String text) {
        return "*".repeat(Values.characters(text));
    }

    @BuiltIn(
            description =
                    "A star for each character but the last few. Text no longer than those, but for spaces in front, is masked whole.",
            example = "mask('4111111111111111', 4)",
            gives = "************1111")
    public static String mask(String text, Count keep) {
        int hidden = Values.characters(text) - keep.value();
        // Padding hides nothing, so the stars must cover more than that.
        boolean hidesNothing = hidden <= text.length() - text.stripLeading().length();
        return hidesNothing ? mask(text) : "*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden));
    }

    @BuiltIn(
            description = "The SHA-256 of bytes, or of a value's text in UTF-8, in hexadecimal."
                    + " Anyone can confirm a guess at the value, so prefer hmac_sha256 for personal data.",
            example = "hash_sha256('abc')",
            gives = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
    public static String hashSha256(Object value) {
        return HexFormat.of().formatHex(digest("SHA-256").digest(Values.bytes(value)));
    }

    @BuiltIn(
            description = "A pseudonym that only holders of the key can reproduce, in hexadecimal. The key is"
                    + " secret('NAME'), the environment variable of that name.",
            example = "hmac_sha256(7, secret('PEPPER'))",
            gives = "86693d50efdc246c3c8d898667e7714b2d45096dd20a088aa7fd609d263cdcbd")
    public static String hmacSha256(Object value, Secret key) {
        return HexFormat.of().formatHex(key.sign(Values.bytes(value)));
    }

    @BuiltIn(
            description = "The name-based UUID of a value. The namespace is a fixed UUID, or 'dns', 'url', 'oid' or"
                    + " 'x500'; it may also come first, as in SQL.",
            example = "uuid_v5('example.com', 'dns')",
            gives = "cfbff0d1-9375-5685-968c-48ce8b15ae17",
            results = Kind.UUID)
    public static Expression uuidV5(Argument value, Argument namespace) {
        boolean swapped = !isNamespace(namespace.fixed()) && isNamespace(value.fixed());
        byte[] prefix = (swapped ? value : namespace).requireFixed(PrivacyFunctions::namespace);
        return (swapped ? namespace : value).apply(Object.class, ColumnType.of(Kind.UUID), name -> {
            MessageDigest sha1 = digest("SHA-1");
            sha1.update(prefix);
            byte[] hash = sha1.digest(Values.bytes(name));
            hash[6] = (byte) ((hash[6] & 0x0f) | 0x50);
            hash[8] = (byte) ((hash[8] & 0x3f) | 0x80);
            ByteBuffer bits = ByteBuffer.wrap(hash);
            return new UUID(bits.getLong(), bits.getLong()).toString();
        });
    }

    private static boolean isNamespace(@Nullable Object fixed) {
        return fixed instanceof String text && (NAMESPACES.containsKey(text) || Values.isUuid(text));
    }

    private static byte[] namespace(String text) {
        if (!isNamespace(text)) {
            throw new EventFailure("it must be a UUID, or 'dns', 'url', 'oid' or 'x500'");
        }
        return HexFormat.of().parseHex(NAMESPACES.getOrDefault(text, text).replace("-", ""));
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException missingFromTheJdk) {
            throw new IllegalStateException(missingFromTheJdk);
        }
    }
}
