package dev.gsfn.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Calls one pipeline of a server that a test started. A path that starts with {@code ~} lies under its collection. */
record Client(String url, String pipeline, String token) {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    record Reply(int status, String text) {
        JsonNode is(int expected) throws IOException {
            assertThat(status).as(text).isEqualTo(expected);
            return JSON.readTree(text);
        }
    }

    Client with(String otherToken) {
        return new Client(url, pipeline, otherToken);
    }

    Reply call(String method, String path) {
        return call(method, path, "");
    }

    Reply call(String method, String path, String body) {
        return call(method, path, HttpRequest.BodyPublishers.ofString(body));
    }

    Reply call(String method, String path, HttpRequest.BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(url + path.replace("~", "/pipelines/" + pipeline + "/config/function-collection")))
                .method(method, body)
                .timeout(Duration.ofMinutes(2));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body());
    }

    static String sources(String fileName, String code) throws IOException {
        return JSON.writeValueAsString(Map.of("sources", List.of(Map.of("fileName", fileName, "code", code))));
    }

    static String source(String className, String members) {
        return "package com.molo17.gluesync.collections; import com.molo17.gluesync.commons.function.*; public class "
                + className + " {\n" + members + "\n}\n";
    }

    JsonNode publish(String className, String members) throws IOException, InterruptedException {
        return finish(call("PUT", "~", sources(className + ".java", source(className, members))));
    }

    JsonNode finish(Reply started) throws IOException, InterruptedException {
        JsonNode job = started.is(202);
        while (job.get("state").asText().equals("Running")) {
            Thread.sleep(20);
            job = call("GET", "~/publications/" + job.get("jobId").asText()).is(200);
        }
        assertThat(job.get("state").asText()).as(job.toString()).isEqualTo("Completed");
        return job;
    }

    JsonNode test(String function, String... samples) throws IOException {
        return call("POST", "~/test", JSON.writeValueAsString(Map.of("function", function, "samples", samples)))
                .is(200);
    }
}
