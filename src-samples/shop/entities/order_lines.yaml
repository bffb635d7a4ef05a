source:
  table: public.Order Lines
  key: [Order No, Line.No]
target:
  table: public.order_lines
# Only the columns that a mapping lists go out.
mapping:
  Order No: order_no
  Line.No: line_no
  Größe: size
