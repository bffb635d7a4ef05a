source:
  key: [region, id]
entry_transformer: Carts.java
