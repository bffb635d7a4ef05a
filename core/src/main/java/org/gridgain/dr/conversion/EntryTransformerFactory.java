package org.gridgain.dr.conversion;

/** Makes an entity's {@link EntryTransformer}. It needs a constructor without parameters. */
@FunctionalInterface
public interface EntryTransformerFactory {
    /** Called once for each entity, before its first entry. It must not return null. */
    EntryTransformer create();
}
