package dev.gsfn.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gsfn.compile.JavaSources;
import dev.gsfn.config.SourceFile;
import dev.gsfn.problem.Refusal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** None of this code is run: it is refused from its class files. */
class AllowlistTest {
    private static final String WRONG = """
            Object a() { return new java.io.File("notes.txt"); }                       // new java.io.File: user code may not reach files
            Object b() throws Exception { return java.nio.file.Files.readString(null); } // java.nio.file.Files.readString: user code may not reach files
            Object c() throws Exception { return new java.io.PrintWriter("out.txt"); } // new java.io.PrintWriter: user code may not reach files
            Object d() throws Exception { return new Formatter("out.txt"); }           // new java.util.Formatter: user code may not reach files
            Object e(java.io.File f) throws Exception { return new Scanner(f); }       // new java.util.Scanner: user code may not reach files
            Object f() { return new java.net.Socket(); }                               // new java.net.Socket: user code may not reach the network
            Object g(java.net.URI u) throws Exception { return u.toURL(); }            // java.net.URI.toURL: user code may not reach the network; java.net.URI
            Object h() { return new ProcessBuilder("ls"); }                            // new ProcessBuilder: user code may not start or end processes
            IntConsumer i() { return System::exit; }                                   // System.exit: user code may not start or end processes
            void j() { new Thread().start(); }                                         // new Thread: user code may not use threads
            Object k() { return CompletableFuture.supplyAsync(() -> 1); }              // CompletableFuture.supplyAsync: user code may not use threads
            Object l(ArrayList<String> v) { return v.parallelStream(); }               // ArrayList.parallelStream: user code may not use threads; use the sequential
            static class Rows extends ArrayList<String> { Object m() { return parallelStream(); } } // F.Rows.parallelStream: user code may not use threads
            void n() throws Exception { wait(); }                                      // .wait: user code may not use threads
            void o() throws Exception { TimeUnit.SECONDS.sleep(1); }                   // TimeUnit.sleep: user code may not use threads
            Object p() { return F.class.getDeclaredMethods(); }                        // Class.getDeclaredMethods: user code may not use reflection
            Object q() throws Exception { return Class.forName("F"); }                 // Class.forName: user code may not use reflection
            Object r() { return java.lang.invoke.MethodHandles.lookup(); }             // MethodHandles.lookup: user code may not use reflection
            Object s() { return System.getenv("HOME"); }                               // System.getenv: user code may not read the environment
            Function<String, Integer> t() { return Integer::getInteger; }              // Integer.getInteger: user code may not read the environment
            Object u() { return System.in; }                                           // System.in: user code may not read the environment
            void v() { SimpleTimeZone.setDefault(null); }                              // SimpleTimeZone.setDefault: user code may not change the JVM's settings
            void w() { System.setOut(null); }                                          // System.setOut: user code may not change the JVM's settings
            Object x() { return ByteBuffer.allocateDirect(1); }                        // ByteBuffer.allocateDirect: memory outside the heap
            Object y() { return java.util.logging.Logger.getGlobal(); }                // Logger.getGlobal: its settings are the whole JVM's; log with GsLog
            Object z() { return java.awt.Color.RED; }                                  // java.awt.Color.RED: it is not on the guard's allowlist
            static class Worker extends Thread {}                                      // extend java.lang.Thread: user code may not use threads
            static class Native { native void call(); }                                // declare the native method call: user code may not run native code
            protected void finalize() {}                                               // declare finalize: it would run on another thread
            """;

    @Test
    void refusesEveryOffendingLineOnceWithItsReason() {
        List<String> lines = WRONG.lines().toList();

        assertThatThrownBy(() -> GuardedCode.of(UserCode.classOf(WRONG)))
                .isInstanceOfSatisfying(Refusal.class, refusal -> {
                    assertThat(refusal.problems()).hasSameSizeAs(lines);
                    for (int i = 0; i < lines.size(); i++) {
                        assertThat(refusal.problems().get(i).toString())
                                .startsWith("functions/F.java:" + (i + 1) + ": Cannot ")
                                .contains(lines.get(i).substring(lines.get(i).indexOf("// ") + 3));
                    }
                });
    }

    @Test
    void refusesAClassInTheGuardsOwnPackage() {
        Classes classes = JavaSources.compile(
                List.of(new SourceFile("Checks.java", "package dev.gsfn.guard; class Checks {}")), Classes.NONE);

        assertThatThrownBy(() -> GuardedCode.of(classes))
                .hasMessageStartingWith("Checks.java:1: Cannot declare dev.gsfn.guard.Checks");
    }

    @Test
    void refusesAUdfThatUsesWhatIsNotPublic() {
        Classes functions = UserCode.classOf("static int hidden() { return 1; }");
        Classes udf = JavaSources.compile(
                List.of(new SourceFile("udfs/U.java", "class U { int one() { return F.hidden(); } }")), functions);

        assertThatThrownBy(() -> GuardedCode.of(functions).with(udf))
                .hasMessage(
                        "udfs/U.java:1: Cannot use F.hidden: a UDF can use only what is public in the functions; make it public in functions/F.java");
    }
}
