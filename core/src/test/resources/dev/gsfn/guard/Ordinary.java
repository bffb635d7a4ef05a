import com.molo17.gluesync.commons.function.*;
import java.io.*;
import java.math.*;
import java.net.*;
import java.nio.*;
import java.nio.charset.*;
import java.security.*;
import java.security.spec.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;
import java.util.zip.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** What data engineers write. Each function's description is its result. */
public class Ordinary {
    private static final Pattern CARD = Pattern.compile("(?<start>\\d{4})\\d{8}(\\d{4})");
    private static final Map<String, Integer> CACHE = new ConcurrentHashMap<>();
    private static final ThreadLocal<SimpleDateFormat> DAY = ThreadLocal.withInitial(() -> new SimpleDateFormat("d MMM yyyy HH:mm"));

    enum Tier {
        GOLD { @Override int discount() { return 20; } },
        PLAIN;

        int discount() { return 0; }
    }

    record Line(String product, int count, BigDecimal price) implements Comparable<Line> {
        Line { Objects.requireNonNull(product); }

        @Override public int compareTo(Line other) { return price.compareTo(other.price); }
    }

    sealed interface Shape permits Square, Circle {
        default String label() { return Optional.of(getClass().getSimpleName()).map(String::toUpperCase).get(); }
    }

    record Square(int side) implements Shape {}

    record Circle(int radius) implements Shape {}

    static class BadRow extends RuntimeException {
        BadRow(String message, Throwable cause) { super(message, cause); }
    }

    // Text

    @GsFunction(description = "Ilse Irwin")
    public static String titleCase() {
        return Arrays.stream("  ILSE   irwin ".strip().split("\\s+"))
                .map(word -> word.substring(0, 1).toUpperCase() + word.substring(1).toLowerCase())
                .collect(Collectors.joining(" "));
    }

    @GsFunction(description = "creme-brulee")
    public static String slug() {
        return Normalizer.normalize("Crème Brûlée!", Normalizer.Form.NFD).replaceAll("\\p{M}", "").toLowerCase()
                .replaceAll("[^a-z]+", "-").replaceFirst("-$", "");
    }

    @GsFunction(description = "000042|1,234.50|ab  |")
    public static String formatting() {
        return String.format("%06d|", 42) + "%,.2f|".formatted(1234.5) + new Formatter().format("%-4s|", "ab");
    }

    @GsFunction(description = "3 orders, 1,200 items")
    public static String message() {
        return MessageFormat.format("{0} orders, {1} items", 3, 1200);
    }

    @GsFunction(description = "a=1;b=2")
    public static String textBlock() {
        return """
                a=1
                b=2
                """.lines().collect(Collectors.joining(";"));
    }

