package dev.gsfn.guard.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.compile.JavaSources;
import dev.gsfn.function.custom.CustomFunctions;
import dev.gsfn.guard.Classes;
import dev.gsfn.guard.GuardedCode;
import dev.gsfn.guard.UserCode;
import dev.gsfn.guard.code.ClassIndex;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.tree.ClassNode;

class KeptStateTest {
    /** Each line is some members, then after {@code =>} the body of a function that uses them. */
    private static final String FREE = """
            static final int N = 3; static String S = "a".trim(); => return S + N;
            static final org.slf4j.Logger LOG = GsLog.logger("F"); => LOG.info(v); return v;
            static final Pattern P = Pattern.compile("a"); => return P.matcher(v).find();
            static final DateTimeFormatter D = DateTimeFormatter.ofPattern("yyyy"); static final BigDecimal B = new BigDecimal("1.5"); => return List.of(D, B);
            static final Set<String> S = Set.of("a", "b"); => return List.of(S);
            static final Map<String, Object> M = Map.of("a", 1, "b", List.of("c")); => return List.of(M);
            static final Map<String, List<String>> M = Map.ofEntries(Map.entry("a", List.of("b"))); => return List.of(M);
            static final List<String> L = Stream.of("a").toList(); static final Set<String> S = L.stream().collect(Collectors.toUnmodifiableSet()); => return List.of(L, S);
            static final Map<String, Integer> M = build(); static Map<String, Integer> build() { return Collections.unmodifiableMap(new HashMap<>()); } => return List.of(M);
            static final Map<String, String> M = new HashMap<>(); static { add("a"); List.of("b").forEach(k -> M.put(k, k)); } private static void add(String k) { M.put(k, k); } => return M.getOrDefault(v, v);
            static final Map<String, String> M = new LinkedHashMap<>() {{ put("a", "b"); }}; => for (var e : M.entrySet()) { v = v.replace(e.getKey(), e.getValue()); } return v;
            static final Map<String, List<String>> M = new HashMap<>(); => return M.get(v).stream().anyMatch(v::equals);
            static final Set<String> S = new HashSet<>(Arrays.asList("a")); => return Stream.of(v).filter(S::contains).count();
            static final TreeMap<Integer, String> T = new TreeMap<>(); => return T.floorEntry(1).getValue();
            static final int[] W = {1, 2}; static final String[][] G = {{"a"}}; => int sum = 0; for (int w : W) { sum += w; } return G[0][0] + sum + Arrays.stream(W).sum();
            static final int[] W = new int[9]; static { Arrays.fill(W, 1); } static int first(int[] all) { return all[0]; } static int[] all() { return W; } => return first(W) + all()[1];
            static final byte[] KEY = new byte[16]; => return new javax.crypto.spec.SecretKeySpec(KEY, "AES");
            enum E { A(1), B(2); final int n; E(int n) { this.n = n; } } => return switch (E.valueOf(v)) { case A -> E.A.n; case B -> E.values().length; };
            enum Op { ADD((a, b) -> a + b); final IntBinaryOperator f; Op(IntBinaryOperator f) { this.f = f; } } => return Op.ADD.f.applyAsInt(1, 2);
            enum E { A; static final Map<String, E> ALL = new HashMap<>(); static { for (E e : values()) { ALL.put(e.name(), e); } } } => return E.ALL.get(v);
            record Rule(Pattern p, List<String> to, Rule next) {} static final List<Rule> R = List.of(new Rule(Pattern.compile("a"), List.of("b"), null)); => return R.stream().map(Rule::to).toList();
            static final Comparator<String> C = Comparator.comparing(String::length); static final Predicate<String> P = Pattern.compile("a").asPredicate(); => return P.test(v) ? C.compare(v, v) : 0;
            static final Map<String, UnaryOperator<String>> M = Map.of("a", String::trim, "b", s -> s + s); => return M.get(v).apply(v);
            static final Object LOCK = new Object(); static final java.security.SecureRandom R = new java.security.SecureRandom(); => synchronized (LOCK) { return R.nextInt(); }
            static final TimeZone UTC = TimeZone.getTimeZone("UTC"); => var day = new SimpleDateFormat(); day.setTimeZone(UTC); return day;
            static class Count { int n; } => Count local = new Count(); return ++local.n;
            static long calls; public static long other() { return ++calls; } => return v;
            """;

