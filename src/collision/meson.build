collision_sources = files(
  'epa.c',
  'gjk.c',
  'separation.c',
  'trace.c',
)

collision_dep = declare_dependency(
  link_with: static_library('collision', collision_sources, dependencies: geometry_dep),
  dependencies: geometry_dep,
)
