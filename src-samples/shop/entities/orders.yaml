source:
  key: [id]
  previous: full    # the table has REPLICA IDENTITY FULL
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
bindings:
  ordered_at: compose_timestamp(order_date, order_time, 'Europe/Rome')
  net_amount: net(amount, discount)
skip: [order_date, order_time, notes]
rename: {quantity: qty}
