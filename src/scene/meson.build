scene_dep = declare_dependency(include_directories: includes, dependencies: [parameters_dep])
