package dev.gsfn.guard.code;

import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A field of one of the user's classes. */
public record UserField(ClassNode owner, FieldNode node) {
    /** Whether it has any of ASM's {@code ACC_} flags. */
    public boolean is(int flags) {
        return (node.access & flags) != 0;
    }
}
