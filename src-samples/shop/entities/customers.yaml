source:
  key: [id]
  # These events carry no schema, so the types that their JSON does not show are declared here.
  decimals: base64
  columns:
    born: date
    credit: decimal(12,2)
bindings:
  email: mask_email(lower(email))    # built-ins
  initials: initials(name)           # functions/Shop.java
skip: [name, bio]
