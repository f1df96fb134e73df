cli_sources = files(
  'options.c',
  'output.c',
)

cli_library = static_library('cli', cli_sources, dependencies: render_dep)
