package dev.gsfn.function;

import java.util.List;

/**
 * What a function takes and gives. Types are Java's names with their packages, such as {@code int}, {@code byte[]}
 * and {@code java.time.LocalDate}, since checking a function loads none of the user's classes.
 */
public record Signature(
        String name,
        String description,
        String className,
        String methodName,
        List<Parameter> parameters,
        String returnType) {

    public record Parameter(String name, String type) {}
}
