pipeline: udf-kotlin
