package dev.gsfn.guard.rewrite;

import dev.gsfn.guard.code.ClassIndex;
import dev.gsfn.guard.code.Platform;
import dev.gsfn.guard.code.Reference;
import dev.gsfn.guard.code.RuleFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One rule of {@code rewrites.txt}, for one member. */
record Rewrite(String action, String operand, String owner, String member) {
    private static final Map<String, List<Rewrite>> BY_NAME = read();

    /** The rules for a member, in the file's order. */
    static List<Rewrite> of(Reference reference, ClassIndex index) {
        List<Rewrite> candidates = BY_NAME.get(reference.plainName());
        if (candidates == null || index.method(reference.owner(), reference.name(), reference.descriptor()) != null) {
            return List.of();
        }
        Set<String> owners = new HashSet<>(Set.of(reference.owner()));
        if (!reference.name().equals("<init>")) {
            for (String ancestor : index.lineage(reference.owner())) {
                owners.addAll(index.find(ancestor) == null ? Platform.lineage(ancestor) : Set.of());
            }
        }
        List<Rewrite> rules = new ArrayList<>();
        for (Rewrite rule : candidates) {
            if (owners.contains(rule.owner) && reference.matches(rule.member)) {
                rules.add(rule);
            }
        }
        return rules;
    }

    private static Map<String, List<Rewrite>> read() {
        Map<String, List<Rewrite>> rules = new HashMap<>();
        for (List<String> words : RuleFile.read("rewrites.txt")) {
            int colon = words.indexOf(":");
            for (String member : words.subList(colon + 1, words.size())) {
                String name = member.indexOf('(') < 0 ? member : member.substring(0, member.indexOf('('));
                List<Rewrite> named = rules.getOrDefault(name, new ArrayList<>());
                rules.put(name, named);
                for (String type : words.subList(3, colon)) {
                    named.add(new Rewrite(
                            words.get(0), words.get(1), words.get(2).replace('.', '/') + "/" + type, member));
                }
            }
        }
        return rules;
    }
}
