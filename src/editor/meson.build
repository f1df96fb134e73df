editor_dep = declare_dependency(include_directories: includes, dependencies: [render_dep, gio])
