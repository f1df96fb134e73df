render_dep = declare_dependency(include_directories: includes, dependencies: [simulation_dep, cairo, pangocairo])
