simulation_dep = declare_dependency(include_directories: includes, dependencies: [dynamics_dep, formats_dep])
