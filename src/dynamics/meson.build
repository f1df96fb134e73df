dynamics_dep = declare_dependency(include_directories: includes, dependencies: [collision_dep, parameters_dep])