    /** In each, the field that is state is called kept. */
    private static final String KEPT = """
            static long kept; => return ++kept;
            static String kept; public static void set(String v) { kept = v; } => return kept;
            static final SimpleDateFormat kept = new SimpleDateFormat(); => return kept.format(new Date());
            static final AtomicLong kept = new AtomicLong(); => return kept.incrementAndGet();
            static final Random kept = new Random(1); => return kept.nextInt();
            static final ThreadLocal<int[]> kept = ThreadLocal.withInitial(() -> new int[1]); => return kept.get()[0]++;
            static final Map<String, String> kept = new ConcurrentHashMap<>(); => return kept.computeIfAbsent(v, String::trim);
            static final Set<String> kept = new HashSet<>(); => return Stream.of(v).filter(kept::add).count();
            static final List<String> kept = Arrays.asList("b", "a"); => Collections.reverse(kept); return v;
            static final List<String> kept = new ArrayList<>(); => var each = kept.iterator(); each.next(); each.remove(); return v;
            static final Map<String, String> kept = new HashMap<>(); => kept.keySet().clear(); return v;
            static final Map<String, String> kept = new HashMap<>(); => for (var e : kept.entrySet()) { e.setValue(v); } return v;
            static final Map<String, String> kept = new LinkedHashMap<>(1, 1, true); => return kept.get(v);
            static final List<String> kept = new AbstractList<>() { int n; public String get(int i) { return "" + n++; } public int size() { return 1; } }; => return kept.get(0);
            static final Map<String, List<String>> kept = Map.of("a", new ArrayList<>()); => return kept.get("a").add(v);
            static final Map<String, Object> kept = Map.of("a", new int[1]); => return ((int[]) kept.get("a"))[0]++;
            static final List<int[]> kept = List.copyOf(List.of(new int[1])); => kept.forEach(n -> n[0]++); return v;
            static final List<StringBuilder> kept = Stream.of("a").map(StringBuilder::new).collect(Collectors.toUnmodifiableList()); => return kept.get(0).append(v);
            static final List<String> kept = Stream.of("a").collect(Collectors.toList()); => return kept.add(v);
            static final Iterator<Integer> kept = List.of(1, 2).iterator(); => return kept.next();
            static final int[] kept = {0}; => return kept[0]++;
            static final int[][] kept = {{0}}; => int[] row = kept.clone()[0]; return row[0]++;
            static final int[] kept = {0}; static int[] all() { return kept; } static int bump(int[] n) { return n[0]++; } => return bump(v == null ? new int[1] : all());
            static final byte[] kept = new byte[1]; => System.arraycopy(v.getBytes(), 0, kept, 0, 1); return v;
            static final IntSupplier kept = counter(); static IntSupplier counter() { int[] n = {0}; return () -> n[0]++; } => return kept.getAsInt();
            static int kept; static final IntSupplier NEXT = () -> kept++; => return NEXT.getAsInt();
            static class Count { int n; } static final Count kept = new Count(); => return kept.n++;
            static class Base { void go() {} } static class Sub extends Base { int n; void go() { n++; } } static final Base kept = new Sub(); => kept.go(); return v;
            record Box(List<String> all) {} static final Box kept = new Box(new ArrayList<>()); => return kept.all().add(v);
            enum E { A; int kept; } => return E.valueOf(v).kept++;
            static int kept; enum E { A { int go() { return kept++; } }; abstract int go(); } => return EnumSet.allOf(E.class).iterator().next().go();
            static int kept; static class Text { public String toString() { return "" + kept++; } } => return String.valueOf(new Text());
            static int kept; static class Late { static { kept++; } static void touch() {} } => Late.touch(); return v;
            """;

    static Stream<String> free() {
        return FREE.lines();
    }

    static Stream<String> kept() {
        return KEPT.lines();
    }

    @ParameterizedTest
    @MethodSource("free")
    void constantsCostNothing(String code) {
        CustomFunctions functions = functions(code);

        assertThat(functions.state()).isEmpty();
        assertThat(functions.all().get(0).stateful()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("kept")
    void namesTheFieldThatIsState(String code) {
        CustomFunctions functions = functions(code);

        assertThat(functions.state())
                .singleElement()
                .asString()
                .matches("functions/F.java:1: F.*\\.kept keeps state between rows.*");
        assertThat(functions.all().get(0).stateful()).isTrue();
    }

    @Test
    void aUdfKeepsStateInItsInstanceAndInTheFunctions() {
        Classes functions = UserCode.classOf("public static final int[] TABLE = {1};");
        ClassIndex index = GuardedCode.of(functions)
                .with(JavaSources.compile(List.of(UserCode.file("udfs/U.java", """
                class U {
                    private final Pattern digits = Pattern.compile("\\\\d");
                    private Map<String, String> names = new HashMap<>();
                    private final Set<Object> seen = new HashSet<>();
                    U() { names.put("a", "b"); }
                    public Object onInsert(Map<String, Object> row) {
                        return seen.add(row.get(names.get("a"))) ? digits : F.TABLE[0]++;
                    }
                    Supplier<Object> pure() { return () -> "a"; }
                    Supplier<Object> counting() { int[] n = {0}; return () -> n[0]++; }
                }""")), functions))
                .index();
        ClassNode udf = index.own().get(0);
        KeptState state = new KeptState(index);

        assertThat(state.keptBy(udf))
                .map(note -> note.toString().replaceAll(" keeps.*", ""))
                .containsExactly("udfs/U.java:4: U.seen", "functions/F.java:1: F.TABLE");
        assertThat(state.keptByResultOf(index.method("U", "pure", "()Ljava/util/function/Supplier;")))
                .isEmpty();
        assertThat(state.keptByResultOf(index.method("U", "counting", "()Ljava/util/function/Supplier;")))
                .singleElement()
                .asString()
                .startsWith("udfs/U.java:10: The result of U.counting keeps state");
    }

    private static CustomFunctions functions(String code) {
        return CustomFunctions.of(
                UserCode.classOf(code.replace("=>", "@GsFunction public static Object work(String v) {") + "}"));
    }
}
