expression_lib = static_library('expression',
  files('elementary.c', 'expression.c', 'function.c', 'operator.c', 'parser.c', 'quantity.c', 'scanner.c', 'term.c'),
  include_directories: includes,
  dependencies: [geometry_dep],
  implicit_include_directories: false, # or error.h would hide the C library's
)
expression_dep = declare_dependency(
  link_with: expression_lib,
  include_directories: includes,
  dependencies: [geometry_dep],
)
