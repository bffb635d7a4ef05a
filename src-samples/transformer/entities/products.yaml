source:
  key: [id]
  columns:
    price: decimal(12,2)
transformer:
  transform: with_tax    # functions/Prices.java
  properties:
    rate: 0.22
  columns: [id, gross, name]
