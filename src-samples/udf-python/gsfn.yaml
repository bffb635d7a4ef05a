pipeline: udf-python
