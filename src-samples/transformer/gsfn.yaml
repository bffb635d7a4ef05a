pipeline: transformer
