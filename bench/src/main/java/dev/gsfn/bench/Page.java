package dev.gsfn.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Markdown page with marked places that the benchmark rewrites. */
record Page(Path file) {
    void replace(String place, String text) throws IOException {
        String page = Files.readString(file);
        String opening = "<!-- " + place + " -->\n";
        int start = page.indexOf(opening);
        int end = page.indexOf("<!-- end -->", start);
        if (start < 0 || end < 0) {
            throw new IllegalStateException(file + " has no place marked " + place);
        }
        Files.writeString(file, page.substring(0, start) + opening + text + page.substring(end));
    }
}
