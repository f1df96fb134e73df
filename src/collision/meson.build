collision_dep = declare_dependency(include_directories: includes, dependencies: [geometry_dep])
