package dev.gsfn.guard.rewrite;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Reaches an instruction's operands, by moving them from the stack to locals that the method does not use. */
final class Operands {
    private final Type[] types;
    private final int[] slots;

    Operands(Type[] types, MethodNode method) {
        this.types = types;
        slots = new int[types.length];
        int next = method.maxLocals;
        for (int i = 0; i < types.length; i++) {
            slots[i] = next;
            next += types[i].getSize();
        }
    }

    InsnList store() {
        InsnList code = new InsnList();
        for (int i = types.length - 1; i >= 0; i--) {
            code.add(new VarInsnNode(types[i].getOpcode(Opcodes.ISTORE), slots[i]));
        }
        return code;
    }

    VarInsnNode load(int index) {
        return new VarInsnNode(types[index].getOpcode(Opcodes.ILOAD), slots[index]);
    }
}
