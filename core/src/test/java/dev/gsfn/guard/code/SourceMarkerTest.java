package dev.gsfn.guard.code;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gsfn.function.custom.CustomFunctions;
import dev.gsfn.guard.Classes;
import dev.gsfn.guard.UserCode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

class SourceMarkerTest {
    @Test
    void inlinedCodeTakesTheLineThatCalledIt() {
        ClassNode type = new ClassNode();
        new ClassReader(UserCode.classOf(
                                "\n".repeat(39) + "@GsFunction public static int fail() { throw new Error(); }")
                        .files()
                        .get("F"))
                .accept(type, 0);
        type.sourceDebug =
                "SMAP\nF.kt\nKotlin\n*S Kotlin\n*L\n1#1,38:1\n1459#2,2:39\n*S KotlinDebug\n*L\n23#1:39,2\n*E\n";
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        Classes marked = new Classes(Map.of("F", writer.toByteArray())).compiledFrom("udfs/F.kt");

        assertThatThrownBy(() ->
                        UserCode.call(CustomFunctions.of(marked).all().get(0).invoker()))
                .hasMessage("threw Error at udfs/F.kt:23");
    }
}
