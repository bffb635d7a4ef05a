package dev.gsfn.cli;

import dev.gsfn.cli.project.InitCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every command, in the order that {@code --help} lists them. */
final class Commands {
    static final Map<String, Class<? extends Action>> BY_NAME = new LinkedHashMap<>();

    static {
        BY_NAME.put("init", InitCommand.class);
    }

    private Commands() {}
}
