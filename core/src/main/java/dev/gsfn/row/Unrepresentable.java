package dev.gsfn.row;

/** A date, time or decimal that Java cannot hold, such as "infinity" or "0000-00-00", as its source spells it. */
public record Unrepresentable(String text) {}
