pipeline: udf-javascript
