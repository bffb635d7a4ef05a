package dev.gsfn.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The hand-written program: readTree, edit the tree (and the schema, if there is one), write it. */
public final class JacksonPeer {
    private JacksonPeer() {}

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        Lines.run(args, () -> (buf, off, len, out) -> {
            JsonNode root = mapper.readTree(buf, off, len);
            JsonNode event = root.has("payload") ? root.get("payload") : root;
            if (!image(event.get("before")) || !image(event.get("after"))) {
                return;
            }
            if (root.has("payload")) {
                schema(root.get("schema"));
            }
            mapper.writeValue(out, root);
            out.write('\n');
        });
    }

    /** Returns false if the event is to be dropped. */
    private static boolean image(JsonNode node) {
        if (!(node instanceof ObjectNode row)) {
            return true;
        }
        if ("TEST".equals(row.get("status").textValue())) {
            return false;
        }
        row.remove("notes");
        row.remove("internal_flag");
        row.set("name", row.remove("customer_name"));
        row.set("qty", row.remove("quantity"));
        row.put("email", Job.mask(row.get("email").textValue()));
        row.put(
                "ordered_at",
                Job.orderedAt(
                        row.get("order_date").intValue(), row.get("order_time").longValue()));
        row.put(
                "net_amount",
                Job.net(row.get("amount").textValue(), row.get("discount").textValue()));
        return true;
    }

    private static void schema(JsonNode schema) {
        for (JsonNode part : schema.get("fields")) {
            String side = part.get("field").textValue();
            if (!side.equals("before") && !side.equals("after")) {
                continue;
            }
            ArrayNode fields = (ArrayNode) part.get("fields");
            ObjectNode net = null;
            for (int i = fields.size() - 1; i >= 0; i--) {
                ObjectNode field = (ObjectNode) fields.get(i);
                switch (field.get("field").textValue()) {
                    case "notes", "internal_flag" -> fields.remove(i);
                    case "customer_name" -> field.put("field", "name");
                    case "quantity" -> field.put("field", "qty");
                    case "amount" -> net = field.deepCopy().put("field", "net_amount");
                    default -> {}
                }
            }
            fields.addObject().put("type", "string").put("optional", false).put("field", "ordered_at");
            fields.add(net);
        }
    }
}