    @GsFunction(description = "3")
    public static int editDistance() {
        String from = "kitten", to = "sitting";
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                cost[i][j] = i * j == 0 ? i + j : Math.min(cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1),
                        Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        }
        return cost[from.length()][to.length()];
    }

    @GsFunction(description = "[a, b, c] 12 x")
    public static String tokens() {
        List<String> tokens = new ArrayList<>();
        for (StringTokenizer each = new StringTokenizer("a,b;c", ",;"); each.hasMoreTokens(); ) {
            tokens.add(each.nextToken());
        }
        try (Scanner scanner = new Scanner("12 x")) {
            return tokens + " " + scanner.nextInt() + " " + scanner.next();
        }
    }

    @GsFunction(description = "[apple, Éclair, zebra] 5")
    public static String collation() {
        List<String> words = new ArrayList<>(List.of("zebra", "Éclair", "apple"));
        words.sort(Collator.getInstance());
        BreakIterator breaks = BreakIterator.getWordInstance();
        breaks.setText("hello world");
        return words + " " + breaks.next();
    }

    @GsFunction(description = "é 2")
    public static String mojibake() throws IOException {
        return new String("Ã©".getBytes("ISO-8859-1")) + " " + "é".getBytes().length;
    }

    @GsFunction(description = "cba***2")
    public static String characters() {
        return new StringBuilder(16).append("abc").reverse() + "*".repeat(3) + "a1b2".chars().filter(Character::isDigit).count();
    }

    // Regular expressions

    @GsFunction(description = "4111********1234")
    public static String maskCard() {
        Matcher matcher = CARD.matcher("4111111111111234");
        return matcher.matches() ? matcher.group("start") + "*".repeat(8) + matcher.group(2) : null;
    }

    @GsFunction(description = "orderLineId orderLineId")
    public static String camelCase() {
        Matcher matcher = Pattern.compile("_([a-z])").matcher("order_line_id");
        StringBuffer camel = new StringBuffer();
        while (matcher.find()) {
            matcher.appendReplacement(camel, matcher.group(1).toUpperCase());
        }
        return matcher.appendTail(camel) + " " + matcher.reset("order_line_id").replaceAll(match -> match.group(1).toUpperCase());
    }

    @GsFunction(description = "[12, 7] [1] [a, b, ] true")
    public static String regexStreams() {
        Pattern digits = Pattern.compile("\\d+");
        Predicate<String> isWord = "word"::matches;
        return digits.matcher("a12b7").results().map(MatchResult::group).toList() + " "
                + Pattern.compile(",").splitAsStream("1,x").filter(digits.asMatchPredicate()).toList() + " "
                + Arrays.toString("a, b,".split(",\\s*", -1)) + " " + isWord.test("\\w+");
    }

    // Dates

    @GsFunction(description = "2026-09-05T10:15+02:00")
    public static OffsetDateTime composeTimestamp() {
        return LocalDate.of(2026, 9, 5).atTime(10, 15).atZone(ZoneId.of("Europe/Rome")).toOffsetDateTime();
    }

    @GsFunction(description = "Sat 5 Sep 2026, Sep 5, 2026, September")
    public static String dateText() {
        LocalDate day = LocalDate.parse("05-sep-2026",
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern("dd-MMM-yyyy").toFormatter());
        return day.format(DateTimeFormatter.ofPattern("EEE d MMM yyyy")) + ", "
                + day.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.MEDIUM)) + ", "
                + day.getMonth().getDisplayName(TextStyle.FULL, Locale.getDefault());
    }

    @GsFunction(description = "36 3 2026-09-30 36 5")
    public static String calendarArithmetic() {
        LocalDate day = LocalDate.of(2026, 9, 5);
        return day.get(WeekFields.ISO.weekOfWeekBasedYear()) + " " + day.get(IsoFields.QUARTER_OF_YEAR) + " "
                + day.with(TemporalAdjusters.lastDayOfMonth()) + " " + Period.between(LocalDate.of(1990, 1, 1), day).getYears() + " "
                + day.datesUntil(day.plusWeeks(1)).filter(each -> each.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0).count();
    }

    @GsFunction(description = "1 Jan 1970 00:00 0 0 1970-01-01T00:00 Z")
    public static String oldDates() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTime(new Date(0));
        Calendar gregorian = new GregorianCalendar();
        gregorian.setTimeInMillis(0);
        return DAY.get().format(new Date(0)) + " " + calendar.get(Calendar.HOUR_OF_DAY) + " " + gregorian.get(Calendar.HOUR_OF_DAY) + " "
                + LocalDateTime.ofInstant(Instant.EPOCH, ZoneId.systemDefault()) + " " + OffsetDateTime.now().getOffset();
    }

    @GsFunction(description = "1970-01-01T00:00:02Z")
    public static Instant sqlTimestamp() {
        return new java.sql.Timestamp(TimeUnit.SECONDS.toMillis(2)).toInstant();
    }

    // Money and numbers

    @GsFunction(description = "1628.89 33.33 12.5")
    public static String money() {
        return new BigDecimal("1000").multiply(new BigDecimal("1.05").pow(10)).setScale(2, RoundingMode.HALF_EVEN) + " "
                + BigDecimal.valueOf(100).divide(BigDecimal.valueOf(3), 2, RoundingMode.HALF_UP) + " "
                + BigDecimal.valueOf(1250L).movePointLeft(2).round(new MathContext(5)).stripTrailingZeros().toPlainString();
    }

    @GsFunction(description = "$1,234.50 1,234.50 1234.5 0")
    public static String currency() throws ParseException {
        return NumberFormat.getCurrencyInstance().format(1234.5) + " " + new DecimalFormat("#,##0.00").format(1234.5) + " "
                + NumberFormat.getInstance(Locale.GERMANY).parse("1.234,5") + " " + Currency.getInstance("JPY").getDefaultFractionDigits();
    }

    @GsFunction(description = "3.75")
    public static BigDecimal total() {
        return Stream.of("1.25", "2.50").map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @GsFunction(description = "344")
    public static long greatCircle() {
        double half = Math.pow(Math.sin(Math.toRadians(51.5074 - 48.8566) / 2), 2)
                + Math.cos(Math.toRadians(48.8566)) * Math.cos(Math.toRadians(51.5074)) * Math.pow(Math.sin(Math.toRadians(2.48) / 2), 2);
        return Math.round(12742 * Math.asin(Math.sqrt(half)));
    }

    // Checksums and ciphers

    @GsFunction(description = "true")
    public static boolean iban() {
        String digits = "WEST12345698765432GB82".chars().mapToObj(each -> "" + Character.digit(each, 36)).collect(Collectors.joining());
        return new BigInteger(digits).mod(BigInteger.valueOf(97)).equals(BigInteger.ONE);
    }

    @GsFunction(description = "true")
    public static boolean luhn() {
        String number = "79927398713";
        return IntStream.range(0, number.length()).map(i -> (number.charAt(number.length() - 1 - i) - '0') << (i % 2))
                .map(digit -> digit > 9 ? digit - 9 : digit).sum() % 10 == 0;
    }

    @GsFunction(description = "cbf43926 ba7816bf 900150983cd24fb0d6963f7d28e17f72")
    public static String digests() throws NoSuchAlgorithmException {
        CRC32 crc = new CRC32();
        crc.update("123456789".getBytes(StandardCharsets.US_ASCII));
        return Long.toHexString(crc.getValue()) + " "
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("abc".getBytes()), 0, 4) + " "
                + String.format("%032x", new BigInteger(1, MessageDigest.getInstance("MD5").digest("abc".getBytes())));
    }

    @GsFunction(description = "f7bc83f4")
    public static String hmac() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec("key".getBytes(), "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal("The quick brown fox jumps over the lazy dog".getBytes()), 0, 4);
    }

    @GsFunction(description = "secret")
    public static String aes() throws GeneralSecurityException {
        byte[] nonce = new byte[12];
        new SecureRandom().nextBytes(nonce);
        SecretKey key = new SecretKeySpec(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec("password".toCharArray(), nonce, 10, 128)).getEncoded(), "AES");
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
        String sealed = Base64.getUrlEncoder().withoutPadding().encodeToString(cipher.doFinal("secret".getBytes()));
        cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, nonce));
        return new String(cipher.doFinal(Base64.getUrlDecoder().decode(sealed)), StandardCharsets.UTF_8);
    }

    @GsFunction(description = "true")
    public static boolean signature() throws GeneralSecurityException {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(keys.getPrivate());
        byte[] signed = signature.sign();
        signature.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(keys.getPublic().getEncoded())));
        return signature.verify(signed);
    }

    @GsFunction(description = "3 4")
    public static String uuids() {
        return UUID.nameUUIDFromBytes(new byte[1]).version() + " " + UUID.randomUUID().version();
    }

    // Addresses and buffers

    @GsFunction(description = "example.com q=é a+%26+b xn--bcher-kva.example")
    public static String addresses() throws URISyntaxException {
        URI uri = new URI("https://example.com/find?q=%C3%A9");
        return uri.getHost() + " " + URLDecoder.decode(uri.getRawQuery(), StandardCharsets.UTF_8) + " "
                + URLEncoder.encode("a & b", StandardCharsets.UTF_8) + " " + IDN.toASCII("bücher.example");
    }

    @GsFunction(description = "16777216 ok {1, 3}")
    public static String buffers() throws CharacterCodingException {
        return ByteBuffer.allocate(4).putInt(1).flip().order(ByteOrder.LITTLE_ENDIAN).getInt() + " "
                + StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.IGNORE).decode(ByteBuffer.wrap(new byte[] {'o', -1, 'k'}))
                + " " + BitSet.valueOf(new long[] {10});
    }

    @GsFunction(description = "première")
    public static String gzip() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer writer = new OutputStreamWriter(new GZIPOutputStream(bytes))) {
            writer.write("première\nseconde");
        }
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray()))))) {
            return reader.readLine();
        }
    }

    @GsFunction(description = "7 b")
    public static String binaryAndProperties() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader("a=b"));
        return new DataInputStream(new ByteArrayInputStream(new byte[] {0, 7})).readShort() + " " + properties.getProperty("a");
    }

    // Caches, collections and streams

    @GsFunction(description = "3 [b, c] 1")
    public static synchronized String caches() {
        Map<String, String> recent = new LinkedHashMap<>(16, 0.75f, true) {
            @Override protected boolean removeEldestEntry(Map.Entry<String, String> eldest) { return size() > 2; }
        };
        List.of("a", "b", "c").forEach(key -> recent.put(key, key));
        return CACHE.computeIfAbsent("abc", String::length) + " " + recent.keySet() + " " + new AtomicLong().incrementAndGet();
    }

    @GsFunction(description = "{ink=1, pen=5} Line[product=ink, count=1, price=10]")
    public static String grouping() {
        List<Line> lines = List.of(new Line("pen", 2, BigDecimal.ONE), new Line("ink", 1, BigDecimal.TEN), new Line("pen", 3, BigDecimal.ONE));
        return lines.stream().collect(Collectors.groupingBy(Line::product, TreeMap::new, Collectors.summingInt(Line::count))) + " " + Collections.max(lines);
    }

    @GsFunction(description = "[1, 2, 4, 8] 2.0 3 [a]")
    public static String generated() {
        return Stream.iterate(1, n -> n * 2).limit(4).toList() + " " + IntStream.rangeClosed(1, 3).summaryStatistics().getAverage() + " "
                + ThreadLocalRandom.current().ints(3, 0, 9).toArray().length + " "
                + Arrays.toString(StreamSupport.stream(List.of("a").spliterator(), false).toArray(String[]::new));
    }

    @GsFunction(description = "{z=1, a=2, m=3, b=4} [z, a, m, b] {z=1, a=2} [z, a, m] {z=1, aa=2}")
    public static String immutablesKeepTheirOrder() {
        return Map.of("z", 1, "a", 2, "m", 3, "b", 4) + " " + Set.of("z", "a", "m", "b") + " "
                + Map.copyOf(Map.ofEntries(Map.entry("z", 1), Map.entry("a", 2))) + " "
                + Stream.of("z", "a", "z", "m").collect(Collectors.toUnmodifiableSet()) + " "
                + Stream.of("z", "aa").collect(Collectors.toUnmodifiableMap(Function.identity(), String::length));
    }

    @GsFunction(description = "[b, a] 1 a")
    public static String queues() {
        Deque<String> stack = new ArrayDeque<>(4);
        stack.push("a");
        stack.push("b");
        return stack + " " + new PriorityQueue<>(List.of(3, 1)).peek() + " " + Arrays.copyOf(new String[] {"a"}, 2).clone()[0];
    }

    // The language

    @GsFunction(description = "20 top {GOLD=1} [PLAIN]")
    public static String enums() {
        Tier tier = Tier.valueOf("GOLD");
        Map<Tier, Integer> counts = new EnumMap<>(Tier.class);
        counts.merge(tier, 1, Integer::sum);
        return tier.discount() + " " + switch (tier) { case GOLD -> "top"; case PLAIN -> "rest"; } + " " + counts + " "
                + EnumSet.complementOf(EnumSet.of(tier));
    }

    @GsFunction(description = "CIRCLE 4 true")
    public static String patterns() {
        Shape shape = new Square(2);
        assert shape != null;
        return new Circle(1).label() + " " + (shape instanceof Square square ? square.side() * square.side() : 0) + " " + shape.equals(new Square(2));
    }

    @GsFunction(description = "BadRow NumberFormatException true")
    public static String exceptions() {
        try {
            try {
                return "" + Integer.parseInt("x");
            } catch (NumberFormatException | ArithmeticException wrong) {
                throw new BadRow("bad", wrong);
            }
        } catch (Throwable thrown) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            return thrown.getClass().getSimpleName() + " " + thrown.getCause().getClass().getSimpleName() + " " + trace.toString().contains("bad");
        }
    }

    @GsFunction(description = "b")
    public static String serializableLambda() {
        return Stream.of("a", "b").max((Comparator<String> & Serializable) (one, other) -> one.compareTo(other)).orElseThrow();
    }

    @GsFunction(description = "(a, 1)")
    public static String pair() {
        kotlin.@org.jspecify.annotations.Nullable Pair<String, Integer> pair = new kotlin.Pair<>("a", 1);
        return pair.toString();
    }
}
