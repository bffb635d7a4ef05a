package dev.gsfn.guard.rewrite;

import dev.gsfn.guard.code.ClassIndex;
import dev.gsfn.guard.code.Reference;
import dev.gsfn.guard.code.UserMethod;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns a method reference such as {@code String::toUpperCase} into a plain call, where a rule must rewrite it. */
final class Bridges {
    private static final int ACCESS = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

    private Bridges() {}

    static void addTo(ClassNode type, ClassIndex index) {
        for (UserMethod method : UserMethod.allOf(type)) {
            for (AbstractInsnNode instruction : method.node().instructions) {
                Handle body = Reference.lambdaBody(instruction);
                if (body != null && !Rewrite.of(Reference.of(body), index).isEmpty()) {
                    InvokeDynamicInsnNode lambda = (InvokeDynamicInsnNode) instruction;
                    MethodNode bridge = new MethodNode(
                            ACCESS, "guard$" + type.methods.size(), descriptor(lambda, body), null, null);
                    write(bridge, body, (int) method.locationOf(instruction).line());
                    type.methods.add(bridge);
                    boolean inInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
                    lambda.bsmArgs[1] =
                            new Handle(Opcodes.H_INVOKESTATIC, type.name, bridge.name, bridge.desc, inInterface);
                }
            }
        }
    }

    private static String descriptor(InvokeDynamicInsnNode lambda, Handle body) {
        Type owner = Type.getObjectType(body.getOwner());
        if (body.getTag() == Opcodes.H_INVOKESTATIC) {
            return body.getDesc();
        }
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            return Type.getMethodDescriptor(owner, Type.getArgumentTypes(body.getDesc()));
        }
        // A static method must take a captured receiver by its exact type.
        Type[] captured = Type.getArgumentTypes(lambda.desc);
        return "(" + (captured.length > 0 ? captured[0] : owner)
                + body.getDesc().substring(1);
    }

    private static void write(MethodNode bridge, Handle body, int line) {
        GeneratorAdapter code = new GeneratorAdapter(bridge, ACCESS, bridge.name, bridge.desc);
        code.visitLineNumber(line, code.mark());
        int opcode = body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(Type.getObjectType(body.getOwner()));
            code.dup();
            opcode = Opcodes.INVOKESPECIAL;
        } else if (body.getTag() == Opcodes.H_INVOKESTATIC) {
            opcode = Opcodes.INVOKESTATIC;
        }
        code.loadArgs();
        code.visitMethodInsn(opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        code.returnValue();
        bridge.maxLocals = Type.getArgumentsAndReturnSizes(bridge.desc) >> 2;
    }
}
