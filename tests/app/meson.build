# A real-window test takes one line below. harness.h shows how to write one.
harness_needs = [app_dep, dependency('gtk4-x11'), dependency('xtst'), dependency('x11')]
harness_dep = declare_dependency(
  dependencies: harness_needs,
  include_directories: '.',
  link_whole: static_library('harness',
    'harness-find.c',
    'harness-input.c',
    'harness.c',
    'screen.c',
    dependencies: harness_needs,
  ),
)
