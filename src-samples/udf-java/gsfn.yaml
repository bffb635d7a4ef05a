pipeline: udf-java
