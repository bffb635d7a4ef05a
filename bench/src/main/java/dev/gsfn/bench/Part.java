package dev.gsfn.bench;

import java.io.IOException;

/** One table of the benchmark. */
interface Part {
    Figures measure() throws IOException, InterruptedException;
}
