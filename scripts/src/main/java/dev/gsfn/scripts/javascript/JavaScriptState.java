package dev.gsfn.scripts.javascript;

import com.oracle.js.parser.Lexer;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ClassElement;
import com.oracle.js.parser.ir.ClassNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LexicalContextNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import dev.gsfn.config.Name;
import dev.gsfn.config.SourceFile;
import dev.gsfn.problem.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names through which a script may keep something between rows. What it cannot tell counts as state. */
final class JavaScriptState extends NodeVisitor<LexicalContext> {
    private static final Set<String> TABLE_MAKERS = Set.of("Set", "Map", "freeze");
    private static final Set<String> READING_METHODS = Set.of(
            "at",
            "entries",
            "every",
            "filter",
            "find",
            "forEach",
            "get",
            "has",
            "hasOwn",
            "hasOwnProperty",
            "includes",
            "indexOf",
            "join",
            "keys",
            "map",
            "slice",
            "some",
            "values");

    private final Source text;
    private final List<Name> found = new ArrayList<>();
    private final Set<String> tables = new HashSet<>();

    /** A regular expression with the flag g or y remembers where its own methods stopped. */
    private final Set<String> cursors = new HashSet<>();

    private final List<IdentNode> uses = new ArrayList<>();
    private final Set<Node> reads = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Node> changes = Collections.newSetFromMap(new IdentityHashMap<>());

    private JavaScriptState(Source text) {
        super(new LexicalContext());
        this.text = text;
    }

    static List<Name> of(SourceFile source) {
        JavaScriptState state = new JavaScriptState(Source.sourceFor(source.path(), source.text()));
        JavaScriptOutliner.parse(state.text).accept(state);
        for (IdentNode use : state.uses) {
            boolean isChanged = state.changes.contains(use);
            boolean isKept = state.tables.contains(use.getName())
                    ? isChanged || !state.reads.contains(use)
                    : (isChanged && state.cursors.contains(use.getName()))
                            || use.getName().equals("globalThis");
            if (isKept) {
                state.note(use);
            }
        }
        return state.found;
    }

    @Override
    public boolean enterVarNode(VarNode variable) {
        Expression value = variable.getInit();
        reads.add(variable.getName());
        if (lc.getCurrentFunction().isProgram() && value != null) {
            if (value instanceof LiteralNode<?> literal
                    && literal.getValue() instanceof Lexer.RegexToken regex
                    && regex.getOptions().matches(".*[gy].*")) {
                cursors.add(variable.getName().getName());
            } else if (isTable(value)) {
                tables.add(variable.getName().getName());
            } else if (!isConstant(value)) {
                note(variable.getName());
            }
        }
        return true;
    }

    /** What a name stands for is judged where it is defined, and a table that is handed on counts as changed. */
    private static boolean isConstant(@Nullable Expression value) {
        if (value instanceof UnaryNode unary) {
            return isConstant(unary.getExpression());
        }
        if (value instanceof BinaryNode binary) {
            return isConstant(binary.getLhs()) && isConstant(binary.getRhs());
        }
        if (value instanceof ClassNode type) {
            return type.getClassElements().stream().noneMatch(ClassElement::isStatic);
        }
        return value instanceof FunctionNode
                || value instanceof IdentNode
                || value instanceof LiteralNode.PrimitiveLiteralNode
                || (value instanceof LiteralNode<?> literal && literal.getValue() instanceof Lexer.RegexToken);
    }

    private static boolean isTable(Expression value) {
        if ((value instanceof UnaryNode unary ? unary.getExpression() : value) instanceof CallNode call) {
            String maker = nameOf(call.getFunction());
            return TABLE_MAKERS.contains(maker)
                    && call.getArgs().stream()
                            .allMatch(argument -> maker.equals("Map")
                                    ? argument instanceof LiteralNode.ArrayLiteralNode pairs
                                            && pairs.getElementExpressions().stream()
                                                    .allMatch(JavaScriptState::isTable)
                                    : isTable(argument));
        }
        if (value instanceof ObjectNode object) {
            return object.getElements().stream()
                    .allMatch(property ->
                            isConstant(property.getValue()) && !(property.getValue() instanceof FunctionNode));
        }
        return value instanceof LiteralNode.ArrayLiteralNode array
                && array.getElementExpressions().stream().allMatch(JavaScriptState::isConstant);
    }

    private static String nameOf(Expression function) {
        return function instanceof AccessNode access
                ? access.getProperty()
                : function instanceof IdentNode name ? name.getName() : "";
    }

    @Override
    public boolean enterBinaryNode(BinaryNode binary) {
        if (binary.isAssignment()) {
            assigned(binary.getLhs());
        } else if (binary.isTokenType(TokenType.IN)) {
            reads.add(binary.getRhs());
        }
        return true;
    }

    @Override
    public boolean enterUnaryNode(UnaryNode unary) {
        if (unary.isAssignment() || unary.isTokenType(TokenType.DELETE)) {
            assigned(unary.getExpression());
        } else if (unary.isTokenType(TokenType.SPREAD_ARRAY) || unary.isTokenType(TokenType.SPREAD_OBJECT)) {
            reads.add(unary.getExpression());
        }
        return true;
    }

    private void assigned(@Nullable Expression target) {
        if (target instanceof BaseNode member) {
            assigned(member.getBase());
        } else if (target instanceof LiteralNode.ArrayLiteralNode pattern) {
            pattern.getElementExpressions().forEach(this::assigned);
        } else if (target instanceof ObjectNode pattern) {
            pattern.getElements().forEach(property -> assigned(property.getValue()));
        } else if (target instanceof IdentNode name && !isLocal(name)) {
            note(name);
        }
    }

    @Override
    public boolean enterCallNode(CallNode call) {
        boolean onlyReads = READING_METHODS.contains(nameOf(call.getFunction()));
        if (call.getFunction() instanceof BaseNode method && !onlyReads) {
            changes.add(method.getBase());
        } else if (call.getFunction() instanceof BaseNode method
                && nameOf(method.getBase()).equals("Object")) {
            reads.addAll(call.getArgs());
        }
        return true;
    }

    @Override
    public boolean enterForNode(ForNode loop) {
        if (loop.isForInOrOf()) {
            reads.add(loop.getModify().getExpression());
        }
        return true;
    }

    @Override
    public boolean enterAccessNode(AccessNode access) {
        reads.add(access.getBase());
        return true;
    }

    @Override
    public boolean enterIndexNode(IndexNode index) {
        reads.add(index.getBase());
        return true;
    }

    @Override
    public boolean enterIdentNode(IdentNode name) {
        if (!name.isPropertyName() && !isLocal(name)) {
            uses.add(name);
        }
        return true;
    }

    private boolean isLocal(IdentNode name) {
        if (name.isThis()) {
            return lc.getCurrentNonArrowFunction().isMethod();
        }
        boolean isDeclared = false;
        for (Iterator<LexicalContextNode> outwards = lc.getAllNodes(); outwards.hasNext(); ) {
            LexicalContextNode node = outwards.next();
            if (node instanceof Block block) {
                isDeclared |= block.getScope().hasSymbol(name.getName());
            } else if (isDeclared && node instanceof FunctionNode function) {
                return !function.isProgram();
            }
        }
        return false;
    }

    private void note(IdentNode name) {
        found.add(new Name(name.getName(), Location.of(text.getName(), text.getLine(name.getStart()))));
    }
}
