package dev.gsfn.cli.terminal;

import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells jline where the word under the cursor begins, and that an event goes on while a brace is open. */
final class WordParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && PastedEvent.isUnfinished(line)) {
            throw new EOFError(-1, -1, "The event is unfinished");
        }
        int start = cursor;
        if (line.startsWith(":") && line.indexOf(' ') >= 0 && line.indexOf(' ') < cursor) {
            // A command's argument may be a path with spaces.
            start = line.indexOf(' ') + 1;
        } else {
            while (start > 0 && "(), \n".indexOf(line.charAt(start - 1)) < 0) {
                start--;
            }
        }
        return new Word(line, cursor, line.substring(start, cursor));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }
    }
}
