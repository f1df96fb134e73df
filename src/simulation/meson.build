simulation_sources = files(
  'condition.c',
  'input.c',
  'measures.c',
  'model.c',
  'simulation.c',
  'value.c',
)

simulation_lib = static_library('simulation', simulation_sources, dependencies: [dynamics_dep, formats_dep])
simulation_dep = declare_dependency(link_with: simulation_lib, dependencies: [dynamics_dep, formats_dep])
