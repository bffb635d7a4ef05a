package dev.gsfn.function.builtin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which class holds each built-in, so that a project loads only those that it uses. */
public enum Topic {
    TEXT("Text", "trim lower upper length substring replace concat pad_left pad_right truncate split_part"),
    PRIVACY("Masks and pseudonyms", "mask_email mask hash_sha256 hmac_sha256 uuid_v5"),
    CONDITIONS("Conditions", "equals not_equals less greater in is_null and or not");

    private final String title;
    private final String names;

    Topic(String title, String names) {
        this.title = title;
        this.names = names;
    }

    /** The topic of a built-in, or null if there is none of this name. */
    public static @Nullable Topic of(String name) {
        for (Topic topic : values()) {
            if (topic.names().contains(name)) {
                return topic;
            }
        }
        return null;
    }

    public String title() {
        return title;
    }

    public List<String> names() {
        return List.of(names.split(" ", -1));
    }

    public Class<?> functions() {
        return switch (this) {
            case TEXT -> TextFunctions.class;
            case PRIVACY -> PrivacyFunctions.class;
            case CONDITIONS -> ConditionFunctions.class;
        };
    }
}
