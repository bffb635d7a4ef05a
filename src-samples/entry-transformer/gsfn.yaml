pipeline: entry-transformer
