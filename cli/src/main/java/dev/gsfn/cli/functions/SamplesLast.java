package dev.gsfn.cli.functions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Moves a function's name and its samples behind a {@code --}, so that a sample may begin with a minus. */
final class SamplesLast implements IParameterPreprocessor {
    private static final String END_OF_OPTIONS = "--";

    @Override
    public boolean preprocess(Stack<String> arguments, CommandSpec command, ArgSpec none, Map<String, Object> info) {
        List<String> options = new ArrayList<>();
        List<String> samples = new ArrayList<>();
        boolean ended = false;
        while (!arguments.isEmpty()) {
            String word = arguments.pop();
            OptionSpec option = command.optionsMap().get(word.split("=", 2)[0]);
            if (!ended && word.equals(END_OF_OPTIONS)) {
                ended = true;
            } else if (ended || (option == null && !(samples.isEmpty() && word.startsWith("-")))) {
                samples.add(word);
            } else {
                options.add(word);
                if (option != null && option.arity().min() > 0 && !word.contains("=") && !arguments.isEmpty()) {
                    options.add(arguments.pop());
                }
            }
        }
        arguments.addAll(options);
        arguments.add(END_OF_OPTIONS);
        arguments.addAll(samples);
        Collections.reverse(arguments);
        return false;
    }
}
