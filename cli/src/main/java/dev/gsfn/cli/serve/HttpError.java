package dev.gsfn.cli.serve;

/** Ends a request with this answer. */
final class HttpError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Answer answer;

    HttpError(Answer answer) {
        this.answer = answer;
    }

    HttpError(int status, String message) {
        this(Answer.error(status, message));
    }

    Answer answer() {
        return answer;
    }
}
