source:
  key: [id]
  columns:
    balance: decimal(12,2)
udf:
  file: accounts.js
  deletes: soft    # a delete becomes an update of the columns that the UDF sets
