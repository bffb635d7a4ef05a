package dev.gsfn.guard.state;

import dev.gsfn.guard.code.UserMethod;
import dev.gsfn.problem.Location;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** An instruction, and the method that it is in. */
record Site(UserMethod method, AbstractInsnNode instruction) {
    int opcode() {
        return instruction.getOpcode();
    }

    boolean writes() {
        return opcode() == Opcodes.PUTSTATIC || opcode() == Opcodes.PUTFIELD;
    }

    Site at(AbstractInsnNode other) {
        return new Site(method, other);
    }

    Location location() {
        return method.locationOf(instruction);
    }
}
