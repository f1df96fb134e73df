formats_dep = declare_dependency(include_directories: includes, dependencies: [scene_dep, jansson, gio])
