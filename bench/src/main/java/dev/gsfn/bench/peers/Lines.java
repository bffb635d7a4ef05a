package dev.gsfn.bench.peers;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;

/** Shared file driver: byte chunks cut at line ends, -Dthreads workers, output in input order. */
final class Lines {
    interface Handler {
        void line(byte[] buf, int off, int len, ByteArrayOutputStream out) throws IOException;
    }

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int CHUNK = 1 << 20;

    private final InputStream in;
    private final OutputStream out;
    private byte[] carry = new byte[0];
    private long nextRead;
    private long nextWrite;

    private Lines(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    static boolean enveloped(String path) throws IOException {
        try (InputStream in = new FileInputStream(path)) {
            return new String(in.readNBytes(10), StandardCharsets.ISO_8859_1).equals("{\"schema\":");
        }
    }

    static void run(String[] args, Supplier<Handler> handlers) throws Exception {
        try (InputStream in = new FileInputStream(args[0]);
                OutputStream out = new FileOutputStream(args[1])) {
            Lines lines = new Lines(in, out);
            Thread[] workers = new Thread[Integer.getInteger("threads", 1)];
            for (int i = 0; i < workers.length; i++) {
                workers[i] = new Thread(() -> {
                    try {
                        lines.work(handlers.get());
                    } catch (Throwable e) {
                        e.printStackTrace();
                        System.exit(1);
                    }
                });
                workers[i].start();
            }
            for (Thread worker : workers) {
                worker.join();
            }
        }
    }

    private void work(Handler handler) throws IOException, InterruptedException {
        byte[] buf = new byte[CHUNK];
        ByteArrayOutputStream result = new ByteArrayOutputStream(CHUNK);
        while (true) {
            int end;
            long ticket;
            synchronized (in) {
                System.arraycopy(carry, 0, buf, 0, carry.length);
                int filled = carry.length + in.readNBytes(buf, carry.length, CHUNK - carry.length);
                if (filled == 0) {
                    return;
                }
                end = filled;
                if (filled == CHUNK) {
                    while (end > 0 && buf[end - 1] != '\n') {
                        end--;
                    }
                    if (end == 0) {
                        throw new IOException("line longer than " + CHUNK + " bytes");
                    }
                }
                carry = Arrays.copyOfRange(buf, end, filled);
                ticket = nextRead++;
            }
            result.reset();
            for (int p = 0; p < end; ) {
                int eol = lineEnd(buf, p, end);
                if (eol > p) {
                    handler.line(buf, p, eol - p, result);
                }
                p = eol + 1;
            }
            synchronized (this) {
                while (nextWrite != ticket) {
                    wait();
                }
                result.writeTo(out);
                nextWrite++;
                notifyAll();
            }
        }
    }

    private static int lineEnd(byte[] buf, int p, int end) {
        for (; p + 8 <= end; p += 8) {
            long x = (long) LONGS.get(buf, p) ^ 0x0a0a0a0a0a0a0a0aL;
            long hit = (x - 0x0101010101010101L) & ~x & 0x8080808080808080L;
            if (hit != 0) {
                return p + (Long.numberOfTrailingZeros(hit) >>> 3);
            }
        }
        while (p < end && buf[p] != '\n') {
            p++;
        }
        return p;
    }
}
