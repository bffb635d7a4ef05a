package com.molo17.gluesync.commons.function;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Exports a {@code public static} method, so that bindings, transformers and scripts can call it by name. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GsFunction {
    /** Unique in the pipeline. It is the method's name if left out. */
    String name() default "";

    String description() default "";
}
