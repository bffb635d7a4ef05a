package dev.gsfn.guard;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import dev.gsfn.guard.code.UserMethod;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes the class of an {@link Invoker} that calls one method directly. */
final class InvokerWriter {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Method CONSTRUCTOR = new Method("<init>", "()V");
    private static final Method INVOKE = new Method("invoke", "([Ljava/lang/Object;)Ljava/lang/Object;");

    private InvokerWriter() {}

    static byte[] write(String name, UserMethod target) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {Type.getInternalName(Invoker.class)};
        writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);

        GeneratorAdapter constructor = new GeneratorAdapter(ACC_PUBLIC, CONSTRUCTOR, null, null, writer);
        constructor.loadThis();
        constructor.invokeConstructor(OBJECT, CONSTRUCTOR);
        constructor.returnValue();
        constructor.endMethod();

        GeneratorAdapter invoke = new GeneratorAdapter(ACC_PUBLIC, INVOKE, null, null, writer);
        call(invoke, target);
        invoke.returnValue();
        invoke.endMethod();
        return writer.toByteArray();
    }

    private static void call(GeneratorAdapter code, UserMethod target) {
        Type owner = Type.getObjectType(target.owner().name);
        boolean inInterface = (target.owner().access & ACC_INTERFACE) != 0;
        boolean constructs = target.node().name.equals(CONSTRUCTOR.getName());
        List<Type> arguments = new ArrayList<>(List.of(Type.getArgumentTypes(target.node().desc)));
        int opcode = INVOKESTATIC;
        if (constructs) {
            code.newInstance(owner);
            code.dup();
            opcode = INVOKESPECIAL;
        } else if (!target.is(ACC_STATIC)) {
            arguments.add(0, owner);
            opcode = inInterface ? INVOKEINTERFACE : INVOKEVIRTUAL;
        }
        for (int i = 0; i < arguments.size(); i++) {
            code.loadArg(0);
            code.push(i);
            code.arrayLoad(OBJECT);
            code.unbox(arguments.get(i));
        }
        code.visitMethodInsn(opcode, owner.getInternalName(), target.node().name, target.node().desc, inInterface);
        if (!constructs) {
            code.valueOf(Type.getReturnType(target.node().desc));
        }
    }
}
