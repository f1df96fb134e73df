render_sources = files(
  'camera.c',
  'clip.c',
  'painter.c',
  'text.c',
  'theme.c',
)

render_dependencies = [simulation_dep, cairo, pangocairo, gio]

render_dep = declare_dependency(
  link_with: static_library('render', render_sources, dependencies: render_dependencies,
    include_directories: includes),
  dependencies: render_dependencies,
  include_directories: includes,
)
