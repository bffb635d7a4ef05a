package dev.gsfn.engine;

import dev.gsfn.config.Entity;

/** The UDFs, transformers and entry transformers of a project's entities, loaded. Threads share it. */
public interface RowSteps {
    /** For entities that have no such code. */
    RowSteps NONE = new RowSteps() {
        @Override
        public RowStep stepOf(Entity entity, Calls calls) {
            throw new IllegalStateException("no code is loaded for entity " + entity.name());
        }

        @Override
        public boolean isStateful() {
            return false;
        }
    };

    /** A step for one table of an entity that has code, on the thread that {@code calls} belongs to. */
    RowStep stepOf(Entity entity, Calls calls);

    boolean isStateful();
}
