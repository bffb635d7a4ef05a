package dev.gsfn.guard.rewrite;

import static java.util.Objects.requireNonNull;

import dev.gsfn.guard.code.ClassIndex;
import dev.gsfn.guard.code.Reference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Applies the {@link Rewrite} rules to one use of a platform member. */
final class CallRewriter {
    private static final String SUBSTITUTES = "dev/gsfn/guard/substitute/";
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("CharSequence", "Ljava/lang/CharSequence;"),
            Map.entry("Charset", "Ljava/nio/charset/Charset;"),
            Map.entry("Collection", "Ljava/util/Collection;"),
            Map.entry("DecimalFormatSymbols", "Ljava/text/DecimalFormatSymbols;"),
            Map.entry("InputStream", "Ljava/io/InputStream;"),
            Map.entry("Locale", "Ljava/util/Locale;"),
            Map.entry("String", "Ljava/lang/String;"),
            Map.entry("TimeZone", "Ljava/util/TimeZone;"),
            Map.entry("ZoneId", "Ljava/time/ZoneId;"),
            Map.entry("boolean", "Z"),
            Map.entry("int", "I"));

    private final ClassNode type;
    private final MethodNode method;
    private final AbstractInsnNode use;
    private final Reference member;

    private CallRewriter(ClassNode type, MethodNode method, AbstractInsnNode use, Reference member) {
        this.type = type;
        this.method = method;
        this.use = use;
        this.member = member;
    }

    static void rewrite(ClassNode type, MethodNode method, ClassIndex index) {
        for (AbstractInsnNode use : method.instructions.toArray()) {
            Reference member = use instanceof InvokeDynamicInsnNode ? null : Reference.in(use);
            // The rules never apply to the user's own fields, whatever they are called.
            if (member != null && !(member.isField() && index.find(member.owner()) != null)) {
                for (Rewrite rule : Rewrite.of(member, index)) {
                    new CallRewriter(type, method, use, member).apply(rule);
                }
            }
        }
    }

    private void apply(Rewrite rule) {
        switch (rule.action()) {
            case "instead" -> replace(rule);
            case "gather" -> gather(rule.operand());
            case "before" -> precede(rule.operand());
            case "append" -> append(rule.operand());
            case "after" -> passResult(rule.operand());
            case "needs" -> {
                before(new LdcInsnNode(member.toString()));
                before(substitute("Defaults.need" + rule.operand(), "(Ljava/lang/String;)V"));
            }
            default -> passArgument(rule.action(), rule.operand());
        }
    }

    private void replace(Rewrite rule) {
        // A substitute for super.method() would call the override again.
        if (use.getOpcode() == Opcodes.INVOKESPECIAL) {
            return;
        }
        // A subclass's own factory, such as ZoneOffset.of, only shares its name with the rule's.
        boolean makesSubclass =
                !member.owner().equals(rule.owner()) && member.result().equals(Type.getObjectType(member.owner()));
        if (use.getOpcode() == Opcodes.INVOKESTATIC && makesSubclass) {
            return;
        }
        List<Type> parameters = new ArrayList<>(List.of(member.parameters()));
        if (use.getOpcode() == Opcodes.INVOKEVIRTUAL || use.getOpcode() == Opcodes.INVOKEINTERFACE) {
            parameters.add(0, Type.getObjectType(rule.owner()));
        }
        String name = rule.operand().contains(".") ? rule.operand() : rule.operand() + "." + member.name();
        method.instructions.set(
                use, substitute(name, Type.getMethodDescriptor(member.result(), parameters.toArray(new Type[0]))));
    }

    /** Inserts a check that gets the call's first operands, including any receiver. The call still gets them all. */
    private void precede(String name) {
        List<Type> types = new ArrayList<>(List.of(member.parameters()));
        if (use.getOpcode() != Opcodes.INVOKESTATIC) {
            types.add(0, Type.getObjectType(member.owner()));
        }
        Operands operands = new Operands(types.toArray(new Type[0]), method);
        Method check = methodOf(name);
        InsnList code = operands.store();
        for (int i = 0; i < check.getParameterCount(); i++) {
            code.add(operands.load(i));
        }
        code.add(substitute(name, Type.getMethodDescriptor(check)));
        for (int i = 0; i < types.size(); i++) {
            code.add(operands.load(i));
        }
        method.instructions.insertBefore(use, code);
    }

    private static Method methodOf(String name) {
        int dot = name.indexOf('.');
        Class<?> owner;
        try {
            owner = Class.forName(SUBSTITUTES.replace('/', '.') + name.substring(0, dot));
        } catch (ClassNotFoundException misspelt) {
            throw new IllegalStateException(name, misspelt);
        }
        for (Method candidate : owner.getMethods()) {
            if (candidate.getName().equals(name.substring(dot + 1))) {
                return candidate;
            }
        }
        throw new IllegalStateException(name);
    }

    private void gather(String name) {
        Type[] parameters = member.parameters();
        if (parameters.length != 1 || parameters[0].getSort() != Type.ARRAY) {
            Operands operands = new Operands(parameters, method);
            method.instructions.insertBefore(use, operands.store());
            before(new IntInsnNode(Opcodes.BIPUSH, parameters.length));
            before(new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
            for (int i = 0; i < parameters.length; i++) {
                before(new InsnNode(Opcodes.DUP));
                before(new IntInsnNode(Opcodes.BIPUSH, i));
                before(operands.load(i));
                before(new InsnNode(Opcodes.AASTORE));
            }
        }
        method.instructions.set(use, substitute(name, "([Ljava/lang/Object;)" + member.result()));
    }

    private void append(String simpleName) {
        String descriptor = requireNonNull(TYPES.get(simpleName), simpleName);
        before(substitute("Defaults.get" + simpleName, "()" + descriptor));
        MethodInsnNode call = (MethodInsnNode) use;
        call.desc = call.desc.replace(")", descriptor + ")");
    }

    private void passResult(String name) {
        boolean constructs = member.name().equals("<init>");
        boolean callsSuper =
                constructs && method.name.equals("<init>") && member.owner().equals(type.superName);
        if (!callsSuper) {
            Type result = constructs ? Type.getObjectType(member.owner()) : member.result();
            method.instructions.insert(use, substitute(name, Type.getMethodDescriptor(result, result)));
        }
    }

    private void passArgument(String simpleName, String name) {
        Type wanted = Type.getType(requireNonNull(TYPES.get(simpleName), simpleName));
        Type[] parameters = member.parameters();
        int position = List.of(parameters).indexOf(wanted);
        if (position >= 0) {
            Type[] later = Arrays.copyOfRange(parameters, position + 1, parameters.length);
            Operands operands = new Operands(later, method);
            InsnList code = operands.store();
            code.add(substitute(name, Type.getMethodDescriptor(wanted, wanted)));
            for (int i = 0; i < later.length; i++) {
                code.add(operands.load(i));
            }
            method.instructions.insertBefore(use, code);
        }
    }

    private void before(AbstractInsnNode instruction) {
        method.instructions.insertBefore(use, instruction);
    }

    private static MethodInsnNode substitute(String name, String descriptor) {
        int dot = name.indexOf('.');
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC, SUBSTITUTES + name.substring(0, dot), name.substring(dot + 1), descriptor);
    }
}
