expression_lib = static_library('expression',
  files('expression.c', 'operator.c', 'parser.c', 'quantity.c', 'scanner.c'),
  include_directories: includes,
  dependencies: [glib, libm],
  implicit_include_directories: false, # or error.h would hide the C library's
)
expression_dep = declare_dependency(
  link_with: expression_lib,
  include_directories: includes,
  dependencies: [glib, libm],
)
