source:
  key: [id]
  decimals: base64
  columns:
    order_date: date
    order_time: time(6)
    amount: decimal(12,2)
    discount: decimal(12,2)
target:
  columns:
    ordered_at: timestamptz
    net_amount: decimal(12,2)
where: not_equals(status, 'TEST')
udf: {file: Orders.java, before: keep, deletes: hard}
skip: [notes, internal_flag]
rename: {customer_name: name, quantity: qty}
