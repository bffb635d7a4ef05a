package dev.gsfn.config;

/** A user's file as text, with its path from the project's root, written with {@code /} on every system. */
public record SourceFile(String path, String text) {}
