package dev.gsfn.format;

import dev.gsfn.json.JsonObject;
import dev.gsfn.json.Member;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Op;
import org.jspecify.annotations.Nullable;

/** Reads the members that hold row images. */
public final class Images {
    private Images() {}

    /** The object at a member, or null if the member is null or missing. */
    public static @Nullable JsonObject at(JsonObject event, Member member) {
        int index = event.indexOf(member);
        JsonObject image = event.object(index);
        if (image == null && !event.isNull(index)) {
            throw new EventFailure("\"" + member.name() + "\" must be an object or null");
        }
        return image;
    }

    /** The change, if it has the image that its operation needs. */
    public static Change checked(Change change) {
        if (change.after() == null && change.op() != Op.DELETE && change.op() != Op.TRUNCATE) {
            throw new EventFailure("the " + change.op() + " has no new image of its row");
        }
        return change;
    }
}
