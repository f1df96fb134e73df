sample_dep = declare_dependency(
  dependencies: simulation_dep,
  link_with: static_library('sample', 'sample.c', dependencies: simulation_dep),
)

foreach name : ['recording', 'shuffle', 'simulation', 'timeline', 'value']
  tests += {f'simulation/@name@': {'dependencies': sample_dep}}
endforeach
tests += {'simulation/inspection': {'dependencies': simulation_dep}}
