package dev.gsfn.json;

import java.util.concurrent.atomic.AtomicInteger;

/** A name that a format looks for. Keep it in a constant: finding it in a known layout is then one array read. */
public final class Member {
    private static final AtomicInteger COUNT = new AtomicInteger();

    final int id = COUNT.getAndIncrement();
    private final String name;

    public Member(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }
}
