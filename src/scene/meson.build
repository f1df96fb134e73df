scene_dependencies = [parameters_dep]

scene_library = static_library('scene',
  files(
    'cell-value.c',
    'cell.c',
    'check.c',
    'edit-apply.c',
    'edit-between.c',
    'edit.c',
    'error.c',
    'example.c',
    'mention-index.c',
    'nearest.c',
    'number.c',
    'object.c',
    'order.c',
    'path.c',
    'poses.c',
    'property.c',
    'references.c',
    'roster.c',
    'scene.c',
    'shape-value.c',
    'table-annotations.c',
    'table-bodies.c',
    'table-forces.c',
    'table-joints.c',
    'table.c',
  ),
  dependencies: scene_dependencies,
  pic: true,
  implicit_include_directories: false, # or limits.h would hide the C library's
)

scene_dep = declare_dependency(link_with: scene_library, dependencies: scene_dependencies)
