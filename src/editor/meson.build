editor_sources = files(
  'clock-play.c',
  'clock.c',
  'field-text.c',
  'field.c',
  'quantity.c',
  'subject.c',
)

editor_lib = static_library('editor', editor_sources, dependencies: [render_dep, gio, libm])
editor_dep = declare_dependency(link_with: editor_lib, dependencies: [render_dep, gio, libm])
