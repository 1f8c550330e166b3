import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** Four threads parse and answer made-up JSON requests, and keep the latest of each user. Usage: Gateway REQUESTS_FOR_EACH */
public final class Gateway {
    public static void main(String[] args) throws Exception {
        ObjectMapper json = new ObjectMapper();
        Map<Integer, JsonNode> latest = new ConcurrentHashMap<>();
        Workers.run(4, worker -> {
            Random random = new Random(worker);
            for (int n = 0; n < Integer.parseInt(args[0]); n++) {
                ObjectNode request = json.createObjectNode().put("user", random.nextInt(1 + random.nextInt(15000)));
                ArrayNode items = request.putArray("items");
                for (int i = random.nextInt(6); i >= 0; i--) {
                    items.addObject().put("name", "part " + random.nextInt(5000)).put("count", random.nextInt(100));
                }
                JsonNode parsed = json.readTree(json.writeValueAsBytes(request));
                JsonNode before = latest.put(parsed.get("user").intValue(), parsed);
                json.writeValueAsString(before);
            }
        });
    }
}
