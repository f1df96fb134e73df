formats_dependencies = [scene_dep, jansson, gio]

formats_library = static_library('formats',
  files(
    'carom-read.c',
    'carom-write.c',
    'edit-json.c',
    'file.c',
    'json-parse.c',
    'json-scan.c',
    'json-write.c',
    'object-json.c',
    'scene-file.c',
    'value-json.c',
  ),
  dependencies: formats_dependencies,
  pic: true,
)

formats_dep = declare_dependency(link_with: formats_library, dependencies: formats_dependencies)
