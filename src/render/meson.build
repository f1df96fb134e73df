render_sources = files(
  'areas.c',
  'backdrop.c',
  'bodies.c',
  'brush.c',
  'camera.c',
  'clip.c',
  'controls.c',
  'extent.c',
  'figures.c',
  'gauges.c',
  'grid.c',
  'history.c',
  'images.c',
  'joints.c',
  'painter.c',
  'performance.c',
  'pictures.c',
  'placards.c',
  'raster.c',
  'renderer.c',
  'surfaces.c',
  'text.c',
  'theme.c',
)

render_dependencies = [
  simulation_dep,
  cairo,
  pangocairo,
  gio,
  dependency('cgif'),
  dependency('gdk-pixbuf-2.0'),
]

render_dep = declare_dependency(
  link_with: static_library('render', render_sources, dependencies: render_dependencies,
    include_directories: includes),
  dependencies: render_dependencies,
  include_directories: includes,
)
